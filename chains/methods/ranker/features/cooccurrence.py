"""Rerank features: how each section co-occurs with the others that are likely to be in the chain."""

import numpy as np
from scipy import sparse

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, Columns
from chains.methods.ranker.retrieval import Retrieval, nearest

TITLE_SIMILARITY_FLOOR = 0.1  # a similar chain counts even under an unrelated title
NEARBY_SECTIONS = 3  # the distance in § numbers at which a section counts half
LENGTH_SMOOTHING, CHAIN_SMOOTHING, CITATION_SMOOTHING = 0.1, 2, 0.5  # added to denominators


def cooccurrence_features(retrieval: Retrieval, sections: list[str], probabilities: Array) -> Columns:
    """`probabilities` are the preranker's. A section's own is no feature: it would only be copied."""
    apart = 1 - np.eye(len(sections))
    laws = np.array([nodes.law(section) for section in sections], str)
    same_law = (laws[:, None] == laws) * apart
    numbers = np.array([nodes.number(section) for section in sections])
    distance = np.abs(numbers[:, None] - numbers)
    chains_with = retrieval.chains_with(sections)
    follows = conditional_shares(chains_with) * apart
    same_sentence, same_paragraph = (together * apart for together in _cited_together(retrieval, sections))
    cited = np.array([section in retrieval.encoded.cited for section in sections], bool)
    like_chains = retrieval.chain_similarity(chains_with, probabilities) * (
        retrieval.similarity["title"] + TITLE_SIMILARITY_FLOOR
    )
    columns = retrieval.precedents.section_columns_of(sections)

    def best(links: Array) -> Array:
        return (links * probabilities).max(axis=1, initial=0)

    return {
        "expected_length": probabilities.sum(),
        "expected_cited": probabilities[cited].sum(),
        "best_other": best(apart),
        "law_expected": same_law @ probabilities,
        "best_in_law": best(same_law),
        "rank_in_law": (same_law * (probabilities > probabilities[:, None])).sum(axis=1),
        "best_adjacent": best(same_law * (distance <= 1)),
        "nearby_in_law": (same_law / (1 + distance / NEARBY_SECTIONS)) @ probabilities,
        "follows_best": best(follows),
        "follows_all": follows @ probabilities / (apart @ probabilities + LENGTH_SMOOTHING),
        "leads_best": best(follows.T),
        "leads_all": follows.T @ probabilities,
        "in_sentence_with": best(same_sentence),
        "in_paragraph_with": best(same_paragraph),
        "in_paragraph_with_all": same_paragraph @ probabilities,
        "like_chains_votes": retrieval.vote(nearest(like_chains))[columns],
    }


def conditional_shares(chains_with: sparse.csr_array) -> Array:
    """float (sections, sections): at [a, b], the share of the chains with b that hold a as well."""
    together = (chains_with @ chains_with.T).toarray()
    return together / (together.diagonal() + CHAIN_SMOOTHING)


def _cited_together(retrieval: Retrieval, sections: list[str]) -> list[Array]:
    """In row a and column b: the share of the sentences, and the paragraphs, with a that cite b too."""
    decision = retrieval.encoded.decision
    place = {section: row for row, section in enumerate(sections)}
    pairs = [(place[m.section], m.sentence) for m in decision.mentions if m.section in place]
    rows, sentences = np.array(pairs, int).reshape(-1, 2).T
    shares = []
    for units in (sentences, decision.paragraphs[sentences]):
        distinct, columns = np.unique(units, return_inverse=True)
        cited = np.zeros((len(sections), len(distinct)))
        cited[rows, columns] = 1
        shares.append(cited @ cited.T / (cited.sum(axis=1, keepdims=True) + CITATION_SMOOTHING))
    return shares
