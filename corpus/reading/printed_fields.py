"""The fields that a decision's head prints under labels, as the portals' pages do: "Fundstellen: …"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from corpus.reading import record
from corpus.reading.document import (
    EDITORIAL,
    HEADNOTE,
    KEYWORDS,
    REFERENCES,
    RUBRUM,
    Body,
    Metadata,
    Section,
)
from corpus.reading.record import Field, FieldValue, Record
from corpus.reading.sections import split_label
from corpus.reading.stated import split_values, stated
from corpus.text.courts import COURT
from corpus.text.dockets import docket_key, dockets_in

LONGEST_ENTRY = 200  # of a list of decisions

_LISTING = (RUBRUM, KEYWORDS, REFERENCES)  # the sections in which such labels stand
_LABELS = {
    Field.KEYWORDS: "Schlagworte?|(?:Schlag|Stich|Schlüssel)wörter|(?:Entscheidungs)?stichwort/?e?",
    Field.FIELDS_OF_LAW: "(?:Sach|Rechts)gebiete?",
    Field.PRIOR_INSTANCES: "Vorinstanz(?:en)?|Verfahrensgang|Instanzenzug|vorgehend(?= |$)",
    Field.REPORTERS: "Fundstellen?",
    Field.FINALITY: "Rechtskraft",
}
_LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{field}>{words})" for field, words in _LABELS.items()) + r")"
    r"(?:\(e?n?\))?(?: ?: ?|$|(?<=vorgehend) )",
    re.IGNORECASE,
)
_ENTRIES = {
    Field.PRIOR_INSTANCES: re.compile(rf"(?![Nn]achgehend)(?=.{{0,40}}{COURT}.*\d).{{1,{LONGEST_ENTRY}}}"),
    Field.REPORTERS: re.compile(r"(?=[A-ZÄÖÜa-z][\w/.-]*(?: [A-Z][\w.-]*){0,3} [\d,§])[^:]*\d[^:]{0,30}"),
    Field.FINALITY: re.compile(r"(?:nicht )?rechtskräftig\.?|ja|nein", re.IGNORECASE),
}
_FULL_STOP = re.compile(r"(?<=[a-zäöüß]{4})\.$")  # of a list, and of no abbreviation
_NEXT_DECISION = re.compile(r" (?=[Vv]orgehend |[Nn]achgehend )")
_EDITORIAL_MARK = re.compile(
    r"\((?:red(?:\.|aktioneller) Leitsatz|Leitsatz der Redaktion)\)"
    r"|^(?:Redaktioneller? Leits|(?:Sonstiger )?Orientierungss)\w+(?::|$)",
    re.IGNORECASE | re.MULTILINE,
)
_OFFICIAL_MARK = re.compile(
    r"\(amtlich(?:er Leitsatz)?\)|^(?:Amtlicher? Leits\w+|Leits\w+ des Gerichts)(?::|$)",
    re.IGNORECASE | re.MULTILINE,
)
_COVER_ENTRY = re.compile(
    r" ?(?:BVerwGE|Fachpresse|Übersetzung) ?: ?(?:ja|nein)"
)  # printed beside Sachgebiet
_COVER_SHEET = re.compile(r"^(?:Nachschlagewerk|BGH(?:Z|St|R)|BVerwGE) ?:", re.MULTILINE)


def read_printed_fields(body: Body, metadata: Metadata) -> tuple[Record, Body]:
    """The fields, and the body in which their lines are no longer Rubrum: they must not be model input."""
    head = list(takewhile(lambda section: section.name in EDITORIAL | {RUBRUM}, body.sections))
    lines = [line for section in head for line in _lines(body.text, section)]
    values: dict[Field, list[str]] = defaultdict(list)
    field = None
    for at, (name, start, end) in enumerate(lines):
        text = body.text[start:end]
        label = _LABEL.match(text) if name in _LISTING else None
        if label:
            field, text = Field(str(label.lastgroup)), text[label.end() :]
        elif name not in _LISTING or (split_label(text)[0] and _COVER_ENTRY.sub("", text)):
            field = None
        text = _COVER_ENTRY.sub("", text)
        if field and (not text or _is_entry(field, text, name, bool(label), metadata)):
            values[field] += _values(field, text)
            lines[at] = Section(REFERENCES if name == RUBRUM else name, start, end)
        else:
            field = None
    found = _headnote_kind(body, head) if metadata.headnote else {}
    for field, texts in values.items():
        found |= stated(field, texts)
    is_scan = any(page.scanned for page in body.pages[:1])  # what OCR read is for an editor to confirm
    return {} if is_scan else found, replace(body, sections=(*_joined(lines), *body.sections[len(head) :]))


def has_editorial_mark(headnote: str) -> bool:
    return bool(_EDITORIAL_MARK.search(headnote))


def _lines(text: str, section: Section) -> Iterator[Section]:
    at = section.start
    for line in text[section.start : section.end].split("\n"):
        yield Section(section.name, at, at + len(line))
        at += len(line) + 1


def _joined(lines: list[Section]) -> Iterator[Section]:
    for name, group in groupby(lines, key=lambda line: line.name):
        run = list(group)
        yield Section(name, run[0].start, run[-1].end)


def _is_entry(field: Field, text: str, section: str, has_label: bool, metadata: Metadata) -> bool:
    if field not in _ENTRIES:
        return has_label or section == KEYWORDS
    own = docket_key(metadata.docket)
    names_itself = bool(own) and any(docket_key(docket) == own for _, docket in dockets_in(text))
    return bool(_ENTRIES[field].fullmatch(_NEXT_DECISION.split(text)[0])) and not names_itself


def _values(field: Field, text: str) -> list[str]:
    if field == Field.PRIOR_INSTANCES:
        return decisions_before(text)
    return split_values(field, _FULL_STOP.sub("", text))


def decisions_before(text: str, is_one: bool = False) -> list[str]:
    """Of a list that may name later decisions too: "vorgehend LG Köln, … nachgehend BVerfG, …"."""
    text = _NEXT_DECISION.sub("\n", text)
    entries = text.split("\n") if is_one else split_values(Field.PRIOR_INSTANCES, text)
    earlier = (entry.strip() for entry in entries if not entry.strip().lower().startswith("nachgehend"))
    return [re.sub(r"^[Vv]orgehend:? ?", "", entry) for entry in earlier]


def _headnote_kind(body: Body, head: list[Section]) -> dict[Field, FieldValue]:
    """Of a Leitsatz that is partly the court's and partly an editor's, neither can be said."""
    texts = [(name, body.text[start:end]) for name, start, end in head]
    headnote = "\n".join(text for name, text in texts if name == HEADNOTE)
    if not has_editorial_mark(headnote):
        is_official = _OFFICIAL_MARK.search(headnote) or any(_COVER_SHEET.search(text) for _, text in texts)
        return stated(Field.HEADNOTE_KIND, [record.OFFICIAL] if is_official else [])
    first, *rest = headnote.split("\n")
    if split_label(first)[0] and has_editorial_mark(first):
        is_editorial = all(has_editorial_mark(line) for line in rest if split_label(line)[0])
    else:
        is_editorial = all(has_editorial_mark(line) for line in (first, *rest) if split_label(line)[1])
    return stated(Field.HEADNOTE_KIND, [record.EDITORIAL] if is_editorial else [])
