"""Removal for good leaves the text in neither database, folder, S3 bucket nor safety copy."""

import gzip
import io
import json
import os
import zipfile

import boto3
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.urls import reverse
from django.utils.encoding import force_bytes
from lxml import html
from moto import mock_aws

from chains.search.fulltext import GISTS, TEXTS
from corpus.ingest import originals, uploads
from corpus.models import AuditEntry, Collection, Document, Upload
from corpus.reading.sources import expand
from corpus.storage.files import UNFINISHED, stored_names
from corpus.trash import deletion
from juver import environment
from juver.backup.writing import back_up, back_up_before, safety_copies
from tests.corpus.trash.test_trash import as_xml

SECRET = "quittenbrot"
ROWS = [
    {"id": "secret", "docket": "I ZR 1/20", "text": f"Gründe\nDas {SECRET} fällt unter § 90 BGB."},
    {"id": "other", "docket": "I ZR 2/20", "text": "Gründe\nDie Klage folgt aus § 433 Abs. 2 BGB."},
]

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def own_home(transactional_db, settings, tmp_path):
    settings.HOME, settings.TEMPORARY = tmp_path, tmp_path / "temporary"
    yield
    for table in (TEXTS, GISTS):  # Django does not know of them, so it would leave them filled
        table.clear()


@pytest.fixture(params=["folder", "s3"])
def storage(request, settings, monkeypatch):
    if request.param == "folder":
        yield
        return
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    with mock_aws():
        boto3.resource("s3").create_bucket(Bucket="papers")
        settings.STORAGES = {**settings.STORAGES, "default": environment.file_storage("s3://papers/juver")}
        yield


@pytest.fixture
def send(collection, editor, run_jobs):
    def send(content):
        uploads.receive(collection, [ContentFile(force_bytes(content), "all")], editor)
        run_jobs()

    return send


@pytest.fixture
def purge(editor, run_jobs):
    def purge(item=None):
        item = item or Document.objects.get(identifier="secret")
        deletion.delete(item, editor)
        deletion.purge_now(item, editor)
        run_jobs()

    return purge


