"""Trains methods on `train`, and scores them on `dev` with the data set's own scorer.

python -m benchmarks.methods [METHOD[:OPTION=VALUE,…]…]
"""

import sys
import time
from functools import cache

import tools.examples
from benchmarks import chain_examples
from chains.methods import metrics
from chains.methods.contract import Training
from chains.methods.registry import MethodSpec, method_named
from corpus.text.messages import Refusal
from tools.data import rows

USUAL = ["rules", "mlp", "mlp-position", "linear", "linear:classifier=svm", "linear:classifier=bayes"]

examples = cache(tools.examples.examples)


def chosen(choice: str) -> tuple[MethodSpec, dict[str, str]]:
    name, _, typed = choice.partition(":")
    spec, options = method_named(name), dict(pair.split("=", 1) for pair in typed.split(",") if pair)
    spec.check(options)
    return spec, options


def measure(choice: str) -> None:
    spec, options = chosen(choice)
    implementation, dev = spec.implementation(), examples("verdicts/dev")
    training_set = examples("verdicts/train") + (
        examples("verdicts/chains-only") if spec.reads_references else []
    )

    started = time.process_time()
    model = implementation.train(training_set, Training(options))
    trained = time.process_time()
    suggestions = model.suggest([example.case for example in dev])
    speed = len(dev) / (time.process_time() - trained)

    print(f"\n{choice}: trained in {trained - started:.1f} CPU s; {speed:.0f} suggestions per CPU s")
    if remembered := sum(suggestion.remembered for suggestion in suggestions):
        print(f"Not scored: its starter has learned {remembered} decisions of dev.")
        return
    chain_examples.show(chain_examples.scores(rows("verdicts/dev"), suggestions))
    outcomes = list(map(metrics.Outcome.of, (example.chain for example in dev), suggestions))
    print("  ".join(f"RP@{k} {metrics.r_precision_at(outcomes, k):.3f}" for k in (1, 3, 5, 10)))


if __name__ == "__main__":
    try:
        for choice in sys.argv[1:] or USUAL:
            measure(choice)
    except Refusal as refusal:
        sys.exit(str(refusal.message))
