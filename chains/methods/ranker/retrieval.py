"""A decision's nearest neighbours and candidate sections. Its own chain, if known, is left out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, SparseVector, find, max_normalized, top
from chains.methods.ranker.encoded import EncodedDecision
from chains.methods.ranker.precedents import COUNT_KINDS, NO_KEY, Precedents

NEIGHBOURS = 60
RETRIEVED_SECTIONS = 14  # uncited candidates from each retrieval signal

NodeCounts = dict[tuple[str, str], Array]  # by kind of count and by weighting: float32 (nodes,)

MIN_RELATIVE_SIMILARITY = 0.2  # of a neighbour, beside the nearest
VOTE_EXPONENT = 4
HALF_WEIGHT_YEARS = 3  # a precedent so much older or newer counts half as contemporary
TERM_SMOOTHING, IDF_SMOOTHING = 3, 5  # pseudo-counts of titles with a term
# Of the overall similarity: a base, and the share that the same chamber, or the same time, adds.
CHAMBER_BASE, CHAMBER_WEIGHT = 0.8, 0.2
TIME_BASE, TIME_WEIGHT = 0.7, 0.3
WEAKER_SIGNAL_WEIGHT = 0.3  # of title and text similarity, the lesser counts so much
CHAIN_FLOOR, AUTHORITY_CHAIN_FLOOR = 0.15, 0.1  # so that a precedent without a shared norm still counts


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

    @cached_property
    def context_weights(self) -> dict[str, Array]:
        """Weights for the precedents that share the decision's chamber or its time."""
        metadata, precedents = self.encoded.decision.metadata, self.precedents
        years = precedents.years - np.float32(metadata["year"])
        return {
            "chamber": self.others * (precedents.chambers == metadata["chamber"]),
            "time": self.others / (1 + years * years / HALF_WEIGHT_YEARS**2)
            if metadata["year"]
            else self.others,
        }

    @cached_property
    def titles_with_topic(self) -> sparse.csr_array:
        """float32 (topic terms, precedents)"""
        return self.without_own(self.precedents.by_title_term[self.topic.indices])

    def without_own(self, by_decision: sparse.csr_array) -> sparse.csr_array:
        if len(self.own):
            by_decision.data *= self.others[by_decision.indices]
            by_decision.eliminate_zeros()
        return by_decision

    @cached_property
    def similarity(self) -> dict[str, Array]:
        """float (precedents,) for each signal: title, text, chain, being cited, and all combined."""
        precedents, text = self.precedents, self.encoded.text_vector
        idf = np.log(len(precedents) / (self.term_totals + IDF_SMOOTHING) + 1)
        title = (
            SparseVector(self.topic.indices, self.topic.values * idf).unit().values @ self.titles_with_topic
        )
        wording = self.others * (text.values @ precedents.by_text_term[text.indices])
        cited = {node: weight for node, weight in self.encoded.prominence.items() if nodes.is_section(node)}
        chain = self.chain_similarity(self.chains_with(list(cited)), np.fromiter(cited.values(), np.float32))
        context = (CHAMBER_BASE + CHAMBER_WEIGHT * self.context_weights["chamber"]) * (
            TIME_BASE + TIME_WEIGHT * self.context_weights["time"]
        )
        overall = (
            (np.maximum(title, wording) + WEAKER_SIGNAL_WEIGHT * np.minimum(title, wording))
            * (chain + CHAIN_FLOOR)
            * context
        )
        authority = self.others * self._cited_decisions() * np.sqrt(np.sqrt(chain + AUTHORITY_CHAIN_FLOOR))
        overall *= 1 + authority
        return {
            "title": title,
            "text": wording,
            "chain": chain * context,
            "authority": authority,
            "overall": overall,
        }

    def _cited_decisions(self) -> Array:
        """For each precedent, how prominently the decision cites it."""
        key = max_normalized(self.encoded.salience.sentences)
        weights = np.zeros(len(self.precedents), np.float32)
        for sentence, docket in self.encoded.decision.authorities:
            weights[self.precedents.by_docket.get(docket, [])] += (
                key[max(sentence - 1, 0) : sentence + 1].max() ** 2
            )
        return np.sqrt(np.sqrt(weights))

    def chains_with(self, wanted: list[str]) -> sparse.csr_array:
        """float32 (wanted, precedents): 1 for each chain that holds the node."""
        return self.without_own(self.precedents.postings[self.precedents.columns_of(wanted)])

    def chain_similarity(self, chains_with: sparse.csr_array, weights: Array) -> Array:
        """The cosine of each precedent's chain and a weighting of sections."""
        return (
            SparseVector(weights, weights).unit().values @ chains_with / np.sqrt(self.precedents.lengths + 1)
        )

    @cached_property
    def weightings(self) -> tuple[list[str], Array]:
        """The names of all weightings of the precedents, and float32 (precedents, weightings)."""
        near = {
            f"near_{signal}": np.square(np.square(max_normalized(self.similarity[signal])))
            for signal in ("title", "overall")
        }
        named = self.context_weights | self.similarity | near
        named |= {"all": self.others, "with_text": self.others * self.precedents.has_text}
        named["peers"] = self.context_weights["chamber"] * self.context_weights["time"]
        return list(named), np.stack(list(named.values()), axis=1, dtype=np.float32)

    def node_counts(self, wanted: list[str]) -> NodeCounts:
        """What the precedents did with each of the nodes."""
        columns, back = np.unique(self.precedents.columns_of(wanted), return_inverse=True)
        rows = np.arange(len(COUNT_KINDS))[:, None] * (len(self.precedents.nodes) + 1) + columns
        names, weights = self.weightings
        sums = (self.precedents.postings[rows.ravel()] @ weights).reshape(*rows.shape, len(names))[:, back]
        return {
            (kind, name): by_node[:, column]
            for kind, by_node in zip(COUNT_KINDS, sums, strict=True)
            for column, name in enumerate(names)
        }

    @cached_property
    def neighbours(self) -> dict[str, SparseVector]:
        return {signal: nearest(similarity) for signal, similarity in self.similarity.items()}

    @cached_property
    def locality(self) -> float:
        """How far the decision reads like the installation's own rather than like the starter's: 0 to 1."""
        rows, weights = self.neighbours["text"]
        return float(np.sqrt(weights @ (self.precedents.metadata["key"][rows] != NO_KEY)))

    @cached_property
    def votes(self) -> dict[str, Array]:
        return {signal: self.vote(neighbours) for signal, neighbours in self.neighbours.items()}

    def vote(self, neighbours: SparseVector) -> Array:
        """float (sections + 1,): the share of the neighbours with each, less those that rejected it."""
        return (neighbours.values @ self.precedents.signed_sections[neighbours.indices]).clip(0)

    @cached_property
    def term_counts(self) -> Array:
        """float32 (topic terms, sections + 1): the titles with the term whose chain has the section."""
        return (self.titles_with_topic.sign() @ self.precedents.sections).toarray()

    @cached_property
    def term_totals(self) -> Array:
        """float32 (topic terms,): the titles with each term."""
        return np.diff(self.titles_with_topic.indptr).astype(np.float32)

    def associations(self, sections: list[str]) -> Array:
        """float (sections, sentences): how strongly the sentence's terms point to the section."""
        counts = self.term_counts[:, self.precedents.section_columns_of(sections)]
        pointing = counts / (self.term_totals[:, None] + TERM_SMOOTHING)
        return (pointing**2 * np.sqrt(self.topic.values)[:, None]).T @ self._topic_in_sentences

    @cached_property
    def _topic_in_sentences(self) -> Array:
        decision = self.encoded.decision
        return decision.counts[:, find(decision.terms, self.topic.indices)].toarray().T.clip(0, 1)

    @cached_property
    def candidates(self) -> list[str]:
        """Every cited section, then those retrieved through the precedents."""
        cited = dict.fromkeys(mention.section for mention in self.encoded.decision.mentions)
        by_terms = (self.topic.values / (self.term_totals + TERM_SMOOTHING)) @ self.term_counts
        uncited = np.ones(len(by_terms), bool)
        uncited[self.precedents.section_columns_of(list(cited))] = False
        retrieved = np.concatenate(
            [top(votes * uncited, RETRIEVED_SECTIONS) for votes in (by_terms, *self.votes.values())]
        )
        return [
            *cited,
            *dict.fromkeys(self.precedents.nodes[c] for c in self.precedents.section_nodes[retrieved]),
        ]


def nearest(similarity: Array) -> SparseVector:
    """The nearest neighbours, with weights that sum to 1 and favour the very nearest."""
    rows = np.flatnonzero(similarity > MIN_RELATIVE_SIMILARITY * similarity.max(initial=0))
    rows = rows[top(similarity[rows], NEIGHBOURS)]
    weights = max_normalized(similarity[rows]) ** VOTE_EXPONENT
    return SparseVector(rows, weights / (weights.sum() or 1))
