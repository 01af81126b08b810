"""Reads a law from the XML of gesetze-im-internet.de."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree

from corpus.norms.grammar import PLACES, SECTION_LABELS
from corpus.norms.law_names import named_law
from corpus.norms.norm import Part
from corpus.norms.places import read_places
from corpus.text.messages import Message, Refusal

_PLACES = re.compile(PLACES)
_SUBSECTION = re.compile(r"\((\d+[a-z]?)\)\s*")
_REPEALED = re.compile(r"[\s(-]*(?:(?:weggefallen|aufgehoben)[\s).-]*)?", re.IGNORECASE)
_BREAK, _INDENT = "\ue000", "\ue001"  # stand-ins that survive the collapsing of white space
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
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
    named = named_law(name)
    return ParsedStatute(
        law=named[0].name if named else name[:100],
        title=_line(head.find("kurzue")) or _line(head.find("langue")),
        enacted=_line(head.find("ausfertigung-datum")),
        status=_line(head.find("standangabe[standtyp='Stand']/standkommentar")),
        provisions=tuple({provision.path: provision for provision in _provisions(root)}.values()),
    )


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
    places = _PLACES.match(label.removeprefix("(XXXX)").strip())
    return [place.path for place in read_places(places[0])] if places else []


def _subsections(norm: etree._Element) -> tuple[Subsection, ...]:
    texts: dict[str, list[str]] = {}
    number = ""
    for paragraph in norm.iterfind("textdaten/text/Content/*"):
        text = _lines(paragraph)
        if numbered := _SUBSECTION.match(text):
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
