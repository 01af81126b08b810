"""Files that editors send: kept first, and then read in the background."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import PurePath
from uuid import uuid4

from django.core.files import File
from django.db import transaction

from corpus.events import receiver
from corpus.ingest import originals, parts
from corpus.ingest.archives import read_in_parts
from corpus.ingest.intake import Intake, read_for
from corpus.ingest.results import ListAnswerable, conclude, mark_as_read, note_failure
from corpus.jobs import locks, runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Job, Upload, User
from corpus.reading.document import Failure
from corpus.reading.sources import Source, count_sources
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
def retry_upload(upload: Upload, user: User | None) -> None:
    if upload.is_read or upload.job.is_finished:
        Upload.objects.filter(pk=upload.pk).update(job=_reading_job(upload.collection, user), is_read=False)
        upload.failures.all().delete()


@receiver(ListAnswerable)
def on_list_answerable(event: ListAnswerable) -> None:
    retry_upload(event.upload, event.upload.user)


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
        parts.drop_leftovers()


def _reading_job(collection: Collection, user: User | None) -> Job:
    """Each batch of files is a job of its own. Whoever sends a great many lets colleagues go first."""
    ahead = read_uploads.jobs().unfinished().filter(collection=collection, user=user).count()
    title = Message("Reading files")
    return runner.enqueue(
        read_uploads, title, rank=ahead, collection=collection, user=user, batch=uuid4().hex
    )


@task("read-uploads")
def read_uploads(job: Job, batch: str) -> None:
    unread = job.uploads.filter(is_read=False).select_related("collection").order_by("pk")
    for upload in filter(parts.is_archive, unread.all()):
        read_in_parts(upload)
    if job.uploads.exists():  # even if all are read: a crash may have come before the conclusion
        conclude(job, _read(job, list(unread)))


def _read(job: Job, uploads: list[Upload]) -> list[Intake]:
    """Gives those with lists of chains, which are still to be applied."""
    if not uploads:
        return []
    collection, done, total = uploads[0].collection, 0, sum(map(_count, uploads))
    job.report(done, total)
    origins: deque[Upload] = deque()  # of the sources that are being read, which come back in order
    outcomes = read_for(collection, _sources(uploads, origins))
    with_lists = []
    for upload, its_outcomes in groupby(outcomes, key=lambda _: origins.popleft()):
        upload.failures.all().delete()
        intake = Intake(collection, partial(note_failure, upload), upload)
        for source, outcome in its_outcomes:
            intake.take(source, outcome)
            job.report(done := done + 1, total)
        intake.flush()
        if intake.listed:
            with_lists.append(intake)
        else:
            mark_as_read(intake)
    return with_lists


def _count(upload: Upload) -> int:
    with originals.opened(upload.fingerprint) as file:
        return count_sources(upload.name, file)


def _sources(uploads: list[Upload], origins: deque[Upload]) -> Iterator[Source | Failure]:
    for upload in uploads:
        for source in parts.sources_of(upload):
            origins.append(upload)
            yield source
