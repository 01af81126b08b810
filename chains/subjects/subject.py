from typing import NamedTuple

from corpus.reading.document import Span

PLACES = 5  # that are kept as evidence


class Subject(NamedTuple):
    """A suggested keyword or field of law."""

    name: str
    score: float  # from 0 to 1
    places: tuple[Span, ...]  # in the decision, as evidence
