"""A decision's own date among those in its head, as typed or as OCR reads it."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz import fuzz

from corpus.reading.head import Fact, Head
from corpus.text.dates import is_plausible
from corpus.text.patterns import MONTHS

_DIGIT = r"[\dlIıO|!]"
_YEAR = rf"(?:[1lI]9|2 ?[\dOo]) ?{_DIGIT}{{2}}(?!\d)"
_STOP = r"(?: ?[.,:;]{1,2}\s?|\s)"
_MONTH_NAME = r"(?:[^\W\d]|0(?=[ck])|[|!])(?:[^\s\d]|\d(?=[^\W\d])){1,9}?(?: [a-zı]{1,6})?"
DATE = (
    rf"(?P<date>(?<![\w.])(?P<day>{_DIGIT}(?: ?{_DIGIT})??)"
    rf"(?:{_STOP}(?P<month>{_DIGIT}{{1,2}})(?:{_STOP}|(?<=\d\d))|{_STOP}?(?P<name>{_MONTH_NAME}){_STOP}?)(?P<year>{_YEAR})"
    r"|(?P<short>\d\d?\.\d\d?\.\d\d)(?![\d.]?\w| ?\|)|(?P<iso>\d{4}-\d\d-\d\d))"
)
_AS_DIGITS = str.maketrans("lIı|!Oo", "1111100", " ")
_ALIKE = str.maketrans("l1ı|!:0ä", "iiiiiioa", " .")
_LIKE_A_MONTH = 65  # of 100
_CENTURY_TURNS = 50  # a year of two digits below this is one of the 2000s

_AM = r"(?:am|arn|anı|an)"
_VOM = rf"(?:v[oa](?:m|n|rn|nı|in)|{_AM})"
_LABELLED = re.compile(rf"^(?:Entscheidungsdatum|Datum|Verkündungsdatum)\W?\s{DATE}", re.MULTILINE)
_TITLE = re.compile(rf"^\W?[Vv]om\s{DATE}(?=\W*$| in de[rm] | [A-Z]\w+,?$)", re.MULTILINE)
_EU_TITLE = re.compile(rf"^(?:URTEIL|BESCHLUSS) DES GERICHTS.*\s{DATE}", re.MULTILINE)
_PRONOUNCEMENT = re.compile(r"[VvY]erk\w{1,2}nde[tl]\W+(?:[^\n]{0,45}?\s)??am\b")
_PRONOUNCED = re.compile(rf"{_PRONOUNCEMENT.pattern}\W+(?:[^\n]{{0,45}}?\s)??{DATE}")
_DECIDED = re.compile(rf"(?:(?<!lung )(?<!zum )|(?<=ohne mündliche Verhandlung ))\b{_AM}\W{{0,3}}{DATE}")
_HEARING = r"(?:[Vv]erh\w{5,9}|Sitzung|Beratung|Entscheidung|Anhörung)\w*"
_HEARD = re.compile(rf"{_HEARING}\W+{_VOM}\W{{0,3}}(?:[^\n]{{0,60}}? und (?:vom )?)?{DATE}")
_ANY = re.compile(DATE)
_DATE_LINE = re.compile(rf"^(?:[A-Z][\w -]+, (?:den )?)?{DATE}$", re.MULTILINE)
_TOP = 400  # characters
_LONGEST_WAIT = datetime.timedelta(days=183)  # from the hearing to the pronouncement


class _Statement(NamedTuple):
    date: datetime.date
    pattern: re.Pattern[str]
    is_doubtful: bool


def find_date(head: Head, citation: re.Match[str] | None) -> Fact[datetime.date | None]:
    """The surest statement wins: a judgment bears the day of its pronouncement, not of the hearing."""
    statements = list(_statements(head, citation))
    if not statements:
        return Fact(None)
    best = statements[0]
    is_hearing = best.pattern is _HEARD
    if not head.is_scanned:
        return Fact(best.date, best.is_doubtful or (is_hearing and bool(_PRONOUNCEMENT.search(head.text))))
    own = [s for s in statements if s.pattern not in (_ANY, _DATE_LINE)] or [best]
    if sum(s.date == best.date for s in own) > 1 and not is_hearing:
        return Fact(best.date)
    if rival := next((s for s in own if s.date != best.date), None):
        may_follow = rival.pattern is _HEARD and rival.date < best.date < rival.date + _LONGEST_WAIT
        if not may_follow and best.pattern is _PRONOUNCED and (best.is_doubtful or not rival.is_doubtful):
            return Fact(rival.date, is_doubtful=True)  # a stamp is harder to read than the formula
        return Fact(best.date, is_doubtful=True)
    # The day of pronouncement is often stamped or written by hand, and so lost to OCR.
    return Fact(best.date, best.is_doubtful or best.pattern in (_HEARD, _ANY, _DATE_LINE))


def _statements(head: Head, citation: re.Match[str] | None) -> Iterator[_Statement]:
    before_formula = head.text.removesuffix(head.formula)
    places = [
        _LABELLED.finditer(head.text),
        _TITLE.finditer(before_formula),
        [citation] if citation else [],
        _EU_TITLE.finditer(head.text),
        _PRONOUNCED.finditer(head.text),
        _DECIDED.finditer(head.formula),
        _HEARD.finditer(head.formula or (head.text if head.is_scanned else "")),
        _ANY.finditer(head.formula[:_TOP] if head.is_scanned else ""),
        _TITLE.finditer(head.formula),
        _DATE_LINE.finditer(head.text[:_TOP]),
    ]
    seen = set()
    for found in (found for place in places for found in place):
        where = len(found.string) - found.start("date")
        if where not in seen and (fact := _date_of(found)):
            seen.add(where)
            is_doubtful = fact.is_doubtful or head.is_doubtful(found.string, *found.span("date"))
            yield _Statement(fact.value, found.re, is_doubtful)


def _date_of(found: re.Match[str]) -> Fact[datetime.date] | None:
    try:
        if found["iso"]:
            return Fact(datetime.date.fromisoformat(found["iso"]))
        if found["short"]:
            day, month, year = map(int, found["short"].split("."))
            return Fact(datetime.date(year + (2000 if year < _CENTURY_TURNS else 1900), month, day))
        day, year = (int(found[part].translate(_AS_DIGITS)) for part in ("day", "year"))
        month, is_guess = _month(found["name"] or found["month"])
        date = datetime.date(year, month, day)
    except ValueError:
        return None
    return Fact(date, is_guess or not is_plausible(date))


def _month(written: str) -> Fact[int]:
    """0 for what is no month's name, or is as near to two as "Juai" is."""
    if len(written) <= 2 and (digits := written.translate(_AS_DIGITS)).isdigit():
        return Fact(int(digits))
    name = written.lower().translate(_ALIKE).replace("rn", "m").replace("maerz", "marz")
    scores = sorted(
        (100 if name[2:] and month.startswith(name) else fuzz.ratio(name, month), number)
        for number, month in enumerate((month.lower().translate(_ALIKE) for month in MONTHS), 1)
    )
    (second, _), (best, number) = scores[-2:]
    return Fact(number if best >= _LIKE_A_MONTH and best > second else 0, is_doubtful=best < 100)
