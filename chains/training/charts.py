"""The geometry of the Model page's SVG charts. Lengths are percentages, so the charts fit any width."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from chains.training.reports import CurvePoint
from chains.training.statistics import Period

TOP, BASE = 10, 86  # of the plot, from the upper edge
LEFT, RIGHT = 12, 94
GRID = (0, 0.25, 0.5, 0.75, 1)
DATES = 6  # that fit below a line chart


class Bar(NamedTuple):
    label: str
    value: int
    length: str


class Column(NamedTuple):
    label: str
    value: int
    x: str
    middle: str
    width: str
    y: str
    height: str


class Point(NamedTuple):
    x: str
    y: str


class Series(NamedTuple):
    points: list[Point]
    lines: list[tuple[Point, Point]]


class Timeline(NamedTuple):
    unchanged: Series
    f1: Series
    dates: list[tuple[str, Period]]
    grid: list[tuple[str, float]]


class Curve(NamedTuple):
    own: Series
    starter: Series
    sizes: list[tuple[str, int]]
    grid: list[tuple[str, float]]


def bars(counts: Sequence[tuple[str, int]]) -> list[Bar]:
    most = max((count for _, count in counts), default=1)
    return [Bar(label, count, _percent(100 * count / most)) for label, count in counts]


def histogram(counts: Counter[int], edges: Sequence[int], labels: Sequence[str]) -> list[Column]:
    """One column for the values from each edge up to the next; the last takes all that is larger."""
    ranges = pairwise([*edges, float("inf")])
    totals = [sum(count for value, count in counts.items() if low <= value < high) for low, high in ranges]
    slot, columns = 100 / len(edges), []
    for place, (label, total) in enumerate(zip(labels, totals, strict=True)):
        height = (BASE - TOP) * total / (max(totals) or 1)
        lengths = (place + 0.1) * slot, (place + 0.5) * slot, 0.8 * slot, BASE - height, height
        columns.append(Column(label, total, *map(_percent, lengths)))
    return columns


def timeline(periods: Sequence[Period]) -> Timeline:
    first, days = periods[0].start, (periods[-1].start - periods[0].start).days
    across = [(period.start - first).days / days if days else 0.5 for period in periods]
    xs = [_percent(LEFT + (RIGHT - LEFT) * share) for share in across]

    dates, free_from = [], 0.0
    for share, x, period in zip(across, xs, periods, strict=True):
        if share >= free_from:
            dates.append((x, period))
            free_from = share + 1 / DATES
    return Timeline(
        _series(xs, [period.unchanged for period in periods]),
        _series(xs, [period.f1 for period in periods]),
        dates,
        [(_height(share), share) for share in GRID],
    )


def curve(points: Sequence[CurvePoint]) -> Curve:
    """It starts at no chains, where the model is the starter. The points stand evenly, as sizes multiply."""
    sizes = [0, *(point.chains for point in points)]
    own = [points[0].starter_edits, *(point.edits for point in points)]
    starter = [points[0].starter_edits, *(point.starter_edits for point in points)]
    top = 2 * (max(*own, *starter) // 2 + 1)
    xs = [_percent(LEFT + (RIGHT - LEFT) * place / len(points)) for place in range(len(sizes))]
    return Curve(
        _series(xs, [edits / top for edits in own]),
        _series(xs, [edits / top for edits in starter]),
        list(zip(xs, sizes, strict=True))[:: ceil(len(sizes) / DATES)],
        [(_height(share), share * top) for share in GRID],
    )


def _series(xs: Sequence[str], shares: Sequence[float]) -> Series:
    points = [Point(x, _height(share)) for x, share in zip(xs, shares, strict=True)]
    return Series(points, list(pairwise(points)))


def _height(share: float) -> str:
    return _percent(BASE - (BASE - TOP) * share)


def _percent(length: float) -> str:
    """Text, because a template would write a number with the reader's decimal comma."""
    return f"{length:.2f}%"
