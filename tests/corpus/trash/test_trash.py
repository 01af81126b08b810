import json
import zipfile
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import F
from django.urls import reverse

from corpus.ingest import originals, uploads
from corpus.models import AuditEntry, Collection, Document, Job, Upload
from corpus.storage.files import stored_names
from corpus.trash import deletion

SECRET = "zwiebelfisch"
ROWS = [
    {"id": "secret", "docket": "I ZR 1/20", "text": f"Gründe\nDer {SECRET} haftet nach § 823 Abs. 1 BGB."},
    {"id": "other", "docket": "I ZR 2/20", "text": "Gründe\nDie Klage folgt aus § 433 Abs. 2 BGB."},
]


def as_lines(rows):
    return "\n".join(map(json.dumps, rows))


def as_xml(rows):
    decisions = (
        "<E><DOKNR>{id}</DOKNR><AZ>{docket}</AZ><GRUENDE>{text}</GRUENDE></E>".format(**r) for r in rows
    )
    return f"<ALLE>{''.join(decisions)}</ALLE>"


@pytest.fixture
def upload(collection, editor, run_jobs):
    def upload(rows, into=collection, write=as_lines):
        uploads.receive(into, [ContentFile(write(rows).encode(), "rows")], editor)
        run_jobs()
        return into.documents.get(identifier="secret")

    return upload


def act(user, action, item):
    return user.client.post(reverse(f"corpus:{action}-{item._meta.model_name}", args=[item.pk]))


def age(model):
    model.objects.update(deleted_at=F("deleted_at") - deletion.KEPT_FOR)


def purge(user, item, run_jobs):
    act(user, "delete", item)
    act(user, "purge", item)
    run_jobs()


def unpacked(path):
    if not zipfile.is_zipfile(path):
        return Path(path).read_bytes()
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def files_with_secret():
    return [name for name in stored_names() if SECRET.encode() in unpacked(default_storage.path(name))]


@pytest.mark.parametrize("kind", ["document", "collection"])
def test_what_is_deleted_is_hidden_until_it_is_restored(editor, upload, run_jobs, kind):
    document = upload(ROWS)
    item = document if kind == "document" else document.collection
    act(editor, "delete", item)
    deletion.purge_later()
    run_jobs()
    assert editor.client.get(document.get_absolute_url()).status_code == 404
    assert "I ZR 1/20" not in editor.client.get(reverse("search:search"), {"q": SECRET}).text
    assert str(item) in editor.client.get(reverse("corpus:trash")).text
    act(editor, "restore", item)
    assert editor.client.get(document.get_absolute_url()).status_code == 200
    assert list(AuditEntry.objects.order_by("pk").values_list("action", flat=True)) == ["deleted", "restored"]


def test_a_collection_is_not_restored_over_a_namesake(editor, collection):
    act(editor, "delete", collection)
    Collection.objects.create(name=collection.name)
    assert "Rename that one first" in act(editor, "restore", collection).text


@pytest.mark.django_db(transaction=True)
def test_purging_leaves_the_text_in_no_file_and_spares_its_neighbours(editor, upload, run_jobs):
    document = upload(ROWS)
    upload(ROWS[::-1])  # a second file, which added nothing
    assert len(files_with_secret()) == 3
    act(editor, "delete", document)
    age(Document)
    deletion.purge_later()
    run_jobs()
    assert files_with_secret() == []
    with originals.opened(Document.objects.get().original) as file:
        assert json.load(file) == ROWS[1]
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        assert not any(b"zwiebel" in path.read_bytes() for path in database.parent.glob(f"{database.name}*"))


def test_the_same_file_in_another_collection_is_spared(editor, upload, run_jobs):
    document, twin = upload(ROWS), upload(ROWS, into=Collection.objects.create(name="Other"))
    act(editor, "delete", document)
    act(editor, "purge", document)
    assert act(editor, "restore", document).status_code == 404
    run_jobs()
    assert list(Document.objects.filter(identifier="secret")) == [twin]
    assert len(files_with_secret()) == 2


def test_a_purged_collection_leaves_no_rows_no_files_and_no_docket_in_the_log(
    editor, collection, upload, run_jobs
):
    act(editor, "delete", upload(ROWS))
    act(editor, "delete", collection)
    age(Collection)
    deletion.purge_later()
    run_jobs()
    assert [*Collection.objects.all(), *Upload.objects.all(), *stored_names()] == []
    assert set(AuditEntry.objects.values_list("subject", flat=True)) == {"Mietrecht"}


@pytest.mark.parametrize("write", [as_xml, json.dumps])
def test_a_file_that_lists_several_goes_with_the_first_and_the_others_keep_their_text(
    editor, upload, run_jobs, write
):
    purge(editor, upload(ROWS, write=write), run_jobs)
    other = Document.objects.get()
    assert files_with_secret() == []
    assert "§ 433 Abs. 2 BGB" in other.content.text
    purge(editor, other, run_jobs)
    assert not Document.objects.exists()


def test_a_file_that_lists_several_and_was_sent_again_goes_with_any_of_them(editor, upload, run_jobs):
    upload(ROWS, write=as_xml)
    purge(editor, Document.objects.get(identifier="other"), run_jobs)
    purge(editor, upload(ROWS, write=as_xml), run_jobs)
    assert files_with_secret() == []


def test_a_file_that_lists_several_stays_whole_for_another_collection(editor, upload, run_jobs):
    twin = upload(ROWS, into=Collection.objects.create(name="Other"), write=as_xml)
    purge(editor, upload(ROWS, write=as_xml), run_jobs)
    original = editor.client.get(reverse("corpus:original", args=[twin.pk]))
    assert SECRET.encode() in original.getvalue()


def test_what_was_not_read_of_an_upload_outlasts_the_purge_of_what_was(editor, upload, run_jobs):
    document = upload(ROWS)
    Document.objects.filter(identifier="other").delete()  # as if the disk had filled up before it
    Upload.objects.update(is_read=False)
    Job.objects.update(state=Job.State.FAILED)
    purge(editor, document, run_jobs)
    assert files_with_secret() == []
    uploads.retry_upload(Upload.objects.get(), editor)
    run_jobs()
    assert Document.objects.get().identifier == "other"


def test_a_failure_is_still_shown_after_the_purge_of_its_neighbour(editor, upload, run_jobs):
    purge(editor, upload([*ROWS, {"id": "empty"}]), run_jobs)
    assert files_with_secret() == []
    assert Upload.objects.get().failures.get().source == "rows:3"


def test_a_dismissed_upload_that_was_cut_short_keeps_no_text(editor, collection, upload, run_jobs):
    document = upload(ROWS[:1])
    upload(ROWS[::-1])
    second = Upload.objects.filter(pk=collection.uploads.latest("pk").pk)
    second.update(is_read=False, known=0)
    Job.objects.update(state=Job.State.FAILED)
    uploads.dismiss_upload(second.get())
    purge(editor, document, run_jobs)
    assert files_with_secret() == []


def test_a_document_is_purged_wholly_while_its_collection_is_in_the_trash(
    editor, collection, upload, run_jobs
):
    document = upload(ROWS)
    upload(ROWS[::-1])
    act(editor, "delete", document)
    age(Document)
    act(editor, "delete", collection)
    deletion.purge_later()
    run_jobs()
    assert files_with_secret() == []


def test_a_missing_file_does_not_hold_up_the_purge(editor, upload, run_jobs):
    document = upload(ROWS)
    upload(ROWS[::-1])
    default_storage.delete(originals.path(Upload.objects.latest("pk").fingerprint))
    purge(editor, document, run_jobs)
    assert Document.objects.get().identifier == "other"
