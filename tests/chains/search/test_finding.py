import json
import unicodedata

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from chains.models import Chain, Suggestion
from chains.review.reviewing import WorkingCopy, approve
from chains.search.index import index_chains
from corpus.models import Collection, Document
from corpus.norms.notation import parse_chain


def suggest(document, chain):
    Suggestion.objects.create(chain_id=document.pk, remembered=False, norms=parse_chain(chain), candidates=())
    index_chains([Chain.objects.get(pk=document.pk)])


def test_a_section_is_found_in_every_version_and_not_by_its_neighbours(decide, found):
    for id, chain in {
        "plain": "§ 23 EStG",
        "dated": "§ 23 Abs 1 EStG 2009 vom 18.12.2013",
        "old": "§ 23 EStG aF",
        "letter": "§ 23a EStG",
        "longer": "§ 123 EStG",
        "other law": "§ 23 UStG",
    }.items():
        decide(id, f"Es gilt {chain}.", chain)
    assert set(found("§ 23 EStG")) == {"plain", "dated", "old"}
    assert set(found("§ 23")) == {"plain", "dated", "old", "other law"}
    assert len(found("EStG")) == 5


@pytest.mark.parametrize("typed", ["Artikel 3 Abs. 1 GG", "GG Art. 3 I", "art 3 abs 1 gg", "§ 3 I GG"])
def test_every_spelling_of_a_norm_gives_the_same_hits(decide, found, typed):
    decide("equality", chain="Art 3 Abs 1 GG")
    decide("sexes", chain="Art 3 Abs 2 GG")
    assert found(typed) == ["equality"]


def test_a_norm_finds_finer_ones_and_not_coarser_ones(decide, found):
    decide("fine", chain="§ 307 Abs. 2 Nr. 1 BGB")
    decide("coarse", chain="§ 307 BGB")
    assert set(found("§ 307 BGB")) == {"fine", "coarse"}
    assert found("§ 307 Abs. 2 BGB") == found("§ 307 Abs. 2 Nr. 1 BGB") == ["fine"]
    assert found("§ 307 Abs. 2 Nr. 2 BGB") == []


def test_a_norm_and_a_word_must_both_match(decide, found):
    decide("both", "Die Verjährung beginnt.", "§ 548 BGB")
    decide("norm", chain="§ 548 BGB")
    decide("word", "Die Verjährung ist gehemmt.", "§ 203 BGB")
    assert found("§ 548 BGB Verjährung") == found("Verjährung § 548 BGB") == ["both"]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Kündigung", unicodedata.normalize("NFD", "Kündigung")),
        (unicodedata.normalize("NFD", "Kündigung"), "Kündigung"),
        ("Kündigungen", "KUENDIGUNG"),
        ("Straße", "Strasse"),
        ("Strassen", "STRAẞE"),
        ("Verträgen", "Vertrag"),
        ("Mangels", "Mängel"),
        ("Beschluß", "Beschlüsse"),
        ("Versicherungen", "Versicherung"),
        ("fristlosen", "fristlos"),
        ("Café", "cafe"),
        ("Kfz-Haftpflicht", "Haftpflicht"),
        ("Kündigungsfrist", "Kündigungs*"),
        ("Treu und Glauben", "„Treu und Glauben“"),
    ],
)
def test_a_word_is_found_and_marked_in_any_inflection_and_spelling(decide, editor, written, typed):
    decide("other")
    decide("wanted", f"Hier steht {written}, sonst nichts.")
    (hit,) = editor.client.get("/search/", {"q": typed}).context["hits"]
    marked = [piece for piece, is_match in hit.snippet.pieces if is_match]
    assert marked == [unicodedata.normalize("NFC", written).removeprefix("Kfz-")]


def test_a_phrase_keeps_its_order_at_the_end_of_a_long_text(decide, found):
    decide("long", "Der Hund und die Katze. " * 4000 + "Treu und Glauben gelten.")
    decide("apart", "Glauben und Treu gelten.")
    assert found('"Treu und Glauben"') == found('Hund "Treu und Glauben"') == ["long"]


@pytest.mark.parametrize(
    "typed", ["VIII ZR 12/20", "viii zr 12/20", "VIII ZR12/20", "VIII ZR 12 / 20", "12/20"]
)
def test_a_docket_number_finds_its_decision_before_those_that_cite_it(decide, found, typed):
    decide("own", docket="VIII ZR 12/20", date="2021-01-01")
    decide("citing", "So schon VIII ZR 12/20.", docket="I ZR 1/22", date="2023-01-01")
    decide("other", "Am 12. Mai, Rn. 20.", docket="VIII ZR 112/20")
    assert found(typed) == ["own", "citing"]


