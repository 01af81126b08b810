"""Reads a source in whichever format its content shows."""

import hashlib
from pathlib import PurePosixPath

from corpus.reading.analysis import analyse, check_length
from corpus.reading.correction import reanalyse
from corpus.reading.document import Failure, Kind, ListedChain, ParsedDocument
from corpus.reading.failed_downloads import refuse_error_page
from corpus.reading.formats import json_rows
from corpus.reading.formats.choice import read_file
from corpus.reading.formats.text import text_blocks
from corpus.reading.raw import RawDocument
from corpus.reading.sources import Source
from corpus.text.messages import Message, Refusal

__all__ = ["parse", "parse_text", "reanalyse"]


def parse(source: Source, threads: int = 1) -> list[ParsedDocument | ListedChain | Failure]:
    """What the source holds; a list's faulty row is a Failure. Raises Refusal.

    OCR reads `threads` pages at a time.
    """
    stem = PurePosixPath(source.name.removesuffix(".gz")).stem
    if source.is_file or source.suffix == ".xml":
        found = read_file(source, threads)
    else:
        found = json_rows.read_row(json_rows.load_row(source.data))
    if not isinstance(found, RawDocument):
        return list(found)
    id = stem if source.is_file else f"{stem}-{source.row}"
    document = _document(found, id, source.name, source.fingerprint)
    refuse_error_page(document)
    return [document]


def parse_text(text: str, kind: Kind | None = None) -> ParsedDocument:
    """A pasted text."""
    check_length(len(text))
    return _document(RawDocument("text", tuple(text_blocks(text)), kind=kind), "text", "", _sha256(text))


def _document(raw: RawDocument, id: str, source: str, fingerprint: str) -> ParsedDocument:
    document = analyse(raw, id=id, source=source, fingerprint=fingerprint)
    is_reference = document.chain and (document.metadata.title or document.metadata.headnote)
    if not document.body.text and not is_reference:
        raise Refusal(Message("There is no text in this document."))
    return document


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
