"""The fields' part in an approval. Revision, history and undo are those of the chain."""

from chains.events import RecordChanged
from chains.models import Review
from chains.records.annotating import ensure_current
from chains.records.editing import Fields, FieldWork
from chains.records.index import index_records
from chains.records.loading import record_of, whole_records
from chains.records.models import FieldReview, PrintedRecord, RecordSettings
from chains.records.rules import IN_METADATA, Values, values_in
from corpus.models import Document
from corpus.reading.record import Field, Origin, Record


def starting_fields(document: Document) -> Fields:
    """Each that the house keeps, as it stands."""
    ensure_current(document)
    values = {field: value.values for field, value in record_of(document).items()}
    return {f: FieldWork(values.get(f, ()), values.get(f, ())) for f in RecordSettings.current().kept}


def fields_in(review: Review) -> Fields:
    rows = sorted(review.fields.all(), key=lambda row: row.pk)
    return {Field(row.field): FieldWork(tuple(row.values), tuple(row.before)) for row in rows}


def overtaken(document: Document, fields: Fields) -> dict[Field, Values]:
    """What Details, a list or a corrected text has stated since the editor saw it, as it stands now."""
    document = Document.objects.get(pk=document.pk)
    now = {field: each.values for field, each in record_of(document).items() if each.origin is Origin.PRINTED}
    now |= {field: values_in(document.metadata, field) for field in IN_METADATA}
    return {field: values for field, values in now.items() if field in fields and values not in fields[field]}


def enter(review: Review, fields: Fields) -> None:
    """Into the history. Those of an approval take effect."""
    FieldReview.objects.bulk_create(
        FieldReview(review=review, field=field, values=work.values, before=work.before)
        for field, work in fields.items()
    )
    if fields and review.action == Review.Action.APPROVED:
        _take_effect(review.chain_id, fields)


def withdraw(review: Review) -> None:
    """After the approval was undone."""
    if fields := fields_in(review):
        _take_effect(review.chain_id, {f: FieldWork(work.before, work.values) for f, work in fields.items()})


def take_listed(document: Document, listed: Record) -> tuple[set[Field], set[Field]]:
    """A list's fields count as printed. Gives those that it changed, and those that stay as approved."""
    record, kept = whole_records([document])[document.pk], RecordSettings.current().kept
    settled = {field: value for field, value in record.items() if not value.is_suggestion}
    before = dict.fromkeys(IN_METADATA, ()) | {field: value.values for field, value in settled.items()}
    new = {
        field: each.values
        for field, each in listed.items()
        if field in kept and each.values != before.get(field)
    }
    approved = {field for field in new if field in settled and settled[field].origin is Origin.APPROVED}
    if changed := {field: values for field, values in new.items() if field not in approved}:
        printed, _ = PrintedRecord.objects.get_or_create(document=document, defaults={"values": {}})
        printed.values |= {field: values for field, values in changed.items() if field not in IN_METADATA}
        printed.in_text = [field for field in printed.in_text if field not in changed]
        printed.save()
        _take_effect(document.pk, {f: FieldWork(values, before.get(f, ())) for f, values in changed.items()})
        document.refresh_from_db(fields=[field.value for field in IN_METADATA])
    return set(changed), approved


def _take_effect(key: int, fields: Fields) -> None:
    """A title or headnote that is no longer the one to be replaced was changed under Details, and stays."""
    document = Document.objects.select_for_update(no_key=True).get(pk=key)
    for field in filter(fields.__contains__, IN_METADATA):
        values, before = fields[field]
        if values != before == values_in(document.metadata, field):
            setattr(document, field, "\n".join(values))
    document.save(update_fields=[field.value for field in IN_METADATA])
    index_records([document])
    RecordChanged(document).publish()