def test_separate_fields_name_a_norm(decide, found):
    decide("first", chain="§ 823 Abs. 1 BGB")
    decide("second", chain="§ 823 Abs. 2 BGB, Art. 3 GG")
    assert found(law="bgb", section="823", subsection="1") == ["first"]
    assert found(law="Bürgerliches Gesetzbuch", section="§ 823", subsection="II") == ["second"]
    assert found(law="GG", section="Art. 3") == found(section="3") == found(law="gg") == ["second"]


def test_the_chain_is_told_from_the_text_and_approved_from_suggested(decide, found, editor):
    decide("citing", "Es gilt § 548 Abs. 1 BGB.", "§ 286 ZPO", date="2024-01-01")
    suggest(decide("suggested", date="2023-01-01"), "§ 548 BGB")
    decide("printed", chain="§ 548 BGB", date="2022-01-01")
    chain = decide("approved", chain="§ 1 StGB", date="2021-01-01").chain
    approve(chain, editor, WorkingCopy(0, parse_chain("§ 548 Abs. 2 BGB")))
    assert found("§ 548 BGB") == ["printed", "approved", "suggested", "citing"]
    assert found("§ 548 BGB", scope="chain", order="oldest") == ["approved", "printed", "suggested"]
    assert found("§ 548 BGB", scope="cited") == ["citing"]
    assert found("§ 1 StGB") == []
    for status in ("approved", "printed", "suggested"):
        assert found("§ 548 BGB", scope="chain", status=status) == [status]
    assert (
        "Suggestion</span>"
        in editor.client.get("/search/?status=suggested").text.split('class="small chain"')[1]
    )


def test_a_word_in_the_title_or_often_in_the_text_comes_first(decide, found):
    decide("title", title="Kaution", date="2001-01-01")
    decide("often", "Die Kaution ist fällig. " * 4, date="2002-01-01")
    decide("once", "Die Kaution ist fällig.", date="2020-01-01")
    assert found("Kaution") == ["often", "title", "once"]
    assert found("Kaution", order="newest") == ["once", "often", "title"]


def test_reference_entries_and_contracts_are_found(decide, found):
    decide("reference", "", "§ 551 BGB", headnote="Die Kaution ist zu verzinsen.")
    decide("contract", "Die Kaution richtet sich nach § 551 BGB.", kind="contract")
    assert found("§ 551 BGB Kaution") == ["reference", "contract"]
    assert found("Kaution", kind="contract") == ["contract"]


def test_a_facet_counts_what_its_link_finds(decide, editor, found):
    for id, court, date in [
        ("a", "BGH", "2020-01-01"),
        ("b", "BGH", "2021-12-31"),
        ("c", "BAG", "2021-01-01"),
    ]:
        decide(id, court=court, date=date)
    decide("undated")
    facets = editor.client.get("/search/?q=Klage&year=2021").context["facets"]
    assert [option[:2] for option in facets["Year"]] == [("2021", 2), ("2020", 1)]
    for option in (option for options in facets.values() for option in options if not option.is_chosen):
        assert len(editor.client.get(f"/search/{option.url}").context["hits"]) == option.documents
    assert found(since="01.01.2021", until="2021-12-31") == ["b", "c"]
    assert found(until="2020-01-01") == ["a"]


def test_a_restricted_collection_shows_in_no_outsiders_hits_or_counts(decide, collection, outsider, found):
    decide("secret", "Es gilt § 548 BGB.", "§ 548 Abs. 1 BGB, § 99 HGB", court="LG Geheim")
    public = decide("public", "Es gilt § 548 BGB.", "§ 548 BGB", into=Collection.objects.create(name="Offen"))
    assert found("§ 548 BGB", outsider) == found("", outsider) == ["public"]
    assert found("", outsider, collection=collection.pk) == []
    for url in (
        f"/search/?collection={collection.pk}",
        "/search/?q=BGB",
        "/search/norm/?norm=§ 548 BGB",
        f"/documents/{public.pk}/similar/",
    ):
        page = outsider.client.get(url).text
        assert not [secret for secret in ("Geheim", "Mietrecht", "HGB", "Abs. 1") if secret in page]


