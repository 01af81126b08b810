"""Alternatives, exclusions, ranges, pasted headings and likely norms, against the index."""

import json

import pytest
from django.core.management import call_command

from chains.methods.contract import Candidate
from chains.models import Chain, Suggestion
from chains.review.reviewing import WorkingCopy, approve
from chains.search import index
from chains.search.models import LikelyNorm
from corpus.jobs import runner
from corpus.norms.notation import parse_chain
from corpus.passages.runs import mine_collection
from corpus.text.messages import Message


def test_oder_finds_either_and_nicht_excludes(decide, found):
    decide("deposit", "Die Kaution ist fällig.", "§ 551 BGB")
    decide("surety", "Die Bürgschaft ist fällig, auch nach § 551 BGB.", "§ 765 BGB")
    decide("both", "Kaution und Bürgschaft sind fällig.", "§ 551 BGB, § 765 BGB")
    decide("neither", "Die Miete ist fällig.", "§ 535 BGB")
    assert set(found("Kaution oder Bürgschaft")) == {"deposit", "surety", "both"}
    assert set(found("§ 535 BGB oder Kaution", scope="chain")) == {"deposit", "both", "neither"}
    assert found("fällig nicht Kaution oder Bürgschaft") == found("nicht § 551 BGB") == ["neither"]
    assert found("§ 765 BGB nicht § 551 BGB") == []
    assert found("§ 765 BGB nicht § 551 BGB", scope="chain") == ["surety"]


def test_a_range_is_found_by_each_of_its_sections_and_finds_them(decide, found):
    decide("chain", chain="§§ 305 bis 340 BGB")
    decide("text", "Es gelten die §§ 305 bis 340 BGB.")
    decide("single", chain="§ 307 Abs. 1 BGB")
    assert set(found("§ 307 BGB")) == set(found("§§ 300 bis 330 BGB")) == {"chain", "text", "single"}
    assert found("§ 312g BGB") == found("§ 340 BGB") == found("§ 305") == ["chain", "text"]
    assert found("§ 341 BGB") == found("§ 340a BGB") == found("§ 307 ZPO") == []


def test_a_short_range_covers_the_lettered_sections_inside_it(decide, found):
    decide("range", "Es gelten die §§ 305 bis 310 BGB.")
    decide("list", "Es gelten die §§ 305, 306, 307 BGB und § 2 Abs. 1 bis 3 ZPO.")
    decide("chain", chain="§ 305c Abs. 1 BGB")
    decide("text", "Es gilt § 305c BGB.")
    for _ in range(2):
        assert set(found("§ 305c BGB")) == {"range", "chain", "text"}
        assert found("§ 305b BGB") == found("§ 310 BGB") == ["range"]
        for typed in ("§§ 305 bis 310 BGB", "§§ 305-306 BGB", "§§ 300 bis 340 BGB"):
            assert set(found(typed)) == {"range", "list", "chain", "text"}
        assert set(found("§§ 300 bis 305 BGB")) == {"range", "list"}
        index.rebuild()


def test_a_lands_law_without_its_land_finds_every_lands(decide, found):
    decide("cologne", chain="§ 8 KAG NW")
    decide("stuttgart", "Es gilt § 8 KAG BW.")
    assert (found("§ 8 KAG"), found("§ 8 KAG NRW")) == (["cologne", "stuttgart"], ["cologne"])


@pytest.mark.parametrize(
    "fields",
    [
        {"court": "SG München", "docket": "S 1 KR 5/19"},
        {"court": "OLG München", "docket": "Verg 3/19"},
        {"court": "VerfGH München", "docket": "Vf. 17-VII-17"},
        {"court": "LG Frankfurt (Oder)", "docket": "2-03 O 12/19, 2-03 O 13/19"},
        {"court": "Vergabekammer Südbayern", "docket": "Z3-3-3194-1-07-03/19"},
        {"title": "Wer nicht zahlt oder nicht räumt, haftet nach § 546a BGB"},
        {"title": " ".join(f"Wort{n}" for n in range(100))},
        {"title": "Vertrag, nicht unterschrieben", "kind": "contract"},
    ],
)
def test_a_pasted_heading_finds_its_document(decide, found, outsider, fields):
    decide("other", court="OLG Köln", docket="Verg 3/19", date="2020-02-01")
    heading = str(decide("wanted", date="2020-02-01", **fields))[:500]
    assert found(heading) == found(heading, scope="chain") == ["wanted"]
    assert not outsider.client.get("/search/", {"q": heading}).context.get("hits")


