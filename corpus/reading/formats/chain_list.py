"""A list of docket numbers with their chains and records, from a CSV file or an Excel workbook."""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from corpus.norms.norm import Norm
from corpus.norms.notation import parse_chain
from corpus.reading.document import SUGGESTED, Failure, ListedChain, Metadata
from corpus.reading.formats import tables
from corpus.reading.formats.record_columns import HEADINGS, read_record
from corpus.reading.formats.tables import Row, garbled
from corpus.reading.record import Field
from corpus.text.dates import parse_date
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import one_line, paragraphs

_COLUMNS = {
    heading: column
    for column, headings in {
        "docket": "docket docketnumber aktenzeichen az geschäftszeichen geschäftsnummer gz",
        "chain": "chain normchain normenkette normenketten",
        "norm": "normen norms norm",
        "law": "gesetz law",
        "court": "court gericht",
        "date": "date datum entscheidungsdatum entschdatum",
        "ecli": "ecli",
        "status": "standderkette",  # the two are an export's
        "identifier": "kennung",
    }.items()
    for heading in headings.split()
} | HEADINGS
_CONTENT = {"chain", "norm", "law", *HEADINGS.values()}
_CONTINUED = re.compile(r"\[Fortsetzung in Spalte ([A-Z]{1,2})\]$")  # an export's cell that was too long
_GUARD = re.compile(r"^'(?=\s*[=+\-@＝＋－＠\d])")  # keeps a CSV's cell from being converted
_NO_CHAIN = re.compile(r"[\W_]*|#\S+|keine|k\. ?A\.|n/a", re.IGNORECASE)
# What Excel's "CSV (Macintosh)" and "CSV (MS-DOS)" leave of a § or an umlaut.
_GARBLED = re.compile(r"[¤õ\x15] ?\d|[A-Za-z][ŠŸ†„”][A-Za-z]")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)  # a date cell without its format shows the days since

Listed = ListedChain | Failure


def read_csv(text: str, source: str) -> list[Listed] | None:
    """None if the text has no header row of a chain list."""
    for separator in tables.SEPARATORS:
        if any(map(_columns, islice(tables.csv_rows(text[:20_000], separator), tables.ROWS_ABOVE_HEADER))):
            if _GARBLED.search(text) and not re.search(r"§ ?\d", text):
                raise garbled()
            return _not_empty(list(_listed(tables.csv_rows(text, separator), source)))
    return None


def read_workbook(data: bytes, source: str) -> list[Listed]:
    return _not_empty([listed for rows in tables.sheets(data) for listed in _listed(rows, source)])


def no_chain_list() -> Refusal:
    return Refusal(Message("This list has no chains. It needs the columns “Aktenzeichen” and “Normenkette”."))


def _not_empty(found: list[Listed]) -> list[Listed]:
    if not found:
        raise no_chain_list()
    return found


def _columns(row: Row) -> dict[int, str]:
    """What each known column holds, if this is the header row."""
    headings = map(tables.heading_of, row or ())
    columns = {at: _COLUMNS[heading] for at, heading in enumerate(headings) if heading in _COLUMNS}
    named = set(columns.values())
    if "chain" in named:  # the others then give a part of it, such as the key norm
        columns = {at: column for at, column in columns.items() if column not in ("norm", "law")}
    return (
        columns
        if named & (_CONTENT - {"law", Field.TITLE, Field.HEADNOTE}) and named & {"docket", "ecli"}
        else {}
    )


