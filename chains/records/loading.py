"""Records as they stand: what was approved, else what was printed, else what is suggested."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from chains.models import Review
from chains.records.extraction import SuggestedValue
from chains.records.models import Annotation, FieldReview, PrintedRecord, RecordSettings
from chains.records.rules import IN_METADATA, RULES, values_in
from corpus.models import Document
from corpus.reading.record import Field, FieldValue, Origin, Record


def records_of(documents: Sequence[Document]) -> dict[int, Record]:
    """For exports: the fields that the house keeps, but for those that are in a document's metadata."""
    wanted = [field for field in RecordSettings.current().kept if field not in IN_METADATA]
    stored = _stored([document.pk for document in documents if document.kind == Document.Kind.DECISION])
    return {document.pk: _only(wanted, stored[document.pk]) for document in documents}


def merely_suggested(field: Field, documents: Sequence[Document]) -> set[int]:
    """The keys of those in which neither the file nor an editor has settled this field."""
    records = _stored([document.pk for document in documents])
    settled = {key for key, record in records.items() if field in record and not record[field].is_suggestion}
    return {document.pk for document in documents} - settled


def record_of(document: Document) -> Record:
    """All fields that the house keeps."""
    return _only(RecordSettings.current().kept, whole_records([document])[document.pk])


def whole_records(documents: Sequence[Document]) -> dict[int, Record]:
    """With the fields that are switched off."""
    stored = _stored([document.pk for document in documents])
    for document in documents:
        record, metadata = stored[document.pk], document.metadata
        for field in IN_METADATA:
            values = values_in(metadata, field)
            if record.get(field) != FieldValue(values, Origin.APPROVED):  # else changed under Details since
                record.pop(field, None)
                record |= {field: FieldValue(values)} if values else {}
    return {document.pk: stored[document.pk] for document in documents}


def suggestions_of(document: Document) -> dict[Field, list[SuggestedValue]]:
    """With their evidence, and with what is only offered."""
    return _suggested(
        Annotation.objects.filter(pk=document.pk).values_list("suggested", flat=True).first() or {}
    )


def _suggested(stored: Mapping[str, Any]) -> dict[Field, list[SuggestedValue]]:
    return {Field(name): list(map(SuggestedValue._make, rows)) for name, rows in stored.items()}


def _stored(keys: list[int]) -> dict[int, dict[Field, FieldValue]]:
    records: dict[int, dict[Field, FieldValue]] = defaultdict(dict)
    annotations = Annotation.objects.filter(pk__in=keys).values_list("pk", "suggested", "printed")
    for key, suggested, printed in annotations:
        for field, values in _suggested(suggested).items():
            if chosen := tuple(each.value for each in values if each.is_chosen):
                records[key][field] = FieldValue(chosen, Origin.SUGGESTED)
        records[key] |= _printed(printed)
    for key, record in stated_records(keys).items():
        records[key] |= record
    return records


def stated_records(keys: Sequence[int]) -> dict[int, dict[Field, FieldValue]]:
    """Only what files stated and editors approved."""
    records: dict[int, dict[Field, FieldValue]] = defaultdict(dict)
    for key, printed in PrintedRecord.objects.filter(pk__in=keys).values_list("pk", "values"):
        records[key] |= _printed(printed)
    approved = FieldReview.objects.filter(review__chain__in=keys, review__action=Review.Action.APPROVED)
    for key, name, values in approved.order_by("pk").values_list("review__chain", "field", "values"):
        records[key][Field(name)] = FieldValue(tuple(values), Origin.APPROVED)
    return records


def _printed(stored: Mapping[str, list[str]]) -> Record:
    return {Field(name): FieldValue(tuple(values)) for name, values in stored.items()}


def _only(fields: Sequence[Field], record: Record) -> Record:
    return {field: record[field] for field in RULES if field in fields and field in record}
