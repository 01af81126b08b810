"""Tells the apps built on the corpus what happened, in the order that `DOCUMENT_EVENTS` lists them."""

from collections.abc import Callable, Sequence

from django.conf import settings
from django.utils.module_loading import import_string

from corpus.models import Collection, Document
from corpus.reading.document import ParsedDocument

Stored = Sequence[tuple[Document, ParsedDocument]]


def storing(batch: Sequence[ParsedDocument]) -> Callable[[Stored], None]:
    """Gives what announces the batch's new documents as "stored", inside their transaction.

    Listeners must be quick there. One with slow work hears "storing" instead: it does that work now,
    and returns the rest.
    """
    prepared = [import_string(listener)(batch) for listener in settings.DOCUMENT_EVENTS["storing"]]

    def stored(documents: Stored) -> None:
        for finish in prepared:
            finish(documents)
        _tell("stored", documents)

    return stored


def arrived(collection: Collection) -> None:
    """An upload or import is complete: the time to start follow-up jobs."""
    _tell("arrived", collection)


def corrected(document: Document) -> None:
    """Its text, metadata, kind or printed chain changed. This is inside the transaction."""
    _tell("corrected", document)


def trashed(document: Document) -> None:
    """It can still be restored, but its words should no longer show. This is inside the transaction."""
    _tell("trashed", document)


def purging(documents: Sequence[Document]) -> None:
    """They are about to go for good: drop what holds their text and would not cascade."""
    _tell("purging", documents)


def _tell(event: str, subject: object) -> None:
    for listener in settings.DOCUMENT_EVENTS[event]:
        import_string(listener)(subject)
