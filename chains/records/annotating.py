"""Keeps the suggestions current: for one decision at once, or for all in the background."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, Max, Q, QuerySet

from chains.models import Chain
from chains.records.extraction import suggest_fields
from chains.records.index import index_records
from chains.records.learning import basis_of, suggesters_of
from chains.records.models import Annotation, FieldReview, RecordSettings
from chains.records.rules import LEARNED, bits
from chains.training.scopes import scope_of
from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Content, Document, Job, Upload
from corpus.reading.printed_fields import read_printed_fields
from corpus.text.messages import Message

BATCH = 50
BATCHES_A_JOB = 40  # then it queues again, so that other work gets its turn
LANES = 4  # a long backlog is shared out, so that each free worker can take a part
TITLE = Message("Suggesting the fields of records")


def ensure_current(document: Document) -> None:
    """It never waits for the backlog, and has learned from the latest approval."""
    settings = RecordSettings.current()
    stored = Annotation.objects.filter(pk=document.pk).only("basis", "lacking").first()
    is_wanted = settings.kept and document.kind == Document.Kind.DECISION
    if is_wanted and (
        stored is None
        or not stored.basis
        or (
            stored.lacking & bits(LEARNED)
            and stored.basis != basis_of(scope_of(document.collection), settings.revision)
        )
    ):
        annotate([document.pk], is_opened=True)


def annotate(keys: Sequence[int], is_opened: bool = False) -> None:
    """What is merely offered for a headnote is worked out only for a decision that someone opens."""
    revision = RecordSettings.current().revision
    chains = dict(Chain.objects.filter(pk__in=keys).values_list("pk", "gold"))
    by_scope = defaultdict(list)
    contents = Content.objects.filter(pk__in=keys, document__kind=Document.Kind.DECISION)
    for content in contents.select_related("document__collection"):
        by_scope[scope_of(content.document.collection)].append(content)
    made = {}
    for scope, its_contents in by_scope.items():
        basis = basis_of(scope, revision)
        suggesters = suggesters_of(scope, basis)
        for content in its_contents:
            metadata = content.document.metadata
            printed, body = read_printed_fields(content.body, metadata)
            made[content.pk, content.revision, metadata] = Annotation(
                document_id=content.pk,
                revision=revision,
                basis=basis if is_opened else "",
                printed={field: value.values for field, value in printed.items()},
                suggested=suggest_fields(body, metadata, chains.get(content.pk, ()), suggesters, is_opened),
            )
    with transaction.atomic():
        RecordSettings.locked()
        # What was corrected or purged meanwhile is left out.
        now = _decisions().filter(pk__in=keys).annotate(text_revision=F("content__revision"))
        states = {document: (document.pk, document.text_revision, document.metadata) for document in now}
        unchanged = {document: made[state] for document, state in states.items() if state in made}
        Annotation.objects.filter(document__in=list(unchanged)).delete()
        Annotation.objects.bulk_create(unchanged.values())
        index_records(list(unchanged))


def annotate_missing(keys: Sequence[int]) -> None:
    if RecordSettings.current().kept:
        missing = list(_decisions().filter(pk__in=keys, annotation=None).values_list("pk", flat=True))
        for start in range(0, len(missing), BATCH):
            annotate(missing[start : start + BATCH])


def annotate_later() -> None:
    runner.enqueue(annotate_backlog, TITLE, slow=True)


@transaction.atomic
def suggest_subjects_anew() -> None:
    """After a change of the house's lists, or of what may be learned from."""
    settings = RecordSettings.locked()
    settings.revision += 1
    settings.learned_until = FieldReview.objects.aggregate(last=Max("pk"))["last"] or 0
    settings.save()
    annotate_later()


@task("annotate-records")
def annotate_backlog(job: Job, lane: int | None = None) -> None:
    waiting, most = backlog(), BATCH * BATCHES_A_JOB
    if lane is not None:
        waiting = waiting.alias(lane=F("pk") % LANES).filter(lane=lane)
    keys = list(waiting.order_by("-pk").values_list("pk", flat=True))
    if lane is None and len(keys) > most:
        for each in range(LANES):
            runner.enqueue(annotate_backlog, TITLE, slow=True, lane=each)
        return
    for start in range(0, min(len(keys), most), BATCH):
        job.report(start, len(keys))
        annotate(keys[start : start + BATCH])
    if len(keys) > most:
        runner.enqueue(annotate_backlog, TITLE, slow=True, lane=lane)


def backlog() -> QuerySet[Document]:
    settings = RecordSettings.current()
    outdated = Q(annotation__revision__lt=settings.revision, unsettled__gt=0)
    decisions = _decisions().alias(unsettled=F("annotation__lacking").bitand(bits(LEARNED)))
    arrived = decisions.exclude(upload__in=Upload.objects.being_read())  # whose parts see to the others
    return arrived.filter(Q(annotation=None) | outdated) if settings.kept else decisions.none()


def _decisions() -> QuerySet[Document]:
    """Those in the trash too, so that they come back with their links."""
    return Document.objects.filter(kind=Document.Kind.DECISION).defer("printed_chain")
