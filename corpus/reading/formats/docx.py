"""Word documents as they would print: with their automatic numbers, and with tracked changes accepted."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from corpus.reading.formats.markup import Element, name_of, parse_xml
from corpus.reading.formats.numbering import Level, ListCounter
from corpus.reading.formats.text import leading_numbers, mended
from corpus.reading.raw import Block, RawDocument
from corpus.text.messages import Message
from corpus.text.patterns import is_closed, one_line, table_row

_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "nobreakhyphen": "-"}
_HEADING_STYLE = re.compile(r"heading|title|überschrift|titel", re.IGNORECASE)
_MARGIN_STYLE = re.compile(r"rand(?:nummer|ziffer)|\br[nz]\b", re.IGNORECASE)
_CONTENTS_STYLE = re.compile(r"toc \d", re.IGNORECASE)
_LONGEST_HEADING = 200  # contracts often set whole clauses in a heading's style, for its numbering
_STYLE_DEPTH = 12


def read_docx(archive: zipfile.ZipFile, main_part: str) -> RawDocument:
    def part(name: str) -> Element:
        return parse_xml(archive.read(name)) if name in archive.namelist() else etree.Element("none")

    document = part(main_part)
    tracked = next(document.iter("{*}ins", "{*}del", "{*}moveFrom"), None) is not None
    # Fallback repeats a text box for old programs; the others hold what a tracked change took away.
    gone = ("{*}Fallback", "{*}del", "{*}moveFrom", "{*}pPrChange", "{*}rPrChange")
    for mark in document.findall(".//{*}pPr/{*}rPr/{*}del"):  # a deleted paragraph has no number
        next(mark.iterancestors("{*}p")).set("deleted", "")
    etree.strip_elements(document, *gone)
    reader = _BodyReader(part("word/styles.xml"), part("word/numbering.xml"))
    blocks = [*reader.blocks(document), *reader.footnotes(part("word/footnotes.xml"))]
    for at, number in leading_numbers([block.text for block in blocks]).items():
        blocks[at] = replace(blocks[at], text=blocks[at].text.partition(" ")[2], margin_number=number)
    notice = Message("This document has tracked changes. It was read as if all were accepted.")
    return RawDocument("docx", tuple(blocks), notices=(notice,) if tracked else ())


def _value(element: Element | None, path: str = ".", name: str = "val") -> str | None:
    """A setting of Word's, in the namespace of either its strict or its usual format."""
    found = element.find(path) if element is not None else None
    return None if found is None else found.get(f"{found.tag.partition('}')[0]}}}{name}")


def _integer(written: str | None, default: int) -> int:
    return int(written) if written and written.isdecimal() and len(written) < 9 else default


