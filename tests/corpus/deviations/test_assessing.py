"""The work list, a document's page, the reports and the command."""

import csv
import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from lxml import etree

from corpus import events
from corpus.deviations.worklist import open_counts
from corpus.ingest.corrections import correct_text
from corpus.models import AuditEntry, Collection, Document
from corpus.passages import curating
from corpus.passages.models import Passage
from corpus.passages.runs import mine_collection
from tests.corpus.passages.leases import NOTICE, lease
from tests.corpus.passages.leases import row as signed_row

LONGER = ("drei Monaten", "sechs Monaten")


def row(number, *replacements):
    """A later draft has a rent within the range of the signed ones."""
    rent = (f"{500 + 10 * number} Euro", "555 Euro") if number > 12 else ()
    return signed_row(number, *rent, *replacements)


@pytest.fixture
def deviant(store, collection, run_jobs):
    *_, document = store(*map(row, range(12)), row(12, *LONGER))
    mine_collection(collection)
    run_jobs()
    return document


@pytest.fixture
def upload(store, collection, run_jobs):
    def upload(*rows):
        documents = store(*rows)
        events.ImportFinished(collection).publish()
        run_jobs()
        return documents

    return upload


def work_list(user, collection, state="open"):
    entries = user.client.get(reverse("deviations:list", args=[collection.pk]), {"state": state}).context[
        "entries"
    ]
    return [(entry.document.identifier, entry.deviation.reason) for entry in entries]


def page(user, document, **query):
    return user.client.get(reverse("deviations:document", args=[document.pk]), query)


def assess(user, document, **fields):
    fields = {"key": page(user, document).context["entries"][-1].key} | fields
    return user.client.post(
        reverse("deviations:assess", args=[document.pk]), fields, headers={"HX-Request": "true"}
    )


def test_new_uploads_are_checked_on_arrival_and_the_most_serious_comes_first(
    reader, collection, deviant, upload
):
    upload(row(20, "Kleintieren", "Pferden"), row(21))
    assert work_list(reader, collection) == [("lease-12", "deadline"), ("lease-20", "term")]
    assert open_counts([collection]) == {collection.pk: 2}


def test_a_documents_page_marks_its_passages_and_hides_minor_deviations(reader, deviant):
    shown = page(reader, deviant)
    assert "<del>drei</del> <ins>sechs</ins>" in shown.text
    assert "12 of 12 documents say" in shown.text
    assert [len(visit.steps) for visit in shown.context["visits"]][:2] == [4, 5]
    assert 1 == len(shown.context["entries"]) < len(page(reader, deviant, minor=1).context["entries"])


def test_a_flag_and_its_notes_outlast_a_new_mining_and_a_correction(
    editor, colleague, collection, deviant, run_jobs
):
    assert "Flagged" in assess(editor, deviant, state="confirmed", note="Frist <b>prüfen</b>").text
    assess(colleague, deviant, note="Gesehen")
    mine_collection(collection)
    correct_text(deviant, 0, 0, 0, "Vorbemerkung ohne Belang.\n")
    run_jobs()
    assert (work_list(editor, collection), work_list(editor, collection, "confirmed")) == (
        [("lease-12", "sentence-added")],
        [("lease-12", "deadline")],
    )
    assert "Frist &lt;b&gt;prüfen" in page(editor, deviant).text

    deviant = Document.objects.get(pk=deviant.pk)
    at = deviant.content.text.index("sechs")
    correct_text(deviant, 1, at, at + 5, "drei")
    [assessment] = page(editor, deviant).context["earlier"]
    assert [note.text for note in assessment.notes.all()] == ["Frist <b>prüfen</b>", "Gesehen"]


def test_a_dismissal_holds_for_its_document_only(editor, collection, deviant, upload):
    assess(editor, deviant, state="dismissed")
    upload(row(20, *LONGER))
    assert work_list(editor, collection) == [("lease-20", "deadline")]


def test_an_accepted_variant_is_not_raised_again_but_another_number_is(editor, collection, deviant, upload):
    assess(editor, deviant, state="accepted")
    mine_collection(collection)
    same, _ = upload(row(20, *LONGER), row(21, "drei Monaten", "neun Monaten"))
    assert work_list(editor, collection) == [("lease-21", "deadline")]
    assert page(editor, same).context["raised"] == 0
    assess(editor, deviant, state="open")
    assert len(work_list(editor, collection)) == 3


def test_a_hidden_passage_raises_nothing(editor, collection, deviant, run_jobs):
    curating.hide(Passage.objects.get(words__contains="geräumt"), True)
    run_jobs()
    assert work_list(editor, collection) == []


