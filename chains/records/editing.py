"""Changes to the fields that an editor has before them. No Django."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from chains.records.headnotes import as_headnote
from chains.records.rules import REFERRING, RULES, Values
from chains.subjects.vocabulary import Vocabulary
from corpus.caselaw.finding import distinct, find_cases
from corpus.caselaw.parts import parse_reference
from corpus.reading.record import EDITORIAL, Field
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import one_line, paragraphs

MOST_VALUES = 500
MOST_NAMED = 5  # in a message
_BETWEEN_VALUES = re.compile(r"[;\n]")


class FieldWork(NamedTuple):
    values: Values
    before: Values  # what the editor started from


Fields = Mapping[Field, FieldWork]


def as_json(fields: Fields) -> dict[str, Any]:
    return {field.value: list(map(list, work)) for field, work in fields.items()}


def from_json(stored: Mapping[str, Any]) -> Fields:
    return {Field(name): FieldWork(*map(tuple, work)) for name, work in stored.items()}


def changes(fields: Fields) -> Fields:
    return {field: work for field, work in fields.items() if work.values != work.before}


def with_changes(start: Fields, changed: Fields) -> Fields:
    """Changes to a field that is switched off are left out."""
    return {field: changed.get(field, work) for field, work in start.items()}


def rebased(fields: Fields, start: Fields) -> Fields:
    """The editor's own changes, on what stands now."""
    return with_values(start, {field: work.values for field, work in changes(fields).items()})


def with_values(fields: Fields, values: Mapping[Field, Values]) -> Fields:
    return {field: work._replace(values=values.get(field, work.values)) for field, work in fields.items()}


def read_values(field: Field, typed: str, vocabulary: Vocabulary) -> Values:
    """What was typed or pasted, in the field's usual form. Raises Refusal."""
    if field is Field.TITLE:
        entries = [one_line(typed)]
    elif field is Field.HEADNOTE:
        entries = paragraphs(typed).split("\n")
    else:
        entries = list(map(one_line, _BETWEEN_VALUES.split(typed)))
    if len(entries) > MOST_VALUES:
        raise _too_many()
    if any(len(entry) > RULES[field].longest for entry in entries):
        raise Refusal(
            Message("An entry here has at most %(most)s characters.", {"most": RULES[field].longest})
        )
    values = (value for entry in filter(None, entries) for value in _read(field, entry, vocabulary))
    return tuple(dict.fromkeys(values))


def _read(field: Field, entry: str, vocabulary: Vocabulary) -> Iterable[str]:
    if options := RULES[field].options:
        return [_one_of([option for option in options if option.startswith(entry.lower())], options, entry)]
    if field is Field.FIELDS_OF_LAW:
        known = vocabulary.get(entry)
        fitting = [known.name] if known else [each.name for each in vocabulary.completing(entry)]
        return [_one_of(fitting, fitting, entry)]
    if field is Field.KEYWORDS:
        known = vocabulary.get(entry)
        return [known.name if known else entry]
    if field is Field.REPORTERS:
        reporters = parse_reference(entry).reporters
        return reporters if _has_all_numbers(" ".join(reporters), entry) and reporters else [entry]
    if field in REFERRING:
        several = distinct(find_cases(entry))
        return [each.text for each in several] if len(several) > 1 else [_reference(entry)]
    return [entry]


def _one_of(fitting: list[str], choices: Iterable[str], entry: str) -> str:
    if len(fitting) == 1:
        return fitting[0]
    if named := "; ".join(list(choices)[:MOST_NAMED]):
        raise Refusal(Message("Choose one of these: %(choices)s", {"choices": named}))
    raise Refusal(Message("“%(entry)s” is not in the list of fields of law.", {"entry": entry}))


def _reference(entry: str) -> str:
    """In the usual style, unless that would lose a number, as of a docket in a form of its own."""
    reference = parse_reference(entry)
    if not any(map(str.isdigit, entry)):
        raise Refusal(Message("Name the decision by its date, docket number, ECLI or reporter."))
    written = f"{reference.text} {reference.date:%y}" if reference.date else reference.text
    is_whole = reference.court and _has_all_numbers(written, re.sub(r"\bRn\.? ?\d+", "", entry))
    return reference.text if is_whole else entry


def _has_all_numbers(read: str, entry: str) -> bool:
    numbers = [{number.lstrip("0") for number in re.findall(r"\d+", text)} for text in (read, entry)]
    return numbers[0] >= numbers[1]


def entered(fields: Fields, field: Field, new: Values, old: str | None = None) -> Fields:
    """With the new values in the place of the old one, or else behind the others."""
    values = fields[field].values
    at = values.index(old) if old in values else len(values)
    values = tuple(dict.fromkeys([*values[:at], *new, *values[at + 1 :]]))
    if RULES[field].is_single and new:
        values = new[-1:]
    if len(values) > max(MOST_VALUES, len(fields[field].before)):
        raise _too_many()
    changed = {field: values}
    if field is Field.HEADNOTE and (not values or not fields[field].values):
        changed[Field.HEADNOTE_KIND] = (EDITORIAL,) if values else ()
    return with_values(fields, changed)


def taken_over(fields: Fields, passage: str) -> Fields:
    """With a passage as a further Leitsatz. The court did not choose it, so the Leitsatz is editorial."""
    new = read_values(Field.HEADNOTE, as_headnote(passage), Vocabulary())
    if set(new) <= set(fields[Field.HEADNOTE].values):
        return fields
    return with_values(entered(fields, Field.HEADNOTE, new), {Field.HEADNOTE_KIND: (EDITORIAL,)})


def moved(fields: Fields, field: Field, value: str, steps: int) -> Fields:
    values = list(fields[field].values)
    if value in values:
        at = values.index(value)
        values.insert(max(at + steps, 0), values.pop(at))
    return with_values(fields, {field: tuple(values)})


def _too_many() -> Refusal:
    return Refusal(Message("A field holds at most %(most)s entries.", {"most": MOST_VALUES}))
