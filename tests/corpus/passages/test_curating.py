"""What editors decide about passages shows at once and outlasts a new mining."""

import re

import pytest
from django.apps import apps
from django.urls import reverse

from corpus import events
from corpus.passages import curating
from corpus.passages.listing import passages_json
from corpus.passages.mining.keys import digest
from corpus.passages.models import Mining, MiningSettings, Passage
from corpus.passages.runs import is_outdated, mine_collection
from corpus.text.messages import Refusal
from corpus.trash import deletion
from tests.corpus.passages.leases import FORM, NOTICE, row

OTHER_FORM = "Die Kündigung ist stets schriftlich an den Vermieter zu richten."


@pytest.fixture
def remine(store, collection):
    """With more documents, which number the sentences differently."""

    def remine():
        store(
            *(
                row(n, "§ 1 Miete\n", "Vorbemerkung\nEs gilt deutsches Recht.\n§ 1 Miete\n")
                for n in range(20, 26)
            )
        )
        mine_collection(collection)

    return remine


def change(user, passage, **fields):
    return user.client.post(reverse("passages:change", args=[passage.collection_id, passage.key]), fields)


def everything_mined():
    models = [model for app in ("passages", "deviations") for model in apps.get_app_config(app).get_models()]
    return str([list(model.objects.values()) for model in models])


def test_a_name_stays(editor, leases, passage_with, remine):
    change(editor, passage_with("geräumt"), action="rename", name="Auszug")
    remine()
    assert passage_with("Auszug").name == passage_with("geräumt").name == "Auszug"


def test_a_name_waits_while_its_passage_is_not_found(editor, collection, leases, passage_with):
    curating.rename(passage_with("geräumt"), "Auszug")
    for support, is_waiting in ((50, True), (3, False)):
        MiningSettings.objects.update(support=support)
        mine_collection(collection)
        assert (
            bool(editor.client.get(reverse("passages:list", args=[collection.pk])).context["dormant"])
            == is_waiting
        )
    assert passage_with("geräumt").name == "Auszug"


def test_a_hidden_passage_stays_hidden(editor, collection, leases, passage_with, remine):
    change(editor, passage_with("geräumt"), action="hide")
    remine()
    assert "geräumt" not in str(list(passages_json(collection)))
    change(editor, passage_with("geräumt"), action="show")
    assert "geräumt" in str(list(passages_json(collection)))


def test_merged_passages_stay_one_until_released(editor, collection, leases, passage_with, remine):
    keys = [passage_with(word).key for word in ("geräumt", "Grundmiete")]
    editor.client.post(reverse("passages:merge", args=[collection.pk]), {"key": keys})
    assert passage_with("geräumt") == passage_with("Grundmiete")
    remine()
    assert passage_with("geräumt") == passage_with("Grundmiete")
    change(editor, passage_with("geräumt"), action="release")
    mine_collection(collection)
    assert passage_with("geräumt") != passage_with("Grundmiete")


def test_a_split_passage_stays_two(editor, leases, passage_with, remine):
    whole = passage_with("geräumt")
    assert "only at a sentence inside" in change(editor, whole, action="split", at=whole.graph.path[0]).text
    change(editor, whole, action="split", at=whole.graph.path[2])
    for _ in range(2):
        assert (passage_with("Frist").size, passage_with("geräumt").size) == (3, 3)
        remine()


def test_a_change_to_what_a_colleague_has_replaced_is_refused(leases, passage_with):
    seen = passage_with("geräumt")
    curating.split(passage_with("geräumt"), seen.graph.path[2])
    with pytest.raises(Refusal, match="changed meanwhile"):
        curating.rename(seen, "Auszug")


def seen_in(response):
    return re.findall(r'name="seen" value="(\w+)"', response.text)[-1]


