"""What is deleted can be restored for a while. Then it is purged, and its text is gone."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from corpus import events
from corpus.ingest import originals, parts
from corpus.jobs import locks, runner
from corpus.jobs.tasks import task
from corpus.models import AuditEntry, Collection, Document, Job, PurgedFile, Upload, User
from corpus.text.messages import Message, Refusal
from corpus.trash.secure_delete import overwrite_deleted
from corpus.trash.temporary_files import clear_temporary_files
from corpus.trash.uploads import clear_uploads, give_up_shared_originals, purge_upload, split_shared_originals

KEPT_FOR = timedelta(days=30)
LOCK = "purge"  # a backup holds it, so that no file goes while it is copied
BATCH = 25  # documents in one transaction, which editors may have to wait for

Item = Document | Collection


def deadline() -> datetime:
    """What was deleted before this is past restoring."""
    return timezone.now() - KEPT_FOR


@transaction.atomic
def delete(item: Item, user: User) -> None:
    if _row(item).filter(deleted_at=None).update(deleted_at=timezone.now()):
        _record(user, AuditEntry.Action.DELETED, item)
        events.TrashChanged().publish()
        if isinstance(item, Document):
            events.DocumentTrashed(item).publish()


@transaction.atomic
def restore(item: Item, user: User) -> None:
    if isinstance(item, Collection) and Collection.objects.visible_to(user).filter(name=item.name).exists():
        raise Refusal(
            Message("Another collection is now named “%(name)s”. Rename that one first.", {"name": item.name})
        )
    if _row(item).filter(deleted_at__gt=deadline()).update(deleted_at=None):
        _record(user, AuditEntry.Action.RESTORED, item)
        events.TrashChanged().publish()


@transaction.atomic
def purge_now(item: Item, user: User) -> None:
    if _row(item).filter(deleted_at__gt=deadline()).update(deleted_at=deadline()):
        _record(user, AuditEntry.Action.PURGED, item)
        purge_later()


def purge_later() -> None:
    if _due_documents().exists() or _due_collections().exists():
        runner.enqueue(purge, Message("Emptying the trash"), slow=True)


@task("purge")
def purge(job: Job) -> None:
    with locks.exclusive(LOCK):
        began = timezone.now()
        due = list(_due_documents().values_list("pk", flat=True))
        alone = _due_documents().exclude(collection__deleted_at__lte=deadline())
        split_shared_originals(alone)
        clear_uploads(alone)
        for start in range(0, len(due), BATCH):
            _purge_documents(due[start : start + BATCH], began)
            job.report(start, len(due))
        for collection in _due_collections():
            _purge_collection(collection)
        originals.drop_orphans()
        parts.drop_leftovers()
        clear_temporary_files()
        events.PurgeFinished().publish()
    overwrite_deleted()


def _row(item: Item) -> QuerySet:
    return type(item).objects.filter(pk=item.pk)


def _record(user: User | None, action: AuditEntry.Action, item: Item) -> None:
    if isinstance(item, Collection):
        AuditEntry.record(user, action, item.name, item)
    else:
        AuditEntry.record(user, action, item.audit_name, item.collection)


def _due_collections() -> QuerySet[Collection]:
    """Purging waits for work that may still add to what it removes."""
    return Collection.objects.filter(deleted_at__lte=deadline()).exclude(jobs__state=Job.State.RUNNING)


def _due_documents() -> QuerySet[Document]:
    reading = Upload.objects.being_read().values("collection")
    alone = Document.objects.filter(deleted_at__lte=deadline()).exclude(collection__in=reading)
    return Document.objects.filter(Q(pk__in=alone) | Q(collection__in=_due_collections()))


def _purge_documents(pks: list[int], began: datetime) -> None:
    # A file that was sent again since the uploads were cleared leaves its collection to the next purge.
    sent_again = Upload.objects.filter(created_at__gt=began, deleted__gt=0).values("collection")
    with locks.exclusive(originals.LOCK), transaction.atomic():
        documents = list(_due_documents().filter(pk__in=pks).exclude(collection__in=sent_again))
        PurgedFile.objects.bulk_create(
            PurgedFile(collection_id=document.collection_id, fingerprint=document.fingerprint)
            for document in documents
        )
        events.DocumentsPurging(documents).publish()
        Document.objects.filter(pk__in=[document.pk for document in documents]).delete()
        give_up_shared_originals(documents)
        originals.drop_unused(document.original for document in documents)


def _purge_collection(collection: Collection) -> None:
    if collection.documents.exists():  # it fell due while this purge ran, and is the next one's
        return
    for upload in collection.uploads.all():
        purge_upload(upload)
    with transaction.atomic():
        if collection.restricted:  # its entries are about to be open to every admin
            entries = AuditEntry.objects.filter(collection=collection)
            entries.exclude(action=AuditEntry.Action.RIGHTS).update(subject=collection.name)
        collection.delete()
