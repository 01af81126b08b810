"""A decision as it is cited in a search box, from a bare docket number to a full citation. No Django."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from chains.search.words import PHRASE, Term, stemmed, terms_in
from corpus.norms.grammar import PLACES
from corpus.norms.notation import recased
from corpus.text.courts import COURT
from corpus.text.dates import parse_date
from corpus.text.dockets import BARE_DOCKET
from corpus.text.messages import Refusal

_OPEN_PLACE = re.compile(rf"(?=§|Art|Erw|Anh)(?:{PLACES})\Z")
_DATE = r"\d\d?\. ?(?:\d\d?\.|[A-Za-zä]{3,9}\.?) ?(?:\d{4}|\d\d)\b|\d{4}-\d\d-\d\d"
# Some bodies number their cases in a way of their own. Such a number is told by the date and dash before it.
_ODD_DOCKET = (
    rf"(?<=\.\d{{4}} [-–] )(?!(?:{_DATE})(?!\S))[\w.]*\d[/._-][\w/.-]*\w(?-i: [A-Z]{{1,3}}\b(?! \d))?"
)
_DOCKET = re.compile(rf"{PHRASE}|(?<![\w./])(?P<docket>{BARE_DOCKET}|{_ODD_DOCKET})\b", re.IGNORECASE)
_KIND = (
    r"(?i:\w*urteil|\w*beschlu(?:ss|ß)|gerichtsbescheid|entscheidung|urt\b\.?|beschl\b\.?|[ub]\.(?= ?v\.))"
)
_SEAT = rf"(?: (?!{COURT}|{_KIND}|Az\b|Aktenz)(?:\(?[A-ZÄÖÜ][\w./-]*\)?|am|an|der|im|in|des|für|das)){{0,5}}"
_BEFORE = re.compile(
    rf"(?:\(|\b(?i:vgl)\.? )*(?:\b(?P<court>{COURT}{_SEAT})(?: \([^()]{{1,30}}\))?[ ,:]*)?"
    rf"(?:\b{_KIND}[ ,]*)?(?:\b(?:vom |v\. ?)?(?P<date>{_DATE}))?[ ,]*(?:[-–—‒][ ]*)?"
    r"(?:\b(?i:az|aktenzeichen)\b[.: ]*)?(?:(?:BVerwG|OVG|VGH|VG) )?\Z"
)
_REPORTER = r"[A-Z][A-Za-z]*[A-Z][A-Za-z]*(?:-[A-Z]+)? \d+, \d+(?: ?ff?\b\.?)?|BeckRS \d+, \d+|ECLI:\S+"
_MARGIN = r"(?i:juris\b|r(?:[nz]|dn?r?)\.? ?\d+(?: ?ff?\b\.?)?|m\.?w\.?n\b\.?)"
# The letters of "B 1 KR 11/13 R" and "7 K 1621/10.F", and then where the decision is printed.
_AFTER = re.compile(
    r"(?:\.[A-Z][A-Za-z]{0,2}\b| ?\(\w{1,3}\)| (?:[RBPS]|ER|NZB|Bau|Kart|Kost|e)\b)*"
    rf"(?:[ ,;()=–-]*(?:{_MARGIN}|{_REPORTER}))*[,;.)]*"
)
_REACH = 150  # characters before a docket number that may belong to its citation


class CitedDecision(NamedTuple):
    docket: str
    court: str = ""
    date: datetime.date | None = None

    def __str__(self) -> str:
        return f"{self.court} {self.docket}".strip()

    @property
    def docket_term(self) -> Term:
        return Term(tuple(stemmed(self.docket)))

    @property
    def terms(self) -> tuple[Term, ...]:
        """What a text that cites it must have. Dates are spelled in too many ways."""
        return self.docket_term, *terms_in(self.court)


def around_decisions(typed: str) -> Iterator[str | CitedDecision]:
    """The cited decisions, and the text before, between and after them."""
    typed = " ".join(typed.split())
    at = done = 0
    while match := _DOCKET.search(typed, at):
        start, at = match.span()
        if not match["docket"]:
            continue
        if _OPEN_PLACE.search(recased(typed[done:start] + match[0].partition(" ")[0])):
            at = start + 1  # "Art. 6 RL 93/13" is a norm
            continue
        before, after = _BEFORE.search(typed, max(done, start - _REACH), start), _AFTER.match(typed, at)
        assert before and after  # noqa: PT018 (both may be empty)
        yield typed[done : before.start()]
        yield CitedDecision(match["docket"], before["court"] or "", _date(before["date"] or ""))
        at = done = after.end()
    yield typed[done:]


def _date(written: str) -> datetime.date | None:
    """The docket number finds a decision without it."""
    try:
        return parse_date(written)
    except Refusal:
        return None
