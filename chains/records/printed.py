"""Stores the fields that a file came with. Those that its text prints follow a correction of it."""

from collections.abc import Iterable

from chains.events import RecordChanged
from chains.records.models import PrintedRecord
from chains.records.rules import IN_METADATA
from corpus.models import Document
from corpus.reading.document import ParsedDocument
from corpus.reading.printed_fields import read_printed_fields


def store_printed(documents: Iterable[tuple[Document, ParsedDocument]]) -> None:
    rows = []
    for document, parsed in documents:
        if values := {
            field: value.values
            for field, value in parsed.record.items()
            if not value.is_suggestion and field not in IN_METADATA
        }:
            labelled, _ = read_printed_fields(parsed.body, parsed.metadata)
            in_text = [field for field, value in labelled.items() if value.values == values.get(field)]
            rows.append(PrintedRecord(document_id=document.pk, values=values, in_text=in_text))
    PrintedRecord.objects.bulk_create(rows)


def follow_text(document: Document) -> None:
    printed = PrintedRecord.objects.filter(pk=document.pk).first()
    if printed is None or not printed.in_text:
        return
    labelled, _ = read_printed_fields(document.content.body, document.metadata)
    values = {field: each for field, each in printed.values.items() if field not in printed.in_text}
    values |= {field: list(each.values) for field, each in labelled.items() if field in printed.in_text}
    if values != printed.values:
        printed.values = values
        printed.save()
        RecordChanged(document).publish()
