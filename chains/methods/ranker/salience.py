"""Which sentences and mentions carry a decision, judged by their words and their place alone.

Nothing here depends on what is known about a norm, so it carries over to any field of law.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from chains.methods.ranker.arrays import Array, SparseVector, Stored, find, rows_of
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.statutes import Statutes
from chains.methods.ranker.terms import TERMS

MIN_DOCUMENT_FREQUENCY = 8  # decisions that must use a word before it gets a weight of its own

MIN_SALIENCE = 0.01
BAG_SMOOTHING, NORM_SMOOTHING = 3.0, 30  # added to a sentence's length, so that short ones count less
CENTRALITY_SCALE = 10  # brings a cosine into the range of the other inputs
PREVIOUS_SENTENCE_WEIGHT = 0.6  # of the words in the sentence before a mention


@dataclass(frozen=True)
class TermVocabulary:
    terms: Array  # int32 (known terms,), ordered
    document_frequency: Array  # int32 (known terms,)

    @classmethod
    def of(cls, preprocessed: Sequence[PreprocessedDecision]) -> Self:
        terms, document_frequency = np.unique(
            np.concatenate([d.terms for d in preprocessed]), return_counts=True
        )
        return cls(terms[document_frequency > 2], document_frequency[document_frequency > 2].astype(np.int32))

    @cached_property
    def idf(self) -> Array:
        """float32 (TERMS,): the inverse document frequency of every term."""
        most = self.document_frequency.max(initial=2) + 1
        idf = np.full(TERMS, np.log(most / 2), np.float32)
        idf[self.terms] = np.log(most / self.document_frequency)
        return idf

    @cached_property
    def common(self) -> Array:
        return self.terms[self.document_frequency >= MIN_DOCUMENT_FREQUENCY]

    def bags(self, rows: sparse.csr_array, terms: Array) -> sparse.csr_array:
        """Rows whose entries stand for these terms, as unit rows over the common terms and "any other"."""
        lengths = np.diff(rows.indptr)
        values = np.repeat((lengths + BAG_SMOOTHING) ** -0.5, lengths)
        shape = (rows.shape[0], len(self.common) + 1)
        return sparse.csr_array((values, find(self.common, terms), rows.indptr), shape=shape)


class Inputs(NamedTuple):
    """Blocks of columns, and for each block the row of it that belongs to each thing to be scored."""

    blocks: list[tuple[sparse.csr_array | Array, Array]]

    def matrix(self) -> sparse.csr_array:
        return sparse.hstack([sparse.csr_array(block)[rows] for block, rows in self.blocks], format="csr")

    def score(self, weights: Array) -> Array:
        total, start = weights[-1], 0
        for block, rows in self.blocks:
            total = total + (block @ weights[start : start + block.shape[1]])[rows]
            start += block.shape[1]
        return total


class Salience(NamedTuple):
    sentences: Array  # float (sentences,): how much of the title and Leitsatz each is expected to hold
    mentions: Array  # float (mentions,): how likely each is to be one of a norm in the chain
    centrality: Array  # float (sentences,): the similarity of each to the whole decision


@dataclass(frozen=True)
class SalienceModel:
    """Two linear models. The last weight of each is its intercept."""

    of_sentences: Array  # float32 (sentence inputs + 1,)
    of_mentions: Array  # float32 (mention inputs + 1,)

    def predict(
        self, decision: PreprocessedDecision, vocabulary: TermVocabulary, statutes: Statutes
    ) -> Salience:
        central = centrality(decision, vocabulary)
        sentences = sentence_inputs(decision, vocabulary, central)
        mentions = mention_inputs(decision, vocabulary, statutes, sentences)
        return Salience(
            sentences.score(self.of_sentences).clip(MIN_SALIENCE),
            mentions.score(self.of_mentions).clip(MIN_SALIENCE),
            central,
        )

    def to_arrays(self) -> Stored:
        return {"of_sentences": self.of_sentences, "of_mentions": self.of_mentions}


def similarity(decision: PreprocessedDecision, vocabulary: TermVocabulary, weights: Array) -> Array:
    """The cosine of each sentence and a weighting of the decision's terms; short sentences count less."""
    idf = vocabulary.idf[decision.terms]
    lengths = np.sqrt(decision.counts @ idf**2 + NORM_SMOOTHING)
    return decision.counts @ (idf * weights) / lengths / (np.linalg.norm(weights) or 1)


def centrality(decision: PreprocessedDecision, vocabulary: TermVocabulary) -> Array:
    repeated = np.log(np.bincount(decision.counts.indices, minlength=len(decision.terms)))
    return similarity(decision, vocabulary, repeated * vocabulary.idf[decision.terms])


def sentence_inputs(decision: PreprocessedDecision, vocabulary: TermVocabulary, central: Array) -> Inputs:
    count = len(decision.sentences)
    cited = np.bincount(np.array([m.sentence for m in decision.mentions], int), minlength=count)
    nearby = (np.bincount(decision.paragraphs, central) / np.bincount(decision.paragraphs))[
        decision.paragraphs
    ]
    numbers = np.column_stack(
        [
            decision.sentence_features.values,
            CENTRALITY_SCALE * central,
            CENTRALITY_SCALE * nearby,
            cited > 0,
            np.full(count, np.log(count) / 2),
        ]
    )
    words = vocabulary.bags(decision.counts, decision.terms[decision.counts.indices])
    return Inputs([(words, np.arange(count)), (numbers, np.arange(count))])


def mention_inputs(
    decision: PreprocessedDecision, vocabulary: TermVocabulary, statutes: Statutes, sentences: Inputs
) -> Inputs:
    mentions = decision.mentions
    at, each = np.array([mention.sentence for mention in mentions], int), np.arange(len(mentions))
    (words, _), (numbers, _) = sentences.blocks
    leads = rows_of([SparseVector(np.array(m.lead), np.ones(len(m.lead))) for m in mentions], TERMS)
    headings = statutes.headings[statutes.rows([mention.section for mention in mentions])]
    form = [(m.bracketed, m.commentary, 1 / m.group_size, m.place == 0) for m in mentions]
    return Inputs(
        [
            (words, at),
            (PREVIOUS_SENTENCE_WEIGHT * words, (at - 1).clip(0)),
            (numbers, at),
            (vocabulary.bags(leads, leads.indices), each),
            (vocabulary.bags(headings, headings.indices), each),
            (np.array(form, float).reshape(-1, 4), each),
        ]
    )
