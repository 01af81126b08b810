"""XML elements that accept any text."""

from lxml import etree

from corpus.text.patterns import one_line

Element = etree._Element


def add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    """Appends an element. Its text loses the control characters that XML cannot hold."""
    element = etree.SubElement(parent, tag, {name: one_line(value) for name, value in attributes.items()})
    element.text = one_line(text) or None
    return element


def as_bytes(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
