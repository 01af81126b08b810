from corpus.passages.mining.mine import mine
from corpus.passages.mining.options import Options
from corpus.passages.mining.sources import MiningDocument
from corpus.reading.parse import parse_text
from tests.real_data import needs_real_data
from tools.data import rows


@needs_real_data
def test_the_papers_tenor_passage_is_found_with_a_removed_edge():
    openings = (row["text"][:1500] for row in rows("passages/bgh-criminal"))
    mined = mine(
        [MiningDocument(id, parse_text(text).body) for id, text in enumerate(openings, 1)], Options()
    )
    removed = [
        sorted(mined.sentences[id].text[:26] for id in edge[:2])
        for graph in mined.graphs
        for edge in graph.edges
        if edge.removed
    ]
    assert ["Die weitergehende Revision", "Im Umfang der Aufhebung wi"] in removed
