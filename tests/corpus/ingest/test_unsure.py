import json
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.urls import reverse

from corpus.models import Content, Document
from corpus.reading.document import Page, Span

BODY = "Tenor\nDie Klage wird abgewiesen.\nGründe\nSie ist unzulässig."
HEAD = "Verwaltungsgericht Köln\n2 L 15/21\nBeschluss vom 4. Mai 2022\n"


@pytest.fixture
def correct(editor):
    def correct(old, new, **more):
        content = Content.objects.get()
        stretch = {"revision": content.revision, "start": 0, "end": len(content.text)}
        text = content.text.replace(old, new)
        editor.client.post(reverse("corpus:correct", args=[content.pk]), stretch | {"text": text} | more)
        return Document.objects.get()

    return correct


@pytest.fixture
def misread(store):
    """A scan in which OCR was unsure of the docket number."""
    (document,) = store({"text": HEAD + BODY})
    body, at = document.content.body, HEAD.index("15/21")
    scan = replace(body, pages=(Page(0, len(body.text), True),), doubtful=(Span(at, at + 5),))
    Content.objects.update(**Content.columns(scan))
    Document.objects.update(doubts=["docket"])
    return Document.objects.get()


def test_what_is_missing_is_marked_wherever_the_decision_shows(editor, collection, upload):
    page = upload(
        {"a.txt": (HEAD.replace(" vom 4. Mai 2022", "") + BODY).encode(), "b.txt": (HEAD + BODY).encode()}
    )
    marked, sound = Document.objects.order_by("pk")
    assert (marked.unsure, sound.unsure, list(Document.objects.unsure())) == (("date",), (), [marked])
    assert page.count("No date was found.") == 1
    for name, pk in [("unsure", collection.pk), ("document", marked.pk), ("details", marked.pk)]:
        assert "No date was found." in editor.client.get(reverse(f"corpus:{name}", args=[pk])).text


def test_parse_says_what_is_missing_or_doubtful(db, tmp_path, capsys):
    (tmp_path / "a.jsonl").write_text(json.dumps({"court": "BGH", "date": "2205-10-08", "text": BODY}))
    call_command("parse", str(tmp_path), json=True)
    row = json.loads(capsys.readouterr().out)
    assert row["unsure"] == ["date", "docket"]
    assert row["notices"] == ["The date is doubtful.", "No docket number was found."]


def test_a_head_that_an_editor_types_in_fills_in_what_was_missing(store, correct):
    store({"text": BODY})
    document = correct("Tenor", HEAD + "Tenor")
    assert (str(document), document.unsure) == ("VG Köln, 04.05.2022 – 2 L 15/21", ())


def test_a_corrected_docket_number_replaces_the_doubtful_one(misread, correct):
    document = correct("15/21", "16/21")
    assert (document.docket, document.docket_key, document.unsure) == ("2 L 16/21", "2l1621", ())


def test_a_doubt_outlasts_another_correction_but_not_a_check_of_the_page(misread, correct):
    assert correct("unzulässig", "unbegründet").unsure == ("docket",)
    assert correct("", "", is_checked="on").unsure == ()


def test_what_an_editor_entered_under_details_is_sure_and_stays(editor, misread, correct):
    values = {
        "court": "Verwaltungsgericht Aachen",
        "date": "2022-05-04",
        "docket": "2 L 75/21",
        "kind": "decision",
    }
    editor.client.post(reverse("corpus:details", args=[misread.pk]), values)
    document = correct("15/21", "16/21")
    assert (str(document), document.unsure) == ("VG Aachen, 04.05.2022 – 2 L 75/21", ())


@pytest.mark.parametrize("date", ["0911-05-04", "2091-05-04"])
@pytest.mark.parametrize("kind", ["decision", "contract"])
def test_details_refuse_an_impossible_year(editor, store, date, kind):
    (document,) = store({"text": BODY})
    answer = editor.client.post(reverse("corpus:details", args=[document.pk]), {"date": date, "kind": kind})
    assert "Check the year" in answer.text
    assert Document.objects.get().date is None
