"""The record on the review page, in the queue, in search and in the API."""

import pytest
from django.test import Client
from django.urls import reverse

from chains.models import Chain, Draft, Review
from chains.records.loading import record_of, records_of
from chains.records.models import RecordSettings
from chains.records.rules import RULES
from corpus.events import RecordListed
from corpus.ingest import corrections
from corpus.models import Collection, Document
from corpus.reading.record import Field, FieldValue, Origin
from juver.api.models import Token

TEXT = """Tenor
Auf die Berufung wird das Urteil des Amtsgerichts Musterstadt vom 3. Mai 2022 - 3 C 17/21 - geändert.
Gründe
Die Mietkaution ist nach § 551 Abs. 1 BGB begrenzt (BGH, Urteil vom 30. Juni 2004 - VIII ZR 243/03).
Der Vermieter zahlt die Mietkaution nach dem Auszug zurück. Dieser Beschluss ist unanfechtbar.
"""
TENANCY = "Miet- und Wohnungseigentumsrecht"
ALL = " ".join(RULES)


@pytest.fixture
def decision(decide):
    return decide(court="LG Musterstadt", docket="1 S 5/23", text=TEXT, title="Kaution", chain="§ 551 BGB")


def fresh(document):
    return record_of(Document.objects.get(pk=document.pk))


def origins(document):
    return {field: value.origin for field, value in fresh(document).items()}


def found(user, **parameters):
    hits = user.client.get(reverse("search:search"), parameters).context["hits"]
    return [hit.listed.document for hit in hits]


def listed(user, **parameters):
    return [
        row.chain.document for row in user.client.get(reverse("chains:queue"), parameters).context["rows"]
    ]


def test_an_opened_decision_has_its_suggestions_at_once(decision, editor, tab):
    page = tab(editor, decision)
    assert page.field("cases") == ["BGH, Urteil vom 30.06.2004 – VIII ZR 243/03"]
    assert page.field("prior_instances") == ["AG Musterstadt, Urteil vom 03.05.2022 – 3 C 17/21"]
    assert (page.field("fields_of_law"), page.field("finality")) == ([TENANCY], ["rechtskräftig"])
    assert "Mietkaution" in page.field("keywords")
    start, end = map(int, page.page.xpath("string(//*[@data-field='cases']//@data-places)").split("-"))
    assert decision.content.text[start:end] == "BGH, Urteil vom 30. Juni 2004 - VIII ZR 243/03"


def test_an_approval_covers_only_the_fields_that_were_seen(decision, editor, tab):
    tab(editor, decision).conclude()
    assert Origin.APPROVED not in origins(decision).values()
    assert listed(editor, state="incomplete") == [decision]
    tab(editor, decision).conclude(seen="keywords reporters")
    approved = {field for field, origin in origins(decision).items() if origin is Origin.APPROVED}
    assert approved == {Field.KEYWORDS, Field.REPORTERS}
    assert listed(editor, state="ready") == []
    tab(editor, decision).conclude(seen=ALL)
    assert (listed(editor, state="ready"), listed(editor, state="incomplete")) == ([decision], [])


def test_a_change_is_a_draft_that_outlasts_a_reload_and_is_undone_in_turn_with_the_chain(
    decision, editor, tab
):
    page = tab(editor, decision)
    page.edit("field-enter", field="reporters", typed="NJW 2024, 12; WuM 2024, 7")
    page.edit("add", typed="§ 548 BGB")
    page.edit("field-remove", field="reporters", value="NJW 2024, 12")
    assert page.reload().field("reporters") == ["WuM 2024, 7"]
    assert Field.REPORTERS not in fresh(decision)
    steps = [(page.edit("undo"), len(page.norms), len(page.field("reporters")))[1:] for _ in range(3)]
    assert steps == [(2, 2), (1, 2), (1, 0)]
    assert Chain.objects.get().state == Chain.State.NEW


def test_a_changed_field_is_neither_dropped_nor_approved_unseen(decision, editor, colleague, tab):
    page = tab(editor, decision)
    page.edit("field-enter", field="keywords", typed="Zinsen")
    page.conclude("second-look")
    second = tab(colleague, decision)
    assert "Zinsen" in second.field("keywords")
    assert fresh(decision)[Field.KEYWORDS].is_suggestion
    assert second.conclude().status_code == 422
    second.conclude(seen="keywords")
    assert fresh(decision)[Field.KEYWORDS] == FieldValue(tuple(second.field("keywords")), Origin.APPROVED)
    assert not Draft.objects.exists()


