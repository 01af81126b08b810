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
from corpus.text.courts import court_key

RANKS = (1, 3, 5, 10)  # the K of RP@K
MIN_COMMON_DECISIONS = 10  # decisions that are new to every model, for all to be scored on just those
LISTED = 10


def court_group(court: str) -> str:
    """The starter model has learned mostly from the BGH, so figures are given for it and for the rest."""
    return "bgh" if court_key(court) == "bgh" else "other"


class DocumentScores(NamedTuple):
    """How one answer did. It is stored, so that the page only has to average."""

    precision: dict[Level, float]
    recall: dict[Level, float]
    r_precision: dict[str, float]  # by K, which is text in JSON
    recall_at_10: float
    missed: list[str]
    added: list[str]

    @property
    def edits(self) -> int:
        return len(self.missed) + len(self.added)

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        levels = {level: metrics.mean_score([outcome], level) for level in metrics.LEVELS}
        gold, chain = (
            {(norm.law, norm.section): norm.at(SECTION).text for norm in norms if norm.section}
            for norms in (outcome.gold, outcome.chain)
        )
        return cls(
            precision={level: score.precision for level, score in levels.items()},
            recall={level: score.recall for level, score in levels.items()},
            r_precision={str(k): metrics.r_precision_at([outcome], k) for k in RANKS},
            recall_at_10=metrics.recall_at([outcome], 10),
            missed=[text for key, text in gold.items() if key not in chain],
            added=[text for key, text in chain.items() if key not in gold],
        )


@dataclass(frozen=True)
class MeanScores:
    decisions: int
    edits: float  # §§ to add or remove, per chain
    levels: dict[Level, Score]
    r_precision: dict[int, float]
    recall_at_10: float

    @classmethod
    def of(cls, document_scores: Sequence[DocumentScores]) -> Self:
        return cls(
            len(document_scores),
            fmean(s.edits for s in document_scores),
            {
                level: Score.mean((s.precision[level], s.recall[level]) for s in document_scores)
                for level in metrics.LEVELS
            },
            {k: fmean(s.r_precision[str(k)] for s in document_scores) for k in RANKS},
            fmean(s.recall_at_10 for s in document_scores),
        )

    def as_json(self) -> dict[str, Any]:
        levels = {level: score._asdict() | {"f1": score.f1} for level, score in self.levels.items()}
        ranks = {f"rp@{k}": share for k, share in self.r_precision.items()}
        return {
            "decisions": self.decisions,
            "edits": self.edits,
            **levels,
            **ranks,
            "r@10": self.recall_at_10,
        }


@dataclass(frozen=True)
class ModelScores:
    """One model's answers, less those on decisions that it was trained on."""

    model: str
    by_court: dict[str, list[DocumentScores]]
    remembered: int

    @property
    def document_scores(self) -> list[DocumentScores]:
        return [scores for document_scores in self.by_court.values() for scores in document_scores]

    def overall(self) -> MeanScores | None:
        return MeanScores.of(self.document_scores) if self.by_court else None

    def courts(self) -> dict[str, MeanScores]:
        largest = sorted(self.by_court, key=lambda court: (-len(self.by_court[court]), court))
        return {court: MeanScores.of(self.by_court[court]) for court in largest}

    def groups(self) -> dict[str, MeanScores]:
        """For the BGH and for all other courts, as far as there are decisions of them."""
        grouped: dict[str, list[DocumentScores]] = defaultdict(list)
        for court, document_scores in self.by_court.items():
            grouped[court_group(court)] += document_scores
        return {group: MeanScores.of(grouped[group]) for group in sorted(grouped)}

    def mistakes(self) -> tuple[list[tuple[str, int]], list[tuple[str, int]]]:
        """The §§ most often missed, and those most often wrongly added."""
        missed = Counter(section for scores in self.document_scores for section in scores.missed)
        added = Counter(section for scores in self.document_scores for section in scores.added)
        return missed.most_common(LISTED), added.most_common(LISTED)


def scores_by_model(collections: QuerySet[Collection]) -> list[ModelScores]:
    """All models on the same decisions where enough are new to all; else each on those new to it."""
    kept = Prediction.objects.filter(document__collection__in=collections, document__deleted_at=None)
    columns = "model", "document_id", "document__court", "remembered", "scores"
    rows = list(kept.order_by("pk").values_list(*columns, named=True))
    known = {row.document_id for row in rows if row.remembered}
    has_common_set = len({row.document_id for row in rows} - known) >= MIN_COMMON_DECISIONS
    document_scores: dict[str, dict[str, list[DocumentScores]]] = {
        row.model: defaultdict(list) for row in rows
    }
    for row in rows:
        if not (row.document_id in known if has_common_set else row.remembered):
            document_scores[row.model][row.document__court].append(DocumentScores(**row.scores))
    remembered = Counter(row.model for row in rows if row.remembered)
    return [
        ModelScores(model, dict(by_court), remembered[model]) for model, by_court in document_scores.items()
    ]
