"""The small patterns of legal text that several readers need: enumerators, ends, stray characters."""

import re
import unicodedata
from itertools import pairwise

_NUMBER = r"\d{1,3}(?:\.\d{1,3}){0,5}"
_ROMAN = r"[IVX]{1,6}"
_LETTERS = r"[a-zA-Zα-ω]|aa+|bb+|cc+|dd+|ee+|ff+|gg+|hh+|ii+|jj+|kk+|[ivx]{2,4}"
ENUMERATOR = (
    rf"(?:\(?(?:{_NUMBER}[a-z]?|{_ROMAN}|{_LETTERS})\.?\)"  # (1), a), aa)
    rf"|(?:{_NUMBER}[a-z]?|{_ROMAN}|[A-Ha-h])\."  # 1., II., A.
    r"|\d{1,2}(?:\.\d{1,2}){1,5}|[-–•·▪*])"  # 3.1, a bullet
)
MONTHS = (
    "Januar", "Februar", "März", "April", "Mai", "Juni",
    "Juli", "August", "September", "Oktober", "November", "Dezember",
)  # fmt: skip

OPENS_ITEM = re.compile(rf"{ENUMERATOR}(?:\s|$)(?!{'|'.join(MONTHS)})")
ONLY_ENUMERATORS = re.compile(rf"{ENUMERATOR}(?: {ENUMERATOR}){{0,5}}")

_LONGEST_CELL = 40
_CLOSERS = "\"'“”‘’»«)]"
_SOFT_DASH = re.compile(r"(?<=\xa0)\xad(?!\w)|(?<!\w)\xad(?=\xa0)|(?<= )\xad(?= )")  # as the BGH types it
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
)


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def visible(text: str) -> str:
    """The text in composed form, without soft hyphens and control characters."""
    if "\xad" in text:
        text = _SOFT_DASH.sub("-", text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def one_line(text: str) -> str:
    if (line := " ".join(text.split())).isprintable():  # far quicker than the search for invisible characters
        return unicodedata.normalize("NFC", line)
    return " ".join(visible(text).split())


def is_closed(line: str) -> bool:
    """Whether the line ends as a sentence or the lead-in to a list does."""
    return line.rstrip(_CLOSERS).endswith((".", "!", "?", ":", ";"))


def counting_up(numbers: dict[int, int]) -> dict[int, int]:
    """Of numbers by their places, those that count up as margin numbers do. A few may be missing."""
    kept: dict[int, int] = {}
    values, last = list(numbers.values()), 0
    for index, (place, number) in enumerate(numbers.items()):
        ahead = values[index + 1 : index + 4]
        fits = last < number <= last + 3 and (number == last + 1 or last + 1 not in ahead)
        if fits or (number > last and ahead[:1] == [number + 1] and last + 1 not in ahead):
            kept[place] = last = number
    return kept if len(kept) > 1 or last == 1 else {}


def lone_numbers(lines: list[str], pattern: re.Pattern[str]) -> dict[int, int]:
    """The margin numbers that stand alone before their paragraphs, by line."""
    numbers: dict[int, int] = {}
    leads_prose = False
    for (at, line), (_, after) in pairwise(pair for pair in enumerate(lines) if pair[1]):
        if (number := pattern.fullmatch(line)) and not pattern.fullmatch(after):
            numbers[at] = int(number[1])
            leads_prose = leads_prose or is_closed(after) or len(after) > _LONGEST_CELL
    return counting_up(numbers) if leads_prose else {}  # else they number the rows of a table


def paragraphs(text: str) -> str:
    """The text with tidy lines, none of them empty."""
    return "\n".join(filter(None, map(one_line, text.splitlines())))


def table_row(cells: list[str]) -> str:
    """A table's row as one line. A cell that only numbers or labels the next is no column of its own."""
    cells = [line for cell in cells if (line := one_line(cell))]
    if len(cells) > 1 and (cells[0].endswith(":") or ONLY_ENUMERATORS.fullmatch(cells[0])):
        cells[:2] = [f"{cells[0]} {cells[1]}"]
    return " | ".join(cells)
