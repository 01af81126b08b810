"""XML from strangers. No DTD and no outside file is loaded, and no entity that holds another is expanded."""

import html.entities
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from lxml import etree

from corpus.text.messages import Message, Refusal
from corpus.text.patterns import one_line

Element = etree._Element

_OPTIONS: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}
_LONGEST_ENTITY = 1000


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    with _refusing_damage():
        root = etree.fromstring(data.lstrip(), etree.XMLParser(encoding=encoding, **_OPTIONS))
    spell_out_entities(root)
    return root


def stream_xml(text: Iterator[str]) -> Iterator[tuple[str, Element]]:
    """The "start" and "end" of each element, up to the first fault. Entities are not yet spelled out."""
    parser = etree.XMLPullParser(events=("start", "end"), encoding="utf-8", **_OPTIONS)
    events: Iterable[Any] = parser.read_events()
    with _refusing_damage():
        for piece in chain([next(text, "").lstrip()], text):
            try:
                parser.feed(piece.encode())
            except etree.XMLSyntaxError:
                yield from events
                raise
            yield from events
        parser.close()  # which would also end the elements that were cut off


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if "amplification" in str(error) or "entity reference loop" in str(error):
            raise _unsafe_entity() from None
        raise Refusal(
            Message("This XML is damaged or cut off in line %(line)s.", {"line": error.lineno or 1})
        ) from None


def spell_out_entities(element: Element) -> None:
    dtd = element.getroottree().docinfo.internalDTD
    entities = dtd.iterentities() if dtd is not None else ()  # type: ignore[attr-defined]
    declared = {entity.name: entity.content for entity in entities}
    if any(text is None or "&" in text or len(text) > _LONGEST_ENTITY for text in declared.values()):
        raise _unsafe_entity()
    for reference in element.iter(etree.Entity):
        written = str(reference.text)  # "&sect;"
        meaning = declared.get(written[1:-1]) or html.entities.html5.get(written[1:], written)
        reference.tail = meaning + (reference.tail or "")
    etree.strip_elements(element, etree.Entity, with_tail=False)


def _unsafe_entity() -> Refusal:
    return Refusal(Message("This XML defines entities that nest or point to other files. They are not read."))


def name_of(element: Element) -> str:
    """The tag without its namespace, in small letters."""
    return str(element.tag).rpartition("}")[2].lower()


def attribute(element: Element, name: str) -> str:
    """The value of the attribute, whatever its namespace and case."""
    return next((str(v) for k, v in element.items() if str(k).rpartition("}")[2].lower() == name), "")


def text_of(element: Element) -> str:
    return one_line("".join(map(str, element.itertext())))
