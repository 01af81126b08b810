"""Ways through a graph, the edges that are drawn, and the stored form."""

import json

from corpus.passages.mining.folding import drawn_edges
from corpus.passages.mining.graphs import Edge, Graph, Node
from corpus.passages.mining.mine import mine
from corpus.passages.mining.options import Options
from corpus.passages.mining.redline import redline
from corpus.passages.mining.sources import MiningDocument
from corpus.passages.mining.standard import StandardSentence
from corpus.passages.mining.ways import ways
from corpus.reading.parse import parse_text
from tests.corpus.passages.leases import FORM, KEYS, NAMES, NOTICE, PETS, RETURN


def mined_from(*orders):
    texts = (f"Es mietet {NAMES[n]}.\n" + "\n".join(order) for n, order in enumerate(orders, 1))
    documents = [MiningDocument(n, parse_text(text, "contract").body) for n, text in enumerate(texts, 1)]
    return mine(documents, Options(support=2, similarity=1))


def test_the_most_common_way_is_one_that_documents_take_from_end_to_end():
    early, late = [NOTICE, FORM, RETURN], [FORM, RETURN, KEYS, PETS]
    mined = mined_from(*[early] * 3, *[late] * 2)
    [graph] = mined.graphs
    assert [node.text for node in graph.main_path()] == early
    found = ways(graph.links, mined.sentences)
    assert [([mined.sentences[id].text for id in path], count) for path, count in found] == [
        (early, 3),
        (late, 2),
    ]


def test_a_dense_graph_keeps_its_heaviest_edges_every_sentence_and_a_red_edge():
    ids = range(1, 42)
    edges = [Edge(a, b, 50 if (a, b) == (3, 30) else 2 + (a < b), a > b) for a in ids for b in ids if a != b]
    drawn = drawn_edges(Graph(tuple(Node(id, "", 1, 1, 1) for id in ids), tuple(edges), (1, 2), 9, True))
    assert len(drawn) < 100
    assert Edge(3, 30, 50, False) in drawn
    assert {id for edge in drawn for id in edge[:2]} == set(ids)
    assert any(edge.removed for edge in drawn)


def test_records_are_read_by_field_and_as_the_first_release_stored_them():
    mined = mined_from([NOTICE, FORM], [NOTICE, FORM])
    for kind, record in ((Graph, mined.graphs[0]), (StandardSentence, mined.sentences[1])):
        stored = json.dumps(record.as_json())
        by_position = json.loads(stored, object_hook=lambda fields: list(fields.values()))
        assert kind.from_json(json.loads(stored)) == kind.from_json(by_position) == record


def test_an_amount_is_one_word_in_a_redline():
    runs = redline("bis 1.000.000 Euro", "bis 50.000 Euro")
    assert [run.words for run in runs if run.role != "same"] == ["1.000.000", "50.000"]
