from collections.abc import Sequence
from dataclasses import dataclass

from chains.models import Chain
from corpus.events import Event
from corpus.models import Document


@dataclass(frozen=True)
class ChainsChanged(Event):
    """An approval or a new suggestion changed the `norms` of these chains."""

    chains: Sequence[Chain]


@dataclass(frozen=True)
class RecordChanged(Event):
    """Fields of its record were approved, or that was undone."""

    document: Document


@dataclass(frozen=True)
class ModelSwitched(Event):
    """Another model makes the suggestions from now on."""
