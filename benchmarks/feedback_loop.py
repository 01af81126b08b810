"""Whether reviews teach the ranker a field that its starter has never seen, and never harm what it knows.

python -m benchmarks.feedback_loop    also draws docs/images/feedback-loop.svg
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from chains.methods import metrics
from chains.methods.contract import Example
from chains.methods.ranker.model import Ranker
from chains.methods.ranker.pretraining import pretrain
from tools.data import ROOT
from tools.starter import field, provisions, training_set

REVIEWS = (25, 100, 400)
FEW, DRAWS = 20, 5
PLOT = ROOT / "docs/images/feedback-loop.svg"


def f1(ranker: Ranker, tests: Sequence[Example]) -> dict[str, float]:
    suggestions = ranker.suggest([example.case for example in tests])
    outcomes = [metrics.Outcome.of(e.chain, s) for e, s in zip(tests, suggestions, strict=True)]
    return {level: metrics.mean_score(outcomes, level).f1 for level in metrics.LEVELS}


def reviewed(ranker: Ranker, decisions: Sequence[Example]) -> list[Example]:
    """As an editor leaves them who corrects each suggestion to the printed chain, and writes no title."""
    suggestions = ranker.suggest([example.case for example in decisions])
    return [
        replace(e, title="", headnote="", rejected=tuple(c.norm for c in s.norms if c.norm not in e.chain))
        for e, s in zip(decisions, suggestions, strict=True)
    ]


def show(name: str, scores: dict[str, float]) -> dict[str, float]:
    print(f"{name:34}", "  ".join(f"{level} {value:.3f}" for level, value in scores.items()), flush=True)
    return scores


def draw(curve: dict[int, dict[str, float]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for level, label in zip(metrics.LEVELS, ("Law", "§", "Absatz"), strict=True):
        values = [scores[level] for scores in curve.values()]
        axes.plot(list(map(str, curve)), values, marker="o", label=label)
        for place, value in enumerate(values):
            axes.annotate(f"{value:.3f}", (place, value), (0, 6), textcoords="offset points", ha="center")
    axes.set(xlabel="Reviewed criminal decisions", ylabel="F1", ylim=(0.45, 0.95), xmargin=0.08)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(PLOT, metadata={"Date": None})


def main() -> None:
    everything = training_set(with_dev=False)
    random.Random(0).shuffle(everything)
    criminal, civil = (
        [e for e in everything if e.case.body.text and field(e) == name] for name in ("criminal", "civil")
    )
    tests, civil_tests = criminal[REVIEWS[-1] :], civil[:120]
    apart = {example.key for example in civil_tests}
    starter = pretrain(
        [e for e in everything if field(e) != "criminal" and e.key not in apart], provisions(), field
    )
    reviews = reviewed(starter, criminal[: REVIEWS[-1]])

    curve = {0: show(f"{len(tests)} criminal, no review", f1(starter, tests))}
    show(f"{len(civil_tests)} civil, no review", f1(starter, civil_tests))
    for count in REVIEWS:
        ranker = starter.finetuned(reviews[:count])
        curve[count] = show(f"criminal, {count} reviews", f1(ranker, tests))
        show(f"civil, {count} criminal reviews", f1(ranker, civil_tests))
    draw(curve)
    for first in range(0, FEW * DRAWS, FEW):
        show(
            f"criminal, reviews {first + 1} to {first + FEW}",
            f1(starter.finetuned(reviews[first : first + FEW]), tests),
        )


if __name__ == "__main__":
    main()
