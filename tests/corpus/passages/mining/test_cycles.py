"""Each case is built so that every later rule, and the ids, would choose another edge."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.passages.mining.cycles import edges_to_remove


@pytest.mark.parametrize(
    ("rule", "counts", "removed"),
    [
        ("on the most cycles", {(1, 2): 9, (2, 3): 1, (3, 1): 1, (2, 4): 1, (4, 1): 1}, [(1, 2)]),
        ("into the highest in-degree", {(1, 2): 9, (2, 1): 1, (3, 2): 5, (2, 4): 5}, [(1, 2)]),
        ("from the highest out-degree", {(1, 2): 9, (2, 1): 1, (1, 3): 5}, [(1, 2)]),
        ("the rarest", {(1, 2): 1, (2, 1): 9}, [(1, 2)]),
        ("a loop", {(1, 1): 3, (1, 2): 3}, [(1, 1)]),
        ("no cycle", {(1, 2): 1, (1, 3): 1, (2, 3): 1}, []),
    ],
)
def test_the_cycle_rule_removes_the_edge(rule, counts, removed):
    assert edges_to_remove(counts) == removed


@given(st.dictionaries(st.tuples(st.integers(1, 7), st.integers(1, 7)), st.integers(1, 3), max_size=25))
def test_no_cycle_is_left_and_each_removed_edge_was_on_one(counts):
    graph = nx.DiGraph(list(counts))
    for source, target in edges_to_remove(counts):
        assert nx.has_path(graph, target, source)
        graph.remove_edge(source, target)
    assert nx.is_directed_acyclic_graph(graph)
