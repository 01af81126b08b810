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
from corpus.ingest.intake import Intake, read_for
from corpus.jobs import locks, runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Job, Upload, UploadFailure, User
from corpus.reading.document import Failure
from corpus.reading.sources import Source, count_sources, expand
from corpus.text.messages import Message, Refusal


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
def retry_upload(upload: Upload, user: User) -> None:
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


def _reading_job(collection: Collection, user: User) -> Job:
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
    for upload, its_outcomes in groupby(outcomes, key=lambda _: origins.popleft()):
        upload.failures.all().delete()
        intake = Intake(collection, partial(_note_failure, upload), upload)
        for source, outcome in its_outcomes:
            intake.take(source, outcome)
            job.report(done := done + 1, total)
        intake.finish()
        stored = upload.documents.count()  # also those of a try that was cut short
        counts = {"stored": stored, "known": max(intake.seen - stored, 0), "attached": intake.attached}
        Upload.objects.filter(pk=upload.pk).update(is_read=True, **counts)
    events.ImportFinished(collection).publish()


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
    UploadFailure.objects.create(upload=upload, source=failure.source, cause=failure.cause)