def test_the_second_of_two_renames_shows_both_names_and_then_goes_through(
    editor, colleague, leases, passage_with
):
    passage = passage_with("geräumt")
    seen = seen_in(editor.client.get(passage.get_absolute_url()))
    change(colleague, passage, action="rename", name="Auszug", seen=seen)
    conflict = change(editor, passage, action="rename", name="Rückgabe", seen=seen)
    assert "Saved version: Auszug" in conflict.text
    assert 'value="Rückgabe"' in conflict.text
    assert "changed meanwhile" in change(editor, passage, action="release", seen=seen).text
    assert passage_with("geräumt").name == "Auszug"
    change(editor, passage, action="rename", name="Rückgabe", seen=seen_in(conflict))
    assert passage_with("geräumt").name == "Rückgabe"


def test_a_name_for_a_passage_that_was_merged_away_is_given_back(editor, leases, passage_with):
    both = [passage_with("geräumt"), passage_with("Grundmiete")]
    merged = curating.merge(both)
    gone = next(passage for passage in both if passage.key != merged.key)
    assert "“Auszug” is not saved" in change(editor, gone, action="rename", name="Auszug", seen=0).text


def test_stale_mining_settings_do_not_replace_a_colleagues(editor, colleague, collection, leases):
    seen = seen_in(editor.client.get(reverse("passages:statistics", args=[collection.pk])))
    url = reverse("passages:mine", args=[collection.pk])
    fields = {"similarity": 0.75, "language": "de", "seen": seen}
    colleague.client.post(url, fields | {"support": 4})
    assert "Saved version: 4" in editor.client.post(url, fields | {"support": 5}).text
    assert MiningSettings.of(collection).support == 4


@pytest.fixture
def chosen(editor, store, collection, leases, passage_with):
    """The one document whose wording an editor has made the reference."""
    [document] = store(row(12, FORM, OTHER_FORM))
    mine_collection(collection)
    url = reverse("passages:reference", args=[collection.pk, passage_with("geräumt").graph.path[2]])
    editor.client.post(url, {"wording": digest(OTHER_FORM, exactly=True)})
    return document


def test_a_reference_wording_stays(chosen, passage_with, remine):
    for _ in range(2):
        assert passage_with("geräumt").graph.main_path()[2].text == OTHER_FORM
        remine()


def test_a_colleagues_reference_wording_is_not_replaced_unseen(colleague, collection, chosen, passage_with):
    address = [collection.pk, passage_with("geräumt").graph.path[2]]
    url, fields = reverse("passages:reference", args=address), {"wording": digest(FORM, exactly=True)}
    assert "changed meanwhile" in colleague.client.post(url, fields | {"seen": 0}).text
    assert passage_with("geräumt").graph.main_path()[2].text == OTHER_FORM
    seen = seen_in(colleague.client.get(reverse("passages:sentence", args=address)))
    colleague.client.post(url, fields | {"seen": seen})
    assert passage_with("geräumt").graph.main_path()[2].text == FORM


def test_a_purged_documents_words_go_at_once_and_the_rest_is_mined_anew(
    collection, chosen, passage_with, run_jobs
):
    curating.rename(passage_with("geräumt"), "Auszug")
    run_jobs()
    events.DocumentsPurging([chosen]).publish()
    chosen.delete()
    assert "stets" not in everything_mined()
    run_jobs()
    assert passage_with("Auszug").graph.main_path()[2].text == FORM


def test_a_document_purged_while_mining_runs_does_not_come_back(store, collection, leases):
    [secret] = store(row(12, FORM, OTHER_FORM))

    def purge(done, total):
        if done and secret.pk:
            events.DocumentsPurging([secret]).publish()
            secret.delete()

    mine_collection(collection, purge)
    assert Mining.objects.get().statistics["documents"] == 12
    assert not Passage.objects.filter(words__contains="stets").exists()


def test_a_reference_wording_goes_with_a_purged_document_that_the_last_mining_left_out(
    editor, collection, chosen, passage_with, run_jobs
):
    deletion.delete(chosen, editor)
    mine_collection(collection)
    run_jobs()
    events.DocumentsPurging([chosen]).publish()
    chosen.delete()
    assert "stets" not in everything_mined()
    run_jobs()
    assert passage_with("geräumt").graph.main_path()[2].text == FORM


