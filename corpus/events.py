"""Tells the apps built on the corpus what happened, in the order that `DOCUMENT_EVENTS` lists them."""

from collections.abc import Sequence

from django.conf import settings
from django.utils.module_loading import import_string

from corpus.models import Collection, Document
from corpus.reading.document import Deriver, ParsedDocument


def derivers() -> list[Deriver]:
    """Listeners to "reading" run in the reading processes, without Django, and so on all cores.

    What each returns is in the parsed document's `derived` when that is stored.
    """
    return [import_string(listener) for listener in settings.DOCUMENT_EVENTS["reading"]]


def stored(documents: Sequence[tuple[Document, ParsedDocument]]) -> None:
    """A batch of new documents. This is inside their transaction, so listeners must be quick."""
    _tell("stored", documents)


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
