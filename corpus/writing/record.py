"""What every format says of a record's field besides its values."""

from corpus.reading.document import SUGGESTED
from corpus.reading.record import Field, FieldValue, Record
from corpus.reading.stated import NONE


def status_of(value: FieldValue, name: str) -> dict[str, str]:
    """The mark under this name, for a suggestion or for a field in which an editor found nothing."""
    if value.is_suggestion:
        return {name: SUGGESTED}
    return {} if value.values else {name: NONE}


def confirmed(record: Record, field: Field) -> str:
    """The one value of the field, unless it is only suggested."""
    value = record.get(field)
    return value.values[0] if value is not None and value.values and not value.is_suggestion else ""
