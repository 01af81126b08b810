"""Keeps the findings current: a document is checked on arrival, and when a change can affect it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet

from corpus.deviations.models import Check
from corpus.deviations.stamps import Stamps, stamps_of
from corpus.deviations.storing import store_checks
from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Content, Document, Job
from corpus.text.messages import Message

if TYPE_CHECKING:
    from corpus.deviations.standards import Standard

BATCH = 25
SCREENED = 500  # documents a batch, where only the house clauses have changed
TURN = 3000  # documents; then mining and training get their turn
FEW = 300  # documents; more would hold up uploads, and go to the slow queue


def unchecked(collection: Collection, stamps: Stamps | None) -> QuerySet[Document]:
    documents = Document.objects.kept().filter(collection=collection, has_text=True)
    if not stamps:
        return documents.none()
    current = Check.objects.filter(stamp=stamps.standard, clauses=stamps.clauses)
    return documents.exclude(standard_check__in=current.filter(document__collection=collection))


def check_later(collection: Collection) -> Job | None:
    if not (waiting := unchecked(collection, stamps_of(collection)).count()):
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
    while standard := standard_of(job.collection):
        _pass_over_unaffected(standard)
        waiting = list(
            unchecked(job.collection, standard.stamps).order_by("-pk").values_list("pk", flat=True)
        )
        if not waiting:
            return
        for at in range(0, len(waiting), BATCH):
            job.report(done, done + len(waiting) - at)
            if done >= TURN:
                check_later(job.collection)
                return
            documents = list(
                Document.objects.filter(pk__in=waiting[at : at + BATCH]).select_related("content")
            )
            done += len(documents)
            if not _check(standard, documents):
                break


def current_check(document: Document) -> Check | None:
    """Made on the spot where the job has not come to it yet. None where there is no standard."""
    from corpus.deviations.standards import standard_of

    while document.has_text and (stamps := stamps_of(document.collection)):
        if check := Check.objects.filter(
            pk=document.pk, stamp=stamps.standard, clauses=stamps.clauses
        ).first():
            return check
        latest = list(Document.objects.filter(pk=document.pk).select_related("content"))
        if not latest or not (standard := standard_of(document.collection)):
            break
        _check(standard, latest)
    return None


def _check(standard: "Standard", documents: Sequence[Document]) -> bool:
    """False where the standard has changed meanwhile. A document that was corrected meanwhile is left out."""
    results = {document: standard.check_stored(document) for document in documents}
    with transaction.atomic():
        if stamps_of(standard.collection) != standard.stamps:
            return False
        contents = Content.objects.select_for_update().filter(document__in=documents).order_by("pk")
        revisions = dict(contents.values_list("pk", "revision"))
        current = {d: checked for d, checked in results.items() if revisions.get(d.pk) == d.content.revision}
        store_checks(standard.collection, current, standard.stamps)
    return True


def _pass_over_unaffected(standard: "Standard") -> None:
    """A house clause matters only to documents that had one, or that have most words of one now."""
    from corpus.deviations.checking.house import may_have_any

    stamps = standard.stamps
    behind = Check.objects.filter(document__collection=standard.collection, stamp=stamps.standard)
    behind = behind.filter(has_house_clause=False).exclude(clauses=stamps.clauses)
    waiting = list(behind.values_list("pk", flat=True))
    for at in range(0, len(waiting), SCREENED):
        texts = Content.objects.filter(pk__in=waiting[at : at + SCREENED]).values_list("pk", "text")
        unaffected = [pk for pk, text in texts if not may_have_any(standard.house_clauses, text)]
        behind.filter(pk__in=unaffected).update(clauses=stamps.clauses)
