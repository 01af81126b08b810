"""A document as a row of JSON Lines."""

import json

from corpus.norms.notation import format_chain
from corpus.reading.document import SUGGESTED, ParsedDocument
from corpus.reading.formats.json_rows import TEXT_FIELDS
from corpus.reading.record import Record
from corpus.reading.stated import CHOICES, LABELS
from corpus.writing.paragraphs import paragraphs_of
from corpus.writing.record import status_of


def write_json_row(document: ParsedDocument) -> bytes:
    """One line with its line end. Empty fields are left out."""
    metadata = document.metadata
    row = {
        "id": document.id,
        "kind": document.kind,
        "collection": document.collection,
        "date": metadata.date and metadata.date.isoformat(),
        **{name: getattr(metadata, name) for name in TEXT_FIELDS},
        "headnote": metadata.headnote,
        "chain": format_chain(document.chain),
        "chain_status": SUGGESTED if document.chain_is_suggestion else "",
        **_fields(document.record),
        "text": document.body.text,
        "juver_lines": [[p.section, p.heading, p.margin_number] for p in paragraphs_of(document.body)],
    }
    filled = {name: value for name, value in row.items() if value}
    return json.dumps(filled, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _fields(record: Record) -> dict[str, str | tuple[str, ...]]:
    fields: dict[str, str | tuple[str, ...]] = {}
    for field in filter(record.__contains__, LABELS):
        value = record[field]
        fields[field] = "".join(value.values) if field in CHOICES else value.values
        fields |= status_of(value, f"{field}_status")
    return fields
