import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from chains.models import Chain, Suggestion
from corpus import events
from corpus.deviations import backlog
from corpus.deviations.models import Check
from corpus.ingest import archives, parts, uploads
from corpus.ingest.intake import Intake, read_for
from corpus.jobs import runner
from corpus.models import Document, Job, Upload, UploadPart
from corpus.norms.notation import parse_chain
from corpus.passages.models import HouseClause
from corpus.reading.sources import expand
from corpus.storage.files import stored_names
from corpus.text.messages import Message, Refusal
from tests.corpus.ingest.test_uploads import DECISION, zipped
from tests.corpus.jobs.test_runner import Killed

LIST = "Aktenzeichen;Normenkette\n3 C 6/24;§ 214 BGB\n3 C 99/24;§ 1 BGB\n".encode()


def rows(*numbers):
    text = "Tenor\nDie Klage wird abgewiesen.\nGründe\nDer Anspruch ist nach § 548 Abs. 1 BGB verjährt."
    return "\n".join(json.dumps({"docket": f"3 C {n}/24", "text": text}) for n in numbers).encode()


# Ten sources: a list that stands before its decision, a repeat, and two that fail in different places.
ARCHIVE = zipped({"a.csv": LIST, "b.jsonl": rows(1, 2, 3, 1, 4, 5, 6), "c.zip": b"PK\3\4", "d.txt": b" "})


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(parts, "PART_SOURCES", 3)


@pytest.fixture
def send(editor, collection):
    def send(name, data, user=editor):
        return uploads.receive(collection, [ContentFile(data, name)], user)[0]

    return send


@pytest.fixture
def cut_archive(send):
    upload = send("all.zip", ARCHIVE)
    runner.run_next(slow=False)
    runner.run_next(slow=True)
    return Upload.objects.get(pk=upload.pk)


def work_off():
    while job := Job.objects.due().first():
        runner.run(job.pk)


def assert_is_whole(upload):
    upload.refresh_from_db()
    assert (upload.is_read, upload.stored, upload.known, upload.attached) == (True, 6, 1, 1)
    failed = sorted(upload.failures.values_list("source", flat=True))
    assert failed == ["all.zip/a.csv", "all.zip/c.zip", "all.zip/d.txt"]
    assert Chain.objects.get(document__docket="3 C 6/24").gold == parse_chain("§ 214 BGB")
    assert Suggestion.objects.count() == Document.objects.count() == 6
    assert not list(stored_names(parts.FOLDER))


def test_parts_are_read_in_any_order_and_lists_come_last(cut_archive):
    for part in cut_archive.job.parts.order_by("-pk"):
        assert not runner.run(cut_archive.job_id)
        runner.run(part.pk)
    assert Suggestion.objects.count() == 6
    work_off()
    assert_is_whole(cut_archive)
    assert (Job.objects.exclude(parent=None).count(), UploadPart.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("owner", "step", "call"),
    [
        (parts, "save", 2),
        (runner, "add_part", 2),
        (Intake, "flush", 2),
        (events.PartImported, "publish", 4),
        (parts, "drop", 1),
        (Intake, "attach_lists", 1),
        (events.ImportFinished, "publish", 1),
    ],
)
def test_a_kill_after_any_step_loses_and_doubles_nothing(send, monkeypatch, owner, step, call):
    real, calls = getattr(owner, step), []

    def dying(*arguments, **options):
        real(*arguments, **options)
        calls.append(step)
        if len(calls) == call:
            raise Killed

    monkeypatch.setattr(owner, step, dying)
    upload = send("all.zip", ARCHIVE)
    with pytest.raises(Killed):
        work_off()
    work_off()
    assert_is_whole(upload)


def test_parts_are_found_in_the_original_after_a_restore(cut_archive):
    for part in cut_archive.job.parts.all():
        parts.drop(cut_archive, part.arguments["start"])
    work_off()
    assert_is_whole(cut_archive)


