"""Random texts and floods for the citation, chain and query parsers: python -m benchmarks.citations_stress"""

import random
import time
from collections.abc import Callable

from corpus.norms.citations import find_citations, find_commentary
from corpus.norms.notation import parse_chain
from corpus.norms.query import split_query
from tests.corpus.norms.fragments import FLOODS, FRAGMENTS

PARSERS: tuple[Callable[[str], object], ...] = (find_citations, find_commentary, parse_chain, split_query)
TEXTS = 20_000


def seconds(parse: Callable[[str], object], flood: str, size: int) -> float:
    text = "§ 1 " + flood * (size // len(flood))
    start = time.process_time()
    parse(text)
    return time.process_time() - start


def main() -> None:
    chance = random.Random(0)
    for _ in range(TEXTS):
        text = chance.choice([" ", " ", ""]).join(chance.choices(FRAGMENTS, k=chance.randint(1, 12)))
        for parse in PARSERS:
            parse(text)
    print(f"{TEXTS:,} random texts: no crash")
    for parse in PARSERS:
        large, flood = max((seconds(parse, flood, 100_000), flood) for flood in FLOODS)
        small = seconds(parse, flood, 10_000)
        print(
            f"{parse.__name__}: slowest flood {flood!r}, {small:.3f} s for 10 kB and {large:.3f} s for 100 kB"
        )


if __name__ == "__main__":
    main()
