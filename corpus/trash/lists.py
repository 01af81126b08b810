"""Whether a list of chains names a document. An export that was sent back holds its title and headnote."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator

from corpus.models import Document
from corpus.reading import signatures
from corpus.reading.decoding import encoding_of
from corpus.reading.sources import DAMAGE, Source
from corpus.text.dockets import parse_docket
from corpus.text.messages import Refusal

HEAD_CHARACTERS = 20_000  # in which a list has its header row
LONGEST_DOCKET = 100
_BETWEEN_CELLS = re.compile(r'[;,\t|\r\n"]')


class Names:
    """All by which a row may name these documents. Rows that an import passes over count too."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.numbers: set[str] = set()
        self.texts: list[set[str]] = []
        for document in documents:
            self.numbers.update(document.decision_id.docket.numbers)
            names = (document.identifier, document.ecli, document.title)
            self.texts += filter(None, (_pieces([name]) for name in names))

    def are_listed_in(self, source: Source) -> bool:
        pieces = _pieces(_list_texts(source))
        return any(text <= pieces for text in self.texts) or any(
            self.numbers.intersection(parse_docket(piece).numbers)
            for piece in pieces
            if len(piece) <= LONGEST_DOCKET
        )


def _pieces(texts: Iterable[str]) -> set[str]:
    """Cut at every separator, so that it does not matter which one a file uses."""
    return {piece.strip(" '") for text in texts for piece in _BETWEEN_CELLS.split(text)} - {""}


def _list_texts(source: Source) -> Iterator[str]:
    """Nothing for a file that is no list."""
    if source.data.startswith(signatures.ZIP):
        yield from _workbook_cells(source.data)
    elif source.is_file and not signatures.is_paged(source.data):
        text = source.data.decode(encoding_of(source.data) or "ascii", errors="replace")
        if source.name.lower().endswith(".csv") or _has_header_row(text):
            yield text


def _has_header_row(text: str) -> bool:
    from corpus.reading.formats.chain_list import read_csv

    try:
        return read_csv(text[:HEAD_CHARACTERS], "") is not None
    except Refusal:
        return True


def _workbook_cells(data: bytes) -> Iterator[str]:
    import openpyxl

    try:
        if "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist():
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                yield from (str(cell) for row in sheet.iter_rows(values_only=True) for cell in row if cell)
    except (*DAMAGE, KeyError, OSError, SyntaxError, TypeError):  # a broken workbook must not stop a purge
        return
