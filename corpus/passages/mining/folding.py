"""Which edges of a dense graph are drawn. No one could follow them all, and their layout takes minutes."""

from corpus.passages.mining.graphs import Edge, Graph

SPARE_EDGES = 30  # beyond those that a graph needs anyway
EDGES_A_SENTENCE = 1.5
LEAST_REMOVED = 3


def drawn_edges(graph: Graph) -> list[Edge]:
    """The heaviest. Each sentence keeps one edge, and some removed ones always show."""
    room = int(EDGES_A_SENTENCE * len(graph.nodes)) + SPARE_EDGES
    if len(graph.edges) <= room:
        return list(graph.edges)
    place = {node.id: at for at, node in enumerate(graph.nodes)}
    ranked = sorted(graph.edges, key=lambda e: (-e.weight, abs(place[e.target] - place[e.source])))
    kept = set([edge for edge in ranked if edge.removed][:LEAST_REMOVED])
    forwards = [edge for edge in reversed(ranked) if not edge.removed]
    kept.update({edge.target: edge for edge in forwards}.values())
    joined = {id for edge in kept for id in edge[:2]}
    kept.update({edge.source: edge for edge in forwards if edge.source not in joined}.values())
    kept.update([edge for edge in ranked if edge not in kept][: max(room - len(kept), 0)])
    return [edge for edge in graph.edges if edge in kept]