class _BodyReader:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self.styles = {_value(style, name="styleId"): style for style in styles.iter("{*}style")}
        self.lists = _Lists(numbering)
        self.notes: dict[str | None, int] = {}

    def blocks(self, container: Element) -> Iterator[Block]:
        for child in container:
            name = name_of(child)
            if name == "p":
                yield from self._paragraph(child)
            elif name == "tr":
                yield from self._row(child)
            else:
                yield from self.blocks(child)

    def footnotes(self, notes: Element) -> Iterator[Block]:
        for note in notes:
            if number := self.notes.get(_value(note, name="id")):
                yield Block(f"[{number}] " + " ".join(block.text for block in self.blocks(note)))

    def _row(self, row: Element) -> Iterator[Block]:
        cells = [blocks for cell in row if (blocks := list(self.blocks(cell)))]
        if len(cells) == 1:
            yield from cells[0]
        elif cells:
            yield Block(table_row([" ".join(block.text for block in cell) for cell in cells]))

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        boxes = paragraph.findall(".//{*}txbxContent")
        etree.strip_elements(paragraph, "{*}txbxContent")
        styles = self._styles_of(paragraph)
        settings = [found for source in (paragraph, *styles) if (found := source.find("{*}pPr")) is not None]
        label = "" if "deleted" in paragraph.attrib else self.lists.label(settings, styles)
        lines = mended(filter(None, map(one_line, "".join(self._pieces(paragraph)).split("\n"))))
        style_names = " ".join(_value(style, "{*}name") or "" for style in styles)
        if lines and not _CONTENTS_STYLE.match(style_names):
            in_margin = label.rstrip(".").isdecimal() and _MARGIN_STYLE.search(style_names)
            first = (
                Block(lines[0], margin_number=int(label.rstrip(".")))
                if in_margin
                else Block(one_line(f"{label} {lines[0]}"))
            )
            stands_out = _HEADING_STYLE.search(style_names) or _is_bold(paragraph)
            for block in (first, *map(Block, lines[1:])):
                short = len(block.text) < _LONGEST_HEADING and not is_closed(block.text.rstrip(":"))
                yield replace(block, heading=True) if stands_out and short else block
        for box in boxes:
            yield from self.blocks(box)

    def _pieces(self, paragraph: Element) -> Iterator[str]:
        for run in paragraph.iter("{*}r"):
            for piece in run:
                name = name_of(piece)
                if name == "t":
                    yield (piece.text or "").replace("\n", " ")
                elif name == "footnotereference":
                    yield f" [{self.notes.setdefault(_value(piece, name='id'), len(self.notes) + 1)}]"
                else:
                    yield _SIGNS.get(name, "")

    def _styles_of(self, paragraph: Element) -> list[Element]:
        """The paragraph's style, then those that it is based on."""
        found: list[Element] = []
        name = _value(paragraph, "{*}pPr/{*}pStyle")
        while name and name in self.styles and len(found) < _STYLE_DEPTH:
            found.append(self.styles[name])
            name = _value(found[-1], "{*}basedOn")
        return found


def _is_bold(paragraph: Element) -> bool:
    marks = (run.find("{*}rPr/{*}b") for run in paragraph.iter("{*}r") if run.findtext("{*}t", "").strip())
    return all(mark is not None and _value(mark) not in ("0", "false") for mark in marks)


class _Lists:
    """Word's lists. Those made from one definition count on together unless one says to start anew."""

    def __init__(self, numbering: Element) -> None:
        self.definitions = {_value(d, name="abstractNumId"): d for d in numbering.iter("{*}abstractNum")}
        self.lists = {_value(num, name="numId"): num for num in numbering.iter("{*}num")}
        self.opened: dict[str, tuple[ListCounter, dict[int, Level], dict[str | None, int]]] = {}
        self.counters: dict[Element, ListCounter] = defaultdict(ListCounter)

    def label(self, settings: list[Element], styles: list[Element]) -> str:
        def setting(path: str) -> str | None:
            return next((value for source in settings if (value := _value(source, path))), None)

        number = setting("{*}numPr/{*}numId")
        if number is None or number not in self.lists:
            return ""
        if number not in self.opened:
            self.opened[number] = self._open(self.lists[number])
        counter, levels, by_style = self.opened[number]
        style = _value(styles[0], name="styleId") if styles else ""
        depth = _integer(setting("{*}numPr/{*}ilvl"), by_style.get(style, 0))
        return counter.next_label(levels, depth) if depth in levels else ""

    def _open(self, num: Element) -> tuple[ListCounter, dict[int, Level], dict[str | None, int]]:
        definition = self.definitions.get(_value(num, "{*}abstractNumId"), num)
        if link := _value(definition, "{*}numStyleLink"):
            linked = (d for d in self.definitions.values() if _value(d, "{*}styleLink") == link)
            definition = next(linked, definition)
        counter, levels, by_style = self.counters[definition], {}, {}
        for level in (*definition.iter("{*}lvl"), *num.iter("{*}lvl")):
            depth = _integer(_value(level, name="ilvl"), 0)
            style, start = _value(level, "{*}numFmt") or "decimal", _integer(_value(level, "{*}start"), 0)
            levels[depth] = Level(_value(level, "{*}lvlText") or "", style, start)
            by_style[_value(level, "{*}pStyle")] = depth
        for override in num.iter("{*}lvlOverride"):
            depth = _integer(_value(override, name="ilvl"), 0)
            if depth in levels and (start_anew := _value(override, "{*}startOverride")):
                levels[depth] = replace(levels[depth], start=_integer(start_anew, 1))
                counter.restart(depth)
        return counter, levels, by_style
