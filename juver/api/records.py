from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import ninja
from ninja import Router, Schema

from chains.records import links
from chains.records.annotating import ensure_current
from chains.records.editing import FieldWork, read_values
from chains.records.loading import record_of, suggestions_of
from chains.records.models import RecordSettings
from chains.records.rules import REFERRING, RULES, Values, lacking
from chains.records.vocabularies import vocabulary_of
from chains.review.drafts import WorkingCopy
from corpus.accounts.access import Request, document_for
from corpus.models import Document
from corpus.reading.record import Field, FieldValue, Origin
from corpus.text.messages import Message, Refusal

router = Router(tags=["Records"])


class ValueOut(Schema):
    value: str
    passages: list[tuple[int, int]] = ninja.Field(description="Its evidence, as offsets into the text")
    document: int | None = ninja.Field(description="The key of the stored decision that it refers to")
    contradicts: int | None = ninja.Field(
        description="The key of one with that number, but another court or date"
    )
    probably: int | None = ninja.Field(
        description="Where it gives no number, the key of the only one of that court and date"
    )


class FieldOut(Schema):
    status: Origin
    values: list[ValueOut]


class RecordOut(Schema):
    fields: dict[Field, FieldOut] = ninja.Field(
        description="Those that the house keeps, if anything is known"
    )
    lacking: list[Field] = ninja.Field(description="Neither printed nor approved")
    cited_by: list[int] = ninja.Field(description="Suggested citations count too")
    later_instances: list[int] = ninja.Field(description="Suggested ones count too")


@router.get("/documents/{int:pk}/record", response=RecordOut, summary="A decision's record besides its chain")
def record(request: Request, pk: int) -> dict[str, Any]:
    document, user = document_for(request.user, pk), request.user
    if document.kind != Document.Kind.DECISION:
        raise Refusal(Message("Only a decision has a record."))
    ensure_current(document)
    record, suggested, kept = record_of(document), suggestions_of(document), RecordSettings.current().kept

    def field_json(field: Field, stored: FieldValue) -> dict[str, Any]:
        places = {each.value: each.places for each in suggested.get(field, ())}
        targets = links.targets_of(stored.values, document, user) if field in REFERRING else {}
        values = [_value_json(value, places.get(value, ()), targets.get(value)) for value in stored.values]
        return {"status": stored.origin, "values": values}

    def referring(field: Field) -> list[int]:
        return [source.pk for source in links.referring_to(document, field, user) if field in kept]

    return {
        "fields": {field: field_json(field, stored) for field, stored in record.items()},
        "lacking": [field for field in lacking(record) if field in kept],
        "cited_by": referring(Field.CASES),
        "later_instances": referring(Field.PRIOR_INSTANCES),
    }


def with_fields(work: WorkingCopy, document: Document, sent: Mapping[Field, list[str]]) -> WorkingCopy:
    """The work, with these fields to be approved. No one is known to have seen and rejected a suggestion."""
    if not sent:
        return work
    if not sent.keys() <= set(RecordSettings.current().kept):
        raise Refusal(Message("The house does not keep this field."))
    ensure_current(document)
    record = record_of(document)
    standing = {field: value.values for field, value in record.items()}
    fields = {
        field: FieldWork(
            _values(field, entries, standing.get(field, ())),
            () if field not in record or record[field].is_suggestion else standing[field],
        )
        for field, entries in sent.items()
    }
    return replace(work, fields=fields, seen=frozenset(fields))


def _values(field: Field, entries: list[str], standing: Values) -> Values:
    """What is sent back as it was read stays as it is."""
    vocabulary = vocabulary_of(field)
    read = ([entry] if entry in standing else read_values(field, entry, vocabulary) for entry in entries)
    values = tuple(dict.fromkeys(value for each in read for value in each))
    if RULES[field].is_single and len(values) > 1:
        raise Refusal(Message("“%(field)s” takes one value.", {"field": field.value}))
    return values


def _value_json(value: str, places: Any, target: links.Target | None) -> dict[str, Any]:
    found = {"value": value, "passages": places, "document": None, "contradicts": None, "probably": None}
    if target:
        name = "contradicts" if target.is_contradicted else "probably" if target.is_probable else "document"
        found[name] = target.document.pk
    return found
