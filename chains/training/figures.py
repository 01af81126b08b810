"""The latest evaluation's scores, over the documents that the reader may see."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from chains.methods import metrics
from chains.methods.metrics import Level, Outcome, Score
from chains.training.models import Prediction
from corpus.models import Collection
from corpus.norms.norm import SECTION

RANKS = (1, 3, 5, 10)  # the K of RP@K
ENOUGH = 10  # decisions that are new to every model, for all to be scored on just those
LISTED = 10


class Grade(NamedTuple):
    """How one answer did. It is stored, so that the page only has to average."""

    shares: list[float]  # precision and recall at each level, each RP@K, and R@10
    missed: list[str]
    added: list[str]

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        shares = [share for level in metrics.LEVELS for share in metrics.mean_score([outcome], level)]
        shares += [*(metrics.r_precision_at([outcome], k) for k in RANKS), metrics.recall_at([outcome], 10)]
        gold, chain = (
            {(norm.law, norm.section): norm.at(SECTION).text for norm in norms if norm.section}
            for norms in (outcome.gold, outcome.chain)
        )
        missed = [text for key, text in gold.items() if key not in chain]
        return cls(shares, missed, [text for key, text in chain.items() if key not in gold])


@dataclass(frozen=True)
class Figures:
    decisions: int
    levels: dict[Level, Score]
    r_precision: dict[int, float]
    recall_at_10: float

    @classmethod
    def of(cls, grades: Sequence[Grade]) -> Self:
        means = map(fmean, zip(*(grade.shares for grade in grades), strict=True))
        return cls(
            len(grades),
            {level: Score(next(means), next(means)) for level in metrics.LEVELS},
            {k: next(means) for k in RANKS},
            next(means),
        )

    def as_json(self) -> dict[str, Any]:
        levels = {level: score._asdict() | {"f1": score.f1} for level, score in self.levels.items()}
        ranks = {f"rp@{k}": share for k, share in self.r_precision.items()}
        return {"decisions": self.decisions, **levels, **ranks, "r@10": self.recall_at_10}


@dataclass(frozen=True)
class Standing:
    """One model's answers, less those that it gave from memory."""

    model: str
    by_court: dict[str, list[Grade]]
    remembered: int

    @property
    def grades(self) -> list[Grade]:
        return [grade for grades in self.by_court.values() for grade in grades]

    def overall(self) -> Figures | None:
        return Figures.of(self.grades) if self.by_court else None

    def courts(self) -> dict[str, Figures]:
        largest = sorted(self.by_court, key=lambda court: (-len(self.by_court[court]), court))
        return {court: Figures.of(self.by_court[court]) for court in largest}

    def mistakes(self) -> tuple[list[tuple[str, int]], list[tuple[str, int]]]:
        """The §§ most often missed, and those most often wrongly added."""
        missed = Counter(section for grade in self.grades for section in grade.missed)
        added = Counter(section for grade in self.grades for section in grade.added)
        return missed.most_common(LISTED), added.most_common(LISTED)


def standings(collections: QuerySet[Collection]) -> list[Standing]:
    """All models on the same decisions where enough are new to all; else each on those new to it."""
    kept = Prediction.objects.filter(document__collection__in=collections, document__deleted_at=None)
    columns = "model", "document_id", "document__court", "remembered", "grade"
    rows = list(kept.order_by("pk").values_list(*columns, named=True))
    known = {row.document_id for row in rows if row.remembered}
    is_level_field = len({row.document_id for row in rows} - known) >= ENOUGH
    grades: dict[str, dict[str, list[Grade]]] = {row.model: defaultdict(list) for row in rows}
    for row in rows:
        if not (row.document_id in known if is_level_field else row.remembered):
            grades[row.model][row.document__court].append(Grade(*row.grade))
    remembered = Counter(row.model for row in rows if row.remembered)
    return [Standing(model, dict(by_court), remembered[model]) for model, by_court in grades.items()]
