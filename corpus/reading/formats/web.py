"""A court's web page, less all that is not the decision."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from lxml import etree

from corpus.reading.document import RUBRUM, TENOR, TITLE
from corpus.reading.formats.markup import blocks_of, parse_html
from corpus.reading.formats.markup_changes import apply_changes, is_hidden, struck_classes
from corpus.reading.formats.xml import Element, text_of
from corpus.reading.metadata import find_metadata
from corpus.reading.raw import Block, RawDocument
from corpus.reading.sections import (
    is_printed_chain,
    name_sections,
    resumes_rubrum,
    section_opened_by,
    split_label,
)
from corpus.text.messages import Message
from corpus.text.patterns import is_closed, words

_NEVER_TEXT = words(
    "head script style noscript template svg iframe object nav aside footer "
    "button select textarea label dialog"
)
_ROLES = words("navigation banner contentinfo complementary search dialog alertdialog menu")
_FURNITURE = re.compile(
    r"(?<![a-z])(?:\w*nav(?:i|igation|bar)?|menue?|breadcrumbs?|footer|toolbar|title-bar|sr-only"
    r"|visually-?hidden|skip(?:links?)?|modal|permalink|unsichtbar|aural)(?![a-z])",
    re.IGNORECASE,
)
_WIDGET = re.compile(r"(?<![a-z])(?:cookies?|gdpr|consent|share|social)(?![a-z])", re.IGNORECASE)
_WIDGET_KIND = re.compile(r"ba(?:nne)?r|box|notice|hinweis|popup|layer|button|cookie.?consent", re.IGNORECASE)
_INLINE = words("span b strong em i u small sup sub abbr cite mark")
_PART_OF_DECISION = re.compile(r"§|^Art\b|^ECLI|\w@\w|^(?:Randnummer ?)?\d+$")
_NAMES_A_DECISION = re.compile(r"(?:[Uu]rteil|[Bb]eschluss|[Bb]escheid) v(?:om|\.) (\d+\. ?\w+\.? ?\d{4})")
_BESIDE_THE_DECISION = re.compile(r"Pressemitteilung|Verfahrensinformation|Weitere Entscheidungen")
_FIELD = re.compile(
    r"(?:Gericht|Aktenzeichen|ECLI|Art|Datum|Senat|Spruchkörper|Entscheidungs(?:art|datum)|Dokument(?:en)?typ):?"
)
_LISTING_FIELDS = words("Normen Verfahrensgang")
_LABELS = {"Art": "Entscheidungsart", "Dokumententyp": "Dokumenttyp"}
_SHARE_OF_FURNITURE = 0.4  # an element with more of the page's text wraps the page, whatever it is called


def read_web_page(text: str) -> RawDocument:
    page = parse_html(text.replace(">ECLI:", "> ECLI:"))  # a style sheet may put it on a line of its own
    page_title = " ".join(page.findtext(".//title", "").split())
    classes = struck_classes(page)
    _remove_furniture(page)
    notices = apply_changes(page, classes)
    _unfold_field_rows(page)
    decisions = _decisions(_with_fields_joined(blocks_of(page)))
    date = _date_named_in(page_title)
    blocks = max(
        decisions, key=lambda part: (any(_date_named_in(b.text) == date for b in part[:1]), len(part))
    )
    if len(decisions) > 1:
        notices.append(
            Message("This page shows several decisions. Only the one that its title names was read.")
        )
    return RawDocument("html", tuple(_with_title(blocks)), notices=tuple(notices))


def _date_named_in(heading: str) -> datetime.date | None:
    named = _NAMES_A_DECISION.search(heading)
    return find_metadata(f"Urteil vom {named[1]}").date if named else None


def _remove_furniture(page: Element) -> None:
    etree.strip_elements(page, *_NEVER_TEXT, with_tail=False)
    for font in page.iterfind(".//font[@style]"):
        font.tag = "span"
    etree.strip_tags(page, "font")  # old pages never close it, and so nest without end
    most = _SHARE_OF_FURNITURE * len(text_of(page))
    main = next((e for e in page.iter() if e.tag == "main" or e.get("role") == "main"), None)
    unwanted = [e for e in page.iter() if _is_furniture(e) and len(text_of(e)) <= most]
    unwanted += _lone_links(page)
    if main is not None and len(text_of(main)) > most:
        for level in (main, *main.iterancestors()):
            unwanted += level.itersiblings()
            # What comes before the main part stays only if it holds the page's heading.
            unwanted += [e for e in level.itersiblings(preceding=True) if not _holds_heading(e, main)]
    for element in unwanted:
        element.tag = "unwanted"
    etree.strip_elements(page, "unwanted", with_tail=False)


def _holds_heading(element: Element, main: Element) -> bool:
    return element.find(".//h1") is not None and main.find(".//h1") is None


def _is_furniture(element: Element) -> bool:
    if not element.attrib:
        return False
    classes, anchor = element.get("class", ""), element.get("id", "")
    # Terms have clauses on cookies and shares, with anchors of those names.
    is_widget = _WIDGET.search(classes) or (_WIDGET.search(anchor) and _WIDGET_KIND.search(anchor))
    if is_widget or element.get("role") in _ROLES or _FURNITURE.search(f"{classes} {anchor}"):
        return True
    return is_hidden(element) and not _is_in_text(element)


def _is_in_text(element: Element) -> bool:
    """Pages hide their menus and forms too, and those call for no notice."""
    if element.tag in _INLINE:
        holder = next((above for above in element.iterancestors() if above.tag not in _INLINE), element)
        return _has_own_words(holder)
    return element.tag in ("p", "li", "tr") or is_closed(text_of(element))


def _lone_links(page: Element) -> Iterator[Element]:
    """A link with no words around it leads away, unless it is a number, a norm, an address or a heading."""
    in_prose = cache(_has_own_words)
    for link in page.iterfind(".//a[@href]"):
        holder = next((above for above in link.iterancestors() if above.tag not in _INLINE), page)
        if in_prose(holder) or _PART_OF_DECISION.search(label := text_of(link)):
            continue
        if holder.tag == "li" or not section_opened_by(label):
            yield link


def _has_own_words(element: Element) -> bool:
    """Whether there are words in this paragraph outside its links."""
    texts = (element.text, *(child.tail for child in element))
    if any(character.isalnum() for text in texts for character in text or ""):
        return True
    return any(_has_own_words(child) for child in element if child.tag in _INLINE)


def _unfold_field_rows(page: Element) -> None:
    """A table of the decision's data becomes a line for each label, however many stand in a row."""
    for row in page.iter("tr"):
        cells = list(row)
        labels = [text_of(cell) for cell in cells[::2]] if len(cells) % 2 == 0 else []
        if labels and all(
            _FIELD.fullmatch(label) or label.rstrip(":") in _LISTING_FIELDS for label in labels
        ):
            row.tag = "div"
            for label, cell, value in zip(labels, cells[::2], cells[1::2], strict=True):
                cell.clear()
                if text_of(value).strip("-–"):
                    value.text = f"{_usual_label(label)}: {value.text or ''}"
                else:
                    value.clear()


