from dataclasses import dataclass

from corpus.events import Event
from corpus.models import Collection


@dataclass(frozen=True)
class StandardChanged(Event):
    """The collection's mined text, reference wordings, hidden passages or house clauses changed."""

    collection: Collection


def standard_changed(collection: Collection) -> None:
    StandardChanged(collection).publish()