def content_of(name):
    with default_storage.open(name) as file:
        data = file.read()
    if not data.startswith(b"PK"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def places_with_secret():
    names = [*stored_names(), *stored_names(f"{UNFINISHED}/")]
    places = [name for name in names if SECRET.encode() in content_of(name)]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            places += [table] * (SECRET[:-4] in repr(cursor.fetchall()).lower())
    return places


def test_a_purge_leaves_no_trace_and_spares_the_neighbours_original(storage, send, purge):
    send(as_xml(ROWS))
    assert "corpus_content" in places_with_secret()
    purge()
    assert places_with_secret() == []
    assert b"433 Abs. 2" in content_of(originals.path(Document.objects.get().original))


def test_a_purged_collection_leaves_no_trace(storage, collection, send, purge):
    send(as_xml(ROWS))
    purge(collection)
    assert [*places_with_secret(), *stored_names()] == []


def test_files_that_a_crash_left_without_a_row_go_too(storage, send, purge):
    send(as_xml(ROWS))
    for name in (originals.path("a" * 64), f"{UNFINISHED}/{'b' * 64}.x.part"):
        default_storage.save(name, ContentFile(SECRET.encode()))
    purge()
    assert places_with_secret() == []


def test_temporary_files_go_but_for_those_in_use(settings, send, purge):
    send(as_xml(ROWS))
    for name in ("juver-stale", "juver-in-use"):
        (settings.TEMPORARY / name).mkdir(parents=True)
    (settings.TEMPORARY / "tmp1.upload.xml").write_text(SECRET)
    os.utime(settings.TEMPORARY / "juver-stale", (0, 0))
    purge()
    assert [path.name for path in settings.TEMPORARY.iterdir()] == ["juver-in-use"]


@pytest.mark.parametrize("write", [as_xml, json.dumps])
def test_decisions_that_share_an_original_from_the_first_release_each_get_their_own(send, purge, write):
    send(write(ROWS))
    whole = Upload.objects.get().fingerprint
    for part in expand("all", io.BytesIO(write(ROWS).encode())):
        stored = Document.objects.filter(fingerprint=part.fingerprint)
        stored.update(fingerprint=part.former_fingerprint, original=whole)
        default_storage.delete(originals.path(part.fingerprint))
    send(write(ROWS))
    assert Document.objects.count() == 2
    purge()
    assert places_with_secret() == []
    assert b"433 Abs. 2" in content_of(originals.path(Document.objects.get().original))
    assert not Upload.objects.exists()


def test_a_file_sent_again_before_its_purge_does_not_stop_it(editor, collection, send, run_jobs):
    send(as_xml(ROWS))
    document = Document.objects.get(identifier="secret")
    deletion.delete(document, editor)
    uploads.receive(collection, [ContentFile(as_xml(ROWS[::-1]).encode(), "again")], editor)
    deletion.purge_now(document, editor)
    run_jobs()
    deletion.purge_later()  # it had to wait for the reading
    run_jobs()
    assert places_with_secret() == []


def test_only_the_safety_copies_that_hold_it_go(send, purge):
    send(json.dumps(ROWS[1]))
    earlier = back_up_before("restore")
    send(json.dumps(ROWS[0]))
    holding, own = back_up_before("upgrade"), safety_copies() / "mine.tar.gz"
    cut_short = holding.with_name(f"{holding.name}.x.part")
    cut_short.write_bytes(holding.read_bytes()[:-20])
    back_up(own)
    assert SECRET.encode() in gzip.decompress(holding.read_bytes())
    purge()
    assert set(safety_copies().iterdir()) == {earlier, own}
    assert AuditEntry.objects.filter(action="purged", subject=holding.name).exists()


def test_a_safety_copy_stays_that_holds_what_was_stored_anew_after_its_purge(send, purge):
    send(json.dumps(ROWS[0]))
    purge()
    send(json.dumps(ROWS[0]))
    copy = back_up_before("upgrade")
    send(json.dumps(ROWS[1]))
    purge(Document.objects.get(identifier="other"))
    assert copy.exists()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("stated", [{"chain": "§ 90 BGB"}, {}, {"docket": "", "text": "Gründe\n§ 90 BGB"}])
def test_an_export_that_was_sent_back_goes_too(editor, send, purge, kind, stated):
    send(json.dumps(ROWS[0] | {"headnote": f"Zum {SECRET}."} | stated))
    send(json.dumps(ROWS[1] | {"chain": "§ 433 BGB"}))
    send(editor.client.get(reverse("export:search"), {"format": kind}).getvalue())
    assert originals.path(Upload.objects.latest("pk").fingerprint) in places_with_secret()
    purge()
    assert places_with_secret() == []


def test_of_lists_only_those_go_that_name_it_also_out_of_an_archive(send, purge):
    send(as_xml(ROWS))
    send("Aktenzeichen;Normenkette\nI ZR 2/20;§ 433 BGB\nI ZR 3/20;§ 1 BGB")
    other_list, packed = Upload.objects.latest("pk"), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("liste.txt", f"Aktenzeichen;Normenkette;Notiz\nBGH I ZR 1/20;§ 90 BGB;{SECRET}")
        archive.writestr("broken.pdf", "%PDF-1.4 vgl., I ZR 1/20, dazu")
    send(packed.getvalue())
    purge()
    assert places_with_secret() == []
    kept, rest = Upload.objects.order_by("pk")
    assert (kept, content_of(originals.path(rest.fingerprint))[:4]) == (other_list, b"%PDF")


def test_the_question_before_a_purge_warns_only_of_a_safety_copy_that_it_costs(editor, send):
    send(json.dumps(ROWS[0]))
    back_up_before("upgrade")
    send(json.dumps(ROWS[1]))
    for document in Document.objects.order_by("pk"):
        deletion.delete(document, editor)
    questions = html.fromstring(editor.client.get(reverse("corpus:trash")).text).xpath("//@data-confirm")
    assert ["automatic backup" in question for question in questions] == [False, True]


def test_purging_a_file_that_went_into_a_second_collection_by_mistake_costs_no_safety_copy(store, purge):
    store(ROWS[0])
    copy = back_up_before("upgrade")
    purge(*store(ROWS[0], into=Collection.objects.create(name="Irrtum")))
    assert copy.exists()
