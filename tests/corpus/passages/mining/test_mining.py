"""Mining, against a version of the paper that tries everything."""

import datetime
import random
from collections import Counter, defaultdict
from itertools import combinations, pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.passages.mining.clusters import cluster
from corpus.passages.mining.keys import sentence_key
from corpus.passages.mining.mine import mine
from corpus.passages.mining.options import Options, default_support
from corpus.passages.mining.similar import TrigramSets, similar_pairs
from corpus.passages.mining.sources import MiningDocument
from corpus.reading.document import Body, Metadata, Section, Span

SENTENCES = [
    "Die Revision des Angeklagten wird als unbegründet verworfen.",
    "Die Revision der Angeklagten wird als unbegriindet verworfen.",
    "Der Beschwerdeführer hat die Kosten des Rechtsmittels zu tragen.",
    "Der Beschwerdeführer hat die Kosten seines Rechtsmittels zu tragen.",
    "Die Sache wird an eine andere Kammer zurückverwiesen.",
    "Das Urteil vom 3. Mai 2020 wird aufgehoben.",
    "Das Urteil vom 17.11.2021 wird aufgehoben.",
    "Der Streitwert beträgt 5.000 Euro.",
    "Im Übrigen bleibt es bei den Feststellungen.",
]
corpora = st.lists(
    st.lists(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=7), min_size=1, max_size=2),
    min_size=1,
    max_size=12,
)


def body(sections, docket=""):
    text, spans, named = "", [], []
    for number, section in enumerate(sections):
        start = len(text)
        for sentence in section:
            spans.append(Span(len(text), len(text) + len(sentence)))
            text += sentence + "\n"
        named.append(Section(f"Teil {number}", start, len(text)))
    return Body(text + docket, tuple(named), sentences=tuple(spans))


def sources(corpus):
    return [MiningDocument(number, body(sections, str(number))) for number, sections in enumerate(corpus, 1)]


def jaccard(one, other):
    a, b = ({f" {key} "[at : at + 3] for at in range(len(key))} for key in (one, other))
    return len(a & b) / len(a | b)


def as_in_the_paper(corpus, support):
    """The clusters, the number of patterns, and each graph's edges with their weights."""
    texts = {text for sections in corpus for section in sections for text in section}
    similar = nx.empty_graph(texts)
    similar.add_edges_from(
        pair for pair in combinations(texts, 2) if jaccard(*(sentence_key(t, "de") for t in pair)) >= 0.75
    )
    cluster_of = {
        text: frozenset(members) for members in nx.connected_components(similar) for text in members
    }
    users, weights = defaultdict(set), Counter()
    for document, sections in enumerate(corpus):
        for section in sections:
            row = tuple(map(cluster_of.get, section))
            weights.update(pairwise(row))
            for start, last in combinations(range(len(row)), 2):
                users[row[start : last + 1]].add(document)
    patterns = [pattern for pattern, documents in users.items() if len(documents) >= support]
    sharing = nx.empty_graph(patterns)
    sharing.add_edges_from(
        (a, b) for a, b in combinations(patterns, 2) if set(pairwise(a)) & set(pairwise(b))
    )
    graphs = {
        frozenset((edge, weights[edge]) for pattern in merged for edge in pairwise(pattern))
        for merged in nx.connected_components(sharing)
    }
    return len(set(cluster_of.values())), len(patterns), graphs


@given(corpora, st.integers(2, 3))
def test_mining_gives_the_clusters_patterns_and_graphs_of_the_paper(corpus, support):
    mined = mine(sources(corpus), Options(support=support, drift_guard=False))
    members = {id: frozenset(w.text for w in s.wordings) for id, s in mined.sentences.items()}
    graphs = {
        frozenset(((members[e.source], members[e.target]), e.weight) for e in graph.edges)
        for graph in mined.graphs
    }
    assert (mined.statistics.clusters, mined.statistics.patterns, graphs) == as_in_the_paper(corpus, support)


@given(corpora)
def test_what_enters_a_sentence_leaves_it_and_only_removed_edges_point_backwards(corpus):
    for graph in mine(sources(corpus), Options(support=2)).graphs:
        order = [node.id for node in graph.nodes]
        assert all(order.index(e.source) < order.index(e.target) for e in graph.edges if not e.removed)
        assert set(pairwise(graph.path)) <= set(graph.links)
        for node in graph.nodes:
            assert node.starts + sum(e.weight for e in graph.edges if e.target == node.id) == node.uses
            assert node.ends + sum(e.weight for e in graph.edges if e.source == node.id) == node.uses


