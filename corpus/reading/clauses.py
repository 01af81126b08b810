"""The headings of a contract, and the sections that they name."""

import re
from collections.abc import Sequence
from itertools import groupby

from corpus.reading.document import RUBRUM, UNDIVIDED
from corpus.reading.raw import Block
from corpus.text.patterns import OPENS_ITEM, is_closed

_DIVISION = "§|Art\\.|Artikel|Abschnitt|Teil|Kapitel|Titel|Anlage|Anhang|Ziffer|Ziff\\.|Klausel"
_DIVISION_NUMBER = r"(?:\d+ ?(?:[a-z]|bis|ter)?|[IVX]+|[A-Z])\b[.:)]?"
# What follows the number of a citation, not that of a clause: a finer part, or a law such as "StPO".
_CITED = r"(?:Abs|Absatz|Satz|S|Nr|Ziff|[A-ZÄÖÜ][a-zäöü]*[A-Z][A-Za-z]{0,2})(?![\w-])"
NAMED_DIVISION = re.compile(
    rf"(?:{_DIVISION}|{_DIVISION.upper()}) ?{_DIVISION_NUMBER}(?:$| [-–:]? ?(?!{_CITED})[A-ZÄÖÜ„(])"
)
_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*[.)]?|[IVX]+[.)]|[A-Z][.)]) ?[A-ZÄÖÜ]")
_ADDRESS = re.compile(
    r"\d{4}|@|www\.|: ?\S| \| |\b(?:GmbH|AG|KG)$|(?:[Ss]tr(?:\.|aße|asse)|[Ww]eg|[Pp]latz) \d"
)
_LONGEST_NUMBERED, _LONGEST_BARE = 140, 70
_LONGEST_NAME = 200


def find_headings(blocks: Sequence[Block]) -> list[bool]:
    lines = ["", *(block.text for block in blocks), ""]
    headings: list[bool] = []
    for index, block in enumerate(blocks):
        after_heading = bool(headings) and headings[-1]
        headings.append(
            block.heading or _is_heading(lines[index], block.text, lines[index + 2], after_heading)
        )
    return headings


def _is_heading(before: str, line: str, after: str, after_heading: bool) -> bool:
    if len(line) > _LONGEST_NUMBERED or not after or line.endswith((",", ";", " und", " oder", " sowie")):
        return False
    if NAMED_DIVISION.match(line) or line in ("Präambel", "Vorbemerkung"):
        return not line.endswith(".") or line.count(" ") < 3
    if (
        is_closed(line.rstrip(":?"))
        or _ADDRESS.search(line)
        or (after[0].islower() and not OPENS_ITEM.match(after))
    ):
        return False
    # A list of short items differs from a run of headings in that no text follows each.
    leads_text = is_closed(after) or len(after) > _LONGEST_NUMBERED or bool(NAMED_DIVISION.match(after))
    if _NUMBERED.match(line):
        leads_subheading = _NUMBERED.match(after) and is_closed(before) and not before.endswith(":")
        leads_list = line.endswith(":") and (after_heading or line.count(" ") > 4 or OPENS_ITEM.match(after))
        return bool(leads_text or leads_subheading) and not leads_list
    stands_alone = after_heading or not before or (is_closed(before) and not before.endswith(":"))
    short = len(line) <= _LONGEST_BARE and line.count(" ") < 7
    return stands_alone and short and leads_text and line[0].isupper() and not line.endswith(":")


def name_clauses(blocks: Sequence[Block], headings: list[bool]) -> list[tuple[str, int]]:
    """For each block the name of its section, and the section's number: two may share a name."""
    current = RUBRUM if any(headings) else UNDIVIDED
    names: list[tuple[str, int]] = []
    number = 0
    for is_heading, run in groupby(zip(headings, blocks, strict=True), key=lambda pair: pair[0]):
        lines = [block.text for _, block in run]
        if is_heading:
            current, number = _name(lines), number + 1
        names += [(current, number)] * len(lines)
    return names


def _name(headings: list[str]) -> str:
    """Of several headings in a row the last counts, with its number where that stands above it."""
    numbered_above = len(headings) > 1 and NAMED_DIVISION.fullmatch(headings[-2])
    joined = numbered_above and not NAMED_DIVISION.match(headings[-1])
    return " ".join(headings[-2:] if joined else headings[-1:])[:_LONGEST_NAME]
