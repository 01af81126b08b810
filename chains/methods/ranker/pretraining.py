"""Training a starter model from nothing.

Each stage learns from what the earlier ones say about decisions that they were not fitted to. Each decision
is seen twice: among all precedents, and with those of its own field of law withheld. That second view is
what teaches the networks to rely on the text where the precedents know nothing.

"All precedents" lacks the decision's whole fold. Counts that lack nothing but the decision itself would give
its chain away: the networks learn to read it from them, and score far better in validation than in use.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from chains.methods.contract import Example
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, FeatureTable, find
from chains.methods.ranker.candidates import (
    CandidateFeatures,
    part_candidates,
    prerank_features,
    rerank_features,
)
from chains.methods.ranker.encoded import EncodedDecision, precedent_of, title_vector
from chains.methods.ranker.encoder import DecisionEncoder
from chains.methods.ranker.model import Ranker
from chains.methods.ranker.network import Hyperparameters, MlpEnsemble
from chains.methods.ranker.precedents import NO_KEY, Precedents
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.residual import ResidualModel
from chains.methods.ranker.retrieval import Retrieval
from chains.methods.ranker.salience import (
    SalienceModel,
    TermVocabulary,
    centrality,
    mention_inputs,
    sentence_inputs,
    similarity,
)
from chains.methods.ranker.scorer import Scorer
from chains.methods.ranker.statutes import RawProvision, Statutes
from chains.methods.ranker.topic import term_table

FOLDS = 4
TOPIC = Hyperparameters(members=2, epochs=6, l2=0.02)
PRERANK = Hyperparameters(members=2, epochs=5, l2=0.3)
RERANK = Hyperparameters(members=12, epochs=10, l2=0.5)
PARTS = Hyperparameters(members=4, epochs=12, l2=0.3)

SENTENCE_L2, MENTION_L2 = 5, 12  # of the salience models
SENTENCE_WEIGHT = 10  # of each sentence as a sample, over the root of their number


class TrainingView(NamedTuple):
    """One decision, retrieved against one subset of the precedents."""

    fold: int
    example: Example
    retrieval: Retrieval  # never used itself, only copied: its caches would fill the memory
    withheld: bool


class TrainingSample(NamedTuple):
    view: TrainingView
    features: CandidateFeatures

    @property
    def labels(self) -> Array:
        return self.features.among(nodes.nodes_of(self.view.example.chain))


def pretrain(
    examples: Sequence[Example], provisions: Iterable[RawProvision], field: Callable[[Example], str]
) -> Ranker:
    """`field` names an example's field of law."""
    encoder, precedents, views = prepare(examples, provisions, field)
    prerank_set = prerank_samples(views)
    rerank_set, parts = rerank_and_part_samples(prerank_set)
    return Ranker(
        encoder,
        precedents,
        Scorer(
            fit(prerank_set, PRERANK),
            ResidualModel(fit(rerank_set, RERANK)),
            ResidualModel(fit(parts, PARTS)),
        ),
    )


def prepare(
    examples: Sequence[Example], provisions: Iterable[RawProvision], field: Callable[[Example], str]
) -> tuple[DecisionEncoder, Precedents, list[TrainingView]]:
    decisions = [example for example in examples if example.case.body.text]
    references = [example for example in examples if not example.case.body.text]
    preprocessed = [PreprocessedDecision.of(example.case) for example in decisions]
    vocabulary = TermVocabulary.of(preprocessed)
    statutes = Statutes.of(provisions, vocabulary.idf)
    salience_model, encodings = _salience_model(decisions, preprocessed, vocabulary, statutes)
    pairs = [*zip(decisions, encodings, strict=True), *((reference, None) for reference in references)]
    precedents = Precedents.none().extended(
        precedent_of(replace(example, key=key), encoded, vocabulary)
        for key, (example, encoded) in enumerate(pairs)
    )
    numbers = precedents.metadata["key"].copy()
    precedents.metadata["key"] = NO_KEY
    encoder = DecisionEncoder(vocabulary, statutes, salience_model, _topic(decisions, encodings, precedents))
    fields = np.array([field(example) for example, _ in pairs])[numbers]
    by_fold = [precedents.only(~precedents.has_text | (numbers % FOLDS != fold)) for fold in range(FOLDS)]
    by_field = {
        name: (precedents.only(fields != name), precedents.only((fields != name) | ~precedents.has_text))
        for name in {field(example) for example in decisions}
    }
    views = []
    for number, (example, encoded) in enumerate(zip(decisions, encodings, strict=True)):
        turn, fold = divmod(number, FOLDS)
        withheld = by_field[field(example)][turn % 3 == 0]  # every third time the reference entries stay
        views.append(TrainingView(fold, example, encoder.retrieve(encoded, by_fold[fold]), withheld=False))
        views.append(TrainingView(fold, example, encoder.retrieve(encoded, withheld), withheld=True))
    return encoder, precedents, views


