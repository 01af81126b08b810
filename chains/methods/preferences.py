"""A house's wishes for the length and the order of its chains. They apply to any method, without training."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from chains.methods.contract import Candidate, SuggestedChain
from corpus.norms.norm import SECTION, Norm

Length = Literal["shorter", "usual", "longer"]

SURE = 0.65  # the score that a norm needs in a shorter chain
WEAK = 0.5  # below this score a norm is more often wrong than right
LIKELY = 0.25  # the score that a norm needs in a longer chain, or to be found by search outside the chain


@dataclass(frozen=True, slots=True)
class Preferences:
    length: Length = "usual"
    leading_first: bool = False

    def apply(self, suggestion: SuggestedChain) -> SuggestedChain:
        """The defaults change nothing. A shorter chain keeps its surest norm, however weak."""
        chain = list(suggestion.norms)
        if not chain:
            return suggestion
        leading = max(chain, key=lambda candidate: candidate.score)
        if self.length == "shorter":
            chain = [candidate for candidate in chain if candidate.score >= min(SURE, leading.score)]
        elif self.length == "longer":
            for candidate in suggestion.candidates:
                if candidate.score >= LIKELY and not _overlaps(candidate, chain):
                    chain.insert(place_of(candidate.norm, [each.norm for each in chain]), candidate)
        if self.leading_first:
            section = leading.norm.at(SECTION)
            chain.sort(key=lambda c: (c.norm.at(SECTION) != section, c.norm.law != section.law))
        return replace(suggestion, norms=tuple(chain))


def _overlaps(candidate: Candidate, chain: list[Candidate]) -> bool:
    return any(other.norm.covers(candidate.norm) or candidate.norm.covers(other.norm) for other in chain)


def place_of(norm: Norm, chain: Sequence[Norm]) -> int:
    """In numeric order among the norms of its law; a further law comes last."""
    same_law = [place for place, other in enumerate(chain) if other.law == norm.law]
    later = (place for place in same_law if chain[place].sort_key() > norm.sort_key())
    return next(later, same_law[-1] + 1 if same_law else len(chain))
