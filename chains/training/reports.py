"""What a version learned from and how it did, counted over the collections that the reader may see."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import fmean
from typing import Any, NamedTuple, Self

from django.db.models import Avg, Count, F, QuerySet, Sum

from chains.methods.metrics import Score
from chains.training.models import TrainingConfig, TrainingCounts, ValidationResult, Version
from chains.training.scores import court_group
from corpus.models import Collection
from corpus.text.messages import Message

CURVE_STEP = 1.5  # from one point of the learning curve to the next, the chains grow at least by this factor
SCORES = (
    "precision",
    "recall",
    "baseline_precision",
    "baseline_recall",
    "edits",
    "baseline_edits",
    "starter_edits",
)


@dataclass(frozen=True)
class BaselineComparison:
    """At § level on held-out decisions: on those that both models could be tested on, if there are any."""

    decisions: int
    own: float  # F1
    baseline: float | None
    edits: float | None  # a chain
    baseline_edits: float | None
    starter_edits: float | None

    @classmethod
    def of(cls, results: Sequence[Any]) -> Self | None:
        """Each is a `ValidationResult`, or a row with its SCORES."""
        shared = [result for result in results if result.baseline_recall is not None]
        if not (counted := shared or results):
            return None
        baseline = Score.mean((result.baseline_precision, result.baseline_recall) for result in shared)
        return cls(
            len(counted),
            Score.mean((result.precision, result.recall) for result in counted).f1,
            baseline.f1 if shared else None,
            _mean([result.edits for result in counted]),
            _mean([result.baseline_edits for result in counted]),
            _mean([result.starter_edits for result in counted]),
        )


@dataclass(frozen=True)
class VersionReport:
    version: Version
    comparison: BaselineComparison | None
    groups: dict[str, BaselineComparison | None]  # the same, by `court_group`
    gold: int = 0
    approved: int = 0
    references: int = 0

    @property
    def chains(self) -> int:
        return self.gold + self.approved + self.references


def reports(versions: Sequence[Version], collections: QuerySet[Collection]) -> list[VersionReport]:
    results: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    kept = ValidationResult.objects.filter(document__collection__in=collections, document__deleted_at=None)
    for row in kept.filter(version__in=versions).values_list(
        "version_id", "document__court", *SCORES, named=True
    ):
        results[row.version_id][court_group(row.document__court)].append(row)
    training_counts = TrainingCounts.objects.filter(
        version__in=versions, collection__in=collections
    ).values_list("version")
    counts = {
        pk: sums for pk, *sums in training_counts.annotate(Sum("gold"), Sum("approved"), Sum("references"))
    }
    return [
        VersionReport(
            version,
            BaselineComparison.of([row for rows in results[version.pk].values() for row in rows]),
            {group: BaselineComparison.of(rows) for group, rows in results[version.pk].items()},
            *counts.get(version.pk, ()),
        )
        for version in versions
    ]


class CurvePoint(NamedTuple):
    chains: int  # that the version learned
    decisions: int  # that it was tested on
    edits: float
    starter_edits: float  # on the same decisions


def learning_curve(method: str, collections: QuerySet[Collection]) -> list[CurvePoint]:
    """The method's versions, by how much each had learned: some for each order of magnitude."""
    counts = TrainingCounts.objects.filter(version__method=method, collection__in=collections)
    sizes = counts.values_list("version").annotate(chains=Sum(F("gold") + F("approved") + F("references")))
    chosen: dict[int, int] = {}
    for pk, chains in sorted(sizes, key=lambda size: (-size[1], -size[0])):
        if chains * CURVE_STEP <= min(chosen.values(), default=inf):
            chosen[pk] = chains
    kept = ValidationResult.objects.filter(document__collection__in=collections, document__deleted_at=None)
    tested = kept.filter(version__in=chosen, starter_edits__isnull=False).values_list("version")
    means = tested.annotate(Count("pk"), Avg("edits"), Avg("starter_edits"))
    return sorted(CurvePoint(chosen[pk], *figures) for pk, *figures in means)


def _mean(edits: Sequence[int | None]) -> float | None:
    counted = [count for count in edits if count is not None]
    return fmean(counted) if counted and len(counted) == len(edits) else None


def outcome(version: Version) -> Message:
    """What became of a run. It gives no figures, since everybody may read it."""
    names: dict[str, str | int | float] = {"name": str(version), "baseline": version.baseline}
    if version.validation == Version.Validation.ALTERNATIVE:
        return Message(
            "%(name)s is ready. It is of another method, so %(baseline)s stays live until an admin switches.",
            names,
        )
    if version.validation == Version.Validation.WORSE:
        return Message("%(name)s needs clearly more edits, so %(baseline)s stays live.", names)
    if TrainingConfig.current().live_id != version.pk:
        return Message("%(name)s is ready, but another version was made live meanwhile and stays so.", names)
    if version.validation == Version.Validation.PASSED:
        return Message(
            "%(name)s is live: in the test it did no worse than %(baseline)s, allowing for chance.", names
        )
    return Message(
        "%(name)s is live, but untested: too few held-out decisions were new to both models. "
        "In a check on the decisions at hand it did no worse than %(baseline)s.",
        names,
    )
