"""What Juver says where a decision's court, date or docket number is missing or doubtful."""

from collections.abc import Container, Iterable

from corpus.reading.document import NAMING, Metadata
from corpus.text.messages import Message

_MISSING = {
    "court": Message("No court was found."),
    "date": Message("No date was found."),
    "docket": Message("No docket number was found."),
}
_DOUBTFUL = {
    "court": Message("The court is doubtful."),
    "date": Message("The date is doubtful."),
    "docket": Message("The docket number is doubtful."),
}


def unsure_of(metadata: Metadata, doubts: Container[str]) -> tuple[str, ...]:
    return tuple(name for name in NAMING if name in doubts or not getattr(metadata, name))


def notices_of(unsure: Iterable[str], doubts: Container[str]) -> list[Message]:
    return [(_DOUBTFUL if name in doubts else _MISSING)[name] for name in unsure]
