"""The figures of the paper's tables 1 and 2 and of its section 6.1."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from corpus.passages.mining.graphs import Graph


@dataclass(frozen=True)
class MiningStats:
    documents: int
    duplicates: int
    support: int
    sentences: int
    tokens: int
    unique_sentences: int
    clusters: int
    patterns: int
    graphs: int
    occurrences: int
    two_sentence_graphs: int
    largest_graph: int
    branching_graphs: int
    cyclic_graphs: int
    sentences_in_graphs: int
    sentences_in_several_graphs: int
    most_shared: list[tuple[str, int]]  # sentences, and in how many graphs they stand


def graph_statistics(graphs: Sequence[Graph]) -> dict[str, Any]:
    in_graphs = Counter((node.id, node.text) for graph in graphs for node in graph.nodes)
    return {
        "graphs": len(graphs),
        "occurrences": sum(graph.occurrences for graph in graphs),
        "two_sentence_graphs": sum(len(graph.nodes) == 2 for graph in graphs),
        "largest_graph": max((len(graph.nodes) for graph in graphs), default=0),
        "branching_graphs": sum(not graph.is_linear for graph in graphs),
        "cyclic_graphs": sum(graph.removed_edges > 0 for graph in graphs),
        "sentences_in_graphs": len(in_graphs),
        "sentences_in_several_graphs": sum(count > 1 for count in in_graphs.values()),
        "most_shared": [(text, count) for (_, text), count in in_graphs.most_common(3) if count > 1],
    }
