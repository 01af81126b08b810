"""How firmly the other documents speak for the standard at one place."""

import math
from typing import NamedTuple

Documents = frozenset[int]

FEW_DOCUMENTS = 10
COMMON_SHARE = 0.2
CONSTANT_SHARE = 0.8
OPEN_SHARE = 0.6  # where fewer agree, the place has no one standard
MANY = 40  # documents, beyond which more of them add no weight


def others(documents: Documents | set[int], own: Documents) -> int:
    """A stored document does not vouch for itself."""
    return len(documents) - len(own & documents) if own else len(documents)


def enough(total: int) -> int:
    """How many of so many documents make something usual. Two may have copied a slip."""
    if total <= FEW_DOCUMENTS:
        return 2
    return max(3, min(5, round(COMMON_SHARE * total)), total // 20)


class Tally(NamedTuple):
    """Counts of documents, never including the one being checked."""

    standard: int  # those that have the standard here
    same: int  # those that have what the checked document has
    total: int

    @property
    def is_usual(self) -> bool:
        """Whether enough do the same, or the standard is itself only one choice among several."""
        is_open = self.standard <= OPEN_SHARE * self.total
        return self.same >= enough(self.total) or (is_open and 0 < self.same >= self.standard / 4)

    @property
    def is_constant(self) -> bool:
        return self.standard >= max(2, CONSTANT_SHARE * self.total)

    @property
    def firmness(self) -> float:
        """From 0 to 1: grows with the share and the number of documents, and falls with precedents."""
        share = (self.standard + 1) / (self.total + 2)
        return share * min(1.0, math.log(self.standard + 2) / math.log(MANY)) / (1 + self.same / 4)

    @property
    def counts(self) -> dict[str, str | int | float]:
        return {"count": self.standard, "total": self.total}