def prerank_samples(views: Sequence[TrainingView]) -> list[TrainingSample]:
    feature_sets = (TrainingSample(view, prerank_features(replace(view.retrieval))) for view in views)
    return [sample for sample in feature_sets if sample.features.nodes]


def rerank_and_part_samples(
    prerank_set: Sequence[TrainingSample],
) -> tuple[list[TrainingSample], list[TrainingSample]]:
    rerank_set, parts = [], []
    for (view, features), logits in out_of_fold(prerank_set, PRERANK):
        retrieval = replace(view.retrieval)
        rerank_set.append(TrainingSample(view, rerank_features(retrieval, features, logits)))
        if norms := nodes.divisible(view.example.chain):
            parts.append(TrainingSample(view, part_candidates(retrieval, norms)))
    return rerank_set, parts


def fit(samples: Sequence[TrainingSample], hyperparameters: Hyperparameters) -> MlpEnsemble:
    table = FeatureTable.stacked([sample.features.table for sample in samples])
    return MlpEnsemble.fit(table, np.concatenate([sample.labels for sample in samples]), hyperparameters)


def out_of_fold(
    samples: Sequence[TrainingSample], hyperparameters: Hyperparameters
) -> Iterator[tuple[TrainingSample, Array]]:
    for fold in range(FOLDS):
        network = fit([sample for sample in samples if sample.view.fold != fold], hyperparameters)
        yield from ((e, network(e.features.table)) for e in samples if e.view.fold == fold)


class _Rows(NamedTuple):
    inputs: sparse.csr_array  # float (samples, features)
    target: Array  # float (samples,)
    weights: Array  # float (samples,)


def _salience_model(
    decisions: list[Example],
    preprocessed: list[PreprocessedDecision],
    vocabulary: TermVocabulary,
    statutes: Statutes,
) -> tuple[SalienceModel, list[EncodedDecision]]:
    rows = [
        _salience_model_rows(*pair, vocabulary, statutes)
        for pair in zip(decisions, preprocessed, strict=True)
    ]

    def fitted(without: int | None) -> SalienceModel:
        sentences, mentions = zip(*(r for n, r in enumerate(rows) if n % FOLDS != without), strict=True)
        return SalienceModel(_ridge(sentences, SENTENCE_L2), _ridge(mentions, MENTION_L2))

    by_fold = [fitted(fold) for fold in range(FOLDS)]
    return fitted(None), [
        EncodedDecision(
            decision, by_fold[number % FOLDS].predict(decision, vocabulary, statutes), vocabulary, statutes
        )
        for number, decision in enumerate(preprocessed)
    ]


def _salience_model_rows(
    example: Example, decision: PreprocessedDecision, vocabulary: TermVocabulary, statutes: Statutes
) -> tuple[_Rows, _Rows]:
    sentences = sentence_inputs(decision, vocabulary, centrality(decision, vocabulary))
    title = title_vector(example, vocabulary)
    in_title = np.bincount(find(decision.terms, title.indices), title.values, len(decision.terms) + 1)[:-1]
    overlap = similarity(decision, vocabulary, in_title)
    weight = np.full(len(overlap), overlap.any() * SENTENCE_WEIGHT / np.sqrt(len(overlap)))
    chain = set(nodes.nodes_of(example.chain))
    _, section, repeats = np.unique(
        [m.section for m in decision.mentions], return_inverse=True, return_counts=True
    )
    return (
        _Rows(sentences.matrix(), overlap / (overlap.max() or 1), weight),
        _Rows(
            mention_inputs(decision, vocabulary, statutes, sentences).matrix(),
            np.array([mention.section in chain for mention in decision.mentions], float),
            repeats[section] ** -0.5,
        ),
    )


def _ridge(rows: Sequence[_Rows], l2: float) -> Array:
    inputs, target, weights = zip(*rows, strict=True)
    model = Ridge(l2, solver="lsqr", tol=1e-3)
    model.fit(sparse.vstack(inputs, format="csr"), np.concatenate(target), np.concatenate(weights))
    return np.append(model.coef_, model.intercept_).astype(np.float32)


def _topic(decisions: list[Example], encodings: list[EncodedDecision], precedents: Precedents) -> MlpEnsemble:
    tables, labels = [], []
    for example, encoded in zip(decisions, encodings, strict=True):
        if len(title := title_vector(example, encoded.vocabulary).indices):
            chosen, table = term_table(encoded, precedents, precedents.own_rows(encoded.decision.fingerprint))
            tables.append(table)
            labels.append(np.isin(encoded.decision.terms[chosen], title))
    return MlpEnsemble.fit(FeatureTable.stacked(tables), np.concatenate(labels), TOPIC)
