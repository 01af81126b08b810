"""A passage's graph."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from corpus.passages.mining.standard import Link
from corpus.passages.mining.stored import by_field


class Node(NamedTuple):
    id: int
    text: str
    uses: int  # in the passage's occurrences
    starts: int  # the weight of its edge from the start node
    ends: int  # the weight of its edge to the end node


class Edge(NamedTuple):
    source: int
    target: int
    weight: int
    removed: bool


@dataclass(frozen=True)
class Graph:
    nodes: tuple[Node, ...]  # in reading order: only removed edges point backwards
    edges: tuple[Edge, ...]
    path: tuple[int, ...]  # the most common way that documents take through it
    documents: int
    is_linear: bool  # all sentences lie on the longest path

    @property
    def occurrences(self) -> int:
        return sum(node.starts for node in self.nodes)

    @property
    def links(self) -> list[Link]:
        return [(edge.source, edge.target) for edge in self.edges]

    @property
    def removed_edges(self) -> int:
        return sum(edge.removed for edge in self.edges)

    def main_path(self) -> list[Node]:
        nodes = {node.id: node for node in self.nodes}
        return [nodes[id] for id in self.path]

    def as_json(self) -> dict[str, Any]:
        return {
            "nodes": [node._asdict() for node in self.nodes],
            "edges": [edge._asdict() for edge in self.edges],
            "path": self.path,
            "documents": self.documents,
            "is_linear": self.is_linear,
        }

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        graph = by_field(stored, ("nodes", "edges", "path", "documents", "is_linear"))
        return cls(
            nodes=tuple(Node(**by_field(node, Node._fields)) for node in graph["nodes"]),
            edges=tuple(Edge(**by_field(edge, Edge._fields)) for edge in graph["edges"]),
            path=tuple(graph["path"]),
            documents=graph["documents"],
            is_linear=graph["is_linear"],
        )
