"""What a version learned from and how it did, counted over the collections that the reader may see."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import QuerySet, Sum

from chains.methods.metrics import Score
from chains.training.models import TrainingConfig, TrainingCounts, ValidationResult, Version
from corpus.models import Collection
from corpus.text.messages import Message

SCORES = ("precision", "recall", "baseline_precision", "baseline_recall")


@dataclass(frozen=True)
class BaselineComparison:
    """F1 at § level on held-out decisions: on those that both models could be tested on, if there are any."""

    decisions: int
    own: float
    baseline: float | None

    @classmethod
    def of(cls, results: Sequence[Any]) -> Self | None:
        """Each is a `ValidationResult`, or a row with its SCORES."""
        shared = [result for result in results if result.baseline_recall is not None]
        own = [(result.precision, result.recall) for result in shared or results]
        baseline = Score.mean((result.baseline_precision, result.baseline_recall) for result in shared)
        return cls(len(own), Score.mean(own).f1, baseline.f1 if shared else None) if own else None


@dataclass(frozen=True)
class VersionReport:
    version: Version
    comparison: BaselineComparison | None
    gold: int = 0
    approved: int = 0
    references: int = 0


def reports(versions: Sequence[Version], collections: QuerySet[Collection]) -> list[VersionReport]:
    results = defaultdict(list)
    kept = ValidationResult.objects.filter(document__collection__in=collections, document__deleted_at=None)
    for result in kept.filter(version__in=versions).values_list("version_id", *SCORES, named=True):
        results[result.version_id].append(result)
    training_counts = TrainingCounts.objects.filter(
        version__in=versions, collection__in=collections
    ).values_list("version")
    counts = {
        pk: sums for pk, *sums in training_counts.annotate(Sum("gold"), Sum("approved"), Sum("references"))
    }
    return [
        VersionReport(version, BaselineComparison.of(results[version.pk]), *counts.get(version.pk, ()))
        for version in versions
    ]


def outcome(version: Version) -> Message:
    """What became of a run. It gives no figures, since everybody may read it."""
    names: dict[str, str | int | float] = {"name": str(version), "baseline": version.baseline}
    if version.validation == Version.Validation.ALTERNATIVE:
        return Message(
            "%(name)s is ready. It is of another method, so %(baseline)s stays live until an admin switches.",
            names,
        )
    if version.validation == Version.Validation.WORSE:
        return Message("%(name)s did worse on the held-out decisions, so %(baseline)s stays live.", names)
    if TrainingConfig.current().live_id != version.pk:
        return Message("%(name)s is ready, but another version was made live meanwhile and stays so.", names)
    if version.validation == Version.Validation.PASSED:
        return Message(
            "%(name)s is live: on the held-out decisions it did no worse than %(baseline)s.", names
        )
    return Message(
        "%(name)s is live, but untested: no held-out decision was new to both models. "
        "Either there are too few decisions yet, or %(baseline)s has learned them all.",
        names,
    )
