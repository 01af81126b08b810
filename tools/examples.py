"""The public data set as training examples, read by the product."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from chains.methods.contract import Case, Example
from corpus.norms.land_context import chain_with_lands
from corpus.reading.document import ParsedDocument
from corpus.reading.parse import parse
from corpus.reading.sources import Source, expand_paths
from corpus.text.messages import Refusal
from tools.data import DATA

_keys = count(1)


def examples(name: str) -> list[Example]:
    """One for each row of `verdicts/train`, `verdicts/dev` or `verdicts/chains-only`, in the rows' order."""
    return [_example(document) for document in _documents(DATA / f"{name}.jsonl.gz")]


def printed_chains() -> list[Example]:
    """The decisions among the web pages and XML files that print a chain."""
    documents = _documents(DATA / "files/html", DATA / "files/xml")
    return [_example(document) for document in documents if document.chain and document.body.text]


def _documents(*paths: Path) -> Iterator[ParsedDocument]:
    for source in expand_paths(paths):
        if not isinstance(source, Source):
            raise Refusal(source.cause)
        yield from (found for found in parse(source) if isinstance(found, ParsedDocument))


def _example(document: ParsedDocument) -> Example:
    metadata = document.metadata
    case = Case.of(document.body, metadata)
    chain = chain_with_lands(document.chain, metadata.court, list(document.body.norms))
    return Example(next(_keys), case, chain, metadata.title, metadata.headnote)
