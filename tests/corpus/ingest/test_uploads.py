import io
import json
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.urls import reverse

from chains.models import Chain
from chains.suggestions.suggesting import suggest_backlog_later
from corpus.ingest import originals
from corpus.models import AuditEntry, Document, Job, Upload
from corpus.norms.notation import parse_chain
from corpus.trash import deletion

DECISION = (
    "Amtsgericht Musterstadt\r\nUrteil vom 2. Mai 2024\r\nAz. 3 C 17/24\r\n\r\n"
    "Tenor\r\nDie Klage wird abgewiesen.\r\nGründe\r\nDer Anspruch ist nach § 548 Abs. 1 BGB verjährt.\r\n"
).encode("cp1252")
BROKEN = b"%PDF-1.7\nnothing more"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_an_original_is_kept_byte_for_byte_and_only_ever_downloaded(editor, upload):
    upload({"akte.zip": zipped({"urteil.html": DECISION})})
    document = Document.objects.get()
    response = editor.client.get(reverse("corpus:original", args=[document.pk]))
    assert (document.court, document.docket) == ("AG Musterstadt", "3 C 17/24")
    assert b"".join(response.streaming_content) == DECISION
    assert response["Content-Disposition"] == 'attachment; filename="urteil.html"'
    assert AuditEntry.objects.get().subject == f"#{document.pk} 3 C 17/24 (original)"


def test_a_bad_file_fails_alone_with_its_cause(upload):
    page = upload({"a.zip": zipped({"<b>kaputt.pdf": BROKEN, "urteil.txt": DECISION}), "leer.txt": b" "})
    assert Document.objects.count() == 1
    assert "a.zip/&lt;b&gt;kaputt.pdf" in page
    assert [upload.failures.count() for upload in Upload.objects.order_by("pk")] == [1, 1]


def test_the_same_file_twice_is_stored_once(upload):
    upload({"urteil.txt": DECISION, "kopie.txt": DECISION})
    assert "1 already here" in upload({"noch eine.txt": DECISION})
    assert Document.objects.count() == 1


def test_the_same_decision_in_another_format_is_pointed_out(editor, upload):
    row = {"id": "export-7", "docket": "3 C 17/24", "date": "2024-05-02", "text": "Tenor\nAbgewiesen."}
    upload({"urteil.txt": DECISION, "export.jsonl": json.dumps(row).encode()})
    page = editor.client.get(reverse("corpus:document", args=[Document.objects.earliest("pk").pk])).text
    assert "export-7" in page


def test_a_job_that_runs_again_after_a_crash_stores_nothing_twice(upload, run_jobs):
    upload({"urteil.txt": DECISION})
    Upload.objects.update(is_read=False)
    Job.objects.update(state=Job.State.WAITING)
    run_jobs()
    assert (Document.objects.count(), *Upload.objects.values_list("stored", "known").get()) == (1, 1, 0)


def test_an_old_list_that_is_tried_again_does_not_overrule_a_newer_one(editor, upload, run_jobs):
    upload({"alt.csv": "Aktenzeichen;Normenkette\n3 C 17/24;§ 548 BGB\n".encode()})
    upload({"urteil.txt": DECISION})
    upload({"neu.csv": "Aktenzeichen;Normenkette\n3 C 17/24;§ 214 BGB\n".encode()})
    editor.client.post(reverse("corpus:retry", args=[Upload.objects.get(name="alt.csv").pk]))
    run_jobs()
    assert Chain.objects.get().gold == parse_chain("§ 214 BGB")


def test_a_dismissed_failure_leaves_the_list(editor, upload):
    upload({"kaputt.pdf": BROKEN})
    editor.client.post(reverse("corpus:dismiss", args=[Upload.objects.get().pk]))
    assert not Upload.objects.exists()


def test_pasted_text_becomes_a_document(editor, collection, run_jobs):
    editor.client.post(reverse("corpus:paste", args=[collection.pk]), {"text": DECISION.decode("cp1252")})
    run_jobs()
    assert Document.objects.get().docket == "3 C 17/24"


def test_the_command_names_a_bad_file_and_stores_the_others(db, tmp_path, capsys):
    (tmp_path / "kaputt.pdf").write_bytes(BROKEN)
    (tmp_path / "urteil.txt").write_bytes(DECISION)
    with pytest.raises(CommandError):
        call_command("ingest", str(tmp_path), collection="Neu")
    assert "kaputt.pdf: " in capsys.readouterr().err
    assert Document.objects.get().collection.name == "Neu"


@pytest.mark.parametrize(("command", "part"), [("parse", "citations"), ("suggest", "norms")])
def test_commands_print_json_lines_and_store_nothing(db, tmp_path, capsys, command, part):
    (tmp_path / "urteil.txt").write_bytes(DECISION)
    call_command(command, str(tmp_path / "urteil.txt"), json=True)
    row = json.loads(capsys.readouterr().out)
    assert row["id"] == "urteil"
    assert '"law": "BGB", "section": "548"' in json.dumps(row[part])
    assert not Document.objects.exists()


def test_pasted_text_may_be_named_by_its_docket_number(editor, collection):
    editor.client.post(reverse("corpus:paste", args=[collection.pk]), {"name": "3 C 17/24", "text": "Text"})
    assert Upload.objects.get().name == "3 C 17-24.txt"


def test_a_deleted_document_stays_in_the_trash_when_it_is_sent_or_tried_again(editor, upload, run_jobs):
    upload({"a.zip": zipped({"kaputt.pdf": BROKEN, "urteil.txt": DECISION})})
    deletion.delete(Document.objects.get(), editor)
    editor.client.post(reverse("corpus:retry", args=[Upload.objects.get().pk]))
    page = upload({"urteil.txt": DECISION})
    assert not Document.objects.kept().exists()
    assert ("1 in the trash" in page, "already here" in page) == (True, False)


def test_a_repeated_import_undoes_no_deletion_but_an_upload_stores_anew(
    editor, upload, run_jobs, tmp_path, capsys
):
    def counts():
        call_command("ingest", str(tmp_path / "urteil.txt"), collection="Mietrecht", json=True)
        row = json.loads(capsys.readouterr().out)
        return row["stored"], row["known"], row["deleted"]

    (tmp_path / "urteil.txt").write_bytes(DECISION)
    assert counts() == (1, 0, 0)
    for remove in (deletion.delete, deletion.purge_now):
        remove(Document.objects.get(), editor)
        run_jobs()
        assert counts() == (0, 0, 1)
    assert "1 stored" in upload({"urteil.txt": DECISION})
    assert counts() == (0, 1, 0)


def test_a_missing_original_is_named_as_the_cause(editor, upload):
    upload({"urteil.txt": DECISION})
    document = Document.objects.get()
    default_storage.delete(originals.path(document.original))
    assert "missing from" in editor.client.get(reverse("corpus:original", args=[document.pk])).text
    assert not AuditEntry.objects.exists()


def test_work_across_collections_shows_no_count_of_documents(outsider):
    job = suggest_backlog_later()
    Job.objects.update(state=Job.State.RUNNING, done=123, total=492)
    text = outsider.client.get(reverse("corpus:job", args=[job.pk])).text
    assert ("25" in text, "492" in text) == (True, False)
