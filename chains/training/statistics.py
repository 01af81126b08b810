"""The corpus in figures (section 5.1.2 of the thesis), and how often editors take what is suggested."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Literal, NamedTuple, Self

from django.db.models import Exists, OuterRef, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from chains.methods.metrics import Score, chain_score, keys
from chains.models import Chain, Review
from chains.training.models import CorpusStats
from corpus.models import Collection
from corpus.models.fields import NormsField

LATEST_APPROVALS = 5000

Unit = Literal["day", "week", "month"]


@dataclass(frozen=True)
class CorpusSummary:
    """Each counter counts decisions: by their words, by their chain's length, by a law or § in it."""

    counted_at: datetime.datetime
    words: Counter[int]
    chain_lengths: Counter[int]
    laws: Counter[str]
    sections: Counter[str]

    @classmethod
    def of(cls, collections: QuerySet[Collection]) -> Self | None:
        collection_stats = list(CorpusStats.objects.filter(collection__in=collections))
        if not collection_stats:
            return None
        total = cls(collection_stats[0].created_at, Counter(), Counter(), Counter(), Counter())
        for stats in collection_stats:
            total.words.update({int(words): count for words, count in stats.words.items()})
            total.chain_lengths.update({int(length): count for length, count in stats.chain_lengths.items()})
            total.laws.update(stats.laws)
            total.sections.update(stats.sections)
        return total

    def summary(self) -> dict[str, float]:
        return {
            "chains": self.chain_lengths.total(),
            "texts": self.words.total(),
            "mean_words": round(_mean(self.words)),
            "mean_chain_length": round(_mean(self.chain_lengths), 1),
            "laws": len(self.laws),
            "laws_seen_once": Counter(self.laws.values())[1],
            "sections": len(self.sections),
            "sections_seen_once": Counter(self.sections.values())[1],
        }


class Period(NamedTuple):
    start: datetime.date
    approvals: int
    unchanged: float  # the share approved with exactly the suggested norms
    f1: float  # of the suggestions against the approved chains, at § level


class Acceptance(NamedTuple):
    unit: Unit
    periods: list[Period]


def acceptance(collections: QuerySet[Collection]) -> Acceptance:
    """Of each decision's first approval, unless the model had the decision from memory."""
    approvals = Review.objects.filter(action=Review.Action.APPROVED)
    earlier = approvals.filter(chain=OuterRef("chain"), pk__lt=OuterRef("pk"))
    seen = Chain.objects.within(collections.filter(is_sample=False)).filter(pk=OuterRef("chain"))
    predicted = approvals.filter(~Exists(earlier), Exists(seen), remembered=False).exclude(model="")
    stored = predicted.order_by("-created_at").values_list(
        "created_at", Cast("norms", TextField()), Cast("suggested", TextField())
    )
    zone = timezone.get_current_timezone()
    rows = [(at.astimezone(zone).date(), _scored(*chains)) for at, *chains in stored[:LATEST_APPROVALS]]
    days = (rows[0][0] - rows[-1][0]).days if rows else 0
    unit: Unit = "day" if days < 21 else "week" if days < 180 else "month"
    grouped = defaultdict(list)
    for day, scored in reversed(rows):
        grouped[_start(day, unit)].append(scored)
    return Acceptance(unit, [_period(*group) for group in grouped.items()])


@lru_cache(maxsize=2 * LATEST_APPROVALS)
def _scored(norms: str, suggested: str) -> tuple[bool, Score | None]:
    """Of two chains as they are stored, since reading thousands anew would take most of the page's time."""
    gold, chain = map(NormsField().to_python, (norms, suggested))
    return set(gold) == set(chain), chain_score(gold, chain) if keys(gold) else None


def _period(start: datetime.date, scored: Sequence[tuple[bool, Score | None]]) -> Period:
    f1 = Score.mean(score for _, score in scored if score).f1
    return Period(start, len(scored), fmean(is_unchanged for is_unchanged, _ in scored), f1)


def _start(day: datetime.date, unit: Unit) -> datetime.date:
    return day - datetime.timedelta({"day": 0, "week": day.weekday(), "month": day.day - 1}[unit])


def _mean(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / (counts.total() or 1)
