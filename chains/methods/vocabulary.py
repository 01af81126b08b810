"""What the classifiers share: the names that they know, and how their scores become a chain."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import TypeVar

from chains.methods.contract import Candidate, SuggestedChain

MAX_LABELS = 2500
SMALL_CORPUS = 100  # decisions; in a larger one, what occurs in a single decision is left out
CANDIDATES = 30

T = TypeVar("T", bound=Hashable)


def vocabulary(rows: Collection[Iterable[T]], most: int) -> dict[T, int]:
    """A column for each of the names that the most rows hold."""
    holders = Counter(name for row in rows for name in row)
    commonest = sorted(holders, key=lambda name: (-holders[name], str(name)))[:most]
    repeated = [name for name in commonest if holders[name] > 1 or len(rows) <= SMALL_CORPUS]
    return {name: column for column, name in enumerate(repeated or commonest)}


def chain_above(cutoff: float, ranked: Sequence[Candidate]) -> SuggestedChain:
    """The best candidate is always in the chain."""
    return SuggestedChain(
        tuple([found for found in ranked if found.score >= cutoff] or ranked[:1]), tuple(ranked)
    )
