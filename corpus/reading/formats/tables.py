"""The rows of a CSV file or an Excel workbook, whatever they list."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from corpus.text.messages import Message, Refusal
from corpus.text.patterns import one_line

SEPARATORS = ";,\t|"
ROWS_ABOVE_HEADER = 30
_MOST_COLUMNS = 100
_BESIDE_HEADING = re.compile(r"\([^()]*\)|[\W\d_]")  # "Norm 2", "Az. (Gericht)"

Row = Sequence[str] | None  # None: its quotation marks do not match


def csv_rows(text: str, separator: str) -> Iterator[Row]:
    """An unclosed quotation mark would swallow the rows behind it, so reading resumes on the next line."""
    lines, at = io.StringIO(text, newline="").readlines(), 0
    while at < len(lines):
        rest = (lines[index] for index in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row = next(reader)
        except csv.Error:
            row = None
        at += 1 if row is None else reader.line_num
        yield row


def sheets(data: bytes) -> Iterator[Iterator[Row]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = sheet.iter_rows(values_only=True, max_col=_MOST_COLUMNS)
        yield (["" if value is None else unescape(str(value)) for value in row] for row in rows)


def heading_of(cell: str) -> str:
    """Without what differs between a heading's spellings."""
    return _BESIDE_HEADING.sub("", one_line(cell[:80])).lower() if cell else ""


def garbled() -> Refusal:
    return Refusal(
        Message(
            "The § signs or umlauts in this list are garbled, as in a CSV for Macintosh or MS-DOS. "
            "Save it as “CSV UTF-8” or XLSX."
        )
    )


def unmatched_quotes(row: int) -> Refusal:
    return Refusal(Message("Row %(row)s has a stray or an unclosed quotation mark.", {"row": row}))
