"""A large upload: one job cuts it into parts, any worker reads those, and the job then concludes."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from django.db import transaction
from django.db.models import Sum

from corpus import events
from corpus.ingest import parts
from corpus.ingest.intake import Intake, read_for
from corpus.ingest.results import conclude, failure_row, note_failure
from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Document, Job, Upload, UploadFailure, UploadPart
from corpus.reading.document import Failure, ListedChain
from corpus.reading.sources import Source
from corpus.text.messages import Message, Refusal

TITLE = Message("Reading and annotating an archive")


@transaction.atomic
def read_in_parts(upload: Upload) -> None:
    """On the slow queue, so that no editor's file waits for it."""
    job = runner.enqueue(
        read_archive, TITLE, slow=True, collection=upload.collection, user=upload.user, key=upload.pk
    )
    Upload.objects.filter(pk=upload.pk).update(job=job)
    upload.failures.all().delete()


@task("read-archive")
def read_archive(job: Job, key: int) -> None:
    upload = job.uploads.filter(is_read=False).first()
    conclude(job, [_gather(job, upload)] if upload else [])
    parts.drop_leftovers()


def _gather(job: Job, upload: Upload) -> Intake:
    """What the parts found, with the rows of their lists."""
    if not job.total:
        _cut(job, upload)
    runner.await_parts(job)
    results = UploadPart.objects.filter(job__parent=job)
    if unread := job.parts.exclude(pk__in=results.values("job")).first():
        raise Refusal(unread.outcome or runner.UNEXPECTED)
    counts = results.aggregate(seen=Sum("seen"), deleted=Sum("deleted"))
    intake = Intake(upload.collection, partial(note_failure, upload), upload, **counts)
    for _, outcome in read_for(upload.collection, _lists(job, upload)):
        if not isinstance(outcome, Failure):
            intake.listed += [row for row in outcome if isinstance(row, ListedChain)]
    return intake


def _cut(job: Job, upload: Upload) -> None:
    """Workers begin with the first part at once. After a crash, this goes on behind the last."""
    start = job.parts.aggregate(size=Sum("total", default=0))["size"]
    for number, part in enumerate(
        parts.cut(islice(parts.sources_of(upload), start, None)), job.parts.count()
    ):
        parts.save(upload, start, part)
        runner.add_part(job, read_part, number, len(part), key=upload.pk, start=start)
        start += len(part)
    Job.objects.filter(pk=job.pk).update(total=start)


def _lists(job: Job, upload: Upload) -> Iterator[Source]:
    results = UploadPart.objects.filter(job__parent=job).exclude(lists=[]).select_related("job")
    for result in results.order_by("pk"):
        for source in parts.load(upload, result.job.arguments["start"], result.job.total):
            if isinstance(source, Source) and source.fingerprint in result.lists:
                yield source


@task("read-part")
def read_part(job: Job, key: int, start: int) -> None:
    """What fails after the reading does not fail the upload: the backlogs take it up at the end."""
    current = Upload.objects.being_read().filter(pk=key, job=job.parent_id)
    if not (upload := current.first()):  # it was given up
        return
    part = parts.load(upload, start, job.total)
    if not (result := UploadPart.objects.filter(job=job).first()):
        result, failures = _read(job, upload, part)
        with transaction.atomic():
            if not current.select_for_update(of=["self"], no_key=True).exists():
                return
            UploadFailure.objects.bulk_create(failure_row(upload, failure) for failure in failures)
            result.save(force_insert=True)
    read = {source.fingerprint for source in part if isinstance(source, Source)}
    rows = Document.objects.filter(original__in=read).values_list("pk", "upload")
    events.PartImported(upload.collection, sorted(pk for pk, sent_in in rows if sent_in == key)).publish()
    if not result.lists:
        parts.drop(upload, start)


def _read(job: Job, upload: Upload, part: parts.Part) -> tuple[UploadPart, list[Failure]]:
    failures: list[Failure] = []
    intake, lists = Intake(upload.collection, failures.append, upload), []
    for done, (source, outcome) in enumerate(read_for(upload.collection, part, on_one_core=True), 1):
        intake.take(source, outcome)
        if intake.listed:
            lists.append(source.fingerprint)
            intake.listed.clear()
        job.report(done, job.total)
    intake.flush()
    return UploadPart(job=job, seen=intake.seen, deleted=intake.deleted, lists=lists), failures
