"""How the known chains treat each section and its law, whatever the decision is about."""

import numpy as np

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Columns
from chains.methods.ranker.precedents import COUNT_KINDS
from chains.methods.ranker.retrieval import NodeCounts, Retrieval

# What a law is for is the one thing that can be known of it in a field without precedents.
_PROCEDURE = {"ZPO", "StPO", "VwGO", "FGO", "SGG", "ArbGG", "FamFG", "GVG", "BVerfGG", "OWiG", "WBO", "FGG"}
_COSTS = {"GKG", "RVG", "FamGKG", "GNotKG", "KostO", "JVEG"}
_CONSTITUTION = {"GG", "EMRK", "GRCh", "AEUV"}

# Pseudo-counts that pull a rate towards its prior where there are few precedents.
CHAMBER_SMOOTHING, LAW_SMOOTHING, NEIGHBOUR_SMOOTHING, UNCITED_SMOOTHING = 20, 10, 0.1, 2
TAKEN_PRIOR = 0.25  # that a cited section is in the chain
UNCITED_PRIOR = 0.1  # that a section in the chain is not cited


def prior_features(retrieval: Retrieval, sections: list[str], node_counts: NodeCounts) -> Columns:
    laws = [nodes.law(section) for section in sections]
    of_laws = retrieval.node_counts(laws)
    prominence = retrieval.encoded.prominence
    chains, offered, taken, expected = (node_counts[entry, "all"] for entry in COUNT_KINDS)
    with_text = node_counts["chains", "with_text"]
    lift = (taken + 1) / (expected + 1)
    context_weights = retrieval.context_weights
    return {
        "chains": chains,
        "chains_in_chamber": node_counts["chains", "chamber"]
        / (context_weights["chamber"].sum() + CHAMBER_SMOOTHING),
        "chains_in_time": (node_counts["chains", "time"] + 1) / (chains * context_weights["time"].mean() + 1),
        "chains_per_citation": np.log((chains + 1) / (offered + 1)),
        "times_cited": offered,
        "taken_when_cited": (taken + TAKEN_PRIOR) / (offered + 1),
        "taken_beyond_expectation": lift,
        "taken_in_like_decisions": (node_counts["taken", "text"] + NEIGHBOUR_SMOOTHING)
        / (node_counts["expected", "text"] + NEIGHBOUR_SMOOTHING),
        "expected_with_prior": lift * np.array([prominence.get(section, 0) for section in sections]),
        "added_uncited": (with_text - taken + UNCITED_PRIOR * UNCITED_SMOOTHING)
        / (with_text + UNCITED_SMOOTHING),
        "other_court": retrieval.encoded.decision.other_court,
        "law_chains": np.log10(of_laws["chains", "all"] + LAW_SMOOTHING).round(),
        "law_taken_beyond_expectation": (of_laws["taken", "all"] + LAW_SMOOTHING)
        / (of_laws["expected", "all"] + LAW_SMOOTHING),
        "law_prominence": [prominence.get(law, 0) for law in laws],
        "law_of_procedure": [law in _PROCEDURE for law in laws],
        "law_of_costs": [law in _COSTS for law in laws],
        "law_of_constitution": [law in _CONSTITUTION for law in laws],
    }
