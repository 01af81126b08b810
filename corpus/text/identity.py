"""When two documents are the same decision."""

import datetime
from dataclasses import dataclass
from typing import Self

from corpus.text.courts import court_key, court_of_docket
from corpus.text.dockets import docket_key


@dataclass(frozen=True, slots=True)
class DecisionId:
    """Court, docket number and date, however they were spelled. Each court counts its own cases."""

    court: str
    docket: str
    date: datetime.date | None

    @classmethod
    def of(cls, court: str, docket: str, date: datetime.date | None) -> Self:
        return cls(court_key(court or court_of_docket(docket)), docket_key(docket), date)

    @property
    def key(self) -> str:
        """Equal for all files of one decision. Empty where too little is known to tell."""
        return f"{self.court}|{self.docket}|{self.date}" if self.docket and self.date else ""

    def contradicts(self, other: Self) -> bool:
        """Whether both state a part, and differently. A list or a citation may leave parts out."""
        parts = (self.court, other.court), (self.docket, other.docket), (self.date, other.date)
        return any(own and others and own != others for own, others in parts)
