"""What the scoring stages learn from: each decision's candidates, and which of them were right."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from chains.methods.contract import Example
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array
from chains.methods.ranker.candidates import (
    CandidateFeatures,
    part_candidates,
    part_options,
    prerank_features,
    rerank_features,
)
from chains.methods.ranker.network import LabelledRows
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.retrieval import Retrieval


class TrainingView(NamedTuple):
    """One decision, retrieved against precedents that lack its whole fold.

    Counts that lack nothing but the decision itself would give its chain away: the networks learn to read
    it from them, and score far better in validation than in use.
    """

    example: Example
    retrieval: Retrieval
    fold: int
    withheld: bool = False  # the precedents lack its whole field of law
    weight: float = 1


class TrainingSample(NamedTuple):
    example: Example
    decision: PreprocessedDecision
    fold: int
    withheld: bool
    weight: float
    features: CandidateFeatures

    @property
    def labels(self) -> Array:
        """bool (nodes,)"""
        return self.features.among(nodes.nodes_of(self.example.chain))

    @property
    def rejected(self) -> Array:
        """bool (nodes,): those that an editor removed."""
        return self.features.among(nodes.nodes_of(self.example.rejected)) & ~self.labels


def prerank_and_part_samples(
    views: Iterable[TrainingView],
) -> tuple[list[TrainingSample], list[TrainingSample]]:
    """A view is dropped as soon as it is read: its caches would fill the memory."""
    sections, parts = [], []
    for example, retrieval, fold, withheld, weight in views:
        known = (example, retrieval.encoded.decision, fold, withheld, weight)
        if retrieval.candidates:
            sections.append(TrainingSample(*known, prerank_features(retrieval)))
        if options := part_options(retrieval, nodes.divisible(example.chain)):
            parts.append(TrainingSample(*known, part_candidates(retrieval, options)))
    return sections, parts


def rerank_samples(
    preranked: Iterable[TrainingSample], prerank: Callable[[CandidateFeatures], Array]
) -> list[TrainingSample]:
    return [
        sample._replace(features=rerank_features(sample.decision, sample.features, prerank(sample.features)))
        for sample in preranked
    ]


def labelled_rows(samples: Sequence[TrainingSample]) -> LabelledRows:
    return LabelledRows.stacked(
        [LabelledRows(s.features.table, s.labels, np.full(len(s.features.nodes), s.weight)) for s in samples]
    )
