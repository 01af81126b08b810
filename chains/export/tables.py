"""A list of documents for a German Excel. Its column names are those that an import of chains knows."""

import datetime
import re
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from chains.export.loading import Exported
from chains.search.models import Entry
from corpus.norms.notation import format_chain
from corpus.reading.document import SUGGESTED
from corpus.reading.record import FieldValue
from corpus.reading.stated import CHOICES, LABELS, NONE
from corpus.writing.cells import csv_cell, csv_lines, is_converted

Cell = str | datetime.date

COLUMNS = {  # with their widths
    "Gericht": 16,
    "Datum": 12,
    "Aktenzeichen": 20,
    "Normenkette": 60,
    "Stand der Kette": 28,
    "Titel": 60,
    "Leitsatz": 60,
    "Art": 12,
    "Spruchkörper": 18,
    "ECLI": 24,
    "Sammlung": 20,
    "Kennung": 20,
    **{label: 20 if field in CHOICES else 40 for field, label in LABELS.items()},
}
STATUSES = {
    Entry.Status.APPROVED: "freigegeben",
    Entry.Status.PRINTED: "wie gedruckt",
    Entry.Status.SUGGESTED: SUGGESTED,
    Entry.Status.NONE: "",
}
FIRST_EXCEL_YEAR = 1900  # the Reichsgericht's first decisions are older
CELL_CHARACTERS = 32_000  # Excel holds 32,767
_ZIP_OPENING = b"PK"
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def csv_file(items: Iterable[Exported], style: str) -> Iterator[bytes]:
    return csv_lines(chain([COLUMNS], (_row(item, style) for item in items)))


def workbook(items: Iterable[Exported], style: str) -> Iterator[bytes]:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    # A workbook can be packed only when it is whole. Its first bytes let the browser show the download.
    yield _ZIP_OPENING
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Normenketten")
    for number, width in enumerate(COLUMNS.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A:{get_column_letter(len(COLUMNS))}"
    sheet.append(list(COLUMNS))
    for item in items:
        sheet.append([_excel_cell(sheet, cell) for cell in _within_limit(_row(item, style))])
        yield b""  # a step of progress
    with tempfile.TemporaryFile() as file:
        book.save(file)
        file.seek(len(_ZIP_OPENING))
        yield from iter(partial(file.read, 2**16), b"")


def _within_limit(row: list[Cell]) -> list[Cell]:
    """What is too long for a cell goes on behind the last column, and says where."""
    from openpyxl.utils import get_column_letter

    at = 0
    while at < len(row):
        if isinstance(cell := row[at], str) and len(cell) > CELL_CHARACTERS:
            cut = cell.rfind(" ", CELL_CHARACTERS // 2, CELL_CHARACTERS) + 1 or CELL_CHARACTERS
            row.append(cell[cut:])
            row[at] = f"{cell[:cut]}[Fortsetzung in Spalte {get_column_letter(len(row))}]"
        at += 1
    return row


def _excel_cell(sheet: Any, value: Cell) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if isinstance(value, datetime.date):
        cell = WriteOnlyCell(sheet, value if value.year >= FIRST_EXCEL_YEAR else csv_cell(value))
        cell.number_format = r"DD\.MM\.YYYY"
        return cell
    value = _CONTROL.sub(" ", value)
    if not (is_converted(value) or value.startswith("#")):
        return value or None
    cell = WriteOnlyCell(sheet, value)
    cell.data_type, cell.quotePrefix = "s", True  # it stays text even when someone edits it
    return cell


def _row(exported: Exported, style: str) -> list[Cell]:
    item, record = exported
    document = item.document
    return [
        document.court,
        document.date or "",
        document.docket,
        format_chain(item.norms, style),
        STATUSES[item.status],
        document.title,
        document.headnote,
        document.decision_type,
        document.chamber,
        document.ecli,
        document.collection.name,
        document.identifier,
        *(_field_cell(record[field]) if field in record else "" for field in LABELS),
    ]


def _field_cell(value: FieldValue) -> str:
    """The mark of a suggestion stands in the cell itself, so that it goes wherever the cell is copied."""
    text = ";\n".join(value.values) or NONE
    return f"{SUGGESTED}: {text}" if value.is_suggestion else text
