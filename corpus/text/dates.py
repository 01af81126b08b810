"""A date field as people and programs write it."""

import datetime
import re

from corpus.text.messages import Message, Refusal
from corpus.text.patterns import MONTHS, one_line

_YEAR_FIRST = re.compile(
    r"(?P<year>\d{4})(?:[-/.](?=\d\d?[-/.])|(?=\d{4}$))(?P<month>\d\d?)[-/.]?(?P<day>\d\d?)"
)
_DAY_FIRST = re.compile(r"(?P<day>\d\d?)[-/. ]+(?P<month>\d\d?|[^\W\d]{3,9})[-/. ]+(?P<year>\d{4}|\d\d)")
_TIME = re.compile(r"(?:[T ]\d\d?:\d\d.*|Z|\+\d\d:\d\d)$")
_MONTHS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)} | {
    "jän": 1, "mrz": 3, "mar": 3, "may": 5, "oct": 10, "dec": 12,
}  # fmt: skip
EARLIEST = datetime.date(1800, 1, 1)


def is_plausible(date: datetime.date, years_ahead: int = 0) -> bool:
    """Whether a document can bear it. Tomorrow has begun somewhere."""
    return EARLIEST <= date <= datetime.date.today() + datetime.timedelta(days=1 + 366 * years_ahead)


def parse_date(written: str) -> datetime.date | None:
    """None for an empty field. Refuses what is no date, or could be two."""
    if not (written := one_line(written)):
        return None
    bare = _TIME.sub("", written[:60])
    if found := _YEAR_FIRST.fullmatch(bare) or _DAY_FIRST.fullmatch(bare):
        day, year = int(found["day"]), int(found["year"])
        month = (
            int(found["month"]) if found["month"].isdigit() else _MONTHS.get(found["month"][:3].lower(), 0)
        )
        if "/" in bare and found.re is _DAY_FIRST and found["month"].isdigit():
            day, month = _day_and_month(day, month, written)
        if len(found["year"]) == 2:  # a decision is never dated in the future
            year += 2000 if 2000 + year <= datetime.date.today().year else 1900
        try:
            return datetime.date(year, month, day)
        except ValueError:
            pass
    raise Refusal(Message("“%(date)s” is not a date. Write it as 31.12.2024.", {"date": written[:60]}))


def _day_and_month(first: int, second: int, written: str) -> tuple[int, int]:
    """With slashes, Americans put the month first."""
    if first != second and max(first, second) <= 12:
        raise Refusal(
            Message("The date “%(date)s” can be read in two ways. Write it as 31.12.2024.", {"date": written})
        )
    return max(first, second), min(first, second)
