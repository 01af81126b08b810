"""A house's list of fields of law, or its thesaurus, from a CSV file or an Excel workbook. No Django."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from chains.subjects.vocabulary import Descriptor
from corpus.norms.norm import Norm
from corpus.norms.notation import parse_chain
from corpus.reading import limits, signatures
from corpus.reading.decoding import encoding_of
from corpus.reading.formats import tables
from corpus.reading.formats.tables import Row
from corpus.reading.sources import DAMAGE
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import one_line

MOST_BYTES = 10 * limits.MEGABYTE
MOST_TERMS = 100_000
LONGEST_TERM = 200

_COLUMNS = {
    heading: column
    for column, headings in {
        "name": "name bezeichnung benennung begriff begriffe term deskriptor deskriptoren descriptor "
        "vorzugsbegriff vorzugsbenennung schlagwort schlagworte schlagwörter stichwort stichworte keyword "
        "keywords sachgebiet sachgebiete rechtsgebiet rechtsgebiete field fieldoflaw",
        "synonyms": "synonym synonyme synonyms bf benutztfür nichtdeskriptor nichtdeskriptoren usedfor uf",
        "use": "benutze bs siehe use",
        "notation": "notation code kürzel nr nummer schlüssel kennung id",
        "norms": "norm normen norms gesetz gesetze laws",
    }.items()
    for heading in headings.split()
}
_BETWEEN_TERMS = re.compile(r"[;|\n]")
_RANGE = re.compile(r"\d[a-z]? ?(?:bis|[-–]) ?\d")
# What Excel's "CSV (Macintosh)" and "CSV (MS-DOS)" leave of an umlaut.
_GARBLED = re.compile(r"[a-z][ŠŸš§„”á][a-z]")


def read_terms(data: bytes) -> list[Descriptor]:
    """Rows of one name make one descriptor. One faulty row is a Refusal: no part passes for the whole."""
    limits.check_size(len(data), MOST_BYTES)
    found: dict[str, Descriptor] = {}
    for new in _descriptors(_sheets(data)):
        old = found.get(key := new.name.casefold(), new)
        found[key] = replace(
            old,
            synonyms=tuple(dict.fromkeys(old.synonyms + new.synonyms)),
            notation=old.notation or new.notation,
            norms=tuple(dict.fromkeys(old.norms + new.norms)),
        )
    if not found:
        raise Refusal(Message("This list has no terms."))
    return list(found.values())


def _sheets(data: bytes) -> list[list[Row]]:
    if data.startswith(signatures.ZIP):
        try:
            return [_limited(rows) for rows in tables.sheets(data)]
        except (*DAMAGE, KeyError, OSError, SyntaxError):
            raise _no_table() from None
    is_other = data.startswith(signatures.COMPOUND_FILE) or signatures.is_paged(data)
    if is_other or not (encoding := encoding_of(data)) or "\0" in (text := data.decode(encoding)):
        raise _no_table() if data.strip() else Refusal(Message("This list has no terms."))
    if _GARBLED.search(text) and not re.search("[äöü]", text):
        raise tables.garbled()

    def known_columns(separator: str) -> int:
        return len(
            _header(list(islice(tables.csv_rows(text[:20_000], separator), tables.ROWS_ABOVE_HEADER)))[1]
        )

    # Without a header, a comma belongs to a name.
    separator = max(tables.SEPARATORS, key=lambda each: (known_columns(each), each == "\t" and each in text))
    return [_limited(tables.csv_rows(text, separator))]


def _limited(rows: Iterable[Row]) -> list[Row]:
    kept = list(islice(rows, MOST_TERMS + 1))
    if len(kept) > MOST_TERMS and any(kept[-1] or ()):
        raise Refusal(Message("A list may have at most %(most)s rows.", {"most": MOST_TERMS}))
    return kept


def _header(rows: Sequence[Row]) -> tuple[int, dict[int, str]]:
    """The number of the header row, and what each known column holds. A list's title may pass for one."""
    best: tuple[int, dict[int, str]] = (0, {})
    for number, row in enumerate(rows[: tables.ROWS_ABOVE_HEADER], 1):
        headings = enumerate(map(tables.heading_of, row or ()))
        columns = {at: _COLUMNS[heading] for at, heading in headings if heading in _COLUMNS}
        filled_above = sum(any(map(str.strip, above or ())) for above in rows[: number - 1])
        # Further down, a lone "Begriff" is one of the terms.
        if "name" in columns.values() and len(columns) > max(len(best[1]), filled_above > 1):
            best = (number, columns)
    return best