def test_a_norm_and_a_full_citation_must_both_match(decide, found):
    decide("own", chain="§ 80 VwGO", court="VG Köln", docket="5 L 12/20", date="2021-02-01")
    citation = "Verwaltungsgericht Köln, Beschl. v. 1.2.2021 - 5 L 12/20, juris Rn. 4"
    assert found(f"§ 80 VwGO {citation}") == ["own"]
    assert found(f"§ 123 VwGO {citation}") == []
    assert found(court="Verwaltungsgericht Köln") == ["own"]


@pytest.fixture
def unreviewed(decide):
    document = decide("open")
    scores = {"§ 535 BGB": 0.9, "§ 536 Abs. 1 BGB": 0.4, "§ 537 BGB": 0.05}
    candidates = tuple(Candidate(*parse_chain(text), score) for text, score in scores.items())
    norms = (candidates[0].norm,)
    Suggestion.objects.create(chain_id=document.pk, remembered=False, norms=norms, candidates=candidates)
    index.index_chains([Chain.objects.get(pk=document.pk)])
    return document


def test_a_likely_norm_is_found_and_marked_until_the_chain_is_approved(unreviewed, decide, found, editor):
    decide("citing", "Es gilt § 536 BGB.", "§ 1 ZPO", date="2024-01-01")
    decide("printed", chain="§ 536 BGB")
    hits = editor.client.get("/search/", {"q": "§ 536 BGB"}).context["hits"]
    assert [(hit.listed.document.identifier, hit.is_likely) for hit in hits] == [
        ("printed", False), ("open", True), ("citing", False),
    ]  # fmt: skip
    assert (found("§ 536 BGB", scope="chain"), found("§ 536 BGB", scope="likely")) == (["printed"], ["open"])
    assert found("§ 537 BGB") == []
    approve(Chain.objects.get(pk=unreviewed.pk), editor, WorkingCopy(0, parse_chain("§ 535 BGB")))
    assert found("§ 536 BGB") == ["printed", "citing"]


def test_a_norm_that_a_habit_took_out_is_not_likely(unreviewed, found):
    Suggestion.objects.update(before_habits=parse_chain("§ 535 BGB, § 536 Abs. 1 BGB"))
    index.index_chains([Chain.objects.get(pk=unreviewed.pk)])
    assert found("§ 536 BGB") == []


def test_the_command_lists_likely_ones_last_and_the_upgrades_job_indexes_them(unreviewed, decide, capsys):
    decide("printed", chain="§ 536 BGB")
    LikelyNorm.objects.all().delete()
    runner.run(runner.enqueue(index.reindex, Message("Renewing the search index")).pk)
    call_command("search", "§ 536 BGB", "--json")
    rows = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(row["id"], row["likely"]) for row in rows] == [("printed", False), ("open", True)]


def test_a_norms_page_shows_its_standard_sentences_to_members_alone(decide, collection, reader, outsider):
    sentence = "Die Kaution ist nach § 551 Abs. 3 BGB zu verzinsen."
    for name in ("Amsel", "Fink"):
        decide(name, f"Es klagt {name}.\n{sentence}")
    mine_collection(collection)
    assert sentence in reader.client.get("/search/norm/", {"norm": "§ 551 BGB"}).text
    assert sentence not in reader.client.get("/search/norm/", {"norm": "§ 55 BGB"}).text
    assert sentence not in outsider.client.get("/search/norm/", {"norm": "§ 551 BGB"}).text
