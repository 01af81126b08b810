"""The data set as the methods see it: read by the product, and scored by its own scorer."""

import sys
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from chains.methods.contract import Case, Example, SuggestedChain
from corpus.reading.document import ParsedDocument
from corpus.reading.parse import parse
from corpus.reading.sources import Source, expand_paths
from corpus.text.messages import Refusal
from tools.data import DATA, SCORERS

_keys = count(1)


def examples(name: str) -> list[Example]:
    """One for each row of `verdicts/train`, `verdicts/dev` or `verdicts/chains-only`, in the rows' order."""
    return [_example(document) for document in _documents(DATA / f"{name}.jsonl.gz")]


def printed_chains() -> list[Example]:
    """The decisions among the web pages and XML files that print a chain."""
    documents = _documents(DATA / "files/html", DATA / "files/xml")
    return [_example(document) for document in documents if document.chain and document.body.text]


def scores(gold: list[dict[str, Any]], suggestions: Sequence[SuggestedChain]) -> dict[str, dict[str, float]]:
    """The table of `score_chains.py`, by group, for the rows of a data file and a suggestion for each."""
    if str(SCORERS) not in sys.path:
        sys.path.append(str(SCORERS))
    from score_chains import by_group

    answers = [
        {
            "id": row["id"],
            "norms": [candidate.norm.as_json() for candidate in suggestion.norms],
            "candidates": [candidate.norm.as_json() for candidate in suggestion.candidates],
        }
        for row, suggestion in zip(gold, suggestions, strict=True)
    ]
    return by_group(gold, answers)


def show(table: dict[str, dict[str, float]]) -> None:
    for name, row in table.items():
        figures = "  ".join(f"{key} {value:.3f}" for key, value in row.items() if key != "n")
        print(f"{name:24} n {row['n']:4}  {figures}", flush=True)


def _documents(*paths: Path) -> Iterator[ParsedDocument]:
    for source in expand_paths(paths):
        if not isinstance(source, Source):
            raise Refusal(source.cause)
        yield from (found for found in parse(source) if isinstance(found, ParsedDocument))


def _example(document: ParsedDocument) -> Example:
    metadata = document.metadata
    case = Case.of(document.body, metadata)
    return Example(next(_keys), case, document.chain, metadata.title, metadata.headnote)
