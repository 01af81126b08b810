"""Local training: indexes every example, and fits the residual models to the starter's errors."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from chains.methods.contract import Example
from chains.methods.ranker import nodes
from chains.methods.ranker.candidates import CandidateFeatures, part_candidates
from chains.methods.ranker.encoded import EncodedDecision, precedent_of
from chains.methods.ranker.encoder import DecisionEncoder
from chains.methods.ranker.precedents import Precedent, Precedents
from chains.methods.ranker.residual import LabelledCandidates
from chains.methods.ranker.scorer import Scorer
from corpus.norms.norm import Norm
from corpus.text.progress import Progress

MAX_DECISIONS = 700  # decisions that the residual models are fitted to; more hardly change them
FOLDS = 4


class _Reviewed(NamedTuple):
    """Ordered by priority: those that an editor corrected, then the latest."""

    corrected: bool
    position: int
    key: int
    encoded: EncodedDecision
    chain: tuple[Norm, ...]
    rejected: tuple[Norm, ...]

    def labelled(self, features: CandidateFeatures) -> LabelledCandidates:
        labels = features.among(nodes.nodes_of(self.chain))
        return LabelledCandidates(features, labels, features.among(nodes.nodes_of(self.rejected)) & ~labels)


def finetune(
    encoder: DecisionEncoder,
    known: Precedents,
    scorer: Scorer,
    examples: Sequence[Example],
    progress: Progress,
) -> tuple[Precedents, Scorer]:
    steps = len(examples) + min(len(examples), MAX_DECISIONS)
    reviews: list[_Reviewed] = []

    def read() -> Iterator[Precedent]:
        for position, example in enumerate(examples):
            progress(position, steps)
            encoded = encoder.encode(example.case) if example.case.body.text else None
            if encoded and not _learned(example, encoded, known):
                review = _Reviewed(
                    bool(example.rejected), position, example.key, encoded, example.chain, example.rejected
                )
                (heapq.heappush if len(reviews) < MAX_DECISIONS else heapq.heappushpop)(reviews, review)
            yield precedent_of(example, encoded, encoder.vocabulary)

    precedents = known.extended(read())
    kept = set(precedents.metadata["key"].tolist())
    reviews = sorted(review for review in reviews if review.key in kept)
    sections, parts = [], []
    for done, (review, others) in enumerate(_held_out(reviews, precedents), steps - len(reviews)):
        progress(done, steps)
        retrieval = encoder.retrieve(review.encoded, others)
        if retrieval.candidates:
            sections.append(review.labelled(scorer.rerank_candidates(retrieval)))
        if norms := nodes.divisible(review.chain):
            parts.append(review.labelled(part_candidates(retrieval, norms)))
    scorer = replace(scorer, rerank=scorer.rerank.fit(sections), parts=scorer.parts.fit(parts))
    progress(steps, steps)
    return precedents, scorer


def _learned(example: Example, encoded: EncodedDecision, known: Precedents) -> bool:
    """Whether the starter's networks were fitted to this decision and chain, and so err too little on it."""
    chain = set(nodes.nodes_of(example.chain))
    rows = known.own_rows(encoded.decision.fingerprint)
    return not example.rejected and any(known.has_text[row] and known.chain(row) == chain for row in rows)


def _held_out(reviews: list[_Reviewed], precedents: Precedents) -> Iterator[tuple[_Reviewed, Precedents]]:
    """By folds, not one by one: counts that lack nothing but the decision itself give its chain away."""
    for fold in filter(None, (reviews[first::FOLDS] for first in range(FOLDS))):
        others = precedents.only(~np.isin(precedents.metadata["key"], [review.key for review in fold]))
        yield from ((review, others) for review in fold)
