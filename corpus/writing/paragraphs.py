"""A document's text taken back apart into its paragraphs."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from corpus.reading.document import EDITORIAL, Body
from corpus.reading.raw import Block


def paragraphs_of(body: Body) -> Iterator[Block]:
    """One for each line of the text."""
    headings = {heading.start for heading in body.headings}
    numbers = {start: number for number, start in body.margin_numbers}
    starts = [section.start for section in body.sections]
    at = 0
    for line in body.text.split("\n") if body.text else ():
        section = body.sections[max(bisect_right(starts, at) - 1, 0)].name if starts else ""
        yield Block(line, at in headings, numbers.get(at), section)
        at += len(line) + 1


def court_sections(body: Body) -> Iterator[tuple[str, list[Block]]]:
    """What the court wrote. The editorial sections are written from the fields that editors correct."""
    written = (block for block in paragraphs_of(body) if block.section not in EDITORIAL)
    return ((name, list(blocks)) for name, blocks in groupby(written, key=lambda block: block.section))
