"""Which sentences and mentions carry a decision, judged by their words and their place alone.

Nothing here depends on what is known about a norm, so it carries over to any field of law.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from chains.methods.ranker.arrays import Array, Entries, Stored, find
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.statutes import Statutes
from chains.methods.ranker.terms import TERMS

MIN_DOCUMENT_FREQUENCY = 8  # decisions that must use a word before it gets a weight of its own

MIN_SALIENCE = 0.01
BAG_SMOOTHING, NORM_SMOOTHING = 3.0, 30  # added to a sentence's length, so that short ones count less
CENTRALITY_SCALE = 10  # brings a cosine into the range of the other inputs
PREVIOUS_SENTENCE_WEIGHT = 0.6  # of the words in the sentence before a mention
SENTENCE_BAGS, MENTION_BAGS = 1, 4


@dataclass(frozen=True)
class TermVocabulary:
    terms: Array  # int32 (known terms,), ordered
    document_frequency: Array  # int32 (known terms,)

    @classmethod
    def none(cls) -> Self:
        return cls(np.empty(0, np.int32), np.empty(0, np.int32))

    def extended(self, preprocessed: Sequence[PreprocessedDecision]) -> "TermVocabulary":
        frequency = np.bincount(np.concatenate([d.terms for d in preprocessed]), minlength=TERMS)
        frequency[self.terms] += self.document_frequency
        terms = np.flatnonzero(frequency > 2)
        return TermVocabulary(terms.astype(np.int32), frequency[terms].astype(np.int32))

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

    @cached_property
    def _columns(self) -> Array:
        columns = np.full(TERMS, len(self.common), np.int32)
        columns[self.common] = np.arange(len(self.common))
        return columns

    def bags(self, rows: Array, terms: Array, count: int) -> Entries:
        """The terms of each of `count` rows, as unit rows over the common terms and "any other"."""
        values = (np.bincount(rows, minlength=count) + BAG_SMOOTHING) ** -0.5
        return Entries(rows, self._columns.take(terms), values.take(rows), (count, len(self.common) + 1))


class Inputs(NamedTuple):
    """Blocks of columns, and for each block the row of it that belongs to each thing to be scored."""

    bags: list[tuple[Entries, Array]]
    numbers: Array  # float (things, numbers); the last column is all ones

    def matrix(self) -> sparse.csr_array:
        blocks = [
            sparse.csr_array((bag.values, (bag.rows, bag.columns)), shape=bag.shape)[rows]
            for bag, rows in self.bags
        ]
        return sparse.hstack([*blocks, sparse.csr_array(self.numbers)], format="csr")

    def score(self, weights: Array) -> Array:
        total, start = self.numbers @ weights[-self.numbers.shape[1] :], 0
        for bag, rows in self.bags:
            total += bag.row_sums(bag.values * weights[start:].take(bag.columns))[rows]
            start += bag.shape[1]
        return total


class Salience(NamedTuple):
    sentences: Array  # float (sentences,): how much of the title and Leitsatz each is expected to hold
    mentions: Array  # float (mentions,): how likely each is to be one of a norm in the chain
    centrality: Array  # float (sentences,): the similarity of each to the whole decision


@dataclass(frozen=True)
class SalienceModel:
    """Two linear models, each with the weights of its bags of words first."""

    of_sentences: Array  # float32 (sentence inputs,)
    of_mentions: Array  # float32 (mention inputs,)

    def predict(
        self, decision: PreprocessedDecision, vocabulary: TermVocabulary, statutes: Statutes
    ) -> Salience:
        central = centrality(decision, vocabulary)
        sentences = sentence_inputs(decision, vocabulary, central)
        mentions = mention_inputs(decision, vocabulary, statutes, sentences)
        return Salience(
            np.maximum(sentences.score(self.of_sentences), MIN_SALIENCE),
            np.maximum(mentions.score(self.of_mentions), MIN_SALIENCE),
            central,
        )

    def translated(self, old: TermVocabulary, new: TermVocabulary) -> "SalienceModel":
        """The same model over another vocabulary. A new term starts with the weight of "any other"."""
        columns, width = np.append(find(old.common, new.common), len(old.common)), len(old.common) + 1

        def translated(weights: Array, bags: int) -> Array:
            words = weights[: bags * width].reshape(bags, width)[:, columns]
            return np.append(words, weights[bags * width :])

        return SalienceModel(
            translated(self.of_sentences, SENTENCE_BAGS), translated(self.of_mentions, MENTION_BAGS)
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
    cited = np.bincount(decision.mention_columns.sentence, minlength=count)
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
            np.ones(count),
        ]
    )
    each = np.arange(count)
    rows = each.repeat(np.diff(decision.counts.indptr))
    return Inputs(
        [(vocabulary.bags(rows, decision.terms.take(decision.counts.indices), count), each)], numbers
    )


def mention_inputs(
    decision: PreprocessedDecision, vocabulary: TermVocabulary, statutes: Statutes, sentences: Inputs
) -> Inputs:
    mentions, count = decision.mention_columns, len(decision.mentions)
    [(words, _)], at = sentences.bags, mentions.sentence
    headings = Entries.of(statutes.headings, statutes.rows(decision.sections))
    form = [mentions.bracketed, mentions.commentary, 1 / mentions.group_size, mentions.place == 0]
    return Inputs(
        [
            (words, at),
            (words._replace(values=PREVIOUS_SENTENCE_WEIGHT * words.values), np.maximum(at - 1, 0)),
            (vocabulary.bags(*decision.leads, count), np.arange(count)),
            (vocabulary.bags(headings.rows, headings.columns, headings.shape[0]), decision.mention_sections),
        ],
        np.column_stack([*form, sentences.numbers[at]]),
    )
