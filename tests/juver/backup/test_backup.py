import gzip
import re
import threading
from io import StringIO

import boto3
import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse
from moto import mock_aws

from corpus.ingest import originals
from corpus.models import AuditEntry, Collection, Document, User
from corpus.sample.loading import load_sample
from corpus.storage.files import stored_names
from juver import environment, schema
from juver.backup import tables, writing
from juver.backup.restoring import restore
from juver.backup.writing import back_up
from juver.upgrade import bring_up_to_date

pytestmark = pytest.mark.django_db(transaction=True)

ROW = {
    "docket": "I ZR 1/20",
    "date": "2020-02-29",
    "text": "Gründe\nEr haftet\u2028nach § 823 BGB für Bäume.",
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.tar.gz"


def everything():
    rows = {
        label: list(table.objects.order_by("pk").values()) for label, table in tables.copied(apps).items()
    }
    return rows, {name: contents(name) for name in stored_names()}


def contents(name):
    with default_storage.open(name) as stored:
        return stored.read()


def test_a_restore_brings_back_every_row_and_file_and_the_search(editor, store, run_jobs, file):
    store(ROW)
    load_sample(editor)
    run_jobs()
    default_storage.save("models/one.zip", ContentFile(b"weights"))
    before = everything()
    back_up(file)
    store({"text": "Gründe\nSpäter."})
    safety_copy = restore(file, overwrite=True)
    assert everything() == before
    assert b"Sp\xc3\xa4ter" in gzip.decompress(safety_copy.read_bytes())
    editor.client.force_login(editor)
    assert "I ZR 1/20" in editor.client.get(reverse("search:search"), {"q": "Bäume"}).text
    assert Collection.objects.create(name="New").pk > max(row["id"] for row in before[0]["corpus.collection"])


def test_neither_command_overwrites_unasked(editor, file):
    call_command("backup", file, stdout=StringIO())
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match="--overwrite"):
            call_command(command, file)
    assert AuditEntry.objects.get().action == "exported"


def test_a_backup_of_the_wrong_data_folder_does_not_pass_for_one(file):
    with pytest.raises(CommandError, match="JUVER_HOME"):
        call_command("backup", file)
    assert not file.exists()


def test_a_backup_that_lacks_originals_is_written_but_fails(store, file):
    (document,) = store(ROW)
    default_storage.delete(originals.path(document.original))
    with pytest.raises(CommandError, match="lacks 1 originals"):
        call_command("backup", file, stdout=StringIO())
    assert file.exists()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-5],
        lambda data: data[: len(data) // 2],
        lambda data: data[:-8] + bytes(8),
        lambda data: b"",
        lambda data: gzip.compress(b"some text"),
    ],
)
def test_a_damaged_backup_is_refused_before_anything_is_touched(store, file, spoil):
    store(ROW)
    back_up(file)
    file.write_bytes(spoil(file.read_bytes()))
    before = everything()
    with pytest.raises(CommandError, match="not a backup"):
        restore(file, overwrite=True)
    assert everything() == before


def test_a_backup_of_a_later_version_is_refused(file, monkeypatch):
    monkeypatch.setattr(writing, "FORMAT", writing.FORMAT + 1)
    back_up(file)
    with pytest.raises(CommandError, match="Install that version"):
        restore(file, overwrite=False)


def test_a_backup_shows_one_moment_and_holds_up_no_one(collection, file):
    def work():
        Collection.objects.create(name="Later").members.add(User.objects.create(username="later"))
        connection.close()

    def meanwhile(done, total):
        if done == 2:
            worker = threading.Thread(target=work)
            worker.start()
            worker.join(10)
            assert not worker.is_alive()

    before = everything()
    back_up(file, meanwhile)
    assert everything() != before
    restore(file, overwrite=True)
    assert everything() == before


def test_an_upgrade_backs_up_first_and_that_older_backup_restores(store, capsys):
    store(ROW)
    call_command("migrate", "training", "zero", verbosity=0)
    bring_up_to_date()
    assert schema.applied() == schema.shipped()
    older = re.search(r"The backup is (.+)\.\n", capsys.readouterr().err)[1]
    Document.objects.update(docket="changed")
    restore(older, overwrite=True)
    assert schema.applied() == schema.shipped()
    assert Document.objects.get().docket == "I ZR 1/20"


def test_files_move_to_s3_by_a_restore_and_are_served_from_there(editor, store, settings, file, monkeypatch):
    (document,) = store(ROW)
    before = everything()
    back_up(file)
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    with mock_aws():
        bucket = boto3.resource("s3").create_bucket(Bucket="papers")
        settings.STORAGES = {**settings.STORAGES, "default": environment.file_storage("s3://papers/juver")}
        restore(file, overwrite=True)
        assert [item.key for item in bucket.objects.all()] == [
            f"juver/files/{originals.path(document.original)}"
        ]
        back_up(file)
        restore(file, overwrite=True)
        assert everything() == before
        editor.client.force_login(editor)
        assert b"823 BGB" in editor.client.get(reverse("corpus:original", args=[document.pk])).getvalue()
