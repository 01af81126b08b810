import pytest
from django.urls import reverse
from lxml import html

from chains.models import Chain
from corpus.models import Collection, Content, Document


@pytest.fixture
def document(store):
    return store({"kind": "decision", "text": "Gründe\nDer Anspruch folgt aus § 828 Abs. 1 BGB."})[0]


def correct(user, document, text, revision=0):
    stretch = {"revision": revision, "start": 0, "end": len(document.content.text)}
    return user.client.post(reverse("corpus:correct", args=[document.pk]), stretch | {"text": text})


def test_citations_suggestion_and_search_follow_a_corrected_text(editor, document, run_jobs):
    run_jobs()
    correct(editor, document, "Gründe\r\nDer Schadensersatz folgt aus § 823 Abs. 1 BGB.")
    run_jobs()
    assert [str(c.norms[0]) for c in Content.objects.get().body.citations] == ["§ 823 Abs. 1 BGB"]
    assert "823" in {norm.section for norm in Chain.objects.get().suggested}
    assert (
        document.get_absolute_url()
        in editor.client.get(reverse("search:search"), {"q": "Schadensersatz"}).text
    )


def test_a_stale_correction_loses_neither_version(editor, colleague, document):
    correct(colleague, document, "Gründe\nDie erste Fassung.")
    response = correct(editor, document, "Gründe\nDie zweite Fassung.")
    assert response.status_code == 409
    assert "Die erste Fassung." in response.text
    assert "Die zweite Fassung." in response.text
    assert Content.objects.get().text == "Gründe\nDie erste Fassung."


def test_metadata_is_corrected(editor, document):
    values = {"court": "BGH", "date": "2020-03-04", "docket": "VI ZR 1/19", "kind": "decision"}
    editor.client.post(reverse("corpus:details", args=[document.pk]), values)
    assert str(Document.objects.get(docket_key="vizr119")) == "BGH, 04.03.2020 – VI ZR 1/19"


def test_a_document_that_changes_its_kind_leaves_or_joins_the_queue(editor, document):
    for kind, waiting in [("contract", False), ("decision", True)]:
        editor.client.post(reverse("corpus:details", args=[document.pk]), {"kind": kind})
        assert (document.get_absolute_url() in editor.client.get(reverse("chains:queue")).text) == waiting


def test_who_restricts_a_new_collection_is_its_first_member(editor, outsider):
    editor.client.post(reverse("corpus:collections"), {"name": "Geheim", "restricted": "on"})
    assert Collection.objects.visible_to(editor).get().name == "Geheim"
    assert "Geheim" not in outsider.client.get(reverse("home")).text


def test_only_an_admin_changes_who_sees_a_collection(editor, admin, collection):
    url = reverse("corpus:collection-settings", args=[collection.pk])
    for user, restricted in [(editor, True), (admin, False)]:
        user.client.post(url, {"name": "Umbenannt"})
        assert Collection.objects.values_list("name", "restricted").get() == ("Umbenannt", restricted)


def seen_on(response):
    return {"seen": html.fromstring(response.text).xpath("string(//input[@name='seen']/@value)")}


def test_stale_details_show_a_colleagues_change_before_they_replace_it(editor, colleague, document):
    url = reverse("corpus:details", args=[document.pk])
    mine = {"kind": "decision", "title": "Mein Titel"}
    opened = seen_on(editor.client.get(url))
    colleague.client.post(url, opened | {"kind": "decision", "court": "LG Bonn"})
    response = editor.client.post(url, opened | mine)
    assert Document.objects.values_list("court", "title").get() == ("LG Bonn", "")
    assert "LG Bonn" in response.text
    assert "Mein Titel" in response.text
    editor.client.post(url, seen_on(response) | mine | {"court": "LG Bonn"})
    assert Document.objects.values_list("court", "title").get() == ("LG Bonn", "Mein Titel")


def test_a_stale_settings_page_does_not_open_a_collection_that_was_restricted_meanwhile(admin, collection):
    url = reverse("corpus:collection-settings", args=[collection.pk])
    Collection.objects.update(restricted=False)
    opened = seen_on(admin.client.get(url))
    Collection.objects.update(restricted=True)
    admin.client.post(url, opened | {"name": "Umbenannt"})
    assert Collection.objects.get().restricted


def test_details_saved_as_they_stand_change_nothing(editor, document, run_jobs):
    Document.objects.update(headnote="1. Eins.\n2. Zwei.")
    run_jobs()
    values = {"kind": "decision", "headnote": "1. Eins.\r\n2. Zwei."}
    editor.client.post(reverse("corpus:details", args=[document.pk]), values)
    assert Document.objects.get().headnote == "1. Eins.\n2. Zwei."
    assert Chain.objects.get().suggested
