"""OpenDocument texts as they would print."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from lxml import etree

from corpus.reading.formats.numbering import Level, ListCounter
from corpus.reading.formats.printout import TRACKED, Look, Printout, Run, blank, protected
from corpus.reading.formats.xml import Element, attribute, name_of, parse_xml, text_of
from corpus.reading.raw import Block, RawDocument
from corpus.reading.symbols import TICKED, UNTICKED
from corpus.text.patterns import words

_UNPRINTED = words(
    "tracked-changes table-of-content annotation forms sequence-decls title desc note-citation"
    " binary-data number"
)
_SIGNS = {"s": " ", "tab": " ", "line-break": "\n"}
_NUMBER_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman", "": "none"}
_RAISED = re.compile(r"super|[1-9]")
_FONT_VARIANT = re.compile(r"(?<=[a-z])\d+$")  # "Wingdings1" is a second entry for Wingdings
_STYLE_DEPTH = 12
_LIST_DEPTH = 10


def read_odt(archive: zipfile.ZipFile) -> RawDocument:
    def part(name: str) -> Element:
        return parse_xml(archive.read(name)) if name in archive.namelist() else etree.Element("none")

    if part("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise protected()
    content = part("content.xml")
    reader = _TextReader(content, _Styles(part("styles.xml"), content))
    if content.find(".//{*}changed-region") is not None:
        reader.printout.notices.append(TRACKED)
    return reader.printout.document(
        "odt", [b for body in content.iterfind("{*}body") for b in reader.blocks(body)]
    )


def _number(element: Element, name: str, default: int) -> int:
    written = attribute(element, name)
    return int(written) if written.isdecimal() and len(written) < 9 else default


class _Styles:
    def __init__(self, *parts: Element) -> None:
        self.by_name = {attribute(style, "name"): style for part in parts for style in part.iter("{*}style")}
        self.lists = {
            attribute(style, "name"): style for part in parts for style in part.iter("{*}list-style")
        }
        for outline in parts[0].iter("{*}outline-style"):  # numbers the headings
            self.lists[""] = outline
        self.lineage, self.stated, self.levels = (
            cache(self._lineage),
            cache(self._stated),
            cache(self._levels),
        )

    def _lineage(self, name: str) -> list[Element]:
        found: list[Element] = []
        while name in self.by_name and len(found) < _STYLE_DEPTH:
            found.append(self.by_name[name])
            name = attribute(found[-1], "parent-style-name")
        return found

    def _stated(self, name: str) -> dict[str, Any]:
        stated: dict[str, Any] = {}
        for properties in (
            p for style in self.lineage(name)[::-1] for p in style.iterfind("{*}text-properties")
        ):
            if display := attribute(properties, "display"):
                stated["hidden"] = display == "none"
            if stroke := attribute(properties, "text-line-through-style"):
                stated["struck"] = stroke != "none"
            if position := attribute(properties, "text-position"):
                stated["raised"] = bool(_RAISED.match(position))
            if weight := attribute(properties, "font-weight"):
                stated["bold"] = weight == "bold"
            if font := attribute(properties, "font-name"):
                stated["font"] = _FONT_VARIANT.sub("", font)
        return stated

    def _levels(self, name: str) -> dict[int, Level]:
        levels = {}
        for level in self.lists.get(name, ()):
            depth = min(_number(level, "level", 1), _LIST_DEPTH)
            shown = range(max(depth - _number(level, "display-levels", 1), 0) + 1, depth + 1)
            pattern = (
                attribute(level, "num-prefix")
                + ".".join(f"%{n}" for n in shown)
                + attribute(level, "num-suffix")
            )
            is_counted = name_of(level) in ("list-level-style-number", "outline-level-style")
            style = _NUMBER_STYLES.get(attribute(level, "num-format"), "decimal") if is_counted else "bullet"
            levels[depth - 1] = Level(
                "" if style == "none" else pattern, style, _number(level, "start-value", 1)
            )
        return levels


class _TextReader:
    def __init__(self, content: Element, styles: _Styles) -> None:
        self.styles, self.printout = styles, Printout()
        self.boxes = {attribute(box, "id"): box for box in content.iter("{*}checkbox", "{*}radio")}
        self.counters: dict[str, ListCounter] = defaultdict(ListCounter)  # by a list's id, and by its style
        self.label = ""  # a list item's, waiting for its paragraph

    def blocks(self, container: Element, within: tuple[str, int] | None = None) -> list[Block]:
        """`within` is the style and depth of the list around it."""
        blocks: list[Block] = []
        for child in container:
            name = name_of(child)
            if name in ("p", "h"):
                blocks += self._paragraph(child, in_list=within is not None)
            elif name == "list":
                blocks += self._list(child, within)
            elif name == "table-row":
                blocks += self.printout.row(map(self.blocks, child.iterfind("{*}table-cell")))
            elif name == "section" and attribute(child, "display") == "none":
                self.printout.paragraph([Run(text_of(child), Look(hidden=True))])
            elif name not in _UNPRINTED:
                blocks += self.blocks(child, within)
        return blocks

    def _list(self, element: Element, within: tuple[str, int] | None) -> Iterator[Block]:
        style, depth = (within[0], within[1] + 1) if within else (attribute(element, "style-name"), 0)
        if not within:
            if continued := attribute(element, "continue-list"):
                self.counters[style] = self.counters[f"#{continued}"]
            elif attribute(element, "continue-numbering") != "true":
                self.counters[style] = ListCounter()
            self.counters[f"#{attribute(element, 'id')}"] = self.counters[style]
        for item in element:
            if name_of(item) == "list-item" and len(item) and name_of(item[0]) != "list":
                self.label = self._next_label(item, style, depth)
            yield from self.blocks(item, (style, depth))

    def _next_label(self, item: Element, style: str, depth: int) -> str:
        levels, counter = self.styles.levels(style), self.counters[style]
        if start := _number(item, "start-value", 0):
            counter.counts[depth] = start - 1
        return counter.next_label(levels, depth) if depth in levels else ""

    def _paragraph(self, paragraph: Element, in_list: bool) -> list[Block]:
        style, is_heading = attribute(paragraph, "style-name"), name_of(paragraph) == "h"
        label, self.label = self.label, ""
        if is_heading and not in_list and attribute(paragraph, "is-list-header") != "true":
            label = self._next_label(paragraph, "", _number(paragraph, "outline-level", 1) - 1)
        names = [attribute(s, "display-name") or attribute(s, "name") for s in self.styles.lineage(style)]
        frames: list[Element] = []
        runs = list(self._runs(paragraph, Look(**self.styles.stated(style)), frames))
        numbers = [frame for frame in frames if text_of(frame).isdecimal()]
        blocks = [
            b for number in numbers for b in self.printout.paragraph([Run(text_of(number))], framed=True)
        ]
        blocks += self.printout.paragraph(runs, label, " ".join(names or [style]) + " heading" * is_heading)
        return blocks + [block for frame in frames if frame not in numbers for block in self.blocks(frame)]

    def _runs(self, element: Element, look: Look, frames: list[Element]) -> Iterator[Run]:
        yield Run((element.text or "").replace("\n", " "), look)
        for child in element:
            name = name_of(child)
            if name == "note":
                yield Run("") if look.hidden else self.printout.note(self.blocks(child))
            elif name in ("frame", "custom-shape"):
                frames.append(child)
            elif sign := _SIGNS.get(name) or self._chosen(child, name):
                yield Run(sign, look._replace(font=""))
            elif name == "placeholder" or attribute(child, "showing-place-holder") == "true":
                yield Run(blank(text_of(child)), look)
            elif name not in _UNPRINTED:
                stated = self.styles.stated(attribute(child, "style-name"))
                hidden: dict[str, Any] = {"hidden": True} if attribute(child, "is-hidden") == "true" else {}
                yield from self._runs(child, look._replace(**stated | hidden), frames)
            yield Run((child.tail or "").replace("\n", " "), look)

    def _chosen(self, element: Element, name: str) -> str:
        """The value of a check box or a drop-down list, LibreOffice's own or one that came from Word."""
        if name == "control" and (box := self.boxes.get(attribute(element, "control"))) is not None:
            is_ticked = (
                attribute(box, "current-state") == "checked" or attribute(box, "current-selected") == "true"
            )
            return f"{TICKED if is_ticked else UNTICKED} {attribute(box, 'label')}"
        if not name.startswith("fieldmark"):
            return ""
        values = [(attribute(value, "name"), attribute(value, "value")) for value in element]
        if attribute(element, "type").endswith("FORMCHECKBOX"):
            return TICKED if ("Checkbox_Checked", "true") in values else UNTICKED
        entries = {str(at): v for at, v in enumerate(v for key, v in values if key == "Dropdown_ListEntry")}
        return entries.get(dict(values).get("Dropdown_Selected", "0"), "")
