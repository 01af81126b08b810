"""Rerank features: how each section co-occurs with the others that are likely to be in the chain."""

import numpy as np

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, Columns
from chains.methods.ranker.preprocessing import PreprocessedDecision

NEARBY_SECTIONS = 3  # the distance in § numbers at which a section counts half
CITATION_SMOOTHING = 0.5  # added to a denominator


def cooccurrence_features(
    decision: PreprocessedDecision, sections: list[str], probabilities: Array
) -> Columns:
    """`probabilities` are the preranker's. A section's own is no feature: it would only be copied."""
    apart = 1 - np.eye(len(sections))
    laws = np.array([nodes.law(section) for section in sections], str)
    same_law = (laws[:, None] == laws) * apart
    numbers = np.array([nodes.number(section) for section in sections])
    distance = np.abs(numbers[:, None] - numbers)
    places = {section: place for place, section in enumerate(decision.sections)}
    own_places = np.array([places.get(section, -1) for section in sections])
    rows, mentions = (own_places[:, None] == decision.mention_sections).nonzero()
    same_sentence, same_paragraph = (
        together * apart for together in _cited_together(decision, rows, mentions, len(sections))
    )

    def best(links: Array) -> Array:
        return (links * probabilities).max(axis=1, initial=0)

    return {
        "expected_length": probabilities.sum(),
        "expected_cited": probabilities[own_places >= 0].sum(),
        "best_other": best(apart),
        "law_expected": same_law @ probabilities,
        "best_in_law": best(same_law),
        "rank_in_law": (same_law * (probabilities > probabilities[:, None])).sum(axis=1),
        "best_adjacent": best(same_law * (distance <= 1)),
        "nearby_in_law": (same_law / (1 + distance / NEARBY_SECTIONS)) @ probabilities,
        "in_sentence_with": best(same_sentence),
        "in_paragraph_with": best(same_paragraph),
        "in_paragraph_with_all": same_paragraph @ probabilities,
    }


def _cited_together(decision: PreprocessedDecision, rows: Array, mentions: Array, size: int) -> list[Array]:
    """In row a and column b: the share of the sentences, and the paragraphs, with a that cite b too."""
    sentences = decision.mention_columns.sentence[mentions]
    shares = []
    for units in (sentences, decision.paragraphs[sentences]):
        cited = np.zeros((size, len(decision.sentences)), np.float32)
        cited[rows, units] = 1
        shares.append(cited @ cited.T / (cited.sum(axis=1, keepdims=True) + CITATION_SMOOTHING))
    return shares
