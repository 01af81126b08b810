from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management.base import CommandParser

from chains.methods.metrics import LEVELS
from chains.training.evaluation import evaluate
from chains.training.figures import LISTED, RANKS, Figures, Standing, standings
from chains.training.statistics import Statistics, acceptance
from corpus.management.base import JuverCommand
from corpus.models import Collection

LABEL = 30  # columns for a model's or a court's name


class Command(JuverCommand):
    help = "Compare the methods on held-out documents. The evaluation page then shows the same."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--method",
            action="append",
            default=[],
            metavar="NAME",
            help="may be repeated; default: those that are trained, or quick to train",
        )

    def handle(self, *args: Any, method: list[str], **options: Any) -> None:
        if left_out := evaluate(method, self.progress):
            self.stderr.write(str(left_out))
        table = standings(Collection.objects.kept())
        if not self.as_json:
            self.stdout.write(_heading())
        for standing in table:
            self.answer(_row(standing), _summary(standing))
        if not self.as_json:
            self.stdout.write("\n".join([*(line for row in table for line in _details(row)), *_corpus()]))


def _row(standing: Standing) -> dict[str, Any]:
    overall, (missed, added) = standing.overall(), standing.mistakes()
    return {
        "model": standing.model,
        "remembered": standing.remembered,
        **(overall.as_json() if overall else {"decisions": 0}),
        "courts": {court: figures.as_json() for court, figures in standing.courts().items()},
        "missed": dict(missed),
        "added": dict(added),
    }


def _heading() -> str:
    levels = "".join(f"{level:>20}" for level in LEVELS)
    scores = f"{'P':>8}{'R':>6}{'F1':>6}" * len(LEVELS) + "".join(f"{f'RP@{k}':>7}" for k in RANKS)
    return f"{'':{LABEL + 5}}{levels}\n{'':{LABEL}}{'n':>5}{scores}"


def _summary(standing: Standing) -> str:
    if overall := standing.overall():
        return _line(standing.model, overall)
    return f"{standing.model:{LABEL}}{0:5}   not scored: it has learned every held-out decision"


def _details(standing: Standing) -> Iterator[str]:
    if courts := standing.courts():
        left_out = f" (without {standing.remembered} decisions it has learned)" if standing.remembered else ""
        yield f"\n{standing.model} by court{left_out}"
    yield from (_line(f"  {court or 'unknown'}", figures) for court, figures in courts.items())
    for name, counts in zip(("missed", "wrongly added"), standing.mistakes(), strict=True):
        if counts:
            yield f"  {name}: {_listed(counts[:4])}"


def _line(label: str, figures: Figures) -> str:
    scores = "".join(f"{s.precision:8.3f}{s.recall:6.3f}{s.f1:6.3f}" for s in figures.levels.values())
    ranks = "".join(f"{share:7.3f}" for share in figures.r_precision.values())
    return f"{label:{LABEL}.{LABEL}}{figures.decisions:5}{scores}{ranks}"


def _corpus() -> Iterator[str]:
    collections = Collection.objects.kept()
    if statistics := Statistics.of(collections):
        yield (
            "\n{chains:,} chains of {mean_chain_length} norms and {texts:,} texts of {mean_words:,} words on "
            "average.\n{laws:,} laws ({laws_seen_once:,} in one chain only) and {sections:,} sections "
            "({sections_seen_once:,} in one chain only)."
        ).format(**statistics.summary())
        yield f"Laws: {_listed(statistics.laws.most_common(LISTED))}"
        yield f"Sections: {_listed(statistics.sections.most_common(LISTED))}"
    unit, periods = acceptance(collections)
    for start, approvals, unchanged, f1 in periods:
        yield f"{unit.capitalize()} of {start}: {approvals} approved, {unchanged:.0%} unchanged, F1 {f1:.3f}"


def _listed(counts: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts)
