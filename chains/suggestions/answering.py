"""From a decision to the chain that people see: the model's answer, then the house's settings and habits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, NamedTuple, Self

from chains.methods.contract import Candidate, Case, SuggestedChain
from chains.methods.habits.fields import field_of
from chains.methods.habits.following import as_candidates, follow
from chains.methods.habits.habit import Habit
from chains.methods.preferences import Preferences
from chains.training.habits import all_habits
from chains.training.live import LiveModel, live_model
from chains.training.models import TrainingConfig
from corpus.norms.norm import Norm
from corpus.norms.renaming import as_read_today

BATCH = 100


class AdjustedChain(NamedTuple):
    chain: SuggestedChain
    before_habits: tuple[Norm, ...]
    habits: tuple[Habit, ...]  # those that changed it


@dataclass(frozen=True)
class HouseRules:
    preferences: Preferences
    habits: Sequence[Habit]

    @classmethod
    def of(cls, scope: int) -> Self:
        config = TrainingConfig.current()
        return cls(
            config.preferences, [habit for habit in all_habits(scope, config) if habit.status != "ended"]
        )

    @property
    def digest(self) -> tuple[str, str]:
        """Of the settings and of the habits. More evidence for the same habits changes neither."""
        rules = repr([habit.rule for habit in self.habits])
        return repr(self.preferences), sha256(rules.encode()).hexdigest()

    def adjust(self, answer: SuggestedChain, court: str, docket: str) -> AdjustedChain:
        preferred = self.preferences.apply(answer)
        before = tuple(candidate.norm for candidate in preferred.norms)
        norms, habits = follow(before, field_of(court, docket), self.habits)
        if not habits:
            return AdjustedChain(preferred, before, ())
        added = {habit.rule.norm: habit.confidence for habit in habits if habit.rule.kind == "beside"}
        chain = tuple(
            replace(candidate, score=max(candidate.score, added.get(candidate.norm, 0)))
            for candidate in as_candidates(norms, preferred)
        )
        others = (candidate for candidate in answer.candidates if candidate.norm not in norms)
        ranked = sorted((*chain, *others), key=lambda candidate: -candidate.score)
        return AdjustedChain(SuggestedChain(chain, tuple(ranked), answer.remembered), before, habits)


def ask(model: LiveModel, cases: Sequence[Case]) -> list[SuggestedChain]:
    """With each norm under today's name, whichever the model learned."""
    answers = model.method.suggest(cases) if cases else []
    return [_renamed(answer, case) for answer, case in zip(answers, cases, strict=True)]


def suggest_json(cases: Sequence[Case], scope: int, method: str | None = None) -> list[dict[str, Any]]:
    """Stores nothing."""
    model, rules = live_model(method, scope), HouseRules.of(scope)
    adjusted = (
        rules.adjust(answer, case.court, case.docket)
        for answer, case in zip(ask(model, cases), cases, strict=True)
    )
    return [suggestion_json(model.name, each.chain, each.habits) for each in adjusted]


def suggestion_json(model: str, suggestion: SuggestedChain, habits: Sequence[Habit]) -> dict[str, Any]:
    return {
        "model": model,
        "remembered": suggestion.remembered,
        "norms": [_candidate_json(candidate) for candidate in suggestion.norms],
        "candidates": [_candidate_json(candidate) for candidate in suggestion.candidates],
        "habits": [habit.as_json() for habit in habits],
    }


def _candidate_json(candidate: Candidate) -> dict[str, Any]:
    return candidate.norm.as_json() | {
        "score": round(candidate.score, 4),
        "passages": candidate.evidence.passages,
    }


def _renamed(answer: SuggestedChain, case: Case) -> SuggestedChain:
    cited = tuple(case.body.norms)
    norms = {candidate.norm for candidate in (*answer.norms, *answer.candidates)}
    today = {norm: as_read_today(norm, case.court, cited) for norm in norms}
    if all(old == new for old, new in today.items()):
        return answer

    def renamed(candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
        distinct: dict[Norm, Candidate] = {}
        for candidate in candidates:
            distinct.setdefault(today[candidate.norm], replace(candidate, norm=today[candidate.norm]))
        return tuple(distinct.values())

    return replace(answer, norms=renamed(answer.norms), candidates=renamed(answer.candidates))
