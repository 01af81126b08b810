"""How the known chains treat each section and its law, whatever the decision is about."""

import numpy as np

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, Columns, max_normalized
from chains.methods.ranker.retrieval import Retrieval

# What a law is for is the one thing that can be known of it in a field without precedents.
_PROCEDURE = {"ZPO", "StPO", "VwGO", "FGO", "SGG", "ArbGG", "FamFG", "GVG", "BVerfGG", "OWiG", "WBO", "FGG"}
_COSTS = {"GKG", "RVG", "FamGKG", "GNotKG", "KostO", "JVEG"}
_CONSTITUTION = {"GG", "EMRK", "GRCh", "AEUV"}

# Pseudo-counts that pull a rate towards its prior where there are few precedents.
CHAMBER_SMOOTHING, LAW_SMOOTHING, NEIGHBOUR_SMOOTHING, UNCITED_SMOOTHING = 20, 10, 0.1, 2
NEAREST_SMOOTHING, LENGTH_SMOOTHING = 0.3, 5
USUAL_LENGTH = 3  # sections in a chain
TAKEN_PRIOR = 0.25  # that a cited section is in the chain
UNCITED_PRIOR = 0.1  # that a section in the chain is not cited


def prior_features(retrieval: Retrieval, sections: list[str]) -> Columns:
    laws = [nodes.law(section) for section in sections]
    prominence, precedents = retrieval.encoded.prominence, retrieval.precedents
    holding, citing = retrieval.chains_with(sections), retrieval.citations_of(sections)
    chains, with_text = holding.row_sums(), holding.row_sums(precedents.has_text.take(holding.columns))
    is_taken, prominences = citing.values > 0, np.abs(citing.values)
    offered, taken, expected = citing.row_sums(), citing.row_sums(is_taken), citing.row_sums(prominences)
    lift = (taken + 1) / (expected + 1)
    chamber, time, court = (retrieval.context_weights[name] for name in ("chamber", "time", "court"))
    alike = retrieval.similarity["text"].take(citing.columns)
    law_chains, law_taken, law_expected = retrieval.law_totals(laws)

    def lift_among(weights: Array, smoothing: float) -> Array:
        taken, expected = citing.row_sums(weights * is_taken), citing.row_sums(weights * prominences)
        return (taken + smoothing) / (expected + smoothing)

    def share_among(weights: Array) -> Array:
        return holding.row_sums(weights.take(holding.columns)) / (weights.sum() + CHAMBER_SMOOTHING)

    peers = chamber * time
    return {
        "chains": chains,
        "chains_in_chamber": share_among(chamber),
        "chains_in_court": share_among(court),
        "chains_in_time": (holding.row_sums(time.take(holding.columns)) + 1)
        / (chains * time.sum() / max(len(time), 1) + 1),
        "usual_length": (peers @ precedents.lengths + USUAL_LENGTH * LENGTH_SMOOTHING)
        / (peers.sum() + LENGTH_SMOOTHING),
        "chains_per_citation": np.log((chains + 1) / (offered + 1)),
        "times_cited": offered,
        "taken_when_cited": (taken + TAKEN_PRIOR) / (offered + 1),
        "taken_beyond_expectation": lift,
        "taken_in_court": lift_among(court.take(citing.columns), 1),
        "taken_in_like_decisions": lift_among(alike, NEIGHBOUR_SMOOTHING),
        "taken_in_nearest_decisions": lift_among(
            np.square(np.square(max_normalized(alike))), NEAREST_SMOOTHING
        ),
        "expected_with_prior": lift * np.array([prominence.get(section, 0) for section in sections]),
        "added_uncited": (with_text - taken + UNCITED_PRIOR * UNCITED_SMOOTHING)
        / (with_text + UNCITED_SMOOTHING),
        "other_court": retrieval.encoded.decision.other_court,
        "law_chains": np.log10(law_chains + LAW_SMOOTHING).round(),
        "law_taken_beyond_expectation": (law_taken + LAW_SMOOTHING) / (law_expected + LAW_SMOOTHING),
        "law_prominence": [prominence.get(law, 0) for law in laws],
        "law_of_procedure": [law in _PROCEDURE for law in laws],
        "law_of_costs": [law in _COSTS for law in laws],
        "law_of_constitution": [law in _CONSTITUTION for law in laws],
    }