def test_a_trashed_documents_wording_is_no_variant(editor, store, collection, leases, passage_with):
    [document] = store(row(12, FORM, OTHER_FORM))
    mine_collection(collection)
    before, number = passage_with("geräumt").graph.path[1:3]
    sentence = reverse("passages:sentence", args=[collection.pk, number])
    edge = reverse("passages:edge", args=[collection.pk, before, number])
    urls = [sentence, f"{sentence}?show=documents", edge]
    assert all("stets" in editor.client.get(url).text for url in urls)
    deletion.delete(document, editor)
    assert not any("stets" in editor.client.get(url).text for url in urls)


def test_a_trashed_documents_amount_leaves_the_standard(editor, leases, run_jobs):
    run_jobs()
    assert "500 Euro" in str(list(Passage.objects.values("opening")))
    deletion.delete(leases[0], editor)
    run_jobs()
    assert "500 Euro" not in everything_mined()
    for document in leases[1:]:
        deletion.delete(document, editor)
    assert "Grundmiete" not in everything_mined()


def test_trashing_needs_no_new_mining_and_gives_what_one_would(
    editor, collection, leases, passage_with, run_jobs
):
    def graphs():
        return {
            frozenset(edge[:3] for edge in passage.graph.edges): passage.documents
            for passage in Passage.objects.of(collection)
        }

    named, mining = curating.rename(passage_with("geräumt"), "Auszug"), Mining.objects.get()
    for document in (leases[0], leases[3]):  # the rarer order of the house rules is left with two
        deletion.delete(document, editor)
    run_jobs()
    assert Mining.objects.get() == mining
    assert not is_outdated(Mining.objects.get())
    assert passage_with("Auszug").key == named.key
    withdrawn = graphs()
    mine_collection(collection)
    assert withdrawn == graphs()
    assert set(withdrawn.values()) == {8, 10}


def test_a_copy_counts_in_the_place_of_a_trashed_document(editor, store, collection, leases, run_jobs):
    [copy] = store(row(0) | {"id": "copy"})
    counted = mine_collection(collection).counted_as[f"#{copy.pk}"]
    deletion.delete(collection.documents.get(pk=counted), editor)
    run_jobs()
    assert Mining.objects.get().statistics["documents"] == 12


def test_a_wording_that_differs_only_in_a_number_becomes_the_reference(
    editor, store, collection, leases, passage_with
):
    longer = NOTICE.replace("drei", "sechs")
    store(row(12, NOTICE, longer))
    mine_collection(collection)
    address = [collection.pk, passage_with("geräumt").graph.path[1]]
    page = editor.client.get(reverse("passages:sentence", args=address)).text
    [offered] = re.findall(r'name="wording" value="(\w+)"', page)
    editor.client.post(reverse("passages:reference", args=address), {"wording": offered})
    assert passage_with("geräumt").graph.main_path()[1].text == longer
    assert digest(NOTICE, exactly=True) in editor.client.get(reverse("passages:sentence", args=address)).text


def test_a_link_to_a_sentence_shows_that_sentence_or_none(editor, collection, leases, remine):
    def texts():
        return {row.number: row.standard.forms[0].keys for row in Mining.objects.get().sentences.all()}

    before = texts()
    remine()
    assert before.items() < texts().items()
    highest = max(texts())
    for support in (50, 3):
        MiningSettings.objects.update(support=support)
        mine_collection(collection)
    assert min(texts()) > highest
    assert "no longer among" in editor.client.get(reverse("passages:sentence", args=[collection.pk, 1])).text


def test_two_clicks_on_save_make_one_house_clause(editor, collection):
    url = reverse("passages:new-clause", args=[collection.pk])
    first, second = (editor.client.post(url, {"name": "Form", "text": FORM}) for _ in range(2))
    assert first.url == second.url == collection.house_clauses.get().get_absolute_url()
