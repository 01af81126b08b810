"""How far the decision speaks in the words of each provision."""

import numpy as np

from chains.methods.ranker.arrays import Array, Columns, Entries, find, max_normalized
from chains.methods.ranker.encoded import MIN_IDF
from chains.methods.ranker.retrieval import Retrieval

_PLACES = ("tenor", "opening", "error")

IDF_SMOOTHING = 0.5


def wording_features(retrieval: Retrieval, sections: list[str]) -> Columns:
    statutes, decision = retrieval.encoded.statutes, retrieval.encoded.decision
    rows = statutes.rows(sections)
    counts = np.tanh(decision.by_term @ decision.sentence_features.columns(_PLACES))
    uses = _uses(retrieval) | {f"in_{name}": n for name, n in zip(_PLACES, counts.T, strict=True)}
    features = _shares(retrieval, "heading", Entries.of(statutes.headings, rows), uses)
    features |= _shares(retrieval, "wording", Entries.of(statutes.wordings, rows), uses)
    return features | {
        "subsections": statutes.subsections[rows],
        "heading_salient_of_max": max_normalized(features["heading_salient"]),
        "wording_salient_of_max": max_normalized(features["wording_salient"]),
    }


def part_wording_features(
    retrieval: Retrieval, options: list[str], norms: list[str], family: Array
) -> Columns:
    statutes = retrieval.encoded.statutes
    wordings = Entries.of(statutes.wordings, statutes.rows(options))
    subsections = statutes.subsections[statutes.rows(norms)][family]
    return _shares(retrieval, "wording", wordings, _uses(retrieval)) | {"parent_subsections": subsections}


def _uses(retrieval: Retrieval) -> Columns:
    """For each of the decision's terms, how it is used: from 0 to 1."""
    encoded = retrieval.encoded
    salient = max_normalized(np.log1p(encoded.term_salience) * (encoded.idf > MIN_IDF))
    return {"used": np.ones(len(salient)), "salient": salient, "topical": retrieval.topical}


def _shares(retrieval: Retrieval, name: str, provisions: Entries, uses: Columns) -> Columns:
    """The mean use of each provision's terms, the rare ones counting most; -1 where it has none."""
    terms = retrieval.encoded.decision.terms
    places = find(terms, provisions.columns)
    idf = retrieval.encoded.vocabulary.idf.take(provisions.columns)
    weight = provisions.row_sums(idf)
    used = provisions._replace(columns=places, values=idf / (weight + IDF_SMOOTHING)[provisions.rows])
    used = used.only(places < len(terms))
    return {
        f"{name}_{use}": used.row_sums(used.values * values.take(used.columns)) - (weight == 0)
        for use, values in uses.items()
    }