def test_what_is_in_the_trash_is_not_found(decide, collection, found):
    document, _ = decide("trashed"), decide("kept")
    Document.objects.filter(pk=document.pk).update(deleted_at=timezone.now())
    assert found("Klage") == ["kept"]
    Collection.objects.filter(pk=collection.pk).update(deleted_at=timezone.now())
    assert found("Klage") == []


@pytest.mark.parametrize(
    "typed", ['Klage"', "Klage*", "(Klage)", "Klage & | ! <->", "^Klage:", "'Klage'", "Klage\\", "- Klage %"]
)
def test_the_databases_own_operators_are_only_text(decide, found, typed):
    decide("one")
    assert found(typed) == ["one"]


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"q": "§ ?"}, "Enter a norm, a word or a docket number."),
        ({"q": "a\0"}, "Null characters"),
        ({"q": " ".join(map(str, range(40)))}, "at most 30"),
        ({"q": "Kündigung oder nicht Abmahnung"}, "cannot be searched"),
        ({"subsection": "1"}, "An Absatz needs"),
        ({"section": "823, 826"}, "Enter one number"),
        ({"since": "31.02.2020"}, "valid date"),
        ({"since": "2021-01-01", "until": "2020-01-01"}, "lies after"),
        ({"status": "golden"}, "valid choice"),
    ],
)
def test_a_bad_query_names_its_cause(editor, parameters, cause):
    response = editor.client.get("/search/", parameters)
    assert response.status_code == 400
    assert cause in response.text


def test_markup_in_a_snippet_stays_text(decide, editor):
    decide("one", "Die Kaution, wenn a<b & c>d.", title="<b>Titel</b>")
    page = editor.client.get("/search/?q=Kaution").text
    assert "Die <mark>Kaution</mark>, wenn a&lt;b &amp; c&gt;d." in page
    assert "<b>" not in page


@pytest.mark.parametrize("url", ["/search/?q=§ 548 BGB Klage", "/search/norm/?norm=BGB"])
def test_the_number_of_queries_does_not_grow_with_the_list(decide, editor, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert editor.client.get(url).context["hits"]
        return len(captured)

    decide("first", chain="§ 548 BGB")
    for_one = queries()
    for number in range(8):
        suggest(decide(str(number), court=f"AG {number}"), f"§ 548 BGB, § {number + 1} ZPO")
    assert queries() == for_one


def test_the_command_looks_in_chains_unless_asked_for_citations(decide, capsys):
    decide("chain", chain="§ 548 BGB", court="BGH", date="2020-03-04", docket="VIII ZR 1/20")
    decide("citing", "Es gilt § 548 BGB.")

    def rows(*arguments):
        call_command("search", *arguments, "--json")
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    (row,) = rows("§ 548 BGB")
    assert (
        row.items() >= {"id": "chain", "court": "BGH", "date": "2020-03-04", "docket": "VIII ZR 1/20"}.items()
    )
    assert [row["id"] for row in rows("§ 548 BGB", "--cited")] == ["chain", "citing"]
    with pytest.raises(CommandError, match="Enter a norm"):
        rows("§")


def test_a_docket_number_is_not_read_as_a_norm(decide, found):
    decide("bavarian", docket="5 BV 14.2683")
    assert found("5 BV 14.2683") == found("Klage 5 bv 14.2683") == ["bavarian"]


@pytest.mark.parametrize(
    "typed", ["Az.: 2 AZR 5/09", "BAG, Urt. v. 10.06.2010 - 2 AZR 5/09, juris Rn. 16", "2 AZR 5/09 UND Klage"]
)
def test_a_pasted_citation_finds_its_decision(decide, found, typed):
    decide("one", court="BAG", docket="2 AZR 5/09", date="2010-06-10")
    assert found(typed) == ["one"]


def test_a_rare_law_is_told_from_words_by_the_collections_open_to_the_user(decide, found, outsider):
    decide("foreign", chain="Art 27 ZGB TUR")
    decide("land", "Die Klage ist nach § 6 BauO NRW begründet.")
    assert found("Art. 27 ZGB TUR Klage") == ["foreign"]
    assert found("§ 6 bauo nrw klage") == ["land"]
    query = outsider.client.get("/search/", {"q": "Art. 27 ZGB TUR"}).context["query"]
    assert [norm.law for norm in query.norms] == ["ZGB"]
