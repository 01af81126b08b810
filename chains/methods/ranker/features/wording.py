"""How far the decision speaks in the words of each provision."""

import numpy as np
from scipy import sparse

from chains.methods.ranker.arrays import Columns, find, max_normalized
from chains.methods.ranker.encoded import MIN_IDF
from chains.methods.ranker.retrieval import Retrieval

_PLACES = ("tenor", "opening", "error")

IDF_SMOOTHING = 0.5


def wording_features(retrieval: Retrieval, sections: list[str]) -> Columns:
    statutes, decision = retrieval.encoded.statutes, retrieval.encoded.decision
    rows = statutes.rows(sections)
    counts = np.stack([decision.sentence_features.column(name) for name in _PLACES]) @ decision.counts
    uses = _uses(retrieval) | {f"in_{name}": np.tanh(n) for name, n in zip(_PLACES, counts, strict=True)}
    features = _shares(retrieval, "heading", statutes.headings[rows], uses)
    features |= _shares(retrieval, "wording", statutes.wordings[rows], uses)
    return features | {
        "subsections": statutes.subsections[rows],
        "heading_salient_of_max": max_normalized(features["heading_salient"]),
        "wording_salient_of_max": max_normalized(features["wording_salient"]),
    }


def part_wording_features(retrieval: Retrieval, options: list[str], parents: list[str]) -> Columns:
    statutes = retrieval.encoded.statutes
    shares = _shares(retrieval, "wording", statutes.wordings[statutes.rows(options)], _uses(retrieval))
    return shares | {"parent_subsections": statutes.subsections[statutes.rows(parents)]}


def _uses(retrieval: Retrieval) -> Columns:
    """For each of the decision's terms, how it is used: from 0 to 1."""
    encoded = retrieval.encoded
    salient = max_normalized(np.log1p(encoded.term_salience) * (encoded.idf > MIN_IDF))
    return {"used": np.ones(len(salient)), "salient": salient, "topical": retrieval.topical}


def _shares(retrieval: Retrieval, name: str, provisions: sparse.csr_array, uses: Columns) -> Columns:
    """The mean use of each provision's terms, the rare ones counting most; -1 where it has none."""
    count = provisions.shape[0]
    owner = np.repeat(np.arange(count), np.diff(provisions.indptr))
    places = find(retrieval.encoded.decision.terms, provisions.indices)
    idf = retrieval.encoded.vocabulary.idf[provisions.indices]
    weight = np.bincount(owner, idf, count)
    sums = {use: np.bincount(owner, idf * np.append(uses[use], 0)[places], count) for use in uses}
    return {f"{name}_{use}": np.where(weight > 0, sums[use] / (weight + IDF_SMOOTHING), -1) for use in uses}