def test_an_approval_is_searchable_and_in_the_history_until_it_is_undone(decision, editor, tab):
    page = tab(editor, decision)
    page.edit("field-enter", field="title", typed="Höhe der\nBarsicherheit")
    page.edit("field-enter", field="keywords", typed="Treuhandkonto")
    page.edit("field-take", field="headnote", typed="1. Die Kaution ist begrenzt (vgl. BGHZ 1, 2).")
    page.conclude(seen=ALL)
    decision.refresh_from_db()
    assert (decision.title, decision.headnote) == ("Höhe der Barsicherheit", "Die Kaution ist begrenzt.")
    assert fresh(decision)[Field.HEADNOTE_KIND] == FieldValue(("redaktionell",), Origin.APPROVED)
    assert found(editor, q="Barsicherheiten Treuhandkonto") == [decision]
    assert "+ Treuhandkonto" in page.reload().text
    editor.client.post(
        reverse("chains:undo-approval", args=[decision.pk]), {"review": Review.objects.last().pk}
    )
    decision.refresh_from_db()
    assert (decision.title, decision.headnote) == ("Kaution", "")
    assert Origin.APPROVED not in origins(decision).values()
    assert found(editor, q="Treuhandkonto") == listed(editor, state="ready") == []
    assert page.reload().field("title") == ["Höhe der Barsicherheit"]


def test_the_second_of_two_editors_keeps_their_changes_and_sees_the_others(decision, editor, colleague, tab):
    first, second = tab(editor, decision), tab(colleague, decision)
    first.edit("field-enter", field="keywords", typed="Zinsen")
    second.edit("field-enter", field="reporters", typed="NJW 2024, 12")
    first.conclude(seen=ALL)
    assert second.conclude(seen=ALL).status_code == 409
    assert "Zinsen" in second.field("keywords")
    second.edit("insist", revision=1)
    second.conclude(seen=ALL)
    assert "Zinsen" in fresh(decision)[Field.KEYWORDS].values
    assert fresh(decision)[Field.REPORTERS].values == ("NJW 2024, 12",)


def test_a_repeated_approval_succeeds_only_if_it_covered_the_same_fields(decision, editor, tab):
    page = tab(editor, decision)
    assert [page.conclude(seen=seen).status_code for seen in ("cases", "cases", ALL)] == [200, 200, 409]


def test_a_title_changed_under_details_is_not_overwritten(decision, editor, tab):
    page = tab(editor, decision)
    decision.title = "Mietsicherheit"
    corrections.correct_metadata(decision, ["title"])
    assert page.conclude(seen=ALL).status_code == 409
    assert "changed meanwhile, to: Mietsicherheit" in page.text
    page.conclude(seen=ALL)
    assert fresh(decision)[Field.TITLE] == FieldValue(("Mietsicherheit",), Origin.APPROVED)


def test_what_a_list_gave_meanwhile_is_not_replaced_by_the_suggestion_on_the_page(decision, editor, tab):
    page = tab(editor, decision)
    RecordListed(decision, {Field.KEYWORDS: FieldValue(("Barkaution", "Zinsen"))}, set(), set()).publish()
    assert page.conclude(seen=ALL).status_code == 409
    assert "changed meanwhile, to: Barkaution; Zinsen" in page.text
    page.conclude(seen=ALL)
    assert fresh(decision)[Field.KEYWORDS] == FieldValue(("Barkaution", "Zinsen"), Origin.APPROVED)


def test_who_insists_on_their_work_keeps_the_fields_that_were_handed_on(decision, editor, colleague, tab):
    first, second = tab(editor, decision), tab(colleague, decision)
    first.edit("field-enter", field="keywords", typed="Zinsen")
    second.edit("field-enter", field="reporters", typed="NJW 2024, 12")
    first.conclude("second-look")
    assert second.conclude(seen=ALL).status_code == 409
    second.edit("insist", revision=1)
    second.conclude(seen=ALL)
    assert "Zinsen" in fresh(decision)[Field.KEYWORDS].values
    assert fresh(decision)[Field.REPORTERS].values == ("NJW 2024, 12",)


@pytest.mark.parametrize("is_handed_on", [False, True])
def test_changes_to_a_field_are_back_when_it_is_switched_on_again(decision, editor, tab, is_handed_on):
    page = tab(editor, decision)
    page.edit("field-enter", field="reporters", typed="NJW 2024, 12")
    if is_handed_on:
        page.conclude("second-look")
    RecordSettings.objects.update(switched_off=["reporters"])
    page.reload().edit("add", typed="§ 548 BGB")
    RecordSettings.objects.update(switched_off=[])
    assert (page.reload().field("reporters"), len(page.norms)) == (["NJW 2024, 12"], 2)


