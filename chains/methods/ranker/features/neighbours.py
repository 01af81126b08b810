"""What the chains of similar decisions say about each section."""

import numpy as np
from scipy import sparse

from chains.methods.ranker.arrays import Array, Columns, max_normalized, ranks
from chains.methods.ranker.retrieval import TERM_SMOOTHING, NodeCounts, Retrieval

MEAN_SMOOTHING = 2  # pseudo-count of dissimilar chains


def neighbour_features(retrieval: Retrieval, sections: list[str], node_counts: NodeCounts) -> Columns:
    columns = retrieval.precedents.section_columns_of(sections)
    chains_with = retrieval.chains_with(sections)
    chains = node_counts["chains", "all"]
    features: Columns = {}
    for signal, similarity in retrieval.similarity.items():
        votes, nearest = retrieval.votes[signal][columns], row_maxima(chains_with, similarity)
        mean = node_counts["chains", signal] / (chains + MEAN_SMOOTHING)
        features |= {
            f"{signal}_votes": votes,
            f"{signal}_votes_of_max": max_normalized(votes),
            f"{signal}_nearest": nearest,
            f"{signal}_nearest_of_max": max_normalized(nearest),
            f"{signal}_mean": mean,
            f"{signal}_mean_of_max": max_normalized(mean),
            f"{signal}_max_similarity": similarity.max(initial=0),
        }
    return features | _term_features(retrieval, columns, chains)


def _term_features(retrieval: Retrieval, columns: Array, chains: Array) -> Columns:
    """Term by term: how strongly a title with it points to the section, and the section to it."""
    counts = retrieval.term_counts[:, columns]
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


def row_maxima(rows: sparse.csr_array, values: Array) -> Array:
    """For each row, the greatest of the values at its entries; 0 where it has none."""
    maxima = np.maximum.reduceat(np.append(values[rows.indices], 0), rows.indptr[:-1])
    return maxima * (np.diff(rows.indptr) > 0)
