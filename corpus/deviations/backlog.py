"""Keeps the findings current: a document is checked on arrival, and when a change can affect it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F, QuerySet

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
LANES = 4  # jobs that share a backlog of more than a turn, so that each free worker can take one
FEW = 300  # documents; more would hold up uploads, and go to the slow queue
TITLE = Message("Checking for deviations")


def unchecked(collection: Collection, stamps: Stamps | None) -> QuerySet[Document]:
    documents = Document.objects.kept().filter(collection=collection, has_text=True)
    if not stamps:
        return documents.none()
    current = Check.objects.filter(stamp=stamps.standard, clauses=stamps.clauses)
    return documents.exclude(standard_check__in=current.filter(document__collection=collection))


def check_later(collection: Collection) -> Job | None:
    if not (waiting := unchecked(collection, stamps_of(collection)).count()):
        return None
    if waiting > TURN:
        return [_check_lane_later(collection, lane) for lane in range(LANES)][-1]
    return runner.enqueue(check_backlog, TITLE, slow=waiting > FEW, collection=collection)


def check_now(collection: Collection, keys: Sequence[int]) -> None:
    """Those that a change of the standard overtakes are left to the backlog."""
    from corpus.deviations.standards import standard_of

    waiting = list(
        unchecked(collection, stamps_of(collection)).filter(pk__in=keys).values_list("pk", flat=True)
    )
    if waiting and (standard := standard_of(collection)):
        for at in range(0, len(waiting), BATCH):
            if not _check(standard, _with_content(waiting[at : at + BATCH])):
                return


def _check_lane_later(collection: Collection, lane: int) -> Job:
    return runner.enqueue(check_backlog, TITLE, slow=True, collection=collection, lane=lane)


def _with_content(keys: Sequence[int]) -> list[Document]:
    return list(Document.objects.filter(pk__in=keys).select_related("content"))


@task("check-deviations")
def check_backlog(job: Job, lane: int | None = None) -> None:
    """The newest documents first, since someone is waiting for those."""
    from corpus.deviations.standards import standard_of

    assert job.collection
    done = 0
    while standard := standard_of(job.collection):
        own = (
            Document.objects.all()
            if lane is None
            else Document.objects.alias(lane=F("pk") % LANES).filter(lane=lane)
        )
        _pass_over_unaffected(standard, own)
        behind = unchecked(job.collection, standard.stamps).filter(pk__in=own)
        waiting = list(behind.order_by("-pk").values_list("pk", flat=True))
        if not waiting:
            return
        for at in range(0, len(waiting), BATCH):
            job.report(done, done + len(waiting) - at)
            if done >= TURN:
                check_later(job.collection) if lane is None else _check_lane_later(job.collection, lane)
                return
            documents = _with_content(waiting[at : at + BATCH])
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


def _pass_over_unaffected(standard: "Standard", documents: QuerySet[Document]) -> None:
    """A house clause matters only to documents that had one, or that have most words of one now."""
    from corpus.deviations.checking.house import may_have_any

    stamps = standard.stamps
    behind = Check.objects.filter(document__collection=standard.collection, stamp=stamps.standard)
    behind = behind.filter(has_house_clause=False, document__in=documents).exclude(clauses=stamps.clauses)
    waiting = list(behind.values_list("pk", flat=True))
    for at in range(0, len(waiting), SCREENED):
        texts = Content.objects.filter(pk__in=waiting[at : at + SCREENED]).values_list("pk", "text")
        unaffected = [pk for pk, text in texts if not may_have_any(standard.house_clauses, text)]
        behind.filter(pk__in=unaffected).update(clauses=stamps.clauses)
