"""Files that editors send: kept first, and then read in the background."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import PurePath
from uuid import uuid4

from django.core.files import File
from django.db import transaction

from corpus import events
from corpus.ingest import originals
from corpus.ingest.chain_lists import UnmatchedRow
from corpus.ingest.intake import Intake, read_for
from corpus.jobs import locks, runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Job, Upload, UploadFailure, User
from corpus.reading.document import Failure
from corpus.reading.sources import Source, count_sources, expand
from corpus.text.messages import Message, Refusal

NAMES_AT_ONCE = 500
LONGEST_NAME = 200  # as in the column


def receive(collection: Collection, files: Sequence[File], user: User) -> list[Upload]:
    """Once this returns, the files are safe and will be read, whatever happens to the server."""
    if not files:
        raise Refusal(Message("No file was sent."))
    fingerprints = [originals.fingerprint_of(file) for file in files]
    with originals.keeping(dict(zip(fingerprints, files, strict=True))), transaction.atomic():
        job = _reading_job(collection, user)
        return Upload.objects.bulk_create(
            Upload(
                collection=collection,
                user=user,
                job=job,
                name=PurePath(file.name or "").name,
                size=file.size,
                fingerprint=fingerprint,
            )
            for fingerprint, file in zip(fingerprints, files, strict=True)
        )


@transaction.atomic
def retry_upload(upload: Upload, user: User | None) -> None:
    if upload.is_read or upload.job.is_finished:
        Upload.objects.filter(pk=upload.pk).update(job=_reading_job(upload.collection, user), is_read=False)
        upload.failures.all().delete()


def dismiss_upload(upload: Upload) -> None:
    """Stop showing what failed. The file goes too, unless it was read through and gave documents."""
    if not (upload.is_read or upload.job.is_finished):
        return
    if upload.is_read and upload.documents.exists():
        upload.failures.all().delete()
    else:  # a purge could not tell whose text is in its unread part
        drop_upload(upload)


def drop_upload(upload: Upload) -> None:
    # Files go before the commit: after a crash, the rows are still there to say what is left to do.
    with locks.exclusive(originals.LOCK), transaction.atomic():
        upload.delete()
        originals.drop_unused([upload.fingerprint])


def _reading_job(collection: Collection, user: User | None) -> Job:
    # Each batch is a job of its own, so that further workers can share a large upload.
    return runner.enqueue(
        read_uploads, Message("Reading files"), collection=collection, user=user, batch=uuid4().hex
    )


@task("read-uploads")
def read_uploads(job: Job, batch: str) -> None:
    uploads = list(job.uploads.filter(is_read=False).select_related("collection").order_by("pk"))
    if not uploads:
        return
    collection, done, total = uploads[0].collection, 0, sum(map(_count, uploads))
    job.report(done, total)
    origins: deque[Upload] = deque()  # of the sources that are being read, which come back in order
    outcomes = read_for(collection, _sources(uploads, origins))
    with_lists, new_names = [], set()
    for upload, its_outcomes in groupby(outcomes, key=lambda _: origins.popleft()):
        upload.failures.all().delete()
        intake = Intake(collection, partial(_note_failure, upload), upload)
        for source, outcome in its_outcomes:
            intake.take(source, outcome)
            job.report(done := done + 1, total)
        intake.flush()
        new_names |= intake.new_names
        if intake.listed:
            with_lists.append((upload, intake))
        else:
            _mark_as_read(upload, intake)
    # Files that are dropped together may come in several jobs. Under the lock, either a list finds
    # its decision, or the decision finds the row that waits for it.
    with locks.exclusive(f"lists of {collection.pk}"):
        _retry_lists_awaiting(new_names, collection)
        for upload, intake in with_lists:
            intake.attach_lists()
            _mark_as_read(upload, intake)
    events.ImportFinished(collection).publish()


def _mark_as_read(upload: Upload, intake: Intake) -> None:
    intake.stored = upload.documents.count()  # also those of a try that was cut short
    counts = {name: getattr(intake, name) for name in ("stored", "known", "deleted", "attached")}
    Upload.objects.filter(pk=upload.pk).update(is_read=True, **counts)


def _retry_lists_awaiting(names: set[str], collection: Collection) -> None:
    waiting = UploadFailure.objects.filter(upload__collection=collection, upload__is_read=True)
    ordered, lists = sorted(names), set()
    for start in range(0, len(ordered), NAMES_AT_ONCE):
        lists |= set(waiting.filter(awaits__in=ordered[start : start + NAMES_AT_ONCE]).values_list("upload"))
    for upload in Upload.objects.filter(pk__in=[pk for (pk,) in lists]):
        retry_upload(upload, upload.user)


def _count(upload: Upload) -> int:
    with originals.opened(upload.fingerprint) as file:
        return count_sources(upload.name, file)


def _sources(uploads: list[Upload], origins: deque[Upload]) -> Iterator[Source | Failure]:
    for upload in uploads:
        with originals.opened(upload.fingerprint) as file:
            for source in expand(upload.name, file):
                origins.append(upload)
                yield source


def _note_failure(upload: Upload, failure: Failure) -> None:
    awaits = failure.awaits[:LONGEST_NAME] if isinstance(failure, UnmatchedRow) else ""
    UploadFailure.objects.create(upload=upload, source=failure.source, cause=failure.cause, awaits=awaits)
