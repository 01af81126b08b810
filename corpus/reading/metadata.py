"""Court, chamber, date, docket number, ECLI and type, read from the head of a decision."""

import datetime
import re
from dataclasses import replace
from typing import NamedTuple

from corpus.reading.document import RUBRUM, Body, Metadata, Span
from corpus.reading.head import Fact, Head
from corpus.reading.head_date import DATE, find_date
from corpus.reading.head_docket import find_docket
from corpus.reading.sections import section_opened_by
from corpus.text.courts import (
    COURT,
    cited_court,
    court_key,
    court_of_docket,
    court_of_ecli,
    find_court,
    lacks_seat,
    with_courts_mended,
)
from corpus.text.dockets import DOCKET, LABEL, filing_year

_OPENING = 12_000  # characters in which a head ends
_LONGEST_CASE = 10  # years

_TYPE = (
    r"(?i:(?:(?:Teil|End|Schluss|Grund|Zwischen|Vorbehalts|Anerkenntnis|Verzichts|Ergänzungs|Versäumnis)-?){0,2}"
    r"urteil|(?:Kammer|Nichtannahme|Hinweis|Vorlage|Teil)?beschlu(?:ss|ß)|Gerichtsbescheid|Verfügung|Entscheidung"
    r"|Urt\.|Beschl\.)"
)
_SHORT_TYPES = {"Urt.": "Urteil", "Beschl.": "Beschluss"}
_TYPE_LINE = re.compile(
    rf"^\W*(?:Entscheidungsart: ?|Dokumenttyp: ?)?({_TYPE})(?:\W*$| vom\b| des Gerichts| DES )", re.M
)
_TYPE_IN_CAPITALS = re.compile(r"\b([A-ZÄ]*(?:URTEIL|BESCHLU(?:SS|ß)|GERICHTSBESCHEID))\b")

# "BGH, Urteil vom 3. Mai 2010 - 1 StR 1/10", and the same without a court or over several lines.
_OWN_CITATION = re.compile(
    rf"^(?:{COURT}[^\n,;:()]{{0,40}}?(?: \([^\n()]{{1,30}}\))?,? ?)?(?P<type>{_TYPE})"
    rf"(?: des (?:\d+\. |Fach|Großen )?(?i:Senats|Gerichts\w*)(?: \([^\n()]{{1,30}}\))?)?"
    rf",?\s(?:vom|v\.)\s?{DATE}"
    rf"(?= *$|\W+(?:Az|Rs|[\w(). -]{{0,22}}\d)|\. - )(?P<rest>.*)",
    re.MULTILINE,
)
_DOCKET_BESIDE_NAME = re.compile(
    rf"(?<=(?i:gericht)) (?:{LABEL}\W*)?{DOCKET}|(?<=(?i:hof)) (?:{LABEL}\W*)?{DOCKET}"
)

_ECLI = re.compile(
    r"ECLI ?: ?(?:DE|EU) ?: ?[A-Z][A-Za-z0-9]{0,6} ?: ?\d{4} ?: ?[A-Za-z0-9.]{0,40}[A-Za-z0-9]"
)
_BODY = r"(?:[A-ZÄÖÜ][a-zäöüß]+(?:senat|kammer)|Senat|Kammer)"
_CHAMBER = re.compile(
    rf"(?<![\w.])(?P<numbered>(?:\d{{1,3}}[a-z]?|[IVX]{{1,4}}a?)(?:[.,] ?| )(?:[Gg]roße |[Kk]leine )?{_BODY}"
    r"|(?:Erste|Zweite|Dritte|Vierte|Fünfte|Sechste|Siebte|Achte|Neunte|Zehnte|Große)r? (?:Senat|Kammer)"
    r"|Kartellsenat|Fachsenat|Senat für [A-Z]\w+sachen|Kammer \d{1,3})s?\b"
    r"(?P<senate> des (?:Ersten|Zweiten) Senats| für (?:Strafsachen|Zivilsachen|Handelssachen))?"
)


class HeadFacts(NamedTuple):
    metadata: Metadata
    doubts: tuple[str, ...] = ()  # which of court, date and docket may be misread


def read_head(body: Body) -> HeadFacts:
    spans = _head_spans(body)
    text = "\n".join(body.text[start : min(end, start + _OPENING)] for start, end in spans)
    is_scanned = any(page.scanned and page.start < spans[-1].end for page in body.pages) if spans else False
    doubtful = (word for word in body.doubtful if spans and word.start < min(spans[-1].end, _OPENING))
    return _facts(Head.of(text, is_scanned, frozenset(body.text[start:end] for start, end in doubtful)))


def find_metadata(text: str) -> Metadata:
    return _facts(Head.of(text)).metadata


