from django.core.cache.backends.locmem import LocMemCache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chains.search import similar
from corpus.models import Collection


def test_a_norms_page_lists_its_decisions_its_finer_norms_and_its_companions(decide, reader):
    decide("one", chain="§ 548 Abs. 1 Satz 2 BGB, § 280 Abs. 1 BGB, § 280 Abs. 3 BGB")
    decide("two", chain="§ 548 Abs. 1 BGB, § 548 Abs. 2 BGB, § 280 BGB, § 286 ZPO")
    decide("citing", "Es gilt § 548 BGB.", "§ 548a Abs. 1 BGB")
    page = reader.client.get("/search/norm/", {"norm": "§ 548 BGB aF"}).context
    assert page["page"].paginator.count == 2
    assert page["merely_citing"] == 1
    assert [parent.text for parent in page["parents"]] == ["BGB"]
    assert page["finer"] == [("§ 548 Abs. 1 BGB", 2), ("§ 548 Abs. 2 BGB", 1)]
    assert page["companions"] == [("§ 280 BGB", 2), ("§ 286 ZPO", 1)]
    law = reader.client.get("/search/norm/?norm=BGB").context
    assert set(law["finer"]) == {("§ 548 BGB", 2), ("§ 280 BGB", 2), ("§ 548a BGB", 1)}


def test_what_is_no_norm_leads_to_the_search(reader):
    assert reader.client.get("/search/norm/?norm=Kaution").url == "/search/?q=Kaution"


def test_similar_decisions_have_a_chain_and_are_never_the_decision_itself(decide, editor):
    text, own = "Die Kaution ist nach § 551 BGB zu verzinsen.", {"docket": "1 C 1/20", "date": "2020-01-01"}
    document = decide("own", text, **own)
    decide("twin", text, "§ 551 BGB", **own)
    decide("without chain", text)
    decide("fictional", text, "§ 551 BGB", into=Collection.objects.create(name="Sample", is_sample=True))
    decide("unrelated", "Betrug nach § 263 StGB.", "§ 263 StGB")
    decide("citing", text, "§ 286 ZPO")
    for file in ("precedent", "its twin"):
        decide(file, text, "§ 551 Abs. 3 BGB", docket="2 C 2/19", date="2019-01-01")
    response = editor.client.get(f"/documents/{document.pk}/similar/")
    assert [item.document.identifier for item in response.context["items"]] == ["precedent", "citing"]
    assert 'data-add="§ 551 Abs. 3 BGB"' in response.text


def test_a_decision_from_another_field_is_not_similar_for_a_shared_norm_of_procedure(decide):
    costs = "Die Kosten folgen aus § 97 ZPO."
    document = decide("own", f"Die Marke ist nach § 8 MarkenG schutzfähig. {costs}")
    decide("insolvency", f"Die Zahlung ist nach § 133 InsO anfechtbar. {costs}", "§ 133 InsO, § 97 ZPO")
    decide("trade mark", f"Die Marke ist nach § 50 MarkenG zu löschen. {costs}", "§ 50 MarkenG")
    items = similar.similar_to(document, Collection.objects.all())
    assert [item.document.identifier for item in items] == ["trade mark"]


def test_a_common_citation_makes_no_decision_similar_and_is_looked_up_once(decide, monkeypatch):
    monkeypatch.setattr(similar, "COMMON", 2)
    monkeypatch.setattr(similar, "cache", LocMemCache("common terms", {}))
    document, _ = (
        decide(name, "Kosten nach § 91 ZPO.", chain) for name, chain in [("a", ""), ("b", "§ 1 BGB")]
    )
    queries = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as captured:
            assert similar.similar_to(document, Collection.objects.all()) == []
        queries.append(sum("search_text" in query["sql"] for query in captured))
    assert queries == [1, 0]


def test_a_law_that_no_list_has_gets_its_page_and_its_search(decide, reader, found):
    decide("swiss", chain="Art 160 SchKG CHE")
    decide("other", chain="Art 161 SchKG CHE, § 160 ZPO")
    page = reader.client.get("/search/norm/", {"norm": "Art. 160 SchKG CHE"}).context
    assert (
        [hit.listed.document.identifier for hit in page["hits"]] == found(**page["parameters"]) == ["swiss"]
    )
