"""Whether reviews teach the ranker a field that its starter has never seen, and never harm what it knows.

python -m benchmarks.feedback_loop    also draws docs/images/feedback-loop.svg
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from chains.methods import metrics
from chains.methods.contract import Example
from chains.methods.habits.fields import field_of
from chains.methods.habits.following import follow
from chains.methods.habits.habit import Habit
from chains.methods.habits.learning import Observation, learn
from chains.methods.ranker.model import Ranker
from chains.methods.ranker.pretraining import pretrain
from tools.data import ROOT
from tools.starter import provisions, training_set

REVIEWS = (10, 25, 100, 250, 400)
FEW, DRAWS = 20, 5
PLOT = ROOT / "docs/images/feedback-loop.svg"


def field(example: Example) -> str:
    return field_of(example.case.court, example.case.docket)


def scores(ranker: Ranker, tests: Sequence[Example], habits: Sequence[Habit] = ()) -> dict[str, float]:
    suggestions = ranker.suggest([example.case for example in tests])
    outcomes = [
        metrics.Outcome(e.chain, follow(tuple(c.norm for c in s.norms), field(e), habits).norms)
        for e, s in zip(tests, suggestions, strict=True)
    ]
    edits = fmean(metrics.edits(gold, chain) for gold, chain, _ in outcomes if metrics.keys(gold))
    return {"edits": edits} | {level: metrics.mean_score(outcomes, level).f1 for level in metrics.LEVELS}


def reviewed(ranker: Ranker, decisions: Sequence[Example]) -> tuple[list[Example], list[Observation]]:
    """As an editor leaves them who corrects each suggestion to the printed chain, and writes no title."""
    examples, observations = [], []
    for example, suggestion in zip(decisions, ranker.suggest([e.case for e in decisions]), strict=True):
        suggested = tuple(candidate.norm for candidate in suggestion.norms)
        rejected = tuple(norm for norm in suggested if norm not in example.chain)
        examples.append(replace(example, title="", headnote="", rejected=rejected))
        observations.append(Observation(field(example), suggested, example.chain))
    return examples, observations


def show(name: str, figures: dict[str, float]) -> dict[str, float]:
    print(f"{name:34}", "  ".join(f"{key} {value:.3f}" for key, value in figures.items()), flush=True)
    return figures


def draw(curve: dict[int, dict[str, float]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    edits = [figures["edits"] for figures in curve.values()]
    axes.plot(list(map(str, curve)), edits, marker="o")
    for place, value in enumerate(edits):
        axes.annotate(f"{value:.2f}", (place, value), (0, 6), textcoords="offset points", ha="center")
    axes.set(xlabel="Reviewed criminal decisions", ylabel="Edits a chain", ylim=(0, 3), xmargin=0.08)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PLOT, metadata={"Date": None})


def main() -> None:
    everything = training_set(with_dev=False)
    random.Random(0).shuffle(everything)
    criminal, civil = (
        [e for e in everything if e.case.body.text and e.case.court == "BGH" and field(e) == name]
        for name in ("criminal", "civil")
    )
    tests, civil_tests = criminal[REVIEWS[-1] :], civil[:120]
    apart = {example.key for example in civil_tests}
    starter = pretrain([e for e in everything if field(e) != "criminal" and e.key not in apart], provisions())
    reviews, observations = reviewed(starter, criminal[: REVIEWS[-1]])

    curve = {0: show(f"{len(tests)} criminal, no review", scores(starter, tests))}
    show(f"{len(civil_tests)} civil, no review", scores(starter, civil_tests))
    for count in REVIEWS:
        ranker, habits = starter.finetuned(reviews[:count]), learn(observations[:count])
        curve[count] = show(f"criminal, {count} reviews", scores(ranker, tests, habits))
        show(f"civil, {count} criminal reviews", scores(ranker, civil_tests, habits))
    draw(curve)
    for first in range(0, FEW * DRAWS, FEW):
        few = slice(first, first + FEW)
        figures = scores(starter.finetuned(reviews[few]), tests, learn(observations[few]))
        show(f"criminal, reviews {first + 1} to {first + FEW}", figures)


if __name__ == "__main__":
    main()