def _usual_label(label: str) -> str:
    return _LABELS.get(bare := label.rstrip(":"), bare)


def _with_fields_joined(blocks: list[Block]) -> list[Block]:
    """A label and its value, which pages set side by side, on one line."""
    joined: list[Block] = []
    for block in blocks:
        if joined and _FIELD.fullmatch(joined[-1].text) and len(block.text) < 100:
            block = Block(f"{_usual_label(joined.pop().text)}: {block.text}")
        joined.append(block)
    return joined


def _decisions(blocks: list[Block]) -> list[list[Block]]:
    """The stretches under a heading such as "Urteil vom 1. Februar 2024". Without one, the whole page."""
    parts: list[list[Block]] = []
    inside = False
    for block in blocks:
        if block.heading and _BESIDE_THE_DECISION.match(block.text):
            inside = False
        elif block.heading and _NAMES_A_DECISION.search(block.text[:120]):
            parts.append([])
            inside = True
        if inside:
            parts[-1].append(block)
    decisions: list[list[Block]] = []
    for part in parts:
        if TENOR in name_sections(part):
            decisions.append(part)
        elif decisions:  # the heading stood within the reasons
            decisions[-1] += part
    return decisions or [blocks]


def _with_title(blocks: list[Block]) -> list[Block]:
    """Words that follow the page's heading in a decision's head, and are nothing else, are its title."""
    names = name_sections(blocks)
    if len(blocks) < 3 or not blocks[0].heading or names[1] != RUBRUM or not _is_title(blocks[1].text):
        return blocks
    return [blocks[0], replace(blocks[1], section=TITLE), replace(blocks[2], section=names[2]), *blocks[3:]]


def _is_title(line: str) -> bool:
    if line.count(" ") < 2 or ":" in line[:20] or line.endswith((":", ",")) or split_label(line)[0]:
        return False
    return not (resumes_rubrum(line) or is_printed_chain(line) or find_metadata(line).docket)
