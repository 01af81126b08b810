"""Training a starter model from nothing.

Each decision is seen twice: among the precedents of the other folds, and with those of its own field of law
withheld. That second view is what teaches the networks to rely on the text where the precedents know nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from chains.methods.contract import Example
from chains.methods.ranker.arrays import Array
from chains.methods.ranker.encoded import precedent_of
from chains.methods.ranker.encoder import DecisionEncoder
from chains.methods.ranker.encoder_fitting import FOLDS, TrainingDecision, fit_salience, topic_rows
from chains.methods.ranker.metadata import NO_KEY
from chains.methods.ranker.model import Ranker
from chains.methods.ranker.network import Hyperparameters, LabelledRows, MlpEnsemble
from chains.methods.ranker.precedents import Precedents
from chains.methods.ranker.residual import ResidualModel
from chains.methods.ranker.salience import TermVocabulary
from chains.methods.ranker.samples import (
    TrainingSample,
    TrainingView,
    labelled_rows,
    prerank_and_part_samples,
    rerank_samples,
)
from chains.methods.ranker.scorer import Scorer
from chains.methods.ranker.statutes import RawProvision, Statutes

TOPIC = Hyperparameters(members=1, epochs=6, l2=0.02)
PRERANK = Hyperparameters(members=2, epochs=4, l2=0.3)
RERANK = Hyperparameters(members=8, epochs=10, l2=0.2, dropout=0.1)
PARTS = Hyperparameters(members=3, epochs=12, l2=0.3)

OTHER_COURT_WEIGHT = 2  # they are a tenth of the starter's decisions, and most of what houses publish
WITHHELD_WEIGHT = 0.6


def pretrain(examples: Sequence[Example], provisions: Iterable[RawProvision]) -> Ranker:
    encoder, precedents, views = prepare(examples, provisions)
    sections, parts = prerank_and_part_samples(views)
    prerank = fit(sections, PRERANK)
    scorer = Scorer(prerank, fit(rerank_samples(sections, prerank), RERANK), fit(parts, PARTS))
    return Ranker(encoder, precedents, scorer)


def fit(samples: Sequence[TrainingSample], hyperparameters: Hyperparameters) -> ResidualModel:
    return ResidualModel(MlpEnsemble.fit(labelled_rows(samples), hyperparameters))


def prepare(
    examples: Sequence[Example], provisions: Iterable[RawProvision]
) -> tuple[DecisionEncoder, Precedents, Iterator[TrainingView]]:
    decisions = [TrainingDecision.of(example) for example in examples if example.case.body.text]
    vocabulary = TermVocabulary.none().extended([decision for _, decision in decisions])
    statutes = Statutes.of(provisions, vocabulary.idf)
    salience_model, encodings = fit_salience(decisions, vocabulary, statutes)
    pairs = [(example, encoded) for (example, _), encoded in zip(decisions, encodings, strict=True)]
    references = [(example, None) for example in examples if not example.case.body.text]
    precedents = Precedents.none().extended(
        precedent_of(replace(example, key=number), encoded, vocabulary)
        for number, (example, encoded) in enumerate([*pairs, *references])
    )
    numbers = precedents.metadata["key"].copy()
    precedents.metadata["key"] = NO_KEY
    topic = MlpEnsemble.fit(LabelledRows.stacked(topic_rows(decisions, encodings, precedents)), TOPIC)
    encoder = DecisionEncoder(vocabulary, statutes, salience_model, topic)

    def views_among(kept: Array, chosen: Iterable[int], withheld: bool) -> Iterator[TrainingView]:
        others = precedents.only(kept)
        for number in chosen:
            example, encoded = pairs[number]
            weight = OTHER_COURT_WEIGHT**encoded.decision.other_court * WITHHELD_WEIGHT**withheld
            yield TrainingView(example, encoder.retrieve(encoded, others), number % FOLDS, withheld, weight)

    def views() -> Iterator[TrainingView]:
        is_reference, every = ~precedents.has_text, np.arange(len(pairs))
        for fold in range(FOLDS):
            yield from views_among(is_reference | (numbers % FOLDS != fold), every[fold::FOLDS], False)
        fields = np.array([decision.field for _, decision in decisions])
        keeps_references = every % 3 == 0  # every third time the field's reference entries stay
        for field in np.unique(fields):
            elsewhere, own = precedents.metadata["field"] != field, fields == field
            yield from views_among(elsewhere, every[own & ~keeps_references], True)
            yield from views_among(elsewhere | is_reference, every[own & keeps_references], True)

    return encoder, precedents, views()
