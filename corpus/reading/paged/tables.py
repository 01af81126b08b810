"""Ruled tables in typed PDFs, one line of text for each row."""

import io
from functools import cached_property
from typing import TYPE_CHECKING

from corpus.reading.paged.hyphens import unwrap
from corpus.reading.paged.lines import TextBox
from corpus.reading.paged.makeup import Box
from corpus.text.patterns import table_row

if TYPE_CHECKING:
    from pdfplumber.pdf import PDF
    from pdfplumber.table import Table

_MOST_RULES = 4_000  # more make a chart, on which the search for cells takes minutes
_SLACK = 4  # points


def may_hold_table(rules: list[Box]) -> bool:
    """Whether the rules could frame two rows and two columns."""
    if len(rules) > _MOST_RULES:
        return False
    upright = [rule for rule in rules if rule.height > rule.width]
    levels = {round(rule.top / _SLACK) * _SLACK for rule in rules if rule.height <= rule.width}
    met = (
        {round(rule.left / _SLACK) for rule in upright if rule.bottom - _SLACK <= y <= rule.top + _SLACK}
        for y in levels
    )
    return sum(len(columns) >= 3 for columns in met) >= 3


class Tables:
    """pdfplumber is slow to import and to read a page, so it only sees the pages that need it."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    @cached_property
    def _pdf(self) -> "PDF":
        import pdfplumber

        return pdfplumber.open(io.BytesIO(self._data))

    def with_rows(self, index: int, pieces: list[TextBox]) -> list[TextBox]:
        """The page's pieces, those inside tables replaced by the tables' rows."""
        try:
            page = self._pdf.pages[index]
            tables = [(table.bbox, rows) for table in page.find_tables() if (rows := _rows(table))]
            page.close()
        except (
            Exception
        ):  # pdfminer raises anything on files that PDFium reads; the cells' text is still there
            return pieces
        for (left, top, right, bottom), rows in tables:
            outside = [p for p in pieces if not (top < p.baseline < bottom and left - 2 < p.left < right)]
            if len(outside) < len(pieces):
                pieces = outside + rows
        return pieces


def _rows(table: "Table") -> list[TextBox]:
    texts = [[unwrap(cell.splitlines()) for cell in row if cell is not None] for row in table.extract()]
    if sum(sum(map(bool, cells)) >= 2 for cells in texts) < 2:
        return []  # a frame, or shading
    return [
        TextBox(table_row(cells), row.bbox[0], row.bbox[2], row.bbox[1] + 8, size=10, table_row=True)
        for row, cells in zip(table.rows, texts, strict=True)
        if any(cells)
    ]
