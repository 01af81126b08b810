"""Has documents checked when they come or change, and when the standard does."""

from django.db.models import QuerySet

from corpus.deviations.backlog import check_later, check_now
from corpus.deviations.models import Check, Finding, LearnedFamilies
from corpus.deviations.stamps import stamps_of
from corpus.events import (
    DocumentCorrected,
    DocumentsPurging,
    DocumentTrashed,
    ImportFinished,
    PartImported,
    receiver,
)
from corpus.models import Collection, Document
from corpus.passages.events import StandardChanged


@receiver(PartImported)
def on_part_imported(event: PartImported) -> None:
    check_now(event.collection, event.keys)


@receiver(ImportFinished)
def on_imported(event: ImportFinished) -> None:
    check_later(event.collection)


@receiver(StandardChanged)
def on_standard_changed(event: StandardChanged) -> None:
    if not stamps_of(event.collection):
        _forget(event.collection)
    check_later(event.collection)


@receiver(DocumentCorrected)
def on_corrected(event: DocumentCorrected) -> None:
    Check.objects.filter(document=event.document).delete()
    event.document.findings.all().delete()
    check_later(event.document.collection)


@receiver(DocumentTrashed)
def on_trashed(event: DocumentTrashed) -> None:
    """A contract counted in its family's findings; a decision only in slips in the formulae that it has."""
    document = event.document
    checks = Check.objects.filter(document__collection=document.collection)
    if document.kind == Document.Kind.CONTRACT:
        checks.filter(document__kind=document.kind).delete()
        LearnedFamilies.objects.filter(mining__collection=document.collection).delete()
    else:
        own = checks.filter(document=document).first()
        formulae = {match.sentence for path in own.summary.paths for match in path} if own else None
        slips = Finding.objects.filter(
            document__collection=document.collection, is_listed=True, document__kind=document.kind
        )
        affected = {
            row.document_id for row in slips if formulae is None or row.deviation.sentence in formulae
        }
        checks.filter(document__in=affected).delete()
    checks.filter(document=document).delete()
    document.findings.all().delete()
    on_standard_changed(StandardChanged(document.collection))


@receiver(DocumentsPurging)
def on_purging(event: DocumentsPurging) -> None:
    """Findings that were not made anew since may quote it, and those of a document in the trash never are."""
    for collection in {document.collection for document in event.documents}:
        purged = [document for document in event.documents if document.collection == collection]
        if any(document.kind == Document.Kind.CONTRACT for document in purged):
            LearnedFamilies.objects.filter(mining__collection=collection).delete()
        stamps = stamps_of(collection)
        kept = Check.objects.filter(document__collection=collection, document__deleted_at=None)
        is_sudden = any(document.deleted_at is None for document in purged)  # it never was in the trash
        _forget(collection, kept.filter(stamp=stamps.standard) if stamps and not is_sudden else kept.none())


def _forget(collection: Collection, kept: QuerySet[Check] | None = None) -> None:
    ids = (Check.objects.none() if kept is None else kept).values("pk")
    Finding.objects.filter(document__collection=collection).exclude(document__in=ids).delete()
    Check.objects.filter(document__collection=collection).exclude(pk__in=ids).delete()
