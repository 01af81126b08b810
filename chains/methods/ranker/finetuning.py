"""Local training: indexes every example, and fits the residual models to the starter's errors.

Where there are enough decisions, every stage is refitted first, starting from the starter's weights.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

import numpy as np

from chains.methods.contract import Example
from chains.methods.fingerprints import Fingerprint
from chains.methods.ranker import nodes
from chains.methods.ranker.encoded import EncodedDecision, precedent_of
from chains.methods.ranker.encoder import DecisionEncoder
from chains.methods.ranker.encoder_fitting import FOLDS, TrainingDecision, fit_salience, topic_rows
from chains.methods.ranker.network import Hyperparameters, LabelledRows
from chains.methods.ranker.precedents import Precedent, Precedents
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.residual import ResidualModel
from chains.methods.ranker.samples import (
    TrainingSample,
    TrainingView,
    labelled_rows,
    prerank_and_part_samples,
    rerank_samples,
)
from chains.methods.ranker.scorer import Scorer
from corpus.text.progress import Progress

Item = TypeVar("Item")

MIN_REFIT = 200  # decisions from which a stage is refitted; at 100 that does harm, at 250 it pays
MIN_OF_FIELD = 30  # of those, for their field of law to use the refitted encoder
MAX_DECISIONS = 4000  # that weights are fitted to; every further one still counts as a precedent
REFIT = Hyperparameters(epochs=8, l2=1.0, dropout=0.1, learning_rate=0.002)


def finetune(
    encoder: DecisionEncoder,
    known: Precedents,
    scorer: Scorer,
    examples: Sequence[Example],
    progress: Progress,
) -> tuple[DecisionEncoder, Precedents, Scorer]:
    steps, done = 2 * len(examples) + 2 * min(len(examples), MAX_DECISIONS), count()

    def counted(items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            progress(next(done), steps)
            yield item

    positions = _most_instructive(counted(examples), known)
    decisions = [TrainingDecision.of(examples[position]) for position in counted(positions)]
    if len(decisions) >= MIN_REFIT:
        encoder, encodings = _with_refitted_salience(encoder, decisions)
    else:
        encodings = [encoder.encode(decision) for _, decision in decisions]
    precedents = known.extended(
        _precedents(counted(examples), encoder, dict(zip(positions, encodings, strict=True)))
    )
    if encoder.refitted and len(titled := topic_rows(decisions, encodings, precedents)) >= MIN_REFIT:
        topic = encoder.topic.refit(LabelledRows.stacked(titled), REFIT._replace(dropout=0))
        encoder = replace(encoder, refitted=replace(encoder.refitted, topic=topic))
    sections, parts = prerank_and_part_samples(counted(_views(decisions, encodings, encoder, precedents)))
    prerank = _refitted_stage(scorer.prerank, sections)
    sections = rerank_samples(sections, prerank)
    scorer = Scorer(
        prerank,
        _refitted_stage(scorer.rerank, sections).fit(sections),
        _refitted_stage(scorer.parts, parts).fit(parts),
    )
    progress(steps, steps)
    return encoder, precedents, scorer


def _most_instructive(examples: Iterable[Example], known: Precedents) -> list[int]:
    """The positions of the decisions to fit to: first those that an editor corrected, then the latest."""
    priorities = [
        (bool(example.rejected), position)
        for position, example in enumerate(examples)
        if example.case.body.text and not _learned(example, known)
    ]
    return sorted(position for _, position in heapq.nlargest(MAX_DECISIONS, priorities))


def _learned(example: Example, known: Precedents) -> bool:
    """Whether the starter's networks were fitted to this decision and chain, and so err too little on it."""
    chain = set(nodes.nodes_of(example.chain))
    rows = known.own_rows(Fingerprint.of(example.case))
    return not example.rejected and any(known.has_text[row] and known.chain(row) == chain for row in rows)


def _with_refitted_salience(
    encoder: DecisionEncoder, decisions: list[TrainingDecision]
) -> tuple[DecisionEncoder, list[EncodedDecision]]:
    vocabulary = encoder.vocabulary.extended([decision for _, decision in decisions])
    start = encoder.salience_model.translated(encoder.vocabulary, vocabulary)
    salience_model, encodings = fit_salience(decisions, vocabulary, encoder.statutes, start)
    refitted = DecisionEncoder(vocabulary, encoder.statutes, salience_model, encoder.topic)
    counts = Counter(decision.field for _, decision in decisions)
    fields = frozenset(field for field, number in counts.items() if number >= MIN_OF_FIELD)
    return replace(encoder, refitted=refitted, refitted_fields=fields), encodings


def _refitted_stage(stage: ResidualModel, samples: list[TrainingSample]) -> ResidualModel:
    if len(samples) < MIN_REFIT:
        return stage
    return ResidualModel(stage.network, stage.network.refit(labelled_rows(samples), REFIT))


def _precedents(
    examples: Iterable[Example], encoder: DecisionEncoder, encodings: dict[int, EncodedDecision]
) -> Iterator[Precedent]:
    for position, example in enumerate(examples):
        encoded = encodings.get(position)
        if example.case.body.text and not encoded:
            encoded = encoder.encode(PreprocessedDecision.of(example.case))
        yield precedent_of(example, encoded, (encoded or encoder).vocabulary)


def _views(
    decisions: list[TrainingDecision],
    encodings: list[EncodedDecision],
    encoder: DecisionEncoder,
    precedents: Precedents,
) -> Iterator[TrainingView]:
    keys = precedents.metadata["key"]
    current = set(keys.tolist())  # of a decision that came twice, only the later is a precedent
    for fold in range(min(FOLDS, len(decisions))):
        others = precedents.only(~np.isin(keys, [example.key for example, _ in decisions[fold::FOLDS]]))
        for (example, _), encoded in zip(decisions[fold::FOLDS], encodings[fold::FOLDS], strict=True):
            if example.key in current:
                yield TrainingView(example, encoder.retrieve(encoded, others), fold)
