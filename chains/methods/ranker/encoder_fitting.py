"""Fits the encoder's stages, from nothing or on top of a starter's: salience, and the title's terms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from chains.methods.contract import Case, Example
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, find
from chains.methods.ranker.encoded import EncodedDecision, title_vector
from chains.methods.ranker.network import LabelledRows
from chains.methods.ranker.precedents import Precedents
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.salience import (
    SalienceModel,
    TermVocabulary,
    centrality,
    mention_inputs,
    sentence_inputs,
    similarity,
)
from chains.methods.ranker.statutes import Statutes
from chains.methods.ranker.topic import term_table
from corpus.reading.document import Body

FOLDS = 4
SENTENCE_L2, MENTION_L2 = 5, 12
SENTENCE_WEIGHT = 10  # of each sentence as a sample, over the root of their number


class TrainingDecision(NamedTuple):
    """Its place in a list of them, modulo `FOLDS`, is its fold."""

    example: Example  # without its text
    decision: PreprocessedDecision

    @classmethod
    def of(cls, example: Example) -> Self:
        return cls(replace(example, case=Case(Body())), PreprocessedDecision.of(example.case))


class _Rows(NamedTuple):
    inputs: sparse.csr_array  # float (samples, features)
    target: Array  # float (samples,)
    weights: Array  # float (samples,)


def fit_salience(
    decisions: Sequence[TrainingDecision],
    vocabulary: TermVocabulary,
    statutes: Statutes,
    start: SalienceModel | None = None,
) -> tuple[SalienceModel, list[EncodedDecision]]:
    """The model, and each decision as encoded by one that was not fitted to its fold."""
    rows = [_salience_rows(*decision, vocabulary, statutes) for decision in decisions]

    def fitted(without: int | None) -> SalienceModel:
        sentences, mentions = zip(*(r for n, r in enumerate(rows) if n % FOLDS != without), strict=True)
        return SalienceModel(
            _ridge(sentences, SENTENCE_L2, start.of_sentences if start else None),
            _ridge(mentions, MENTION_L2, start.of_mentions if start else None),
        )

    by_fold = [fitted(fold) for fold in range(FOLDS)]
    return fitted(None), [
        EncodedDecision(
            decision, by_fold[number % FOLDS].predict(decision, vocabulary, statutes), vocabulary, statutes
        )
        for number, (_, decision) in enumerate(decisions)
    ]


def _salience_rows(
    example: Example, decision: PreprocessedDecision, vocabulary: TermVocabulary, statutes: Statutes
) -> tuple[_Rows, _Rows]:
    sentences = sentence_inputs(decision, vocabulary, centrality(decision, vocabulary))
    title = title_vector(example, vocabulary)
    in_title = np.bincount(find(decision.terms, title.indices), title.values, len(decision.terms) + 1)[:-1]
    overlap = similarity(decision, vocabulary, in_title)
    titled = slice(None if overlap.any() else 0)  # without a title nothing is known of the sentences
    weight = np.full(len(overlap), SENTENCE_WEIGHT / np.sqrt(len(overlap)))
    chain, section = set(nodes.nodes_of(example.chain)), decision.mention_sections
    return (
        _Rows(sentences.matrix()[titled], (overlap / (overlap.max() or 1))[titled], weight[titled]),
        _Rows(
            mention_inputs(decision, vocabulary, statutes, sentences).matrix(),
            np.array([mention.section in chain for mention in decision.mentions], float),
            np.bincount(section)[section] ** -0.5,
        ),
    )


def _ridge(rows: Sequence[_Rows], l2: float, start: Array | None) -> Array:
    """Penalizes the distance from `start`. The last input is constant, so its weight is the intercept."""
    from sklearn.linear_model import Ridge

    blocks, targets, weights = zip(*rows, strict=True)
    inputs, target = sparse.vstack(blocks, format="csr", dtype=np.float32), np.concatenate(targets)
    start = np.zeros(inputs.shape[1]) if start is None else start
    if not len(target):
        return start.astype(np.float32)
    model = Ridge(l2, solver="lsqr", tol=1e-3).fit(inputs, target - inputs @ start, np.concatenate(weights))
    fitted = start + model.coef_
    fitted[-1] += model.intercept_
    return fitted.astype(np.float32)


def topic_rows(
    decisions: Sequence[TrainingDecision], encodings: Sequence[EncodedDecision], precedents: Precedents
) -> list[LabelledRows]:
    """For each decision with a title: its terms, and which of them the title holds."""
    rows = []
    for (example, decision), encoded in zip(decisions, encodings, strict=True):
        if len(title := title_vector(example, encoded.vocabulary).indices):
            chosen, table = term_table(encoded, precedents, precedents.own_rows(decision.fingerprint))
            rows.append(LabelledRows(table, np.isin(decision.terms[chosen], title), np.ones(len(chosen))))
    return rows