def test_a_part_that_fails_fails_the_upload_until_it_is_tried_again(cut_archive, editor, monkeypatch):
    def refusing(*_):
        raise Refusal(Message("No room"))

    with monkeypatch.context() as patch:
        patch.setattr(archives, "_read", refusing)
        runner.run_next(slow=True)
    work_off()
    page = editor.client.get(reverse("corpus:uploads", args=[cut_archive.collection_id])).text
    assert ("No room" in page, "Reading is finished" in page) == (True, False)
    editor.client.post(reverse("corpus:retry", args=[cut_archive.pk]))
    work_off()
    assert_is_whole(cut_archive)


def test_a_dismissed_archive_leaves_no_part_behind(cut_archive):
    Job.objects.filter(pk=cut_archive.job_id).update(state=Job.State.FAILED)
    uploads.dismiss_upload(Upload.objects.get())
    work_off()
    assert (list(stored_names()), Document.objects.count()) == ([], 0)


def test_a_list_that_is_sent_while_its_archive_is_read_applies_at_the_end(cut_archive, send):
    send("later.csv", "Aktenzeichen;Normenkette\n3 C 5/24;§ 199 BGB\n".encode())
    runner.run_next(slow=False)
    work_off()
    assert Chain.objects.get(document__docket="3 C 5/24").gold == parse_chain("§ 199 BGB")


def test_other_work_does_not_wait_for_an_archive(cut_archive, send):
    for _ in range(3):
        runner.run_next(slow=True)
    small, medium = send("urteil.txt", DECISION), send("more.jsonl", rows(11, 12, 13, 14))
    while Upload.objects.filter(pk__in=[small.pk, medium.pk], is_read=False).exists():
        runner.run_next(slow=False)
        runner.run_next(slow=True)
    assert cut_archive.job.parts.unfinished().count() == 1


def test_a_colleague_s_file_passes_a_great_many_loose_ones(send, admin):
    for number in range(3):
        send(f"{number}.jsonl", rows(number))
    send("urteil.txt", DECISION, admin)
    for _ in range(2):
        runner.run_next(slow=False)
    assert set(Upload.objects.filter(is_read=True).values_list("name", flat=True)) == {
        "0.jsonl",
        "urteil.txt",
    }


def test_the_page_shows_one_progress_with_the_time_left(cut_archive, editor):
    runner.run_next(slow=True)
    page = editor.client.get(reverse("corpus:uploads", args=[cut_archive.collection_id])).text
    assert (page.count('class="job">'), "3 / 10" in page, "under a minute left" in page) == (1, True, True)


def test_the_command_annotates_when_it_is_asked_to(db, tmp_path):
    (tmp_path / "rows.jsonl").write_bytes(rows(1, 2))
    for annotate in (False, True):
        call_command("ingest", str(tmp_path / "rows.jsonl"), collection="Archiv", annotate=annotate)
        assert Suggestion.objects.count() == 2 * annotate


@pytest.mark.django_db(transaction=True)
def test_two_workers_that_store_the_same_documents_at_once_store_each_once(collection):
    together = threading.Barrier(2)

    def store(numbers):
        intake = Intake(collection, pytest.fail)
        for pair in read_for(collection, expand("rows.jsonl", io.BytesIO(rows(*numbers)))):
            intake.take(*pair)
        together.wait(30)
        intake.flush()
        connection.close()
        return intake.stored

    with ThreadPoolExecutor(2) as pool:
        assert sum(pool.map(store, [range(20), range(19, -1, -1)])) == Document.objects.count() == 20


def prescribe_a_clause(collection):
    text = "Der Anspruch ist nach § 548 Abs. 1 BGB verjährt."
    HouseClause.objects.create(collection=collection, name="Verjährung", text=text, sentences=[])


def test_each_part_is_checked_as_it_is_stored(cut_archive):
    prescribe_a_clause(cut_archive.collection)
    runner.run(cut_archive.job.parts.earliest("pk").pk)
    assert Check.objects.count() == Document.objects.count() == 2


def test_a_long_backlog_of_checks_is_shared_out(cut_archive, monkeypatch):
    work_off()
    monkeypatch.setattr(backlog, "TURN", 1)
    prescribe_a_clause(cut_archive.collection)
    backlog.check_later(cut_archive.collection)
    assert backlog.check_backlog.jobs().due().count() == backlog.LANES
    work_off()
    assert Check.objects.count() == 6
