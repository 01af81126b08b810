"""How the fields differ. All else treats them alike. No Django."""

from collections.abc import Iterable
from typing import NamedTuple

from corpus.reading.document import Metadata
from corpus.reading.record import EDITORIAL, FINAL, NOT_FINAL, OFFICIAL, Field, Record

Values = tuple[str, ...]


class FieldRule(NamedTuple):
    bit: int  # stands for the field in a stored set of fields
    is_single: bool = False
    is_required: bool = False  # else an editor may find that there is none
    options: Values = ()  # the only values that it takes
    longest: int = 400  # characters of one value


class RecordWords(NamedTuple):
    about: str
    references: str


# In the order of the page.
RULES = {
    Field.TITLE: FieldRule(1, is_single=True, is_required=True, longest=2000),
    Field.HEADNOTE: FieldRule(2, longest=10_000),
    Field.HEADNOTE_KIND: FieldRule(4, is_single=True, options=(OFFICIAL, EDITORIAL)),
    Field.FIELDS_OF_LAW: FieldRule(8, is_required=True),
    Field.KEYWORDS: FieldRule(16, is_required=True),
    Field.REPORTERS: FieldRule(32),
    Field.FINALITY: FieldRule(64, is_single=True, options=(FINAL, NOT_FINAL)),
    Field.PRIOR_INSTANCES: FieldRule(128),
    Field.CASES: FieldRule(256),
}
IN_METADATA = (Field.TITLE, Field.HEADNOTE)  # columns of the document, under the same names
LEARNED = (Field.FIELDS_OF_LAW, Field.KEYWORDS)
REFERRING = (Field.PRIOR_INSTANCES, Field.CASES)
_DESCRIBING = (*LEARNED, Field.REPORTERS)


def bits(fields: Iterable[Field]) -> int:
    return sum(RULES[field].bit for field in fields)


def values_in(metadata: Metadata, field: Field) -> Values:
    text: str = getattr(metadata, field)
    return tuple(filter(str.strip, [text] if RULES[field].is_single else text.splitlines()))


def searchable(record: Record) -> RecordWords:
    """No suggestion is among them."""
    settled = {field: " ".join(value.values) for field, value in record.items() if not value.is_suggestion}
    about, references = (" ".join(settled.get(f, "") for f in each) for each in (_DESCRIBING, REFERRING))
    return RecordWords(about, references)


def lacking(record: Record) -> list[Field]:
    """The fields that neither the file nor an editor has settled."""
    settled = {field: value.values for field, value in record.items() if not value.is_suggestion}
    has_headnote = bool(settled.get(Field.HEADNOTE))

    def lacks(field: Field) -> bool:
        if field is Field.HEADNOTE_KIND:
            return has_headnote and not settled.get(field)
        return not settled.get(field) if RULES[field].is_required else field not in settled

    return list(filter(lacks, RULES))
