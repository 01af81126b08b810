"""A document as the paper sees it: sections, each a run of headings and then sentences."""

import re
from bisect import bisect_right
from typing import NamedTuple

from corpus.passages.mining.keys import first_word
from corpus.reading.document import EDITORIAL, RUBRUM, Body

SKIPPED = EDITORIAL | {RUBRUM}
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_CLAUSE_NUMBER = re.compile(r"(?:§|Art\.?|Artikel|Ziffer)?\s*\d+[a-z]?(?:\.\d+)*[.:)]?\s*[-–]?\s+(?=\w)")


class SequenceItem(NamedTuple):
    text: str  # without its enumerator
    start: int
    end: int
    is_heading: bool
    section: str


def sequences(body: Body) -> list[list[SequenceItem]]:
    """A bare enumerator such as "II." is no sentence here, and interrupts nothing."""
    headings = {start for start, _ in body.headings}
    section_starts = [section.start for section in body.sections]
    names = ["", *(_without_number(section.name) for section in body.sections)]
    found: list[list[SequenceItem]] = []
    last_section, after_heading = -1, False
    for start, end in body.sentences:
        section, is_heading = bisect_right(section_starts, start), start in headings
        start += first_word(body.text[start:end])
        text = body.text[start:end]
        if names[section] in SKIPPED or not _TWO_LETTERS.search(text):
            continue
        if not found or ((is_heading or section != last_section) and not after_heading):
            found.append([])
        found[-1].append(SequenceItem(text, start, end, is_heading, names[section]))
        last_section, after_heading = section, is_heading
    return found


def _without_number(heading: str) -> str:
    number = _CLAUSE_NUMBER.match(heading)
    return heading[number.end() if number else first_word(heading) :]
