"""Keeps the work list current: a document is checked on arrival, and when the standard changes."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from corpus.deviations.checking.findings import Deviation, keyed
from corpus.deviations.models import Assessment, Check, Finding
from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Content, Document, Job
from corpus.passages.models import MiningSettings
from corpus.text.messages import Message

BATCH = 25
TURN = 3000  # documents; then mining and training get their turn
FEW = 300  # documents; more would hold up uploads, and go to the slow queue


def forget_outdated_findings(collection: Collection) -> None:
    """They quote an earlier standard, and those of a document in the trash are never made anew."""
    findings, stamp = (
        Finding.objects.filter(document__collection=collection),
        MiningSettings.of(collection).stamp,
    )
    (findings.exclude(document__standard_check__stamp=stamp) if stamp else findings).delete()


def unchecked(collection: Collection) -> QuerySet[Document]:
    stamp = MiningSettings.of(collection).stamp
    documents = Document.objects.kept().filter(collection=collection, has_text=True)
    return documents.exclude(standard_check__stamp=stamp) if stamp else documents.none()


def check_later(collection: Collection) -> Job | None:
    if not (waiting := unchecked(collection).count()):
        return None
    return runner.enqueue(
        check_backlog, Message("Checking for deviations"), slow=waiting > FEW, collection=collection
    )


@task("check-deviations")
def check_backlog(job: Job) -> None:
    """The newest documents first, since someone is waiting for those."""
    from corpus.deviations.standards import standard_of

    assert job.collection
    done = 0
    while (standard := standard_of(job.collection)) and (left := unchecked(job.collection).count()):
        job.report(done, done + left)
        if done >= TURN:
            check_later(job.collection)
            return
        newest = list(unchecked(job.collection).order_by("-pk").values_list("pk", flat=True)[:BATCH])
        documents = Document.objects.filter(pk__in=newest).select_related("content")
        results = [(document, standard.check_stored(document).deviations) for document in documents]
        with transaction.atomic():
            if MiningSettings.of(job.collection).stamp == standard.stamp:
                revisions = dict(Content.objects.filter(pk__in=newest).values_list("pk", "revision"))
                current = {d.pk: found for d, found in results if revisions.get(d.pk) == d.content.revision}
                _replace_findings(current)
                Check.objects.filter(pk__in=current).delete()
                Check.objects.bulk_create(Check(document_id=pk, stamp=standard.stamp) for pk in current)
        done += len(results)


def _replace_findings(deviations: dict[int, list[Deviation]]) -> None:
    assessed = set(Assessment.objects.filter(document__in=deviations).values_list("document", "key"))
    Finding.objects.filter(document__in=deviations).delete()
    store_findings(
        (document, key, deviation)
        for document, found in deviations.items()
        for key, deviation in keyed(found).items()
        if deviation.is_material or (document, key) in assessed
    )


def store_findings(findings: Iterable[tuple[int, str, Deviation]]) -> None:
    rows = [
        Finding(
            document_id=document,
            key=key,
            reason=found.reason,
            score=found.score,
            wording=found.wording,
            deviation=found,
        )
        for document, key, found in findings
    ]
    Finding.objects.bulk_create(rows, ignore_conflicts=True)
