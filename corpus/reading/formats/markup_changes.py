"""Deleted, struck-through and hidden words in HTML or XML, treated as in a word processor's file."""

import re
from collections.abc import Iterator

from corpus.reading.formats.markup import holds_blocks
from corpus.reading.formats.printout import TRACKED, hidden_notices, marked_as_struck, struck_notices
from corpus.reading.formats.xml import Element, text_of
from corpus.text.messages import Message
from corpus.text.patterns import one_line

_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_STRUCK = re.compile(r"line-through", re.IGNORECASE)
_CLASS_SELECTOR = re.compile(r"\s*\w*\.([\w-]+)\s*")


def is_hidden(element: Element) -> bool:
    return "hidden" in element.attrib or bool(_HIDDEN.search(element.get("style", "")))


def struck_classes(page: Element) -> set[str]:
    """Those that the page's own style sheet strikes through, as Google Docs does it."""
    rules = (rule.split("{") for sheet in page.iter("style") for rule in (sheet.text or "").split("}"))
    selectors = (rule[0].split(",") for rule in rules if len(rule) == 2 and _STRUCK.search(rule[1]))
    return {name[1] for listed in selectors for name in map(_CLASS_SELECTOR.fullmatch, listed) if name}


def apply_changes(root: Element, classes: set[str] | None = None) -> list[Message]:
    """Leaves the text as it would be printed, and gives what a reader should be told of that.

    A hidden element with most of the text waits for a script to show it, and stays.
    """
    deleted = [_emptied(element) for element in list(root.iter("{*}del"))]
    styled = root.findall(".//*[@style]")
    concealed = [*filter(is_hidden, styled), *root.iterfind(".//*[@hidden]")]
    most = len(text_of(root)) / 2 if concealed else 0
    hidden = [_emptied(element) for element in concealed if len(text_of(element)) <= most]
    struck = [*root.iter("{*}s", "{*}strike"), *(e for e in styled if _STRUCK.search(e.get("style", "")))]
    if classes:
        struck += (e for e in root.iterfind(".//*[@class]") if classes & set(e.get("class", "").split()))
    marked = set(struck)
    outermost = [e for e in dict.fromkeys(struck) if marked.isdisjoint(e.iterancestors())]
    return [
        *[TRACKED] * any(deleted),
        *hidden_notices(list(filter(None, hidden))),
        *struck_notices([passage for element in outermost for passage in _marked(element)]),
    ]


def _emptied(element: Element) -> str:
    words, tail = text_of(element), element.tail
    for inner in list(element.iter()):
        inner.clear()
    element.tail = tail
    element.tag = "span"  # an item that is not shown has no number
    return words


def _marked(element: Element) -> Iterator[str]:
    """Each paragraph, item and cell is marked by itself, and so stays one."""
    if not holds_blocks(element):
        element[:], element.text = [], "".join(map(str, element.itertext()))
    if words := one_line(element.text or ""):
        element.text = marked_as_struck(element.text or "")
        yield words
    for child in element:
        yield from _marked(child)
        if words := one_line(child.tail or ""):
            child.tail = marked_as_struck(child.tail or "")
            yield words
