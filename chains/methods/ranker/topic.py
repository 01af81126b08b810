"""Query prediction: the terms that an editor would put into the decision's title."""

import numpy as np
from scipy.special import expit

from chains.methods.ranker.arrays import Array, FeatureTable, SparseVector, find, max_normalized, ranks
from chains.methods.ranker.encoded import EncodedDecision
from chains.methods.ranker.network import MlpEnsemble
from chains.methods.ranker.precedents import Precedents

CANDIDATE_TERMS, TOPIC_TERMS = 200, 50
_PLACES = ("tenor", "facts", "opening", "opens_item", "error", "below_error", "reported_nearby", "rule")


def term_table(encoded: EncodedDecision, precedents: Precedents, own: Array) -> tuple[Array, FeatureTable]:
    """The terms worth considering, as positions among the decision's, and their features."""
    decision, salience = encoded.decision, encoded.salience
    bounds = precedents.by_title_term.indptr
    in_titles = bounds[decision.terms + 1] - bounds[decision.terms]
    for row in own:
        in_titles = in_titles - np.isin(decision.terms, precedents.titles[[row]].indices)
    prior_score = np.log1p(encoded.term_salience) * encoded.idf * np.log1p(in_titles)
    chosen = SparseVector(np.arange(len(prior_score)), prior_score).top_k(CANDIDATE_TERMS).indices
    by_term = decision.counts.T.tocsr()[chosen]
    cited = np.bincount(
        np.array([m.sentence for m in decision.mentions], int), salience.mentions, len(decision.sentences)
    )
    first = by_term.indptr[:-1]
    count = by_term.sum(axis=1)
    title_share = np.log(in_titles[chosen] / max(len(precedents), 1))
    columns = {
        "count": count,
        "share_of_sentences": np.diff(by_term.indptr) / len(decision.sentences),
        "sentences": len(decision.sentences),
        "idf": encoded.idf[chosen],
        "title_share": title_share,
        "title_lift": title_share + encoded.idf[chosen],
        "prior_score_rank": ranks(prior_score[chosen]),
        "salience": max_normalized(encoded.term_salience[chosen]),
        "mean_salience": encoded.term_salience[chosen] / count,
        "best_sentence": np.maximum.reduceat(max_normalized(salience.sentences)[by_term.indices], first),
        "first_sentence": by_term.indices[first],
        "with_citations": by_term @ (cited / (cited.sum() or 1)),
        "in_headings": _in_headings(encoded)[chosen],
    }
    columns |= {f"in_{name}": by_term @ decision.sentence_features.column(name) for name in _PLACES}
    return chosen, FeatureTable.of(columns, len(chosen))


def topic_of(
    encoded: EncodedDecision, precedents: Precedents, own: Array, network: MlpEnsemble
) -> SparseVector:
    """Terms with the probability that the title holds them."""
    chosen, table = term_table(encoded, precedents, own)
    return SparseVector(encoded.decision.terms[chosen], expit(network(table))).top_k(TOPIC_TERMS)


def _in_headings(encoded: EncodedDecision) -> Array:
    """For each term, the prominence of the cited sections in whose headings it stands."""
    headings = encoded.statutes.headings[encoded.statutes.rows(list(encoded.prominence))]
    weights = np.repeat(np.fromiter(encoded.prominence.values(), float), np.diff(headings.indptr))
    terms = encoded.decision.terms
    return np.bincount(find(terms, headings.indices), weights, len(terms) + 1)
