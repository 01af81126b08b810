"""Which sentences and clauses stand in another place than the standard has them."""

from bisect import bisect_left
from collections.abc import Sequence

from corpus.deviations.checking.alignment import Alignment
from corpus.deviations.checking.joins import SentencePair


class Strays:
    """The sentences that stand in another of the standard's clauses, though the draft has their own."""

    def __init__(self, alignment: Alignment) -> None:
        hosted = set(alignment.clauses.values())
        self._pairs: set[SentencePair] = set()
        self._clauses: set[int] = set()
        for pair in alignment.pairs:
            home = pair.reference.clause
            if home in hosted and (host := alignment.clauses.get(pair.sentence.clause, home)) != home:
                self._pairs.add(pair)
                self._clauses |= {home, host}

    def are_among(self, moved: Sequence[SentencePair]) -> bool:
        """Where a sentence has crossed a heading, that heading may be taken for what has moved."""
        if all(pair.reference.is_heading for pair in moved):
            return moved[0].reference.clause in self._clauses
        return not self._pairs.isdisjoint(moved)


def in_order(ranks: Sequence[tuple[int, int]]) -> set[int]:
    """The places of a longest rising run: all the others have moved."""
    ends: list[tuple[int, int]] = []
    last_of: list[int] = []
    previous = []
    for place, rank in enumerate(ranks):
        length = bisect_left(ends, rank)
        previous.append(last_of[length - 1] if length else -1)
        ends[length : length + 1], last_of[length : length + 1] = [rank], [place]
    found, place = set(), last_of[-1] if last_of else -1
    while place >= 0:
        found.add(place)
        place = previous[place]
    return found
