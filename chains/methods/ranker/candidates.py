"""The input of each scoring stage: preranking, reranking, and choosing the parts of a norm."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, FeatureTable
from chains.methods.ranker.features.cooccurrence import cooccurrence_features
from chains.methods.ranker.features.mentions import mention_features
from chains.methods.ranker.features.neighbours import neighbour_features
from chains.methods.ranker.features.parts import part_features
from chains.methods.ranker.features.priors import prior_features
from chains.methods.ranker.features.term_association import term_association_features
from chains.methods.ranker.features.wording import wording_features
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.retrieval import Retrieval

RERANK_DEPTH = 22
# Outside the BGH, taken from the logit of a section that only closing formulae cite. A few of the starter's
# chains for short decisions list those, which editors do not want. Local training can make up for it.
FORMULA_PENALTY = 2
USUAL_PARTS = 4  # of a norm, offered although the decision does not cite them
COMMON_PART = 0.2  # of the chains with a norm: the parts of an uncited part that is rarer are not weighed


class CandidateFeatures(NamedTuple):
    """Nodes, and a row of features for each."""

    nodes: list[str]
    table: FeatureTable
    locality: float = 0  # see `Retrieval.locality`
    offsets: Array | float = 0  # added to the network's logits

    def among(self, chosen: Collection[str]) -> Array:
        """bool (nodes,): whether each node is one of the chosen."""
        chosen = set(chosen)
        return np.array([node in chosen for node in self.nodes], bool)


def prerank_features(retrieval: Retrieval) -> CandidateFeatures:
    """Features of every candidate section, each taken on its own."""
    sections = retrieval.candidates
    priors = prior_features(retrieval, sections)
    columns = (
        mention_features(retrieval.encoded, sections)
        | priors
        | neighbour_features(retrieval, sections, priors["chains"])
        | term_association_features(retrieval)
        | wording_features(retrieval, sections)
    )
    return CandidateFeatures(sections, FeatureTable.of(columns, len(sections)), retrieval.locality)


def rerank_features(
    decision: PreprocessedDecision, preranked: CandidateFeatures, logits: Array
) -> CandidateFeatures:
    """The best of the preranked sections, with features of how they go together."""
    best = np.argsort(-logits, kind="stable")[:RERANK_DEPTH]
    sections = [preranked.nodes[row] for row in best.tolist()]
    table = preranked.table.take(best).beside(cooccurrence_features(decision, sections, expit(logits[best])))
    offsets = -FORMULA_PENALTY * decision.other_court * table.column("routine_formula")
    return CandidateFeatures(sections, table, preranked.locality, offsets)


def part_options(retrieval: Retrieval, norms: Iterable[str]) -> dict[str, list[str]]:
    """The parts by which each norm could be named. A norm without any is left out."""
    cited = retrieval.encoded.cited_parts
    options = {norm: dict.fromkeys([*cited.get(norm, ()), *_usual_parts(retrieval, norm)]) for norm in norms}
    return {norm: list(parts) for norm, parts in options.items() if parts}


def part_tree(retrieval: Retrieval, sections: list[str]) -> dict[str, list[str]]:
    """The options of the sections, and in turn those of every part that has a chance."""
    tree: dict[str, list[str]] = {}
    norms, cited, frequency = sections, retrieval.encoded.cited, retrieval.frequency
    for _ in range(nodes.MAX_DEPTH):
        tree |= (options := part_options(retrieval, norms))
        norms = [
            part
            for norm, parts in options.items()
            for part in parts
            if part in cited or frequency(part) >= COMMON_PART * frequency(norm)
        ]
    return tree


def part_candidates(retrieval: Retrieval, options: dict[str, list[str]]) -> CandidateFeatures:
    """Every way of naming each norm: as it is, or by one of its parts."""
    named = [option for norm, parts in options.items() for option in (nodes.itself(norm), *parts)]
    family = np.arange(len(options)).repeat([len(parts) + 1 for parts in options.values()])
    columns = part_features(retrieval, named, list(options), family)
    return CandidateFeatures(named, FeatureTable.of(columns, len(named)), retrieval.locality)


def _usual_parts(retrieval: Retrieval, norm: str) -> list[str]:
    """Those that other chains name most often, and the first subsection if the statute has one."""
    parts = retrieval.precedents.children.get(norm, [])
    if retrieval.own_chain:
        parts = sorted(filter(retrieval.frequency, parts), key=retrieval.frequency, reverse=True)
    usual = [part for part in parts[:USUAL_PARTS] if part[-1] != nodes.STEP]
    first = f"{norm}{nodes.STEP}Abs. 1"
    return [*usual, first] if nodes.is_section(norm) and first in retrieval.encoded.statutes else usual
