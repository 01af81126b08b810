"""How well suggested chains match gold chains: the one evaluator for every method."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Literal, NamedTuple, Self

from chains.methods.contract import SuggestedChain
from corpus.norms.norm import Norm

Level = Literal["law", "section", "subsection"]
Key = tuple[str, ...]  # a norm cut to a level: ("BGB",), ("BGB", "823") or ("BGB", "823", "1")

LEVELS: tuple[Level, ...] = ("law", "section", "subsection")


def keys(norms: Iterable[Norm], level: Level = "section") -> list[Key]:
    """The distinct norms at a level, in order. A law named without a § counts at law level only."""
    depth = LEVELS.index(level) + 1
    named = (norm for norm in norms if (norm.law if level == "law" else norm.section))
    return list(dict.fromkeys((norm.law, norm.section, norm.subsection)[:depth] for norm in named))


class Score(NamedTuple):
    precision: float
    recall: float

    @classmethod
    def mean(cls, scores: Iterable[tuple[float, float]]) -> Self:
        return cls(*map(fmean, zip(*list(scores) or [(0.0, 0.0)], strict=True)))

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class Outcome(NamedTuple):
    """What was right for one decision, and what a method said."""

    gold: Sequence[Norm]
    chain: Sequence[Norm]
    ranking: Sequence[Norm] = ()  # every candidate, best first

    @classmethod
    def of(cls, gold: Sequence[Norm], suggestion: SuggestedChain) -> Self:
        return cls(gold, [c.norm for c in suggestion.norms], [c.norm for c in suggestion.candidates])


def chain_score(gold: Iterable[Norm], chain: Iterable[Norm], level: Level = "section") -> Score:
    """Precision and recall of one chain, by exact match. An empty chain scores zero."""
    wanted, given = set(keys(gold, level)), set(keys(chain, level))
    correct = len(wanted & given)
    return Score(correct / len(given), correct / len(wanted)) if correct else Score(0.0, 0.0)


def edits(gold: Iterable[Norm], chain: Iterable[Norm], level: Level = "section") -> int:
    """How many norms an editor must add to the chain or remove from it."""
    return len(set(keys(gold, level)) ^ set(keys(chain, level)))


def mean_score(outcomes: Iterable[Outcome], level: Level = "section") -> Score:
    """Precision and recall averaged over decisions; F1 is the harmonic mean of the two averages."""
    return Score.mean(chain_score(gold, chain, level) for gold, chain, _ in _scorable(outcomes, level))


def recall_at(outcomes: Iterable[Outcome], k: int = 10, level: Level = "section") -> float:
    """R@K: the share of a gold chain that stands among the first K candidates."""
    return _mean(found / wanted for found, wanted in _found_at(outcomes, k, level))


def r_precision_at(outcomes: Iterable[Outcome], k: int = 5, level: Level = "section") -> float:
    """RP@K: as R@K, but a chain longer than K is not blamed for its length."""
    return _mean(found / min(k, wanted) for found, wanted in _found_at(outcomes, k, level))


def calibration_error(shown: Iterable[tuple[float, bool]], bins: int = 10) -> float:
    """Expected calibration error of (confidence, was right) pairs, in bins of equal width."""
    gaps: dict[int, list[float]] = defaultdict(list)
    for confidence, correct in shown:
        gaps[min(int(confidence * bins), bins - 1)].append(confidence - correct)
    count = sum(map(len, gaps.values()))
    return sum(abs(sum(gap)) for gap in gaps.values()) / count if count else 0.0


def _found_at(outcomes: Iterable[Outcome], k: int, level: Level) -> Iterable[tuple[int, int]]:
    for outcome in _scorable(outcomes, level):
        wanted = set(keys(outcome.gold, level))
        yield len(wanted.intersection(keys(outcome.ranking, level)[:k])), len(wanted)


def _scorable(outcomes: Iterable[Outcome], level: Level) -> Iterable[Outcome]:
    """A gold chain that names no § says nothing about §§."""
    return (outcome for outcome in outcomes if keys(outcome.gold, level))


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0.0])
