"""Which decisions are kept from training so that a model can be tested on them."""

from collections.abc import Sequence

from chains.methods.memory import Mark, Memory

SHARE = 0.2
MOST = 500  # enough to tell models apart; more would only be missed in training
LOTS = 1_000_003


def held_out(marks: Sequence[Mark]) -> dict[int, int]:
    """Positions to hold out, of marks that are given oldest first, each with the first of its family.

    A decision's lot is drawn from its own hashes, so it stays the same as the corpus grows. Its other
    files, its reference entry and parallel decisions share that lot, or they would give its chain away.
    """
    families = [family for family in _families(marks) if any(marks[member].sentences for member in family)]
    drawn = sorted((_lot(marks[family[0]]), family) for family in families)
    return {member: family[0] for lot, family in drawn[:MOST] if lot < SHARE for member in family}


def _lot(mark: Mark) -> float:
    return (mark.reference or sum(mark.sentences)) % LOTS / LOTS


def _families(marks: Sequence[Mark]) -> list[list[int]]:
    from networkx.utils import UnionFind

    earlier, joined = Memory(), UnionFind()
    for position, mark in enumerate(marks):
        joined.union(position, *earlier.matches(mark))
        earlier.add(mark)
    return [sorted(family) for family in joined.to_sets()]