def _listed(rows: Iterable[Row], source: str) -> Iterator[Listed]:
    """A decision's norms may stand in one cell, in several columns, or in several rows."""
    numbered = enumerate(rows, 1)
    header = next((row for _, row in islice(numbered, tables.ROWS_ABOVE_HEADER) if _columns(row)), None)
    if header is None:
        return
    columns = _columns(header)
    is_export = "status" in columns.values()  # where each row is one file's whole chain
    found: dict[tuple[Metadata, int], ListedChain] = {}
    decision: tuple[Metadata, int] | None = None
    for number, row in numbered:
        above, decision = decision, None
        try:
            cells = _cells(row, header, columns, number)
            chain, record = _chain(cells, number), read_record(cells, is_export)
            # An export also lists contracts, which have a title and no number.
            if not (chain or (record and (not is_export or cells.keys() & {"docket", "ecli"}))):
                continue
            # Of merged cells only the first holds the docket number.
            is_sequel = set(cells) <= _CONTENT - {Field.TITLE}
            decision = above if above and is_sequel else (_metadata(cells, number), number * is_export)
        except Refusal as refusal:
            yield Failure(source, refusal.message)
        else:
            identifier = one_line(cells.get("identifier", [""])[0]) if is_export else ""
            listed = ListedChain(source, number, decision[0], (), is_export, identifier)
            given = ListedChain(source, number, decision[0], chain, record=record)
            found[decision] = found.get(decision, listed).joined_with(given)
    yield from found.values()


def _cells(row: Row, header: Sequence[str], columns: dict[int, str], number: int) -> dict[str, list[str]]:
    """The filled cells by what they hold."""
    if row is None:
        raise tables.unmatched_quotes(number)
    if _columns(row):
        return {}
    cells: dict[str, list[str]] = {}
    for at, cell in enumerate(row):
        if not cell.strip():
            continue
        if at >= len(header) or ("§" in cell and not header[at] and columns.get(at - 1) in ("chain", "norm")):
            raise Refusal(
                Message(
                    "Row %(row)s has more cells than the header. Put its chain in quotation marks.",
                    {"row": number},
                )
            )
        cells.setdefault(columns.get(at, ""), []).append(_text(row, at, columns.get(at) in HEADINGS.values()))
    if SUGGESTED in row:  # an export lists suggested chains too, and they must not come back as gold
        return {column: texts for column, texts in cells.items() if column not in ("chain", "norm")}
    return cells


def _text(row: Sequence[str], at: int, may_open_with_quote: bool) -> str:
    """A cell's text, with all its continuations."""
    text = row[at]
    while continued := _CONTINUED.search(text[-30:]):
        from openpyxl.utils import column_index_from_string

        if not at < (at := column_index_from_string(continued[1]) - 1) < len(row):
            break
        text = text.removesuffix(continued[0]) + row[at]
    return _GUARD.sub("", paragraphs(text)) if may_open_with_quote else paragraphs(text).removeprefix("'")


def _chain(cells: dict[str, list[str]], row: int) -> tuple[Norm, ...]:
    """Of several whole chains, such as an old and a new one, the first column's counts."""
    entries = cells.get("chain", [])[:1] or cells.get("norm", [])
    norms: list[Norm] = []
    for entry, law in zip_longest(entries, cells.get("law", [])[: len(entries)], fillvalue=""):
        if not _NO_CHAIN.fullmatch(entry):
            alone = parse_chain(entry)
            norms += parse_chain(f"{law} {entry}") if all(norm.unparsed for norm in alone) else alone
    if norms and not any(norm.section or norm.parts for norm in norms):  # "noch offen", "TODO"
        raise Refusal(
            Message(
                "Row %(row)s names no provision in “%(text)s”, so it was left out.",
                {"row": row, "text": one_line(" ".join(entries))[:60]},
            )
        )
    return tuple(norms)


def _metadata(cells: dict[str, list[str]], row: int) -> Metadata:
    court, day, docket, ecli = (one_line(cells.get(c, [""])[0]) for c in ("court", "date", "docket", "ecli"))
    if not (any(map(str.isalnum, docket)) or ecli):
        raise Refusal(Message("Row %(row)s has no docket number.", {"row": row}))
    try:
        is_day_count = len(day) == 5 and day.isdecimal()
        date = _EXCEL_EPOCH + datetime.timedelta(int(day)) if is_day_count else parse_date(day)
    except Refusal:
        raise Refusal(
            Message(
                "The date “%(date)s” in row %(row)s is unclear. Write it as 31.12.2024.",
                {"date": day[:60], "row": row},
            )
        ) from None
    return Metadata(court=court, date=date, docket=docket, ecli=ecli)
