import pytest
from django.urls import reverse

from chains.methods.contract import Candidate, Evidence
from chains.models import Chain, Suggestion
from corpus.models import AuditEntry, Collection
from corpus.norms.notation import parse_chain


def chain_of(document):
    return Chain.objects.get(pk=document.pk)


def test_without_gold_the_work_starts_from_the_suggestion(editor, decide, tab):
    page = tab(editor, decide())
    assert "§ 263 Abs. 1 StGB" in page.norms
    assert page.page.xpath("//mark[contains(@class, 'citation')]/text()")[0] == "§ 263 Abs. 1 StGB"


def test_the_suggestion_stands_beside_the_gold_chain_with_matches_and_misses(editor, decide, tab):
    page = tab(editor, decide(chain="§ 263 Abs 1 StGB, § 9 BeurkG"))
    assert page.norms == ["§ 263 Abs. 1 StGB", "§ 9 BeurkG"]
    assert "§ 263 Abs. 1 StGB = Match § 263 Abs. 1 StGB − Missed § 9 BeurkG" in page.text


def test_approval_makes_the_chain_gold_and_opens_the_next_decision(editor, decide, tab):
    first, second = decide(), decide()
    page = tab(editor, first)
    page.edit("add", typed="823 I bgb")
    response = page.conclude()
    chain = chain_of(first)
    assert response["HX-Redirect"] == reverse("chains:review", args=[second.pk])
    assert (chain.state, chain.origin) == ("approved", "approved")
    assert [norm.text for norm in chain.gold] == page.norms
    assert page.norms[-1] == "§ 823 Abs. 1 BGB"
    assert AuditEntry.objects.get().action == "approved"


def test_what_is_approved_is_what_the_page_showed(editor, decide, tab):
    document = decide()
    page = tab(editor, document)
    Suggestion.objects.update(norms=parse_chain("§ 1 BGB"))
    page.conclude()
    assert [norm.text for norm in chain_of(document).gold] == page.norms


def test_a_suggestion_or_a_draft_is_never_trained_on(editor, decide, tab):
    tab(editor, decide()).edit("add", typed="§ 823 BGB")
    assert not Chain.objects.teachable().exists()


def test_an_added_norm_outlives_a_note_a_reload_and_a_lost_login(editor, decide, tab):
    page = tab(editor, decide())
    page.edit("add", typed="§ 823 BGB")
    page.note = "Bitte <b>prüfen</b>"
    page.edit("note")
    editor.client.logout()
    assert page.edit("add", typed="§ 1 BGB").status_code == 401
    editor.client.force_login(editor)
    assert (page.reload().norms[-1], page.note) == ("§ 823 BGB", "Bitte <b>prüfen</b>")


def test_a_removed_norm_stays_removed_and_counts_as_rejected(editor, decide, tab, run_jobs):
    document = decide()
    page = tab(editor, document)
    page.edit("add", typed="§ 823 BGB")
    page.edit("remove", norm="§ 263 Abs. 1 StGB")
    page.conclude()
    Suggestion.objects.update(asked="an older model")
    run_jobs()
    assert "§ 263 Abs. 1 StGB" not in page.reload().norms
    page.conclude()
    assert chain_of(document).rejected == parse_chain("§ 263 Abs. 1 StGB")


def test_each_edit_can_be_undone_even_after_a_reload(editor, decide, tab):
    page = tab(editor, decide(chain="§ 263 Abs. 1 StGB, § 46 StGB"))
    states = [page.norms]
    for action, values in [
        ("coarsen", {"norm": "§ 263 Abs. 1 StGB"}),
        ("replace", {"norm": "§ 46 StGB", "typed": "§ 46 Abs. 2 StGB"}),
        ("up", {"norm": "§ 46 Abs. 2 StGB"}),
    ]:
        page.edit(action, **values)
        states.append(page.norms)
    assert states.pop() == ["§ 46 Abs. 2 StGB", "§ 263 StGB"]
    while states:
        page.reload().edit("undo")
        assert page.norms == states.pop()
    assert page.edit("undo").status_code == 422


def test_an_entry_that_is_no_norm_is_kept_as_written(editor, decide, tab):
    page = tab(editor, decide(chain="§ 263 StGB"))
    page.edit("add", typed="<i>Gewohnheitsrecht</i>")
    assert page.reload().norms == ["§ 263 StGB", "<i>Gewohnheitsrecht</i>"]


def test_an_empty_chain_is_not_approved(editor, decide, tab):
    document = decide(chain="§ 263 StGB")
    page = tab(editor, document)
    page.edit("remove", norm="§ 263 StGB")
    assert "at least one norm" in page.conclude().text
    assert chain_of(document).gold == parse_chain("§ 263 StGB")


@pytest.fixture
def overtaken(editor, colleague, decide, tab):
    """The editor's tab, after a colleague approved the same chain first."""
    document = decide(chain="§ 263 StGB")
    mine, theirs = tab(editor, document), tab(colleague, document)
    theirs.edit("add", typed="§ 266 StGB")
    mine.edit("add", typed="§ 267 StGB")
    theirs.conclude()
    return mine


def test_the_second_to_save_sees_the_conflict_and_keeps_the_draft(overtaken):
    assert overtaken.conclude().status_code == 409
    assert overtaken.conclude().status_code == 409
    assert "konrad changed this chain meanwhile" in overtaken.reload().text
    assert overtaken.norms == ["§ 263 StGB", "§ 267 StGB"]
    assert chain_of(overtaken).gold == parse_chain("§§ 263, 266 StGB")


