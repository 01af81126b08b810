"""A suggested chain beside the gold chain. No Django."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from corpus.norms.norm import SECTION, Norm

Agreement = Literal["match", "version", "near", "extra", "miss"]

# From the closest likeness to the loosest: what two norms must have in common for it.
_LIKENESSES: dict[Agreement, Callable[[Norm], Norm]] = {
    "match": lambda norm: norm,
    "version": lambda norm: replace(norm, version=""),  # the right place, in another version of the law
    "near": lambda norm: norm.at(SECTION),  # the right section, in another part of it
}


class Pair(NamedTuple):
    agreement: Agreement
    suggested: Norm | None
    gold: Norm | None


def compare(suggested: Sequence[Norm], gold: Sequence[Norm]) -> list[Pair]:
    """Every norm of both chains once, in the gold chain's order and the extras last."""
    unmatched = list(suggested)
    pairs = [Pair("miss", None, norm) for norm in gold]
    for agreement, key in _LIKENESSES.items():
        for index, wanted in enumerate(gold):
            found = next((norm for norm in unmatched if key(norm) == key(wanted)), None)
            if found and not pairs[index].suggested:
                unmatched.remove(found)
                pairs[index] = Pair(agreement, found, wanted)
    return pairs + [Pair("extra", norm, None) for norm in unmatched]


def disagreement(suggested: Sequence[Norm], gold: Sequence[Norm]) -> float:
    """One less the F1 of their sections; 0 where there is nothing to compare."""
    ours, theirs = ({norm.at(SECTION) for norm in chain if norm.section} for chain in (suggested, gold))
    return len(ours ^ theirs) / (len(ours) + len(theirs)) if ours and theirs else 0.0


def left_out(suggested: Sequence[Norm], chain: Sequence[Norm]) -> tuple[Norm, ...]:
    """The suggested norms that an editor rejected, rather than made finer or coarser."""
    kept = {norm.at(SECTION) for norm in chain}
    return tuple(norm for norm in dict.fromkeys(suggested) if norm.at(SECTION) not in kept)
