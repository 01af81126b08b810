"""Fitting a method to rows of the data set, and predicting held-out ones."""

from collections.abc import Iterator, Sequence

from chains.methods.contract import SuggestedChain, Training
from chains.methods.metrics import keys
from chains.methods.registry import MethodSpec
from chains.methods.trained import Trained
from chains.training.dataset import BATCH, DatasetRow, Examples


def learnable(spec: MethodSpec, rows: Sequence[DatasetRow]) -> list[DatasetRow]:
    return [row for row in rows if spec.learns and (row.has_text or spec.reads_references)]


def fit(spec: MethodSpec, rows: Sequence[DatasetRow], training: Training) -> Trained:
    fingerprints = [fingerprint for row in rows for fingerprint in row.fingerprints]
    return Trained.train(spec, Examples(rows), fingerprints, training)


def test_set(rows: Sequence[DatasetRow]) -> list[DatasetRow]:
    """The held-out decisions on which a suggestion can be right or wrong.

    Of parallel decisions only the first: a mass proceeding would outweigh all others.
    """
    firsts: dict[int, DatasetRow] = {}
    for row in rows:
        if row.group is not None and row.has_text and keys(row.chain):
            firsts.setdefault(row.group, row)
    return list(firsts.values())


def predict(model: Trained, rows: Sequence[DatasetRow]) -> Iterator[tuple[DatasetRow, SuggestedChain]]:
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        yield from zip(batch, model.suggest([example.case for example in Examples(batch)]), strict=True)
