"""Fitting a method to rows of the data set, and predicting held-out ones."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from chains.methods.contract import SuggestedChain, Training
from chains.methods.metrics import keys
from chains.methods.registry import MethodSpec
from chains.methods.trained import Trained
from chains.training.dataset import BATCH, DatasetRow, Examples
from chains.training.scopes import OPEN

# A restricted collection's own model learns all open chains over again. With a smaller share of the chains
# than this it would hardly differ, and the collection's corrections act through habits alone.
MIN_OWN_SHARE = 0.05


def learnable(spec: MethodSpec, rows: Sequence[DatasetRow]) -> list[DatasetRow]:
    return [row for row in rows if spec.learns and (row.has_text or spec.reads_references)]


def training_sets(spec: MethodSpec, rows: Sequence[DatasetRow]) -> dict[int, list[DatasetRow]]:
    """What to learn, for each scope that gets a model."""
    by_scope = defaultdict(list)
    for row in learnable(spec, rows):
        by_scope[row.scope].append(row)
    common = by_scope.pop(OPEN, [])
    sets = {OPEN: common} if common or not spec.learns else {}
    for scope, own in by_scope.items():
        if len(own) >= MIN_OWN_SHARE * (len(own) + len(common)):
            twins = {fingerprint.decision_id for row in own for fingerprint in row.fingerprints} - {0}
            others = [row for row in common if row.fingerprints[0].decision_id not in twins]
            sets[scope] = sorted([*others, *own], key=lambda row: row.key)
    return sets


def answered_in(scope: int, scopes: Container[int], rows: Sequence[DatasetRow]) -> list[DatasetRow]:
    """The decisions that the scope's model answers, where each of `scopes` has one."""
    return [row for row in rows if scope == (row.scope if row.scope in scopes else OPEN)]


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
