"""Reads a law from the XML of gesetze-im-internet.de."""

import datetime
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from lxml import etree

from corpus.norms.grammar import LABELS, PLACES, SECTION_LABELS
from corpus.norms.law_names import named_law
from corpus.norms.laws import by_title, title_key
from corpus.norms.norm import Part
from corpus.norms.places import read_places
from corpus.text.messages import Message, Refusal

_PLACES = re.compile(PLACES)
_SUBSECTION = re.compile(r"\((\d+[a-z]?)\)\s*")
_REPEALED = re.compile(r"[\s(-]*(?:(?:weggefallen|aufgehoben)[\s).-]*)?", re.IGNORECASE)
_REPEALED_SEVERAL = re.compile(
    r"\(\w+\)(?:\s?(?:bis|und|u\.|[-–,])\s?\(\w+\))+\s?\(?(?:weggefallen|aufgehoben)\)?"
)
_BREAK, _INDENT = "\ue000", "\ue001"  # stand-ins that survive the collapsing of white space
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_DATE = re.compile(r"\bv\.\s?(\d\d?)\.\s?(\d\d?)\.\s?(\d{4})")
_AMENDMENTS = "standangabe[standtyp='Stand' or standtyp='Neuf' or standtyp='Hinweis']/standkommentar"
_UNNUMBERED_ANNEX = re.compile(r"(Anlage|Anhang)(?:\s\(?zu\s.*)?")
_NOTE = re.compile(r"[\s.:*)]*(?:\(.*|zu\s.*)?")  # what may follow a provision's number
_LONGEST_LABEL = 150
_NO_PROVISIONS = ("Inhalt", "Übersicht", "Gliederung")  # tables of contents
_LINE_ENDS = frozenset({"BR", "row", "Title", "P"})


class Subsection(NamedTuple):
    number: str  # empty where the provision is undivided
    text: str  # a list item a line, indented by one tab for each level


@dataclass(frozen=True, slots=True)
class ParsedProvision:
    path: tuple[Part, ...]  # "§ 823", or "Art. 229 § 5"
    heading: str
    division: str  # the heading of the chapter that it stands in
    subsections: tuple[Subsection, ...]  # none where it is repealed


@dataclass(frozen=True, slots=True)
class ParsedStatute:
    law: str
    title: str
    enacted: str  # an ISO date; it tells a law from an older one of the same name
    status: str  # "Zuletzt geändert durch …"
    changed: str  # the ISO date of the last amendment in the text, or else of its enactment
    published: str  # when the portal made the file, if it says so
    provisions: tuple[ParsedProvision, ...]

    def in_force(self) -> list[ParsedProvision]:
        """The provisions that have wording, and the articles that hold such provisions."""
        worded = {provision.path for provision in self.provisions if provision.subsections}
        worded |= {path[:1] for path in worded}
        return [provision for provision in self.provisions if provision.path in worded]


def read_statute(xml: bytes) -> ParsedStatute:
    try:
        root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise Refusal(Message("The XML is damaged at line %(line)s.", {"line": error.lineno or 1})) from error
    head = root.find("norm/metadaten")
    if root.tag != "dokumente" or head is None or not head.findtext("jurabk"):
        raise Refusal(Message("This is not a law in the XML format of gesetze-im-internet.de."))
    name = _line(head.find("amtabk")) or _line(head.find("jurabk"))
    title = _line(head.find("kurzue")) or _line(head.find("langue"))
    own = named_law(_line(head.find("jurabk")))  # two laws have the official abbreviation BKV
    named = own if own and own[0].name == by_title(title_key(title)) else named_law(name)
    enacted = _iso_date(_line(head.find("ausfertigung-datum"))[:10])
    amendments = " ".join(_line(note) for note in cast(list[etree._Element], head.xpath(_AMENDMENTS)))
    return ParsedStatute(
        law=named[0].name if named else name[:100],
        title=title,
        enacted=enacted,
        status=_line(head.find("standangabe[standtyp='Stand']/standkommentar")),
        changed=last_change(enacted, amendments),
        published=_iso_date(root.get("builddate", "")[:8]),
        provisions=_each_place_once(_provisions(root)),
    )


def last_change(enacted: str, amendments: str) -> str:
    """The latest date in notes such as "Zuletzt geändert durch Art. 1 G v. 22.3.2025 I Nr. 94"."""
    dates = (_iso_date(f"{year}{month:0>2}{day:0>2}") for day, month, year in _DATE.findall(amendments))
    return max((_iso_date(enacted), *dates))


