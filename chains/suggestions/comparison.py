"""A suggested chain beside the gold chain. No Django."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from corpus.norms.norm import SECTION, Norm


class Pair(NamedTuple):
    agreement: Literal["match", "near", "extra", "miss"]  # near: the right section, in another part of it
    suggested: Norm | None
    gold: Norm | None


def compare(suggested: Sequence[Norm], gold: Sequence[Norm]) -> list[Pair]:
    """Every norm of both chains once, in the gold chain's order and the extras last."""
    unmatched = list(suggested)

    def take(wanted: Norm, depth: int | None) -> Norm | None:
        for norm in unmatched:
            if norm.at(depth or norm.depth) == wanted.at(depth or wanted.depth):
                unmatched.remove(norm)
                return norm
        return None

    matches = [take(norm, depth=None) for norm in gold]
    pairs = []
    for norm, match in zip(gold, matches, strict=True):
        near = None if match else take(norm, SECTION)
        pairs.append(Pair("match" if match else "near" if near else "miss", match or near, norm))
    return pairs + [Pair("extra", norm, None) for norm in unmatched]


def disagreement(suggested: Sequence[Norm], gold: Sequence[Norm]) -> float:
    """One less the F1 of their sections; 0 where there is nothing to compare."""
    ours, theirs = ({norm.at(SECTION) for norm in chain if norm.section} for chain in (suggested, gold))
    return len(ours ^ theirs) / (len(ours) + len(theirs)) if ours and theirs else 0.0


def left_out(suggested: Sequence[Norm], chain: Sequence[Norm]) -> tuple[Norm, ...]:
    """The suggested norms that an editor rejected, rather than made finer or coarser."""
    kept = {norm.at(SECTION) for norm in chain}
    return tuple(norm for norm in dict.fromkeys(suggested) if norm.at(SECTION) not in kept)
