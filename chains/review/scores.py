"""How sure the model is of each norm on the review page."""

from collections.abc import Iterable

from chains.methods.preferences import WEAK
from chains.models import Chain, Suggestion
from chains.review.drafts import WorkingCopy, starting_norms
from chains.review.editing import Norms
from corpus.norms.norm import SECTION, Norm

NEGLIGIBLE = 0.015  # what shows as 0% or 1%
NEXT_BEST = 9  # one for each digit key


def scores_of(norms: Iterable[Norm], suggestion: Suggestion) -> dict[Norm, float]:
    """A norm that was not ranked itself has the best score of its section, or none."""
    candidates = suggestion.candidates
    known = {c.norm.at(SECTION): c.score for c in reversed(candidates)} | {
        c.norm: c.score for c in candidates
    }
    scores = ((norm, known.get(norm, known.get(norm.at(SECTION)))) for norm in norms)
    return {norm: score for norm, score in scores if score is not None}


def weak_norms(chain: Chain, work: WorkingCopy, suggestion: Suggestion) -> Norms:
    """Those that only the model vouches for, and it without conviction."""
    by_habit = (habit.rule.norm for habit in suggestion.habits if habit.rule.kind == "beside")
    vouched_for = {*chain.gold, *starting_norms(chain, ()), *by_habit}
    suggested = [norm for norm in work.norms if norm in work.suggested and norm not in vouched_for]
    return tuple(norm for norm, score in scores_of(suggested, suggestion).items() if round(score, 2) < WEAK)


def next_best(suggestion: Suggestion, start: Norms) -> Norms:
    """The best of each section, so that one section cannot fill the list."""
    best: dict[Norm, Norm] = {}
    for candidate in suggestion.candidates:
        if candidate.score >= NEGLIGIBLE and not any(map(candidate.norm.covers, start)):
            best.setdefault(candidate.norm.at(SECTION), candidate.norm)
    return tuple(best.values())[:NEXT_BEST]