def _descriptors(sheets: list[list[Row]]) -> Iterator[Descriptor]:
    """Where some sheets have a header, the others hold remarks."""
    headed = [(rows, header) for rows in sheets if (header := _header(rows))[1]]
    for rows, (above, columns) in headed or [(rows, (0, _only_column(rows))) for rows in sheets]:
        name = ""
        for number, row in enumerate(rows[above:], above + 1):
            if row is None:
                raise tables.unmatched_quotes(number)
            cells = [(column, row[at]) for at, column in columns.items() if at < len(row) and row[at].strip()]
            own = next((one_line(cell) for column, cell in cells if column == "name"), "")
            # Of merged cells only the first holds the name.
            if cells and (name := own or name):
                yield _descriptor(name, cells, number)


def _only_column(rows: list[Row]) -> dict[int, str]:
    filled = {at for row in rows for at, cell in enumerate(row or ()) if cell.strip()}
    if len(filled) > 1:
        raise Refusal(
            Message("This list has several columns. Add a header row that calls one of them “Bezeichnung”.")
        )
    return dict.fromkeys(filled, "name")


def _descriptor(name: str, cells: list[tuple[str, str]], row: int) -> Descriptor:
    def terms(wanted: str) -> list[str]:
        texts = (cell for column, cell in cells if column == wanted)
        parts = (
            part
            for text in texts
            for part in (_BETWEEN_TERMS.split(text) if _BETWEEN_TERMS.search(text) else text.split(","))
        )
        return list(filter(None, map(one_line, parts)))

    synonyms, preferred = terms("synonyms"), next((one_line(c) for column, c in cells if column == "use"), "")
    if any(len(term) > LONGEST_TERM for term in (name, preferred, *synonyms)):
        raise Refusal(
            Message(
                "Row %(row)s has a term of more than %(most)s characters.", {"row": row, "most": LONGEST_TERM}
            )
        )
    if preferred:
        return Descriptor(preferred.replace(";", ","), (name, *synonyms))
    norms = tuple(norm for column, cell in cells if column == "norms" for norm in _norms(cell, row))
    # A semicolon parts the entries that an editor types.
    return Descriptor(name.replace(";", ","), tuple(synonyms), next(iter(terms("notation")), ""), norms)


def _norms(cell: str, row: int) -> Iterator[Norm]:
    """Whole laws and §§ may be mixed: "KSchG, TzBfG; §§ 611a bis 630 BGB"."""
    for part in filter(str.strip, _BETWEEN_TERMS.split(cell)):
        for entry in [part] if re.search(r"§|\bArt", part) else filter(str.strip, part.split(",")):
            norms = parse_chain(entry)
            if not norms or not all(norm.law for norm in norms):
                raise Refusal(
                    Message(
                        "In row %(row)s, “%(text)s” names no law.", {"row": row, "text": one_line(entry)[:60]}
                    )
                )
            if len(norms) == 2 and norms[0].law == norms[1].law and _RANGE.search(entry) and "," not in entry:
                norms = (replace(norms[0], following=f"bis {norms[1].section}"),)
            yield from norms


def _no_table() -> Refusal:
    return Refusal(Message("This is no table that Juver reads. Save it as XLSX or CSV."))
