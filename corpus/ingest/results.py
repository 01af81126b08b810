"""What came of an upload: its counts and failures, and its lists of chains once all else is read."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from corpus import events
from corpus.ingest.chain_lists import UnmatchedRow, names_of
from corpus.ingest.intake import Intake
from corpus.jobs import locks
from corpus.models import Document, Job, Upload, UploadFailure
from corpus.reading.document import Failure

LONGEST_NAME = 200  # as in the column


@dataclass(frozen=True)
class ListAnswerable(events.Event):
    """A decision has come for which a row of this upload waits."""

    upload: Upload


def failure_row(upload: Upload, failure: Failure) -> UploadFailure:
    awaits = failure.awaits[:LONGEST_NAME] if isinstance(failure, UnmatchedRow) else ""
    return UploadFailure(upload=upload, source=failure.source, cause=failure.cause, awaits=awaits)


def mark_as_read(intake: Intake) -> None:
    assert intake.upload
    intake.stored = intake.upload.documents.count()  # also those of a try that was cut short
    counts = {name: getattr(intake, name) for name in ("stored", "known", "deleted", "attached")}
    Upload.objects.filter(pk=intake.upload.pk).update(is_read=True, **counts)


def conclude(job: Job, unfinished: Sequence[Intake]) -> None:
    """Ends a job's reading, with the uploads that are not marked as read yet."""
    assert job.collection
    # Files that are dropped together may come in several jobs. Under the lock, either a list finds
    # its decision, or the decision finds the row that waits for it.
    with locks.exclusive(f"lists of {job.collection_id}"):
        for upload in _lists_awaiting(job):
            ListAnswerable(upload).publish()
        for intake in unfinished:
            assert intake.upload
            failures: list[Failure] = []
            intake.on_failure = failures.append
            intake.attach_lists()
            with transaction.atomic():  # or a second try would note each failure again
                UploadFailure.objects.bulk_create(failure_row(intake.upload, each) for each in failures)
                mark_as_read(intake)
    events.ImportFinished(job.collection).publish()


def note_failure(upload: Upload, failure: Failure) -> None:
    failure_row(upload, failure).save()


def _lists_awaiting(job: Job) -> list[Upload]:
    """Those with a row that looks for one of the decisions which this job stored."""
    waiting = UploadFailure.objects.filter(upload__collection=job.collection_id, upload__is_read=True)
    if not (rows := set(waiting.exclude(awaits="").values_list("awaits", "upload"))):
        return []
    new = Document.objects.filter(upload__job=job, created_at__gte=job.created_at)
    names = {
        name
        for document in new.only("court", "docket", "date", "ecli").iterator()
        for name in names_of(document.decision_id, document.ecli)
    }
    return list(Upload.objects.filter(pk__in={key for name, key in rows if name in names}))
