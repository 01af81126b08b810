"""When two documents are the same decision."""

import datetime
from dataclasses import dataclass
from typing import Self

from corpus.text.courts import court_key, court_of_docket
from corpus.text.dockets import Docket, parse_docket


@dataclass(frozen=True, slots=True)
class DecisionId:
    """Court, docket number and date, however they were spelled. Each court counts its own cases."""

    court: str
    docket: Docket
    date: datetime.date | None

    @classmethod
    def of(cls, court: str, docket: str, date: datetime.date | None) -> Self:
        return cls(court_key(court or court_of_docket(docket)), parse_docket(docket), date)

    @property
    def key(self) -> str:
        """Equal for all files of one decision. Empty where too little is known to tell."""
        numbers = self.docket.numbers
        return f"{self.court}|{numbers[0]}|{self.date}" if numbers and self.date else ""

    def contradicts(self, other: Self) -> bool:
        """Whether both state a part, and differently. A list or a citation may leave parts out."""
        numbers, other_numbers = set(self.docket.numbers), set(other.docket.numbers)
        return (
            bool(self.date and other.date and self.date != other.date)
            or bool(numbers and other_numbers and numbers.isdisjoint(other_numbers))
            or _differ(frozenset(self.court.split()), frozenset(other.court.split()))
            or _differ(self.docket.additions, other.docket.additions)
        )


def _differ(parts: frozenset[str], others: frozenset[str]) -> bool:
    """One may just say less than the other, as "VG" does than "VG Köln", and "B" than "B ER"."""
    return not (parts <= others or others <= parts)