def test_after_a_conflict_both_sides_stay_in_the_history_and_can_be_restored(overtaken):
    overtaken.conclude()
    overtaken.edit("insist", revision=1)
    overtaken.conclude()
    printed, theirs, mine = chain_of(overtaken).reviews.order_by("pk")
    assert (printed.norms, mine.norms) == (parse_chain("§ 263 StGB"), chain_of(overtaken).gold)
    assert "+ § 267 StGB − § 266 StGB" in overtaken.reload().text
    overtaken.edit("restore", review=theirs.pk)
    assert overtaken.norms == ["§ 263 StGB", "§ 266 StGB"]


def test_a_colleague_goes_on_from_the_work_that_was_handed_on(editor, colleague, decide, tab):
    document = decide()
    page = tab(editor, document)
    page.edit("add", typed="§ 823 BGB")
    page.note = "Gehört § 823 dazu?"
    page.conclude("second-look")
    second = tab(colleague, document)
    assert (second.norms, chain_of(document).gold) == (page.norms, ())
    assert "erika asked for a second look. Gehört § 823 dazu?" in second.text


def test_a_reader_looks_but_changes_nothing(reader, decide, tab):
    page = tab(reader, decide())
    assert page.norms
    assert (page.edit("add", typed="§ 1 BGB").status_code, page.conclude().status_code) == (403, 403)


def test_one_decisions_page_cannot_approve_another(editor, decide, tab):
    first, second = tab(editor, decide()), tab(editor, decide())
    second.token = first.token
    assert second.conclude().status_code == 422


def test_chain_title_and_headnote_do_not_reach_the_model(editor, decide, tab):
    plain = decide()
    text = f"Leitsatz\nZu § 548 BGB und nochmals § 548 BGB.\n{plain.content.text}"
    dressed = decide(text=text, title="Verjährung nach § 548 BGB", chain="§ 548 BGB")
    tab(editor, plain), tab(editor, dressed)
    assert "548" in dressed.content.text
    assert chain_of(dressed).suggested == chain_of(plain).suggested


def test_evidence_names_the_margin_numbers(editor, decide):
    url = reverse("chains:evidence", args=[decide().pk])
    text = editor.client.get(url, {"norm": "§ 263 StGB"}).text
    assert "Rn. 1" in text
    assert "Rn. 2" in text
    assert "The text does not cite it." in editor.client.get(url, {"norm": "§ 823 BGB"}).text


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ({"typed": "823 I bgb"}, "§ 823 Abs. 1 BGB"),
        ({"typed": "26"}, "§ 263 StGB"),
        ({"typed": "§ 46 StGB", "finer": ""}, "§ 46 Abs. 2 StGB"),
    ],
)
def test_typing_is_completed_with_cited_norms_first(editor, decide, query, first):
    text = editor.client.get(reverse("chains:choices", args=[decide().pk]), query).text
    assert text.split('data-value="')[1].startswith(f'{first}"')


def test_a_stale_tab_loses_neither_the_note_nor_the_norms_of_another(editor, decide, tab):
    document = decide(chain="§ 263 StGB")
    busy, stale, forgotten = (tab(editor, document) for _ in range(3))
    busy.note = "Prüfen"
    busy.edit("note")
    stale.edit("add", typed="§ 266 StGB")
    assert busy.reload().note == "Prüfen"
    forgotten.conclude()
    assert chain_of(document).gold == parse_chain("§ 263 StGB")
    assert (busy.reload().norms[-1], busy.note) == ("§ 266 StGB", "Prüfen")


def test_skipping_keeps_a_note_that_was_not_saved_yet(editor, decide, tab):
    page = tab(editor, decide())
    page.note = "Später"
    page.conclude("skip")
    assert page.reload().note == "Später"


def test_a_printed_chain_past_the_limit_opens_but_does_not_grow(editor, decide, tab):
    page = tab(editor, decide(chain=", ".join(f"§ {number} BGB" for number in range(1, 203))))
    assert len(page.norms) == 202
    assert "at most" in page.edit("add", typed="§ 1 ZPO").text
    assert page.edit("remove", norm="§ 1 BGB").status_code == 200


def test_invisible_characters_in_a_pasted_norm_are_dropped(editor, decide, tab):
    page = tab(editor, decide(chain="§ 263 StGB"))
    page.edit("add", typed="§ 8\u200b23 B\0GB")
    assert page.norms == ["§ 263 StGB", "§ 823 BGB"]


def test_a_huge_number_in_the_address_is_not_found(editor):
    assert editor.client.get(reverse("chains:review", args=[10**30])).status_code == 404


def test_evidence_counts_no_decision_of_a_restricted_collection(editor, outsider, store, decide, tab):
    secret = [decide().pk for _ in range(3)]
    [document] = store({"text": "Gründe\nEs gilt § 263 StGB."}, into=Collection.objects.create(name="Offen"))
    tab(editor, document)
    candidate = Candidate(parse_chain("§ 263 StGB")[0], 1, Evidence(similar=tuple(secret), precedents=5))
    Suggestion.objects.update(candidates=(candidate,))
    url = reverse("chains:evidence", args=[document.pk])
    assert "5 similar decisions" in editor.client.get(url, {"norm": "§ 263 StGB"}).text
    assert "similar decision" not in outsider.client.get(url, {"norm": "§ 263 StGB"}).text
