"""An export: a stream of bytes, made while it is sent. Pages, the API and the command all start it here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from chains.export import tables, texts
from chains.export.loading import exported
from chains.search.finding import Search
from corpus.models import AuditEntry, Collection, Document, User

FORMATS = {
    "xlsx": _("Excel"),
    "csv": _("CSV"),
    "jsonl": _("JSON Lines"),
    "xml": _("Publisher XML"),
    "legaldocml": _("LegalDocML"),
}
_TABLES = {"xlsx": tables.workbook, "csv": tables.csv_file}
_WRITERS = {
    "jsonl": "corpus.writing.json_row.write_json_row",
    "xml": "corpus.writing.publisher_xml.write_publisher_xml",
    "legaldocml": "corpus.writing.legaldocml.write_legaldocml",
}


class Export(NamedTuple):
    name: str  # for the file
    chunks: Iterator[bytes]


def export_document(document: Document, format: str, style: str, user: User) -> Export:
    subject = f"{document.audit_name} ({format})"
    AuditEntry.record(user, AuditEntry.Action.EXPORTED, subject, document.collection)
    return _export(document.docket or document.identifier, [document.pk], format, style, as_zip=False)


def export_search(search: Search, format: str, style: str, user: User | None) -> Export:
    """The log gets an entry for each collection, so that it is as private as that collection."""
    counts = search.facet_index.count("collection", search.matching())
    collections = list(Collection.objects.filter(pk__in=counts))
    for collection in collections:
        subject = f"{collection.name}: {counts[collection.pk]} × {format}"
        AuditEntry.record(user, AuditEntry.Action.EXPORTED, subject, collection)
    name = collections[0].name if len(collections) == 1 else "Juver"
    return _export(name, search.keys, format, style, as_zip=format != "jsonl")


def _export(name: str, keys: Sequence[int], format: str, style: str, as_zip: bool) -> Export:
    name = texts.file_name(name)
    if format in _TABLES:
        return Export(f"{name}.{format}", _TABLES[format](exported(keys), style))
    items, write = exported(keys, with_text=True), import_string(_WRITERS[format])
    if as_zip:
        return Export(f"{name}-{format}.zip", texts.zipped(items, write))
    return Export(f"{name}.{'jsonl' if format == 'jsonl' else 'xml'}", texts.written(items, write))
