"""What the chains of similar decisions say about each section."""

import numpy as np

from chains.methods.ranker.arrays import Array, Columns, max_normalized, ranks
from chains.methods.ranker.retrieval import TERM_SMOOTHING, Retrieval


def neighbour_features(retrieval: Retrieval, sections: list[str], chains: Array) -> Columns:
    """`chains` counts the chains with each section."""
    columns = retrieval.precedents.section_columns_of(sections)
    features: Columns = {}
    for signal, every_vote in retrieval.votes.items():
        votes = np.maximum(every_vote[columns], 0)
        features |= {
            f"{signal}_votes": votes,
            f"{signal}_votes_of_max": max_normalized(votes),
            f"{signal}_max_similarity": retrieval.best_similarity[signal],
        }
    for signal in ("authority", "proposition"):  # witnesses: a single close one says much
        features[f"{signal}_support"] = features[f"{signal}_votes"] * retrieval.best_similarity[signal]
    return features | _term_features(retrieval, chains)


def _term_features(retrieval: Retrieval, chains: Array) -> Columns:
    """Term by term: how strongly a title with it points to the section, and the section to it."""
    counts = retrieval.term_counts
    probabilities = retrieval.topic.values[:, None]
    pointing = probabilities * counts / (retrieval.term_totals[:, None] + TERM_SMOOTHING)
    typical = probabilities * counts / (chains + TERM_SMOOTHING)
    mutual = np.sqrt(pointing * typical).sum(axis=0)
    return {
        "terms_point": pointing.sum(axis=0),
        "terms_point_of_max": max_normalized(pointing.sum(axis=0)),
        "best_term_points": pointing.max(axis=0, initial=0),
        "terms_typical": typical.sum(axis=0),
        "best_term_typical": typical.max(axis=0, initial=0),
        "terms_mutual": mutual,
        "terms_mutual_rank": ranks(mutual),
    }
