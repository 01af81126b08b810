"""Joining lines: `Landge-` loses its hyphen before `richts`, but `Straf-` keeps it before `und`."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise

_CONJUNCTION = re.compile(
    r"(?:und|oder|bzw|sowie|beziehungsweise|noch|als auch|wie auch|u\.|bis zur?)(?![^\W\d_])"
)
_COMPOUND = re.compile(r"(?<![^\W\d_])[^\W\d_]+-[a-zäöüß]+")
_LAST_WORD = re.compile(r"[^\W\d_]+-$")
_FIRST_WORD = re.compile(r"[a-zäöüß]+")
# As in "öffentlich-rechtlich" and "nordrhein-westfälisch".
_JOINED_ADJECTIVES = re.compile(
    r"(?:öffentlich|materiell|formell|sachlich|bürgerlich)-rechtlich|-(?:westfäl|württemberg|holstein)"
)


def compounds_in(lines: Iterable[str]) -> set[str]:
    """The words that the document writes with a hyphen even inside a line."""
    return {word.lower() for line in lines if "-" in line[:-1] for word in _COMPOUND.findall(line)}


def joinable(line: str, following: str, compounds: Collection[str] = ()) -> str:
    """The line as it stands before its continuation."""
    if line.endswith("/") and line[-2:-1].isalpha():
        return line
    if line[-5:].lower().lstrip(" (") == "den-" and following.startswith("noch"):  # unlike "Boden- noch"
        return line[:-1]
    if not line.endswith("-") or line[-2:-1] in ("", " ") or _CONJUNCTION.match(following):
        return line + " "
    before, after = _LAST_WORD.search(line[-40:]), _FIRST_WORD.match(following)
    if not before or not after or (before[0].isupper() and len(before[0]) > 2):
        return line
    word = (before[0] + after[0]).lower()
    return line if word in compounds or _JOINED_ADJECTIVES.search(word) else line[:-1]


def unwrap(lines: list[str]) -> str:
    return "".join(joinable(line, following) for line, following in pairwise([*lines, ""])).strip()