def test_a_corrected_text_changes_the_suggestion_but_not_what_was_approved(decision, editor, tab):
    tab(editor, decision).conclude(seen="prior_instances")
    text = decision.content.text
    corrections.correct_text(
        decision, 0, 0, len(text), text.replace("243/03", "244/03").replace("17/21", "1/21")
    )
    page = tab(editor, decision)
    assert page.field("cases")[0].endswith("244/03")
    assert page.field("prior_instances")[0].endswith("17/21")


def test_what_the_head_prints_follows_a_correction_unless_a_list_replaced_it(decide, editor):
    head = "Schlagworte: Kaution; Zwiebelfisch\nFundstelle: NJW 2024, 12\nRechtskraft: ja\n"
    decision = decide(text=head + TEXT)
    assert fresh(decision)[Field.KEYWORDS] == FieldValue(("Kaution", "Zwiebelfisch"))
    RecordListed(decision, {Field.REPORTERS: FieldValue(("WuM 2024, 7",))}, set(), set()).publish()
    text = decision.content.text
    corrected = text.replace("Zwiebelfisch", "Zinsen").replace("Rechtskraft: ja\n", "")
    assert corrections.correct_text(decision, 0, 0, len(text), corrected)
    assert records_of([decision])[decision.pk] == {
        Field.KEYWORDS: FieldValue(("Kaution", "Zinsen")),
        Field.REPORTERS: FieldValue(("WuM 2024, 7",)),
    }
    assert found(editor, q="Zwiebelfisch") == []


def test_a_field_that_is_switched_off_is_not_shown_exported_or_lacking(decision, editor, admin, tab):
    admin.client.post(reverse("records:settings"), {"title": "on", "keywords": "on"})
    page = tab(editor, decision)
    assert page.page.xpath("//section/@data-field") == ["title", "keywords"]
    assert page.edit("field-enter", field="reporters", typed="NJW 2024, 1").status_code == 422
    page.conclude(seen=ALL)
    assert list(records_of([decision])[decision.pk]) == [Field.KEYWORDS]
    assert listed(editor, state="ready") == [decision]
    RecordSettings.objects.update(switched_off=list(RULES))
    assert not tab(editor, decision).page.xpath("//*[@id='record-view']")


def test_the_queue_filters_and_assigns_by_field(decision, decide, editor, colleague, run_jobs):
    criminal = decide()
    run_jobs()
    assert listed(editor, field="Strafrecht") == found(editor, field_of_law="Strafrecht") == [criminal]
    editor.client.post(reverse("chains:assign") + f"?field={TENANCY}", {"all": "", "to": colleague.pk})
    assert Chain.objects.get(assignee=colleague).document == decision


def test_search_and_links_mark_what_is_only_suggested(decision, decide, editor, tab, run_jobs):
    cited = decide(court="BGH", docket="VIII ZR 243/03", date="2004-06-30")
    run_jobs()

    def marks():
        hits = editor.client.get(reverse("search:search"), {"field_of_law": TENANCY}).text
        links = editor.client.get(reverse("records:links", args=[cited.pk])).text
        assert "1 S 5/23" in hits
        assert "1 S 5/23" in links
        return "Field of law only suggested" in hits, "(suggested)" in links

    assert marks() == (True, True)
    tab(editor, decision).conclude(seen=ALL)
    assert marks() == (False, False)


def test_what_a_restricted_collection_teaches_stays_inside(decision, store, editor, tab):
    page = tab(editor, decision)
    page.edit("field-enter", field="keywords", typed="nach dem Auszug")
    page.conclude(seen=ALL)
    row = {"court": "LG Musterstadt", "text": TEXT}
    (inside,), (outside,) = store(row), store(row, into=Collection.objects.create(name="Offen"))
    offered = [tab(editor, each).page.xpath("//li/@data-value") for each in (inside, outside)]
    assert ["nach dem Auszug" in values for values in offered] == [True, False]


def test_the_api_gives_the_record_and_approves_the_fields_that_it_is_sent(decision, editor):
    client = Client(headers={"Authorization": f"Bearer {Token.issue(editor, 'test')}"})

    def approve(**fields):
        body = {"revision": 0, "chain": "§ 551 BGB", "fields": fields}
        return client.post(reverse("api:approve", args=[decision.pk]), body, content_type="application/json")

    assert approve(fields_of_law=["Kochkunst"]).status_code == approve(title=["a", "b"]).status_code == 422
    assert approve(keywords=["Kaution"], reporters=[], title=["Neu"]).json()["title"] == "Neu"
    record = client.get(reverse("api:record", args=[decision.pk])).json()
    assert record["fields"]["reporters"] == {"status": "approved", "values": []}
    assert record["fields"]["cases"]["status"] == "suggested"
    assert record["lacking"] == ["headnote", "fields_of_law", "finality", "prior_instances", "cases"]