def _iso_date(written: str) -> str:
    try:
        return datetime.date.fromisoformat(written).isoformat()
    except ValueError:
        return ""


def _each_place_once(provisions: Iterable[ParsedProvision]) -> tuple[ParsedProvision, ...]:
    """The legislator has given some numbers twice. Both provisions then stand at that place."""
    by_path: dict[tuple[Part, ...], ParsedProvision] = {}
    for provision in provisions:
        first = by_path.get(provision.path)
        if first is None or not first.subsections:
            by_path[provision.path] = provision
        elif provision.subsections:
            by_path[provision.path] = replace(
                first,
                heading=" / ".join(filter(None, dict.fromkeys((first.heading, provision.heading)))),
                subsections=first.subsections + provision.subsections,
            )
    return tuple(by_path.values())


def _provisions(root: etree._Element) -> Iterator[ParsedProvision]:
    division = ""
    article: tuple[Part, ...] = ()  # introductory acts print an article as a chapter that holds §§
    for norm in root.iterfind("norm"):
        unit = norm.find("metadaten/gliederungseinheit")
        label = _line(norm.find("metadaten/enbez"))
        heading = _heading(norm.find("metadaten/titel"))
        subsections = _subsections(norm)
        if unit is not None and not label:
            division = _heading(unit.find("gliederungstitel"))
            name = _line(unit.find("gliederungsbez"))
            if name.startswith("Art") and (paths := _paths(name)):
                article = paths[0]
                yield from (ParsedProvision(path, division, "", subsections) for path in paths)
            continue
        for path in _paths(label):
            inside = article if path[0].label == "§" else ()
            yield ParsedProvision(
                inside + path, heading, division if path[0].label in SECTION_LABELS else "", subsections
            )


def _paths(label: str) -> list[tuple[Part, ...]]:
    """Repealed provisions share one entry: "(XXXX) §§ 3 bis 6"."""
    label = label.removeprefix("(XXXX)").strip()
    if annex := _UNNUMBERED_ANNEX.fullmatch(label):
        return [(Part(LABELS[annex[1]], ""),)]
    places = _PLACES.match(label)
    if places and _NOTE.fullmatch(label, places.end()):
        return [place.path for place in read_places(places[0])]
    if not label or label.startswith(_NO_PROVISIONS):
        return []
    word, _, number = label[:_LONGEST_LABEL].partition(" ")  # "Anlage 6 E" must not pass for Anlage 6
    return [(Part(LABELS.get(word, word), number),)]


def _subsections(norm: etree._Element) -> tuple[Subsection, ...]:
    texts: dict[str, list[str]] = {}
    number = ""
    for paragraph in norm.iterfind("textdaten/text/Content/*"):
        text = _lines(paragraph)
        if _REPEALED_SEVERAL.fullmatch(text):
            continue
        # Where the count starts anew, as in the parts of an annex, the text keeps its order.
        if (numbered := _SUBSECTION.match(text)) and numbered[1] not in texts:
            number, text = numbered[1], text[numbered.end() :]
        if not _REPEALED.fullmatch(text):
            texts.setdefault(number, []).append(text)
    return tuple(Subsection(number, "\n".join(lines)) for number, lines in texts.items())


def _heading(element: etree._Element | None) -> str:
    heading = _line(element)
    return "" if _REPEALED.fullmatch(heading) else heading


def _line(element: etree._Element | None) -> str:
    return "" if element is None else " ".join(_lines(element).split())


def _lines(element: etree._Element) -> str:
    lines = " ".join("".join(_pieces(element, 0)).split()).split(_BREAK)
    return "\n".join(line.strip().replace(_INDENT, "\t") for line in lines if line.strip(" " + _INDENT))


def _pieces(element: etree._Element, depth: int) -> Iterator[str]:
    if element.tag == "DT":
        yield _BREAK + _INDENT * depth
    yield (element.text or "").translate(_RAISED) if element.tag == "SUP" else element.text or ""
    for child in element:
        if isinstance(child.tag, str) and child.tag != "FnR":
            yield from _pieces(child, depth + (child.tag == "DL"))
        yield child.tail or ""
    if element.tag == "DL":
        yield _BREAK + _INDENT * (depth - 1)
    elif element.tag in _LINE_ENDS:
        yield " " if depth else _BREAK
    elif element.tag in ("DT", "LA", "entry"):
        yield " "
