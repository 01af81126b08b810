"""How a lower layer tells the higher ones what happened, without importing them.

An app's `receivers` module subscribes. Receivers run at once, in the publisher's transaction, and in the
order of `INSTALLED_APPS`: the lowest layer first.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from corpus.models import Collection, Document, User
from corpus.norms.norm import Norm
from corpus.reading.document import Deriver, ParsedDocument
from corpus.reading.record import Field, Record


class Event:
    def publish(self) -> None:
        for receive in _receivers[type(self)]:
            receive(self)


AnyEvent = TypeVar("AnyEvent", bound=Event)
_receivers: dict[type[Event], list[Callable[[Any], None]]] = defaultdict(list)

# These run in the reading processes, without Django, and so on all cores. What each returns is in the
# parsed document's `derived` when that is stored.
derivers: list[Deriver] = []


def receiver(kind: type[AnyEvent]) -> Callable[[Callable[[AnyEvent], None]], Callable[[AnyEvent], None]]:
    def subscribe(receive: Callable[[AnyEvent], None]) -> Callable[[AnyEvent], None]:
        _receivers[kind].append(receive)
        return receive

    return subscribe


@dataclass(frozen=True)
class DocumentsStored(Event):
    """A batch of new documents. It holds the write lock, so receivers must be quick."""

    documents: Sequence[tuple[Document, ParsedDocument]]


@dataclass(frozen=True)
class PartImported(Event):
    """Some hundred documents of an archive are stored: the time to do their slow work, here and now.

    No transaction is open, and other workers are at other parts. It may come twice for a document.
    """

    collection: Collection
    keys: Sequence[int]


@dataclass(frozen=True)
class ImportFinished(Event):
    """An upload or import is complete: the time to start follow-up jobs."""

    collection: Collection


@dataclass(frozen=True)
class AccessChanged(Event):
    """An open collection became restricted, or a restricted one open."""

    collection: Collection


@dataclass(frozen=True)
class DocumentCorrected(Event):
    """Its text, metadata, kind or printed chain changed."""

    document: Document


@dataclass(frozen=True)
class GoldChainsWanted(Event):
    """A question. The receiver enters these documents' gold chains, and which an editor approved, by key."""

    documents: Sequence[Document]
    gold: dict[int, tuple[Norm, ...]]
    approved: set[int]


@dataclass(frozen=True)
class RecordListed(Event):
    """A list gives these fields. The receiver enters the changed ones, and those kept as approved."""

    document: Document
    record: Record
    changed: set[Field]
    kept: set[Field]


@dataclass(frozen=True)
class SafetyCopiesWanted(Event):
    """A question. The receiver enters when each backup was made that a purge may take with it."""

    written_at: list[datetime]


@dataclass(frozen=True)
class PurgeFinished(Event):
    """What went is in `PurgedFile`."""


@dataclass(frozen=True)
class DocumentTrashed(Event):
    """It can still be restored, but its words should no longer show."""

    document: Document


@dataclass(frozen=True)
class TrashChanged(Event):
    """A document or a whole collection went into the trash, or came back."""


@dataclass(frozen=True)
class DocumentsPurging(Event):
    """They are about to go for good: drop what holds their text and would not cascade."""

    documents: Sequence[Document]


@dataclass(frozen=True)
class LoginsEnded(Event):
    """The person was switched off or has a new password: nothing issued before may work any more."""

    person: User
    by: User | None
