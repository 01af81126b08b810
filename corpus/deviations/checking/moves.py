"""Which sentences and clauses stand in another place than the standard has them."""

from bisect import bisect_left
from collections.abc import Sequence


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
