"""Has documents checked when they come or change, and when the standard does."""

from corpus.deviations.backlog import check_later, forget_outdated_findings
from corpus.deviations.models import Check
from corpus.events import DocumentCorrected, DocumentsPurging, ImportFinished, receiver
from corpus.passages.events import StandardChanged
from corpus.passages.models import MiningSettings


@receiver(ImportFinished)
def on_imported(event: ImportFinished) -> None:
    check_later(event.collection)


@receiver(StandardChanged)
def on_standard_changed(event: StandardChanged) -> None:
    if not MiningSettings.of(event.collection).stamp:
        forget_outdated_findings(event.collection)
    check_later(event.collection)


@receiver(DocumentCorrected)
def on_corrected(event: DocumentCorrected) -> None:
    Check.objects.filter(document=event.document).delete()
    event.document.findings.all().delete()
    check_later(event.document.collection)


@receiver(DocumentsPurging)
def on_purging(event: DocumentsPurging) -> None:
    for collection in {document.collection for document in event.documents}:
        forget_outdated_findings(collection)
