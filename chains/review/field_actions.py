"""What each change on the review page does to the record."""

from collections.abc import Mapping

from chains.records import editing
from chains.records.editing import Fields
from chains.records.vocabularies import vocabulary_of
from corpus.reading.record import OFFICIAL, Field
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import one_line

NO_LONGER_OFFICIAL = Message("The court did not choose this passage, so the headnote is editorial now.")


def edited_fields(
    fields: Fields, action: str, posted: Mapping[str, str]
) -> tuple[Fields, tuple[Message, ...]]:
    """With remarks on what the editor may not have expected."""
    field = next((field for field in fields if field == posted.get("field")), None)
    if field is None:
        raise Refusal(Message("The house does not keep this field."))
    named, typed = one_line(posted.get("value", "")), posted.get("typed", "")
    value = next((value for value in fields[field].values if one_line(value) == named), None)
    match action:
        case "field-take" if field is Field.HEADNOTE:
            taken = editing.taken_over(fields, typed)
            kind = fields.get(Field.HEADNOTE_KIND)
            was_official = kind and kind.values == (OFFICIAL,) and kind != taken[Field.HEADNOTE_KIND]
            return taken, (NO_LONGER_OFFICIAL,) if was_official else ()
        case "field-enter":
            new = editing.read_values(field, typed, vocabulary_of(field))
            return editing.entered(fields, field, new, value), _on_renaming(field, typed, new)
        case "field-remove" if value is not None:
            return editing.entered(fields, field, (), value), ()
        case "field-up" | "field-down" if value is not None:
            return editing.moved(fields, field, value, -1 if action == "field-up" else 1), ()
    return fields, ()  # as after a second click on a row that is gone


def _on_renaming(field: Field, typed: str, new: tuple[str, ...]) -> tuple[Message, ...]:
    others = [value for value in new if value.casefold() not in one_line(typed).casefold()]
    if field is Field.KEYWORDS and others:
        return (Message("The thesaurus calls it: %(terms)s", {"terms": "; ".join(others)}),)
    return ()
