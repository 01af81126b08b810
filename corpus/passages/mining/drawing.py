"""A passage's graph as Graphviz draws it, in the paper's two views."""

import copy
import math
import textwrap
import threading
from typing import Literal

import graphviz
from lxml import etree

from corpus.passages.mining.folding import drawn_edges
from corpus.passages.mining.graphs import Graph

View = Literal["text", "ids"]

RED, GREY = "#c8231a", "#5b6068"
REMOVED = {"color": RED, "fontcolor": RED, "style": "dashed", "class": "removed"}
OUTER = {"class": "outer", "color": "#8d8a80"}
OUTER_NODE = OUTER | {"width": "0.3", "fixedsize": "true"}
# Sentences. In a larger graph each has its own start and end: edges across all of it could not be
# followed, and would take minutes to lay out.
ONE_START = 20
LONGEST_LABEL = 330  # characters
LARGEST_PICTURE = 80  # inches a side; beyond it a PNG is scaled down
_SVG = "{http://www.w3.org/2000/svg}"
_one_at_a_time = threading.Lock()  # Graphviz keeps global state


def to_dot(graph: Graph, view: View, *, all_edges: bool = False) -> str:
    """With texts and without start and end, or with ids and with them."""
    font = {"fontname": "Arial", "fontsize": "11"}
    dot = graphviz.Digraph(
        "passage",
        graph_attr={"ranksep": "0.3", "nodesep": "0.3", "pad": "0.2", "nslimit": "8", "mclimit": "0.5"},
        node_attr=font | {"shape": "box", "style": "rounded,filled", "fillcolor": "white", "color": GREY},
        edge_attr=font | {"color": GREY, "arrowsize": "0.7"},
    )
    heaviest = max(*(edge.weight for edge in graph.edges), *(node.uses for node in graph.nodes))

    def weighted(weight: int) -> dict[str, str]:
        return {"label": f"  {weight} ", "penwidth": f"{0.7 + 4 * math.sqrt(weight / heaviest):.1f}"}

    for node in graph.nodes:
        label = _label(node.text, 72 if graph.is_linear else 36) if view == "text" else str(node.id)
        dot.node(str(node.id), label, id=f"n{node.id}", margin="0.14,0.08", height="0.35")
    for source, target, weight, removed in graph.edges if all_edges else drawn_edges(graph):
        look = dict(REMOVED) if removed else {}
        pull = str(0 if removed else 2 + 9 * weight // heaviest)  # frequent edges run straight
        ends = [str(source), str(target)]
        if removed and all_edges:
            look |= {"constraint": "false"}
        elif removed:  # Graphviz may fail to route an edge that takes no part in the ranking
            ends, look = ends[::-1], look | {"dir": "back"}
        dot.edge(*ends, id=f"e{source}-{target}", weight=pull, **weighted(weight), **look)
    for node in graph.nodes if view == "ids" else ():
        own = node.id if len(graph.nodes) > ONE_START else ""
        if node.starts:
            dot.node(f"start{own}", "S", shape="circle", **OUTER_NODE)
            dot.edge(f"start{own}", str(node.id), **weighted(node.starts), **OUTER)
        if node.ends:
            dot.node(f"end{own}", "E", shape="doublecircle", **OUTER_NODE)
            dot.edge(str(node.id), f"end{own}", **weighted(node.ends), **OUTER)
    return dot.source


def _label(text: str, width: int) -> str:
    """Graphviz would read backslashes, entities and angle brackets as instructions."""
    lines = textwrap.wrap(text, width, max_lines=LONGEST_LABEL // width, placeholder=" …")
    return graphviz.nohtml("".join(graphviz.escape(line).replace("&", "&amp;") + r"\l" for line in lines))


def lay_out(dot: str) -> str:
    """The same DOT with all positions. This is the slow step."""
    return _run(dot, "dot", "dot").decode()


def render(laid_out: str, format: Literal["svg", "png"]) -> bytes:
    limit = f"-Gsize={LARGEST_PICTURE},{LARGEST_PICTURE} -Gdpi=120" if format == "png" else ""
    return _run(laid_out, "nop2", format, limit)


def _run(dot: str, engine: str, format: str, arguments: str = "") -> bytes:
    import pygraphviz

    with _one_at_a_time:
        return pygraphviz.AGraph(string=dot).draw(format=format, prog=engine, args=arguments)


def for_page(svg: bytes, graph: Graph) -> str:
    """An element to put inline: sentences take the focus, and edges are wide enough to hit."""
    root = etree.fromstring(svg, etree.XMLParser(remove_comments=True, resolve_entities=False))
    etree.strip_elements(root, f"{_SVG}title")
    texts = {f"n{node.id}": node.text for node in graph.nodes}
    for group in root.iter(f"{_SVG}g"):
        name = group.get("id", "")
        if name in texts:
            group.attrib.update(
                {"role": "button", "tabindex": "-1", "aria-label": f"{name[1:]}: {texts[name]}"}
            )
        elif "-" in name and (line := group.find(f"{_SVG}path")) is not None:
            group.append(target := copy.copy(line))
            target.set("class", "target")
    return etree.tostring(root, encoding="unicode")
