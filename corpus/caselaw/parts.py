"""Reads the parts of a reference: as the head of a citation, or in any order as in a list."""

import datetime
import re
from contextlib import suppress
from functools import lru_cache

from corpus.caselaw import grammar
from corpus.caselaw.citation import CaseReference
from corpus.text.courts import find_court
from corpus.text.dates import parse_date
from corpus.text.messages import Refusal
from corpus.text.patterns import one_line

_TYPES = {
    "urt": "Urteil",
    "u.": "Urteil",
    "beschl": "Beschluss",
    "b.": "Beschluss",
    "bescheid": "Gerichtsbescheid",
}
_PARTS = {
    "ecli": grammar.ECLI,
    "date": grammar.DATE,
    "docket": grammar.DOCKET,
    "reporter": f"{grammar.BY_SUBJECT}|{grammar.IN_JOURNAL}",
    "court": grammar.NAMED_COURT,
    "type": grammar.TYPE + r"(?!\w)",
}
_ANY_PART = re.compile(
    r"(?<![\w/])(?:" + "|".join(f"(?P<{name}>{part})" for name, part in _PARTS.items()) + ")"
)
_SEAT_FIRST = re.compile(r"^([^,\d]{3,40}), ([A-Z][A-Za-z]{0,3}G),")  # "Köln, LG, 30.04.2020"
_BEFORE_A_HEAD = (";", "vgl")  # no head reaches back beyond these, which saves most of the search
_EUROPEAN = re.compile(r"EUGH|Europäischen")


def read_head(text: str, earliest: int, end: int, own_court: str) -> tuple[int, CaseReference]:
    """The head that ends at `end`, and where it starts. Without one, that is `end` too."""
    earliest = max(earliest, *(text.rfind(mark, earliest, end) for mark in _BEFORE_A_HEAD))
    head = grammar.HEAD.search(text, earliest, end)
    if not head or not head[0][:1].isalnum():
        return end, CaseReference()
    named = head["its_court"] or head["court_behind"] or head["court"] or ""
    is_own = named == "Senat" or (not named and re.search(r"\bSenats", head[0]))
    return head.start(), CaseReference(
        own_court if is_own else _court(named), _type(head["type"]), _date(head["date"])
    )


@lru_cache(maxsize=5000)
def parse_reference(line: str) -> CaseReference:
    """A line of a list, or what an editor typed. What is not recognised is left out."""
    line = _SEAT_FIRST.sub(r"\2 \1,", one_line(line))
    found: dict[str, list[str]] = {name: [] for name in _PARTS}
    for part in _ANY_PART.finditer(line):
        name = next(name for name in _PARTS if part[name])
        found[name].append(part[name])
    court, kind, date, ecli = (next(iter(found[name]), "") for name in ("court", "type", "date", "ecli"))
    docket = ", ".join(map(tidy, found["docket"]))
    return CaseReference(
        _court(court), _type(kind), _date(date), docket, ecli, tuple(map(tidy, found["reporter"]))
    )


def tidy(written: str) -> str:
    return re.sub(r" ?([-/]) ?", r"\1", written)


def _type(written: str | None) -> str:
    return next((name for mark, name in _TYPES.items() if mark in (written or "").lower()), "")


@lru_cache(maxsize=1000)
def _court(written: str) -> str:
    if _EUROPEAN.search(written):
        return "EGMR" if "Menschenrechte" in written else "EuGH"
    return find_court(written, "") or written


def _date(written: str | None) -> datetime.date | None:
    with suppress(Refusal):  # a slip such as "31. April"
        return parse_date(written or "")
    return None
