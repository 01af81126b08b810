"""The one type for a reference to a decision, wherever it was written."""

import datetime
import re
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

from corpus.text.dockets import parse_docket
from corpus.text.identity import DecisionId


@dataclass(frozen=True, slots=True)
class CaseReference:
    """Any part may be missing."""

    court: str = ""
    decision_type: str = ""
    date: datetime.date | None = None
    docket: str = ""
    ecli: str = ""
    reporters: tuple[str, ...] = ()  # each up to its first page: "BGHZ 212, 207"
    name: str = ""  # by which the case is known: "Libertel"

    @property
    def text(self) -> str:
        """In one style, which `parse_reference` reads back."""
        head = ", ".join(filter(None, [self.court, self.decision_type]))
        head += f" vom {self.date:%d.%m.%Y}" if self.date else ""
        places = ", ".join(filter(None, [self.docket, self.ecli, *self.reporters]))
        return " – ".join(filter(None, [head.strip(), places]))

    @property
    def decision_id(self) -> DecisionId:
        return DecisionId.of(self.court, self.docket, self.date)

    @property
    def keys(self) -> set[str]:
        """Two references to one decision share one of these. A docket number needs `contradicts` besides."""
        return {self.ecli.upper(), *parse_docket(self.docket).numbers, *self._reporter_keys()} - {""}

    def contradicts(self, other: Self) -> bool:
        return self.decision_id.contradicts(other.decision_id)

    def completed_by(self, other: Self) -> Self:
        new = [each for each in other.reporters if reporter_key(each) not in self._reporter_keys()]
        parts: dict[str, Any] = {name: getattr(self, name) or getattr(other, name) for name in self.__slots__}
        parts["reporters"] = (*self.reporters, *new)
        return type(self)(**parts)

    def _reporter_keys(self) -> set[str]:
        return set(map(reporter_key, self.reporters))

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"date": self.date and self.date.isoformat(), "text": self.text}


class CaseCitation(NamedTuple):
    """A place in a text that refers to a decision."""

    start: int
    end: int
    reference: CaseReference
    margin_number: str = ""  # in the cited decision: "16", "20 f."

    def as_json(self) -> dict[str, Any]:
        place = {"start": self.start, "end": self.end, "margin_number": self.margin_number}
        return place | self.reference.as_json()


@lru_cache(maxsize=5000)
def reporter_key(reporter: str) -> str:
    """A place of publication without what differs between its spellings."""
    words = re.findall(r"\d+|[^\W\d_]+", reporter.casefold())
    return " ".join(word for word in words if word not in ("s", "nr"))
