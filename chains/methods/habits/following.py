"""Changes a suggested chain as the habits say."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from chains.methods.contract import Candidate, SuggestedChain
from chains.methods.habits.habit import DEPTHS, Habit, Kind, Rule
from chains.methods.preferences import place_of
from corpus.norms.norm import SECTION, Norm

Norms = tuple[Norm, ...]

# A norm that is never wanted brings no other along, and is not brought along either.
STEPS: tuple[tuple[Kind, ...], ...] = (
    ("never",),
    ("beside",),
    ("sections", "subsections", "coarse"),
    ("fine",),
    ("never",),
)


class Followed(NamedTuple):
    norms: Norms
    habits: tuple[Habit, ...]  # those that changed something


def follow(norms: Norms, field: str, habits: Sequence[Habit]) -> Followed:
    deciding = []
    applying = [habit for habit in habits if habit.rule.applies_in(field)]
    for kinds in STEPS:
        before = norms
        for habit in applying:
            # What one habit adds is no anchor for the next, or their order would matter.
            if habit.rule.kind in kinds and (changed := _changed(norms, habit.rule, before)) != norms:
                norms = changed
                deciding.append(habit)
    return Followed(norms, tuple(dict.fromkeys(deciding)))


def as_candidates(norms: Iterable[Norm], suggestion: SuggestedChain) -> tuple[Candidate, ...]:
    """Each with the score and evidence that the method gave it, or else its section, or else with none."""
    ranked = (*suggestion.norms, *suggestion.candidates)[::-1]
    known = {c.norm.at(SECTION): c for c in ranked} | {c.norm: c for c in ranked}
    found = ((norm, known.get(norm) or known.get(norm.at(SECTION))) for norm in norms)
    return tuple(
        replace(candidate, norm=norm) if candidate else Candidate(norm, 0) for norm, candidate in found
    )


def holds(norms: Iterable[Norm], wanted: Norm) -> bool:
    """Whether the chain has this norm or a part of it."""
    return any(wanted.covers(norm) for norm in norms)


def touches(norms: Iterable[Norm], wanted: Norm) -> bool:
    """Whether the chain has this norm, a part of it, or one that it is a part of."""
    return any(wanted.covers(norm) or is_above(norm, wanted) for norm in norms)


def is_above(norm: Norm, finer: Norm) -> bool:
    """Within one section, and whatever their versions."""
    return (
        norm.section == finer.section
        and SECTION <= norm.depth < finer.depth
        and finer.at(norm.depth) == norm.at(norm.depth)
    )


def is_too_fine(norm: Norm, rule: Rule) -> bool:
    return norm.depth > DEPTHS[rule.kind] if rule.kind in DEPTHS else is_above(rule.norm, norm)


def _changed(norms: Norms, rule: Rule, before: Norms) -> Norms:
    if rule.kind == "never":
        return tuple(norm for norm in norms if not rule.norm.covers(norm))
    if rule.kind == "beside":
        is_lacking = holds(before, rule.anchor) and not touches(norms, rule.norm)
        return _inserted(norms, rule) if is_lacking else norms
    if rule.kind == "fine":
        changed = [replace(rule.norm, version=n.version) if is_above(n, rule.norm) else n for n in norms]
    else:
        depth = DEPTHS.get(rule.kind, rule.norm.depth)
        changed = [replace(n.at(depth), version=n.version) if is_too_fine(n, rule) else n for n in norms]
    return norms if tuple(changed) == norms else tuple(dict.fromkeys(changed))


def _inserted(norms: Norms, rule: Rule) -> Norms:
    """A further law follows the anchor's."""
    place = place_of(rule.norm, norms)
    if all(norm.law != rule.norm.law for norm in norms):
        place = max(at for at, norm in enumerate(norms) if norm.law == rule.anchor.law) + 1
    return (*norms[:place], rule.norm, *norms[place:])
