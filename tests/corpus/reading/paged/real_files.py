"""Court PDFs and scans from the public data set."""

import random
from collections.abc import Iterable
from pathlib import Path

from corpus.reading.document import ParsedDocument
from corpus.reading.parse import parse
from corpus.reading.sources import Source
from tools.data import DATA

FILES = DATA / "files"


def sample(folders: Iterable[str], size: int | None) -> list[Path]:
    paths = sorted(path for folder in folders for path in (FILES / folder).iterdir())
    return random.Random(0).sample(paths, min(size or len(paths), len(paths)))


def parsed(name: str, data: bytes) -> ParsedDocument:
    (document,) = parse(Source(name, data))
    assert isinstance(document, ParsedDocument)
    return document
