"""The paragraphs, headings, lists, tables and margin numbers in a piece of HTML or XML."""

import re
from dataclasses import replace

from lxml import etree

from corpus.reading.formats.numbering import format_number
from corpus.reading.formats.text import runs_on
from corpus.reading.formats.xml import Element, attribute, name_of, text_of
from corpus.reading.raised import raised_text
from corpus.reading.raw import Block
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import ONLY_ENUMERATORS, OPENS_ITEM, lone_numbers, one_line, table_row, words

_HEADINGS = words("h h1 h2 h3 h4 h5 h6 heading subheading ueberschrift zwischenueberschrift")
_BLOCKS = _HEADINGS | words(
    "p div li dd dt dl ol ul table tr td th blockquote section article header footer main pre hr "
    "caption center address form figure hcontainer block content item paragraph tblock abs absatz para zeile"
)
_BREAKS = words("br eol")
_MARGIN_TAGS = words("rd rn rz rdnr randnummer randziffer num dt")
_MARGIN_ATTRIBUTES = words("data-rd data-rn rn rz rdnr randnummer")
_MARGIN_CLASS = re.compile(r"\b(?:r[dnz]|rdnr?)(?![a-z])|(?<!b)rand|margin", re.IGNORECASE)
_NUMBER = re.compile(r"(?:Randnummer ?)?(\d{1,4})")
_LIST_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_STYLED_LIST = re.compile(r"(lower|upper)-(alpha|latin|roman)")
_VIEWER_LINK = "in neuem Fenster öffnen"  # below the portals' pictures and tables
_LONGEST_CELL = 1000  # a table with more in one cell lays out the page


def parse_html(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(text.encode(errors="replace"), parser)
    return etree.Element("html") if page is None else page


def has_own_text(element: Element) -> bool:
    return any((text or "").strip() for text in (element.text, *(child.tail for child in element)))


def holds_blocks(element: Element) -> bool:
    return any((name := name_of(inner)) in _BLOCKS or name in _BREAKS for inner in element.iterdescendants())


def plain_text(element: Element) -> str:
    """With its own line breaks, for text that marks no paragraphs."""
    pieces = [element.text or ""]
    for child in element:
        if (name := name_of(child)) == "sup" and (raised := text_of(child)):
            pieces.append(raised_text(next(filter(None, reversed(pieces)), ""), raised, child.tail or ""))
        else:
            pieces.append(" " if name in _BREAKS else plain_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def mark_paragraphs(part: Element) -> None:
    """Publishers name their paragraphs as they like. They stand side by side with no text between."""
    if has_own_text(part):
        return
    for child in part:
        name = name_of(child)
        if name not in _BLOCKS | _MARGIN_TAGS and text_of(child):
            child.tag = "div"
            mark_paragraphs(child)


def lines_of(element: Element) -> str:
    return "\n".join(block.text for block in blocks_of(element))


def blocks_of(element: Element) -> list[Block]:
    walk = _Walk()
    try:
        walk.content(element)
    except RecursionError:
        raise Refusal(Message("The elements of this file are nested hundreds of levels deep.")) from None
    walk.end_block()
    return _with_margin_numbers(walk.blocks)


class _Walk:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.label = ""  # a list item's number, waiting for its text
        self.number: int | None = None
        self.heading = False
        self.after_break = False

    def content(self, element: Element) -> None:
        self.pieces.append(element.text or "")
        count = _stated(element, "start", 1) - 1
        for child in element:
            name = name_of(child)
            if name == "li" and name_of(element) == "ol":
                self.end_block()
                count = _stated(child, "value", count + 1)
                self.label = format_number(count, _list_style(element)) + "."
            self._element(child, name)
            self.pieces.append(child.tail or "")

    def _element(self, element: Element, name: str) -> None:
        if name in _BREAKS:
            self.end_block()
            self.after_break = True
        elif number := _margin_number(element, name):
            self.end_block()
            self.number = number
        elif name == "tr" and (row := _row(element)) is not None:
            self.end_block()
            self.pieces.append(row)
            self.end_block()
        elif name in _BLOCKS or name in _MARGIN_TAGS:
            self._block(element, name)
        elif name == "sup" and (raised := text_of(element)):
            before = next(filter(None, reversed(self.pieces)), "")
            self.pieces.append(raised_text(before, raised, element.tail or ""))
        elif name == "authorialnote":
            self.pieces.append(f" [{' '.join(lines_of(element).splitlines())}]")
        elif not (name == "a" and text_of(element).endswith(_VIEWER_LINK)):
            self.content(element)

    def _block(self, element: Element, name: str) -> None:
        self.end_block()
        for key, value in element.items():
            if str(key).lower() in _MARGIN_ATTRIBUTES and (number := _NUMBER.fullmatch(str(value))):
                self.number, self.label = int(number[1]), ""
        outer, self.heading, self.after_break = self.heading, self.heading or name in _HEADINGS, False
        self.content(element)
        self.end_block(leads=name in ("dt", "num"))
        self.heading, self.after_break = outer, False

    def end_block(self, leads: bool = False) -> None:
        text = one_line("".join(self.pieces))
        self.pieces.clear()
        if not text:
            return
        if leads and (ONLY_ENUMERATORS.fullmatch(text) or (text.startswith(("§", "Art")) and len(text) < 12)):
            self.label = text
            return
        if self.label and not OPENS_ITEM.match(text):
            text = f"{self.label} {text}"
        if self.after_break and self.blocks and (self.heading or runs_on(self.blocks[-1].text, text)):
            self.blocks[-1] = replace(self.blocks[-1], text=f"{self.blocks[-1].text} {text}")
        else:
            self.blocks.append(Block(text, self.heading, self.number))
        self.label, self.number, self.after_break = "", None, False


def _stated(element: Element, name: str, default: int) -> int:
    number = _NUMBER.fullmatch(element.get(name, ""))
    return int(number[1]) if number else default


def _list_style(ordered: Element) -> str:
    if styled := _STYLED_LIST.search(ordered.get("style", "")):
        return styled[1] + ("Roman" if styled[2] == "roman" else "Letter")
    return _LIST_STYLES.get(ordered.get("type", ""), "decimal")


def _margin_number(element: Element, name: str) -> int | None:
    if name in _MARGIN_TAGS or _MARGIN_CLASS.search(element.get("class", "")):
        number = _NUMBER.fullmatch(text_of(element) or attribute(element, "nr")) if len(element) < 2 else None
        return int(number[1]) if number else None
    return None


def _row(row: Element) -> str | None:
    """A table's row as one line, or None where the table only arranges paragraphs."""
    if any(name_of(inner) in ("table", "tr") for inner in row.iterdescendants()):
        return None
    cells = [text for cell in row if (text := lines_of(cell))]
    if len(cells) < 2 or max(map(len, cells)) > _LONGEST_CELL or (len(cells) == 2 and cells[0].isdigit()):
        return None
    return table_row(cells)


def _with_margin_numbers(blocks: list[Block]) -> list[Block]:
    """Where the markup marks none, they are the numbers that stand alone before a paragraph and count up."""
    if any(block.margin_number for block in blocks):
        return blocks
    numbers = lone_numbers([block.text for block in blocks], _NUMBER)
    return [replace(b, margin_number=numbers.get(at - 1)) for at, b in enumerate(blocks) if at not in numbers]
