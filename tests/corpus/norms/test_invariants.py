import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.norms.citations import find_citations, find_commentary
from corpus.norms.norm import Norm, Part, without_parents
from corpus.norms.notation import STYLES, format_chain, parse_chain
from corpus.norms.query import split_query
from tests.corpus.norms.fragments import FLOODS, FRAGMENTS

digits = st.integers(1, 2400).map(str)
numbers = st.builds(str.__add__, digits, st.sampled_from(["", "", "a", "f", "i"]))
parts = st.builds(Part, st.sampled_from(["Satz", "Nr.", "Halbs.", "Alt."]), digits) | st.builds(
    Part, st.just("Buchst."), st.sampled_from("abfi")
)
fields = {
    "section": numbers,
    "subsection": st.just("") | numbers,
    "parts": st.lists(parts, max_size=3, unique_by=lambda part: part.label).map(tuple),
    "following": st.sampled_from(["", "", "f.", "ff."]),
    "version": st.sampled_from(["", "", "aF", "2009", "2009 vom 18.12.2013"]),
    "unparsed": st.just(""),
}
sections = st.sampled_from(["BGB", "SGB V", "EGZPO", "WEG", "KAG NW", "4. BImSchV", "VOB/B", "XyzG"])
articles = st.sampled_from(["GG", "EMRK", "EGV 715/2007", "EGRL 94/2008", "EuGVVO", "BayBO"])
norms = st.builds(Norm, law=sections, marker=st.just("§"), **fields) | st.builds(
    Norm, law=articles, marker=st.just("Art."), **fields
)
chains = st.lists(norms, max_size=6, unique=True).map(tuple)
noise = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=25)
texts = noise.map(" ".join) | noise.map("".join)


@settings(max_examples=200)
@given(chains)
def test_every_style_reads_back_as_the_same_chain(chain):
    for style in STYLES:
        assert parse_chain(format_chain(chain, style)) == chain


@given(norms)
def test_json_loses_nothing(norm):
    assert Norm.from_json(json.loads(json.dumps(norm.as_json()))) == norm


@given(chains)
def test_a_chain_never_keeps_a_parent(chain):
    chain = [norm.at(norm.depth) for norm in chain]
    assert set(without_parents([*chain, *(norm.coarser() for norm in chain)])) <= set(chain)


@settings(max_examples=300)
@given(texts)
def test_any_text_gives_ordered_spans_with_laws(text):
    citations = find_citations(text)
    edges = [edge for start, end, _ in citations for edge in (start, end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
    for citation in citations + find_commentary(text):
        assert citation.norms
        assert all(norm.law and norm.section for norm in citation.norms)


@settings(max_examples=300)
@given(texts)
def test_any_chain_or_query_with_a_word_in_it_gives_something(text):
    chain = parse_chain(f"Unsinn {text}")
    assert chain
    assert all(norm.text for norm in chain)
    assert any(split_query(f"Unsinn {text}"))


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_gives_no_more_norms_than_it_has_characters(flood):
    text = "§ 1 " + flood * (10_000 // len(flood))
    found = sum(len(citation.norms) for citation in find_citations(text))
    assert max(found, len(parse_chain(text))) < 5 * len(text)