@given(corpora, st.randoms())
def test_the_order_of_upload_does_not_matter(corpus, chance):
    bodies = [source.body for source in sources(corpus)]
    shuffled = chance.sample(bodies, len(bodies))
    first, second = (
        mine([MiningDocument(id, each) for id, each in enumerate(order, 1)], Options(support=2))
        for order in (bodies, shuffled)
    )
    assert (first.graphs, first.statistics) == (second.graphs, second.statistics)


def test_copies_of_a_document_give_no_support():
    passage = [SENTENCES[0], SENTENCES[2]]
    decision = Metadata(docket="1 StR 5/20", date=datetime.date(2020, 5, 3))
    copies = [
        MiningDocument(1, body([passage]), decision),
        MiningDocument(2, body([[sentence.upper().replace(" ", "  ") for sentence in passage]])),
        MiningDocument(3, body([[*passage, SENTENCES[4]]]), decision),
    ]
    mined = mine(copies, Options(support=2))
    assert (mined.graphs, mined.statistics.documents, mined.statistics.duplicates) == ([], 1, 2)


def test_a_passage_repeated_in_one_document_is_not_standard():
    assert mine(sources([[[SENTENCES[0], SENTENCES[2]] * 5]]), Options(support=2)).graphs == []


def test_the_main_path_is_one_that_documents_take():
    a, b, c, d, e = (SENTENCES[at] for at in (0, 2, 4, 5, 7))
    # After b, e is more frequent than c; but not among those that came from a.
    corpus = [[[a, b, c]]] * 5 + [[[a, b, e]]] * 2 + [[[d, b, e]]] * 4
    [graph] = mine(sources(corpus), Options(support=2)).graphs
    assert [node.text for node in graph.main_path()] == [a, b, c]


@pytest.mark.parametrize("threshold", [0.6, 0.75, 0.9, 1.0])
def test_the_join_finds_damaged_sentences_and_never_a_wrong_pair(threshold):
    chance = random.Random(1)
    keys = [
        "".join(chance.choice("ilrnü") if chance.random() < 0.02 else letter for letter in sentence.lower())
        for sentence in [*SENTENCES, "Суд отклонил жалобу", "Стороны несут расходы"] * 20
    ]
    exact = {(a, b) for a, b in combinations(range(len(keys)), 2) if jaccard(keys[a], keys[b]) >= threshold}
    found = set(zip(*(side.tolist() for side in similar_pairs(TrigramSets(keys), threshold)), strict=True))
    assert found <= exact
    assert len(found) >= 0.99 * len(exact) > 0


def test_a_great_many_variants_of_one_sentence_are_one_cluster():
    names = map("".join, combinations("abcdefghiklmnoprstuvw", 3))
    keys = [f"kunde {name} bestätigt vollständigen empfang bestellten waren lieferung" for name in names]
    assert set(cluster(keys, 0.75, drift_guard=True)) == {0}


def test_the_drift_guard_cuts_a_chain_of_small_differences_that_the_paper_joins():
    chance = random.Random(2)
    words = ["".join(chance.choices("abcdefghiklmnoprstuvw", k=7)) for _ in range(32)]
    chain = [" ".join(words[start : start + 16]) for start in range(17)]
    assert set(cluster(chain, 0.75, drift_guard=False)) == {0}
    leaders = cluster(chain, 0.75, drift_guard=True)
    assert leaders[1] == 0 != leaders[-1]
    assert all(jaccard(key, chain[leader]) >= 0.75**2 for key, leader in zip(chain, leaders, strict=True))


@pytest.mark.parametrize(
    ("sentence", "language", "key"),
    [
        ("2. Das Urteil vom 3. Mai 2020 wird aufgehoben.", "de", "urteil # aufgehoben"),
        ("a) Das Urteil vom 17.11.2021 wird nicht aufgehoben", "de", "urteil # aufgehoben"),
        ("The term ends on 1 March 2020.", "en", "term ends #"),
        ("Das gilt.", "none", "das gilt"),
        ("So ist es.", "de", "so ist es."),
    ],
)
def test_a_key_has_no_stop_words_numbers_or_dates(sentence, language, key):
    assert sentence_key(sentence, language) == key


def test_the_default_support_grows_with_the_collection():
    assert [default_support(size) for size in (2, 20, 100, 350, 3000)] == [2, 3, 3, 5, 10]
