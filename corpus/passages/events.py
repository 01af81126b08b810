from dataclasses import dataclass

from corpus.events import Event
from corpus.models import Collection
from corpus.passages.models import MiningSettings


@dataclass(frozen=True)
class StandardChanged(Event):
    """The collection's mined text, reference wordings, hidden passages or house clauses changed."""

    collection: Collection


def standard_changed(collection: Collection) -> None:
    """The new stamp outdates every check against the standard as it was."""
    MiningSettings.restamp(collection)
    StandardChanged(collection).publish()
