"""A decision's salience and TF-IDF vectors: all that is computed before retrieval."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chains.methods.contract import Example
from chains.methods.fingerprints import Fingerprint
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, SparseVector, max_normalized
from chains.methods.ranker.metadata import metadata_of
from chains.methods.ranker.precedents import Precedent
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.salience import Salience, TermVocabulary
from chains.methods.ranker.statutes import Statutes
from chains.methods.ranker.terms import terms_of

TERMS_OF_TEXT, TERMS_OF_TITLE, SHINGLES_OF_TEXT = 100, 30, 150

MIN_IDF = 0.45  # more common terms are treated as stop words
MAX_TITLE_IDF = 4.5  # so that one rare word cannot dominate a title
# The salience at which a citation's prominence is 0.5: a base, plus a share of the greatest.
PROMINENCE_BASE, PROMINENCE_SHARE = 0.4, 0.25
_NO_TERMS = SparseVector(np.empty(0, np.int32), np.empty(0, np.float32))


@dataclass(frozen=True)
class EncodedDecision:
    decision: PreprocessedDecision
    salience: Salience
    vocabulary: TermVocabulary
    statutes: Statutes

    @cached_property
    def idf(self) -> Array:
        """float32 (terms,), for the terms of this decision."""
        return self.vocabulary.idf[self.decision.terms]

    @cached_property
    def term_salience(self) -> Array:
        """float (terms,): term frequency, with salient sentences counting most."""
        weights = self.salience.sentences**2
        return self.decision.by_term @ (weights / weights.mean())

    @cached_property
    def key_sentences(self) -> Array:
        """float (sentences,): the salience of each, beside the greatest."""
        return max_normalized(self.salience.sentences)

    @cached_property
    def propositions(self) -> SparseVector:
        """The shingles by which a standard proposition is recognized in another decision.

        They count most in a salient sentence that states a rule or names an authority.
        """
        sentences, shingles = self.decision.shingles
        stated = self.decision.sentence_features.columns(("rule_nearby", "authority_nearby")).sum(axis=1)
        distinct, first = np.unique(shingles, return_index=True)
        return SparseVector(distinct, (self.key_sentences * (1 + stated))[sentences[first]])

    @cached_property
    def text_vector(self) -> SparseVector:
        weights = np.log1p(self.term_salience) * self.idf
        return SparseVector(self.decision.terms, weights).top_k(TERMS_OF_TEXT).unit()

    @cached_property
    def cited(self) -> dict[str, float]:
        """The summed salience of the mentions of each node."""
        cited: dict[str, float] = {}
        for mention, salience in zip(self.decision.mentions, self.salience.mentions.tolist(), strict=True):
            for node in mention.nodes:
                cited[node] = cited.get(node, 0) + salience
        return cited

    @cached_property
    def cited_parts(self) -> dict[str, list[str]]:
        """For each node, those of its parts that are cited."""
        parts: dict[str, list[str]] = {}
        for parent, _, step in (node.rpartition(nodes.STEP) for node in self.cited):
            if step:
                parts.setdefault(parent, []).append(f"{parent}{nodes.STEP}{step}")
        return parts

    @cached_property
    def prominence(self) -> dict[str, float]:
        """A first guess at how likely each cited node is to be in the chain."""
        greatest = max(map(self.cited.__getitem__, self.decision.sections), default=1)
        scale = PROMINENCE_BASE + PROMINENCE_SHARE * greatest
        return {node: salience / (salience + scale) for node, salience in self.cited.items()}


def precedent_of(example: Example, encoded: EncodedDecision | None, vocabulary: TermVocabulary) -> Precedent:
    """A reference entry has no text, and so is not encoded."""
    chain = nodes.nodes_of(example.chain)
    rejected = [node for node in nodes.nodes_of(example.rejected) if node not in chain]
    metadata = (
        encoded.decision.metadata.copy()
        if encoded
        else metadata_of(example.case, Fingerprint.of(example.case))
    )
    metadata["key"] = example.key
    return Precedent(
        metadata=metadata,
        chains={node: 2 - place / len(chain) for place, node in enumerate(chain)},
        cited=encoded.prominence if encoded else {},
        rejected=dict.fromkeys(rejected, 1.0),
        titles=title_vector(example, vocabulary),
        texts=encoded.text_vector if encoded else _NO_TERMS,
        propositions=_stored(encoded.propositions) if encoded else _NO_TERMS,
    )


def _stored(propositions: SparseVector) -> SparseVector:
    shingles = propositions.top_k(SHINGLES_OF_TEXT).indices
    return SparseVector(shingles, np.ones(len(shingles))).unit()


def title_vector(example: Example, vocabulary: TermVocabulary) -> SparseVector:
    summary = example.headnote if example.title in example.headnote else f"{example.title} {example.headnote}"
    terms, counts = np.unique(terms_of(summary), return_counts=True)
    idf = vocabulary.idf[terms]
    weights = np.sqrt(counts) * np.minimum(idf + 1, MAX_TITLE_IDF) * (idf > MIN_IDF)
    return SparseVector(terms, weights).top_k(TERMS_OF_TITLE).unit()
