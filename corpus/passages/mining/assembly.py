"""From frequent edges to a graph, with its weights recounted on the corpus."""

from collections import Counter
from collections.abc import Iterable, Mapping

import networkx as nx

from corpus.passages.mining.cycles import edges_to_remove
from corpus.passages.mining.graphs import Edge, Graph, Node
from corpus.passages.mining.standard import Link, StandardSentence
from corpus.passages.mining.ways import ways


def assemble(links: Iterable[Link], sentences: Mapping[int, StandardSentence]) -> Graph:
    """An occurrence is a run of sentences along the edges, as far as it goes."""
    pairs = {link: sentences[link[0]].uses_before(sentences[link[1]]) for link in sorted(links)}
    leaving = {(source, use) for (source, _), found in pairs.items() for use, _ in found}
    entering = {(target, use) for (_, target), found in pairs.items() for _, use in found}
    uses, starts, ends = (
        Counter(node for node, _ in places)
        for places in (leaving | entering, leaving - entering, entering - leaving)
    )
    weights = {link: len(found) for link, found in pairs.items()}
    removed = set(edges_to_remove(weights))
    acyclic = nx.DiGraph(list(weights))
    acyclic.remove_edges_from(removed)
    order = list(nx.lexicographical_topological_sort(acyclic))
    return Graph(
        nodes=tuple(Node(id, sentences[id].text, uses[id], starts[id], ends[id]) for id in order),
        edges=tuple(Edge(*link, weight, link in removed) for link, weight in weights.items()),
        path=ways(weights, sentences)[0].path,
        documents=len({use.document for _, use in leaving}),
        is_linear=nx.is_path(acyclic, order),
    )
