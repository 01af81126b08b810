"""Query prediction: the terms that an editor would put into the decision's title."""

import numpy as np
from scipy.special import expit

from chains.methods.ranker.arrays import (
    Array,
    Entries,
    FeatureTable,
    SparseVector,
    find,
    group_maxima,
    max_normalized,
    ranks,
    top,
)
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
        in_titles = in_titles - np.isin(
            decision.terms, Entries.of(precedents.titles, np.array([row])).columns
        )
    prior_score = np.log1p(encoded.term_salience) * encoded.idf * np.log1p(in_titles)
    chosen = top(prior_score, CANDIDATE_TERMS)
    counts, size = decision.counts, len(decision.terms)
    sentence = np.arange(counts.shape[0]).repeat(np.diff(counts.indptr))
    cited = np.bincount(decision.mention_columns.sentence, salience.mentions, len(decision.sentences))
    weights = [np.ones(len(cited)), cited / (cited.sum() or 1), decision.sentence_features.columns(_PLACES)]
    count, with_citations, *in_places = (decision.by_term @ np.column_stack(weights))[chosen].T
    title_share = np.log(in_titles[chosen] / max(len(precedents), 1))
    columns = {
        "count": count,
        "share_of_sentences": np.bincount(counts.indices, minlength=size)[chosen] / len(decision.sentences),
        "sentences": len(decision.sentences),
        "idf": encoded.idf[chosen],
        "title_share": title_share,
        "title_lift": title_share + encoded.idf[chosen],
        "prior_score_rank": ranks(prior_score[chosen]),
        "salience": max_normalized(encoded.term_salience[chosen]),
        "mean_salience": encoded.term_salience[chosen] / count,
        "best_sentence": group_maxima(counts.indices, encoded.key_sentences[sentence], size)[chosen],
        "first_sentence": -group_maxima(counts.indices, -sentence, size, -len(cited))[chosen],
        "with_citations": with_citations,
        "in_headings": _in_headings(encoded)[chosen],
    }
    columns |= {f"in_{name}": column for name, column in zip(_PLACES, in_places, strict=True)}
    return chosen, FeatureTable.of(columns, len(chosen))


def topic_of(
    encoded: EncodedDecision, precedents: Precedents, own: Array, network: MlpEnsemble
) -> SparseVector:
    """Terms with the probability that the title holds them."""
    chosen, table = term_table(encoded, precedents, own)
    return SparseVector(encoded.decision.terms[chosen], expit(network(table))).top_k(TOPIC_TERMS)


def _in_headings(encoded: EncodedDecision) -> Array:
    """For each term, the prominence of the cited sections in whose headings it stands."""
    sections, terms = encoded.decision.sections, encoded.decision.terms
    headings = Entries.of(encoded.statutes.headings, encoded.statutes.rows(sections))
    weights = np.array([encoded.prominence[section] for section in sections])[headings.rows]
    return np.bincount(find(terms, headings.columns), weights, len(terms) + 1)