def test_a_house_clause_is_checked_without_any_mining_until_it_is_deleted(
    editor, collection, store, run_jobs
):
    store(row(1), row(2, *LONGER))
    editor.client.post(
        reverse("passages:new-clause", args=[collection.pk]), {"name": "Frist", "text": NOTICE}
    )
    run_jobs()
    assert work_list(editor, collection) == [("lease-2", "deadline")]
    editor.client.post(
        reverse("passages:delete-clause", args=[collection.pk, collection.house_clauses.get().pk])
    )
    assert work_list(editor, collection) == []


def test_the_word_report_has_tracked_changes_and_the_csv_no_formula(editor, deviant):
    assess(editor, deviant, state="confirmed", note="Bitte\x0bklären")
    editor.username = "=erika"
    editor.save()
    docx, table = (
        editor.client.get(reverse(f"deviations:{f}", args=[deviant.pk])).getvalue() for f in ("docx", "csv")
    )
    word = etree.fromstring(zipfile.ZipFile(io.BytesIO(docx)).read("word/document.xml"))
    assert word.xpath("//*[@*[local-name()='author']='Juver: wesentlich']//text()") == [" drei", " sechs"]
    [line] = csv.DictReader(io.StringIO(table.decode("utf-8-sig")), delimiter=";")
    assert (line["standard"], line["state"], line["notes"][:7]) == (NOTICE, "Flagged", "'=erika")


def test_outsiders_see_nothing_and_readers_judge_nothing(outsider, reader, collection, deviant):
    assert outsider.client.get(reverse("deviations:list", args=[collection.pk])).status_code == 404
    for name in ("document", "docx", "csv"):
        assert outsider.client.get(reverse(f"deviations:{name}", args=[deviant.pk])).status_code == 404
    assert assess(reader, deviant, state="dismissed").status_code == 403


def checked(path, *options):
    call_command("deviations", str(path), "--json", *options, stdout=(out := io.StringIO()))
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_the_command_takes_the_named_or_the_best_fitting_collection_and_stores_nothing(
    store, deviant, tmp_path
):
    other = Collection.objects.create(name="Anderes")
    store(
        *({"text": f"Der Zug fährt um {n} Uhr ab. Die Türen schließen selbsttätig."} for n in range(3)),
        into=other,
    )
    mine_collection(other)
    rows = [
        {"id": "a", "text": row(40, "kann", "muss")["text"]},
        {"id": "b", "text": lease(40), "collection": "Anderes"},
    ]
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    fitting, named = checked(path)
    assert (fitting["collection"], named["collection"], named["deviations"]) == ("Mietrecht", "Anderes", [])
    [found] = [found for found in fitting["deviations"] if found["severity"] == "material"]
    assert (found["kind"], found["standard"], found["text"]) == (
        "changed",
        NOTICE,
        NOTICE.replace("kann", "muss"),
    )
    assert {line["collection"] for line in checked(path, "--collection", "Mietrecht")} == {"Mietrecht"}
    assert Document.objects.count() == 16
    Collection.objects.filter(pk=other.pk).update(name="Mietrecht", restricted=True)
    assert checked(path)[0] == fitting  # a namesake does not hide it


def test_a_stored_document_given_as_a_file_does_not_count_itself(deviant, tmp_path):
    (path := tmp_path / "lease.txt").write_text(lease(12, *LONGER))
    assert "12 of 12 documents" in str(checked(path))


def test_the_command_says_when_nothing_is_mined(collection, tmp_path):
    with pytest.raises(CommandError, match="juver mine"):
        checked(tmp_path)


def test_a_stale_page_does_not_dismiss_a_colleagues_flag_but_its_note_is_kept(
    editor, colleague, collection, deviant
):
    assess(colleague, deviant, state="confirmed", seen="open")
    answer = assess(editor, deviant, state="dismissed", seen="open", note="Üblich").text
    assert work_list(editor, collection, "confirmed") == [("lease-12", "deadline")]
    assert "meanwhile" in answer
    assert "Üblich" in answer


def test_reopening_a_flag_leaves_a_variant_that_was_accepted_elsewhere(editor, collection, deviant, upload):
    [same] = upload(row(20, *LONGER))
    assess(editor, deviant, state="confirmed")
    assess(editor, same, state="accepted")
    assess(editor, deviant, state="open")
    assert work_list(editor, collection) == []


def test_the_audit_log_holds_no_title_of_an_exported_report(editor, deviant):
    editor.client.get(reverse("deviations:csv", args=[deviant.pk]))
    assert AuditEntry.objects.get().subject == f"#{deviant.pk} (deviations.csv)"


def test_flags_that_are_no_longer_found_cost_no_query_each(
    editor, collection, deviant, django_assert_max_num_queries
):
    for number in range(30):
        deviant.assessments.create(key=f"a-{number}", state="confirmed").notes.create(text="Alt", user=editor)
    with django_assert_max_num_queries(29):
        work_list(editor, collection, "confirmed")
    with django_assert_max_num_queries(29):
        page(editor, deviant)
