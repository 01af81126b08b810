"""The ranker on `dev`: its scores, its calibration and its speed.

python -m tools.starter --without-dev FOLDER
python -m benchmarks.ranker FOLDER
"""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import fmean, median
from typing import TypeVar

from benchmarks.chain_examples import scores, show
from chains.methods import metrics
from chains.methods.contract import Example, SuggestedChain
from chains.methods.habits.fields import field_of
from chains.methods.ranker.model import Ranker
from chains.methods.rules import Rules
from tools.data import rows
from tools.examples import examples

Result = TypeVar("Result")
UNSEEN_FIELDS = ("labour", "social")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    started = time.process_time()
    return work(), time.process_time() - started


def renumbered(example: Example, key: int) -> Example:
    """Under a docket number of its own, so that no model takes it for a decision that it knows."""
    return replace(example, key=key, case=replace(example.case, docket=f"{example.case.docket} ({key})"))


def show_calibration(dev: Sequence[Example], suggestions: Sequence[SuggestedChain]) -> None:
    for shown in ("norms", "candidates"):
        pairs = [
            (score, section in metrics.keys(example.chain))
            for example, suggestion in zip(dev, suggestions, strict=True)
            for section, score in {
                metrics.keys([c.norm])[0]: c.score for c in getattr(suggestion, shown)
            }.items()
        ]
        print(f"calibration error of the {shown}: {metrics.calibration_error(pairs):.3f}")
    for low in (0.2, 0.4, 0.6, 0.8):
        confidence, right = zip(*(pair for pair in pairs if low <= pair[0] < low + 0.2), strict=True)
        print(f"  {len(right):4} shown at {fmean(confidence):.0%}: {fmean(right):.0%} right")


def show_composition(dev: Sequence[Example], suggestions: Sequence[SuggestedChain]) -> None:
    added, missing, in_order = [], 0, []
    for example, suggestion in zip(dev, suggestions, strict=True):
        gold, chain = metrics.keys(example.chain), metrics.keys(c.norm for c in suggestion.norms)
        cited = metrics.keys(norm for citation in example.case.body.citations for norm in citation.norms)
        added += [section in gold for section in chain if section not in cited]
        missing += sum(section not in cited for section in gold)
        right = [gold.index(section) for section in chain if section in gold]
        in_order += [first < second for first, second in combinations(right, 2)]
    print(f"uncited §§: {missing} in the gold chains, {len(added)} suggested, {sum(added)} of them right")
    print(f"pairs of right §§ in the gold chain's order: {fmean(in_order):.0%}")


def show_unseen(dev: Sequence[Example], suggestions: Sequence[SuggestedChain]) -> None:
    """The groups as the README gives them, and the fields of which the starter has no decision at all."""
    groups = ("BGH" if example.case.court == "BGH" else "other courts" for example in dev)
    gold = [row | {"group": group} for row, group in zip(rows("verdicts/dev"), groups, strict=True)]
    show(scores(gold, suggestions))
    unseen = [n for n, e in enumerate(dev) if field_of(e.case.court, e.case.docket) in UNSEEN_FIELDS]
    show(
        {"labour and social law": scores([gold[n] for n in unseen], [suggestions[n] for n in unseen])["all"]}
    )


def main(folder: Path) -> None:
    dev, reading = timed(lambda: examples("verdicts/dev"))
    ranker, loading = timed(lambda: Ranker.load(folder))
    _, first = timed(lambda: ranker.suggest([dev[0].case]))
    answers, in_bulk = timed(lambda: ranker.suggest([example.case for example in dev]))
    seconds = [timed(lambda case=e.case: ranker.suggest([case]))[1] for e in dev]
    if remembered := sum(answer.remembered for answer in answers):
        print(f"This model has learned {remembered} decisions of dev, or parallel ones.")
    show(scores(rows("verdicts/dev"), answers))
    show_calibration(dev, answers)
    show_composition(dev, answers)
    show_unseen(dev, answers)
    print("the thesis's rules")
    show(scores(rows("verdicts/dev"), Rules.starter().suggest([example.case for example in dev])))
    print(f"loading {loading:.2f} CPU s; the first suggestion {first:.2f} CPU s")
    print(f"a suggestion: median {1000 * median(seconds):.1f} ms, slowest {1000 * max(seconds):.0f} ms")
    print(
        f"in bulk: {1000 * in_bulk / len(dev):.1f} ms each; reading takes {1000 * reading / len(dev):.1f} ms"
    )

    train = examples("verdicts/train")
    unknown = [renumbered(example, example.key) for example in train]
    print(
        f"training on train, which the starter knows: {timed(lambda: ranker.finetuned(train))[1]:.1f} CPU s"
    )
    print(f"training on train, as if it were new: {timed(lambda: ranker.finetuned(unknown))[1]:.1f} CPU s")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
