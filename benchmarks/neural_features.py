"""Whether the neural methods' scores would help the ranker, by cross-validation on `train`.

python -m benchmarks.neural_features FOLDER METHOD[:OPTION=VALUE,…]…

Each model scores the half of `train` that it did not learn; FOLDER keeps those scores for further runs.
A logistic regression then joins them to the ranker's own out-of-fold logits.
"""

import json
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.methods import chosen, examples
from benchmarks.ranker_validation import fold, held_out, samples_of
from chains.methods import metrics
from chains.methods.contract import Example, Training
from chains.methods.ranker.decoding import chain_length
from corpus.norms.norm import SECTION
from corpus.norms.notation import parse_chain
from tools.starter import training_set

Scores = list[dict[str, float]]  # for each decision of `train`, by section
FLOOR = 1e-4


def neural_scores(choice: str) -> Scores:
    (spec, options), train = chosen(choice), examples("verdicts/train")
    scores: Scores = [{} for _ in train]
    for half in (0, 1):
        model = spec.implementation().train(train[1 - half :: 2], Training(options))
        for row, answer in zip(scores[half::2], model.suggest([x.case for x in train[half::2]]), strict=True):
            row |= {found.norm.at(SECTION).text: found.score for found in answer.candidates}
    return scores


def ranker_scores() -> Scores:
    everything = training_set(with_dev=False)
    train = everything[: len(examples("verdicts/train"))]
    answers = {sample.example.key: answer for sample, answer in held_out(samples_of(everything), fold, False)}
    return [{found.norm.text: found.score for found in answers[x.key].candidates} for x in train]


def kept(file: Path, compute: Callable[[], Scores]) -> Scores:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(compute()))
    return json.loads(file.read_text())


def joined_f1(train: Sequence[Example], ranker: Scores, others: Sequence[Scores]) -> float:
    rows = [(n, section) for n, sections in enumerate(ranker) for section in sections]
    columns = np.array([[model[n].get(section, 0) for model in (ranker, *others)] for n, section in rows])
    features = np.hstack([logit(columns.clip(FLOOR, 1 - FLOOR)), columns[:, 1:], columns[:, 1:] > 0])
    labels = [section in {norm.at(SECTION).text for norm in train[n].chain} for n, section in rows]
    decisions = np.array([n for n, _ in rows])
    probabilities = cross_val_predict(
        LogisticRegression(max_iter=1000),
        features,
        labels,
        groups=decisions,
        cv=GroupKFold(),
        method="predict_proba",
    )[:, 1]
    outcomes = []
    for n, example in enumerate(train):
        own = sorted(np.flatnonzero(decisions == n), key=lambda row: -probabilities[row])
        ranking = [parse_chain(rows[row][1])[0] for row in own]
        length = chain_length(probabilities[own])
        outcomes.append(metrics.Outcome(example.chain, ranking[:length], ranking))
    return metrics.mean_score(outcomes).f1


def main(folder: Path, choices: Sequence[str]) -> None:
    neural = {choice: kept(folder / f"{choice}.json", partial(neural_scores, choice)) for choice in choices}
    train, ranker = examples("verdicts/train"), kept(folder / "ranker.json", ranker_scores)
    for names in dict.fromkeys([(), *((choice,) for choice in choices), tuple(choices)]):
        f1 = joined_f1(train, ranker, [neural[name] for name in names])
        print(f"section F1 {f1:.3f}  {' + '.join(['ranker', *names])}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:]) if len(sys.argv) > 2 else sys.exit(__doc__)
