"""Citation spans, their speed beside legal-reference-extraction, and printed chains.

python -m benchmarks.citations
"""

import logging
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

from refex.orchestrator import CitationExtractor

from corpus.norms import citations, lands, law_names, places
from corpus.norms.notation import STYLES, format_chain, parse_chain
from tools.data import SCORERS, rows

sys.path.insert(0, str(SCORERS))
from norms import norm_key
from score_citations import score

Finder = Callable[[str], list[tuple[int, int]]]
ROUNDS = 5


def ours(text: str) -> list[tuple[int, int]]:
    return [(start, end) for start, end, _ in citations.find_citations(text)]


def peer() -> Finder:
    logging.disable()  # it warns of each citation that it gives up on
    extract = CitationExtractor().extract
    return lambda text: [(c.span.start, c.span.end) for c in extract(text).citations if c.type == "law"]


def forget() -> None:
    """Empty every memo of parsed text, so that no round profits from the one before."""
    for module in (citations, lands, law_names, places):
        for function in vars(module).values():
            if hasattr(function, "cache_info") and function.cache_info().maxsize:
                function.cache_clear()


def seconds(find: Finder, texts: Sequence[str]) -> float:
    forget()
    start = time.process_time()
    for text in texts:
        find(text)
    return time.process_time() - start


def report_spans(finders: dict[str, Finder], gold: list[dict[str, Any]]) -> None:
    for name, find in finders.items():
        print(f"Spans, {name}: ", end="")
        score(
            gold,
            [row | {"citations": [{"start": a, "end": b} for a, b in find(row["text"])]} for row in gold],
        )


def report_speed(finders: dict[str, Finder], name: str, texts: Sequence[str]) -> None:
    rounds = [[seconds(find, texts) for find in finders.values()] for _ in range(ROUNDS)]
    own, other = map(min, zip(*rounds, strict=True))
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    print(f"Speed, {name}: {megabytes / own:.1f} MB/s; peer {megabytes / other:.1f} MB/s;", end=" ")
    print(f"{other / own:.1f} times")


def report_chains(name: str) -> None:
    decisions = rows(name)
    whole = returned = 0
    for decision in decisions:
        chain = parse_chain(decision["chain"])
        whole += set(map(norm_key, decision["gold"])) <= {norm_key(norm.as_json()) for norm in chain}
        returned += all(parse_chain(format_chain(chain, style)) == chain for style in STYLES)
    print(f"Chains, {name}: {whole / len(decisions):.2%} hold all of gold;", end=" ")
    print(f"{returned / len(decisions):.2%} read back from every style")


def main() -> None:
    finders = {"Juver": ours, "peer": peer()}
    gold = rows("citations")
    report_spans(finders, gold)
    report_speed(finders, "sentences", [row["text"] for row in gold])
    report_speed(finders, "decisions", [row["text"] for row in rows("verdicts/train")[::5]])
    report_chains("verdicts/train")
    report_chains("verdicts/dev")


if __name__ == "__main__":
    main()