def with_cited_court(metadata: Metadata) -> Metadata:
    """A court's field may name the chamber too: "OVG Berlin-Brandenburg 3. Senat"."""
    court, chamber = metadata.court, metadata.chamber
    if (found := _CHAMBER.search(court)) and found.start() and found.end() == len(court) and not chamber:
        court, chamber = court[: found.start()].rstrip(" ,"), found[0]
    return replace(metadata, court=cited_court(court), chamber=chamber)


def _head_spans(body: Body) -> list[Span]:
    if rubrum := [Span(start, end) for name, start, end in body.sections if name == RUBRUM]:
        return rubrum
    if not body.sections:
        return []
    # An excerpt has no Rubrum, and nor has a text above whose first heading an editor typed the head.
    lines = body.text[:_OPENING].split("\n")
    if section_opened_by(lines[0]):
        return []
    if len(body.sections) == 1:
        return [Span(0, len(body.text))]
    name, _, end = body.sections[0]
    headings = (
        found.start() for found in re.finditer(".+", body.text[:end]) if section_opened_by(found[0]) == name
    )
    return [Span(0, heading)] if (heading := next(headings, 0)) else []


def _facts(head: Head) -> HeadFacts:
    if head.is_scanned:
        head = replace(head, text=with_courts_mended(head.text))
    citation = _OWN_CITATION.search(head.text)
    ecli = found_ecli[0].replace(" ", "") if (found_ecli := _ECLI.search(head.text)) else ""
    chamber, decision_type = _chamber(head.text, head.formula), _type(head.text, citation)
    court = _court(head)
    docket = find_docket(head, citation["rest"] if citation else "", court.value, chamber)
    if implied := court_of_docket(docket.value) or court_of_ecli(ecli):
        court = Fact(implied)
    elif not (docket.value or decision_type or find_court(head.text, "")):
        # A contract or a letter has dates too. There "hat" is just a verb, and the court near it another.
        return HeadFacts(Metadata())
    date = find_date(head, citation)
    facts: dict[str, Fact] = {"court": court, "date": date, "docket": docket}
    doubts = {name for name, fact in facts.items() if fact.value and fact.is_doubtful}
    if head.is_scanned and date.value and _are_at_odds(docket.value, date.value):
        doubts |= {"date", "docket"}
    number = docket.value.replace("BVerwG ", "")  # the official collections leave it out
    metadata = Metadata(court.value, chamber, date.value, number, ecli, decision_type)
    return HeadFacts(metadata, tuple(name for name in facts if name in doubts))


def _court(head: Head) -> Fact[str]:
    """The letterhead names it, and the formula often does so again."""
    above = find_court(_DOCKET_BESIDE_NAME.sub("", head.text), "")
    below = find_court(
        "", head.formula.partition("durch")[0]
    )  # in "Richter am Amtsgericht Ott", Ott is no town
    if below and (not above or (lacks_seat(above) and below.startswith(above))):
        above, below = below, ""
    if not head.is_scanned or court_key(above) == court_key(below):
        return Fact(above, lacks_seat(above))
    seat = above.partition(" ")[2].lower().split()
    unsure = {word.lower().strip(".,") for word in head.doubtful_words}
    is_misread = any(word in unsure and head.text.lower().count(word) == 1 for word in seat)
    return Fact(above, lacks_seat(above) or is_misread or bool(below and not lacks_seat(below)))


def _are_at_odds(docket: str, date: datetime.date) -> bool:
    year = filing_year(docket)
    return year is not None and (date.year - year) % 100 > _LONGEST_CASE


def _type(head: str, citation: re.Match[str] | None) -> str:
    found = _TYPE_LINE.search(head) or _TYPE_IN_CAPITALS.search(head)
    name = (found[1] if found else citation["type"] if citation else "").capitalize().replace("ß", "ss")
    if not name and head.rstrip(" :.").endswith(("erkannt", "beschlossen")) and _CHAMBER.search(head):
        return "Urteil" if "erkannt" in head[-12:] else "Beschluss"
    return _SHORT_TYPES.get(name, name)


def _chamber(head: str, formula: str) -> str:
    # The formula reads "Der 1. Strafsenat … hat" or "hat die 2. Kammer"; a Leitsatz may name other senates.
    start = head.rfind("\n", 0, len(head) - len(formula)) if formula else len(head)
    found = _CHAMBER.search(head, max(start, 0))
    for line in head.split("\n"):
        found = found or (_CHAMBER.search(line) if len(line) < 70 else None)
    if not found:
        return ""
    name = re.sub(r"^(\d+[a-z]?|[IVX]+a?)(?:[.,] ?| )", r"\1. ", found["numbered"]) + (found["senate"] or "")
    return re.sub(r"e Senat", "er Senat", name)
