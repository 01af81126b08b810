"""A decision's nearest neighbours and candidate sections. Its own chain, if known, is left out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chains.methods.ranker.arrays import Array, Entries, SparseVector, find, top
from chains.methods.ranker.encoded import EncodedDecision
from chains.methods.ranker.metadata import NO_KEY
from chains.methods.ranker.precedents import Precedents

NEIGHBOURS = 60
RETRIEVED_SECTIONS = 10  # uncited candidates from each retrieval signal

MIN_RELATIVE_SIMILARITY = 0.2  # of a neighbour, beside the nearest
VOTE_EXPONENT = 4
HALF_WEIGHT_YEARS = 3  # a precedent so much older or newer counts half as contemporary
TERM_SMOOTHING, IDF_SMOOTHING = 3, 5  # pseudo-counts of titles with a term
# Of the overall similarity: a base, and the share that the same chamber, or the same time, adds.
CHAMBER_BASE, CHAMBER_WEIGHT = 0.8, 0.2
TIME_BASE, TIME_WEIGHT = 0.7, 0.3
WEAKER_SIGNAL_WEIGHT = 0.3  # of title and text similarity, the lesser counts so much
CHAIN_FLOOR, AUTHORITY_CHAIN_FLOOR = 0.15, 0.1  # so that a precedent without a shared norm still counts
MAX_SHINGLE_SHARE, MIN_SHINGLE_LIMIT = 0.03, 30  # a shingle of more texts than both is a mere phrase


@dataclass(frozen=True)
class Retrieval:
    encoded: EncodedDecision
    precedents: Precedents
    own: Array  # int (n,): the rows of this very decision among the precedents
    topic: SparseVector

    @cached_property
    def others(self) -> Array:
        """float32 (precedents,): 1, but 0 for the decision's own rows."""
        others = np.ones(len(self.precedents), np.float32)
        others[self.own] = 0
        return others

    @cached_property
    def own_chain(self) -> set[str]:
        """Only ever subtracted from counts."""
        return {node for row in self.own for node in self.precedents.chain(row)}

    @cached_property
    def topical(self) -> Array:
        """float (terms,): for each of the decision's terms, the probability that its title holds it."""
        terms = self.encoded.decision.terms
        return np.bincount(find(terms, self.topic.indices), self.topic.values, len(terms))

    def frequency(self, node: str) -> int:
        """The other chains with the node."""
        return self.precedents.frequency.get(node, 0) - (node in self.own_chain)

    @cached_property
    def context_weights(self) -> dict[str, Array]:
        """Weights for the precedents that share the decision's chamber, its kind of court or its time."""
        metadata, precedents = self.encoded.decision.metadata, self.precedents
        years = precedents.years - np.float32(metadata["year"])
        return {
            "chamber": self.others * (precedents.chambers == metadata["chamber"]),
            "court": self.others * (precedents.courts == metadata["court"]),
            "time": self.others / (1 + years * years / HALF_WEIGHT_YEARS**2)
            if metadata["year"]
            else self.others,
        }

    def _without_own(self, by_decision: Entries) -> Entries:
        return by_decision.only(self.others.take(by_decision.columns) > 0) if len(self.own) else by_decision

    def chains_with(self, wanted: list[str]) -> Entries:
        """(wanted, precedents): an entry for each chain that holds the node."""
        return self._without_own(Entries.of(self.precedents.order, self.precedents.columns_of(wanted)))

    def citations_of(self, wanted: list[str]) -> Entries:
        """(wanted, precedents), with the values of `Precedents.citations`."""
        return self._without_own(Entries.of(self.precedents.citations, self.precedents.columns_of(wanted)))

    def law_totals(self, laws: list[str]) -> Array:
        """As `Precedents.totals`, for the laws."""
        columns = self.precedents.columns_of(laws)
        totals = self.precedents.totals[:, columns]
        for row in self.own[:, None]:
            held, cited = (
                Entries.of(matrix, row).weighted_sum(np.ones(1))[columns]
                for matrix in (self.precedents.chains, self.precedents.cited)
            )
            totals -= [held > 0, held * cited > 0, cited]
        return totals

    @cached_property
    def _titles_with_topic(self) -> Entries:
        """(topic terms, precedents)"""
        return self._without_own(Entries.of(self.precedents.by_title_term, self.topic.indices))

    @cached_property
    def similarity(self) -> dict[str, Array]:
        """float32 (precedents,) for each signal. "overall" combines all but the shared propositions.

        A house's decisions in one field of law are never neighbours in another, unless they are cited.
        """
        precedents, text = self.precedents, self.encoded.text_vector
        idf = np.log(len(precedents) / (self.term_totals + IDF_SMOOTHING) + 1)
        query = SparseVector(self.topic.indices, self.topic.values * idf).unit()
        title = self._titles_with_topic.weighted_sum(query.values)
        wording = self._without_own(Entries.of(precedents.by_text_term, text.indices)).weighted_sum(
            text.values
        )
        chain = self._shared_sections()
        propositions = self._shared_propositions()
        if len(unrelated := precedents.local_outside(self.encoded.decision.field)):
            for similarity in (title, wording, chain, propositions):
                similarity[unrelated] = 0
        context = (CHAMBER_BASE + CHAMBER_WEIGHT * self.context_weights["chamber"]) * (
            TIME_BASE + TIME_WEIGHT * self.context_weights["time"]
        )
        overall = (
            (np.maximum(title, wording) + WEAKER_SIGNAL_WEIGHT * np.minimum(title, wording))
            * (chain + CHAIN_FLOOR)
            * context
        )
        authority = self._cited_decisions(chain)
        return {
            "title": title,
            "text": wording,
            "chain": chain * context,
            "authority": authority,
            "proposition": propositions,
            "overall": overall * (1 + authority),
        }

    def _shared_sections(self) -> Array:
        """The cosine of each precedent's chain and the prominence of the cited sections."""
        cited = self.encoded.decision.sections
        weights = np.array([self.encoded.prominence[section] for section in cited])
        holding = self.chains_with(cited)
        shares = holding._replace(values=1 / np.sqrt(self.precedents.lengths.take(holding.columns) + 1))
        return shares.weighted_sum(SparseVector(weights, weights).unit().values)

    def _cited_decisions(self, chain_similarity: Array) -> Array:
        """For each precedent, how prominently the decision cites it."""
        key, by_docket = self.encoded.key_sentences, self.precedents.by_docket
        weights = np.zeros(len(self.precedents), np.float32)
        for sentence, docket in self.encoded.decision.authorities:
            if docket in by_docket:
                weights[by_docket[docket]] += key[max(sentence - 1, 0) : sentence + 1].max() ** 2
        rows = (weights > 0).nonzero()[0]
        weights[rows] = (
            self.others[rows] * (weights[rows] * (chain_similarity[rows] + AUTHORITY_CHAIN_FLOOR)) ** 0.25
        )
        return weights

    def _shared_propositions(self) -> Array:
        """For each precedent, how much of the decision's wording it shares, phrases apart."""
        by_shingle, (shingles, weights) = self.precedents.by_shingle, self.encoded.propositions.unit()
        texts = by_shingle.indptr[shingles + 1] - by_shingle.indptr[shingles]
        telling = texts <= max(MAX_SHINGLE_SHARE * self.precedents.texts_known, MIN_SHINGLE_LIMIT)
        return self._without_own(Entries.of(by_shingle, shingles[telling])).weighted_sum(weights[telling])

    @cached_property
    def best_similarity(self) -> dict[str, float]:
        return {signal: similarity.max(initial=0) for signal, similarity in self.similarity.items()}

    @cached_property
    def neighbours(self) -> dict[str, SparseVector]:
        """The nearest by each signal, with weights that sum to 1 and favour the very nearest."""
        neighbours = {}
        for signal, similarity in self.similarity.items():
            best = self.best_similarity[signal]
            rows = top(similarity, NEIGHBOURS, above=MIN_RELATIVE_SIMILARITY * best)
            weights = (similarity[rows] / (best or 1)) ** VOTE_EXPONENT
            neighbours[signal] = SparseVector(rows, weights / (weights.sum() or 1))
        return neighbours

    @cached_property
    def locality(self) -> float:
        """How far the decision reads like the installation's own rather than like the starter's: 0 to 1."""
        rows, weights = self.neighbours["text"]
        return float(np.sqrt(weights @ (self.precedents.metadata["key"][rows] != NO_KEY)))

    @cached_property
    def votes(self) -> dict[str, Array]:
        """float32 (sections + 1,): the share of the neighbours with each, less those that rejected it."""
        return {
            signal: Entries.of(self.precedents.signed_sections, rows).weighted_sum(weights)
            for signal, (rows, weights) in self.neighbours.items()
        }

    @cached_property
    def _term_sections(self) -> Entries:
        """(topic terms, sections + 1): the other titles with the term whose chain has the section."""
        counts = Entries.of(self.precedents.term_sections, self.topic.indices)
        for row in self.own[:, None]:
            in_title = np.isin(self.topic.indices, Entries.of(self.precedents.titles, row).columns)
            in_chain = Entries.of(self.precedents.sections, row).weighted_sum(np.ones(1))
            counts.values[:] -= in_title[counts.rows] * in_chain[counts.columns]
        return counts

    @cached_property
    def term_counts(self) -> Array:
        """float32 (topic terms, candidates): the titles with the term whose chain has the section."""
        return self._term_sections.dense(self.precedents.section_columns_of(self.candidates))

    @cached_property
    def term_totals(self) -> Array:
        """int (topic terms,): the titles with each term."""
        return np.diff(self._titles_with_topic.rows.searchsorted(np.arange(len(self.topic.indices) + 1)))

    @cached_property
    def associations(self) -> Array:
        """float32 (candidates, sentences): how strongly the sentence's terms point to the section."""
        decision = self.encoded.decision
        pointing = self.term_counts / (self.term_totals[:, None] + TERM_SMOOTHING)
        weights = np.zeros((len(decision.terms), len(self.candidates)), np.float32)
        weights[find(decision.terms, self.topic.indices)] = pointing**2 * np.sqrt(self.topic.values)[:, None]
        return np.ascontiguousarray((decision.counts @ weights).T)

    @cached_property
    def candidates(self) -> list[str]:
        """Every cited section, then those retrieved through the precedents."""
        cited, precedents = self.encoded.decision.sections, self.precedents
        by_terms = self._term_sections.weighted_sum(self.topic.values / (self.term_totals + TERM_SMOOTHING))
        uncited = np.ones(len(by_terms), np.float32)
        uncited[precedents.section_columns_of(cited)] = 0
        retrieved = np.concatenate(
            [top(votes * uncited, RETRIEVED_SECTIONS) for votes in (by_terms, *self.votes.values())]
        )
        return [
            *cited,
            *dict.fromkeys(precedents.nodes[c] for c in precedents.section_nodes[retrieved].tolist()),
        ]
