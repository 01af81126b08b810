from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management.base import CommandParser

from chains.methods.metrics import LEVELS
from chains.training.evaluation import evaluate
from chains.training.scores import LISTED, RANKS, MeanScores, ModelScores, scores_by_model
from chains.training.statistics import CorpusSummary, acceptance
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
        table = scores_by_model(Collection.objects.kept())
        if not self.as_json:
            self.stdout.write(_heading())
        for model_scores in table:
            self.answer(_row(model_scores), _summary(model_scores))
        if not self.as_json:
            self.stdout.write("\n".join([*(line for row in table for line in _details(row)), *_corpus()]))


def _row(model_scores: ModelScores) -> dict[str, Any]:
    overall, (missed, added) = model_scores.overall(), model_scores.mistakes()
    return {
        "model": model_scores.model,
        "remembered": model_scores.remembered,
        **(overall.as_json() if overall else {"decisions": 0}),
        "groups": {group: means.as_json() for group, means in model_scores.groups().items()},
        "courts": {court: means.as_json() for court, means in model_scores.courts().items()},
        "missed": dict(missed),
        "added": dict(added),
    }


def _heading() -> str:
    levels = "".join(f"{level:>20}" for level in LEVELS)
    scores = f"{'P':>8}{'R':>6}{'F1':>6}" * len(LEVELS) + "".join(f"{f'RP@{k}':>7}" for k in RANKS)
    return f"{'':{LABEL + 12}}{levels}\n{'':{LABEL}}{'n':>5}{'edits':>7}{scores}"


def _summary(model_scores: ModelScores) -> str:
    if overall := model_scores.overall():
        return _line(model_scores.model, overall)
    return f"{model_scores.model:{LABEL}}{0:5}   not scored: it has learned every held-out decision"


def _details(model_scores: ModelScores) -> Iterator[str]:
    if courts := model_scores.courts():
        left_out = (
            f" (without {model_scores.remembered} decisions it has learned)"
            if model_scores.remembered
            else ""
        )
        yield f"\n{model_scores.model} by court{left_out}"
    yield from (_line(f"  {court or 'unknown'}", means) for court, means in courts.items())
    for name, counts in zip(("missed", "wrongly added"), model_scores.mistakes(), strict=True):
        if counts:
            yield f"  {name}: {_listed(counts[:4])}"


def _line(label: str, means: MeanScores) -> str:
    scores = "".join(f"{s.precision:8.3f}{s.recall:6.3f}{s.f1:6.3f}" for s in means.levels.values())
    ranks = "".join(f"{share:7.3f}" for share in means.r_precision.values())
    return f"{label:{LABEL}.{LABEL}}{means.decisions:5}{means.edits:7.2f}{scores}{ranks}"


def _corpus() -> Iterator[str]:
    collections = Collection.objects.kept()
    if statistics := CorpusSummary.of(collections):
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
