"""The input of each scoring stage: preranking, reranking, and choosing the parts of a norm."""

from collections.abc import Collection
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
from chains.methods.ranker.features.proximity import proximity_features
from chains.methods.ranker.features.term_association import term_association_features
from chains.methods.ranker.features.wording import wording_features
from chains.methods.ranker.retrieval import Retrieval

RERANK_DEPTH = 22
USUAL_PARTS = 4  # of a norm, offered although the decision does not cite them


class CandidateFeatures(NamedTuple):
    """Nodes, and a row of features for each."""

    nodes: list[str]
    table: FeatureTable
    locality: float = 0  # see `Retrieval.locality`

    def among(self, chosen: Collection[str]) -> Array:
        """bool (nodes,): whether each node is one of the chosen."""
        chosen = set(chosen)
        return np.array([node in chosen for node in self.nodes], bool)


def prerank_features(retrieval: Retrieval) -> CandidateFeatures:
    """Features of every candidate section, each taken on its own."""
    sections = retrieval.candidates
    node_counts = retrieval.node_counts(sections)
    columns = (
        mention_features(retrieval.encoded, sections)
        | prior_features(retrieval, sections, node_counts)
        | neighbour_features(retrieval, sections, node_counts)
        | term_association_features(retrieval, sections)
        | proximity_features(retrieval, sections)
        | wording_features(retrieval, sections)
    )
    return CandidateFeatures(sections, FeatureTable.of(columns, len(sections)))


def rerank_features(retrieval: Retrieval, preranked: CandidateFeatures, logits: Array) -> CandidateFeatures:
    """The best of the preranked sections, with features of how they go together."""
    best = np.argsort(-logits, kind="stable")[:RERANK_DEPTH]
    sections = [preranked.nodes[row] for row in best]
    table = preranked.table.take(best).beside(cooccurrence_features(retrieval, sections, expit(logits[best])))
    return CandidateFeatures(sections, table, retrieval.locality)


def part_candidates(retrieval: Retrieval, norms: list[str]) -> CandidateFeatures:
    """Every way of naming each of the norms, and each of those parts in turn."""
    cited: dict[str, list[str]] = {}
    for node in retrieval.encoded.cited:
        cited.setdefault(nodes.parent(node), []).append(node)
    options: list[str] = []
    for norm in norms:
        options += dict.fromkeys([nodes.itself(norm), *cited.get(norm, ()), *_usual_parts(retrieval, norm)])
    return CandidateFeatures(
        options, FeatureTable.of(part_features(retrieval, options), len(options)), retrieval.locality
    )


def _usual_parts(retrieval: Retrieval, norm: str) -> list[str]:
    """Those that other chains name most often; failing that, the first subsection if the statute has one."""
    precedents, statutes = retrieval.precedents, retrieval.encoded.statutes
    parts = precedents.children.get(norm, [])[: 2 * USUAL_PARTS]
    bounds = precedents.order.indptr
    columns = precedents.columns_of(parts)
    counts = bounds[columns + 1] - bounds[columns] - np.array([part in retrieval.own_chain for part in parts])
    usual = [parts[place] for place in np.argsort(-counts, kind="stable")[:USUAL_PARTS] if counts[place] > 0]
    first = f"{norm}{nodes.STEP}Abs. 1"
    return [*usual, first] if nodes.is_section(norm) and statutes.knows(statutes.rows([first]))[0] else usual
