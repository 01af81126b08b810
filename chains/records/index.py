"""Keeps keys, links and what a record lacks in step with the records, and filters by them."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, QuerySet

from chains.records import links
from chains.records.loading import whole_records
from chains.records.models import Annotation, RecordKey, RecordSettings
from chains.records.rules import bits, lacking
from chains.records.vocabularies import vocabulary_of
from chains.subjects.vocabulary import stems_of
from corpus.models import Document
from corpus.reading.record import Field


@transaction.atomic
def index_records(documents: Sequence[Document]) -> None:
    RecordSettings.locked()
    decisions = [document for document in documents if document.kind == Document.Kind.DECISION]
    records, keys, by_lack = whole_records(decisions), list[RecordKey](), defaultdict(list)
    for decision in decisions:
        record = records[decision.pk]
        keys += links.keys_of(decision, record)
        names = record[Field.FIELDS_OF_LAW].values if Field.FIELDS_OF_LAW in record else ()
        keys += (RecordKey(document_id=decision.pk, field=Field.FIELDS_OF_LAW, key=_key(n)) for n in names)
        by_lack[bits(lacking(record))].append(decision.pk)
    RecordKey.objects.filter(document__in=documents).delete()
    RecordKey.objects.bulk_create(keys)
    links.relink(documents, keys)
    for lack, lacking_it in by_lack.items():
        Annotation.objects.filter(pk__in=lacking_it).update(lacking=lack)


def field_choices() -> list[tuple[str, str]]:
    """For a filter. There are none where the house does not keep the field."""
    is_kept = Field.FIELDS_OF_LAW in RecordSettings.current().kept
    return [(each.name, each.name) for each in vocabulary_of(Field.FIELDS_OF_LAW).descriptors if is_kept]


def in_field(name: str) -> QuerySet[RecordKey]:
    """The decisions of a field of law, be it approved, printed or suggested."""
    known = vocabulary_of(Field.FIELDS_OF_LAW).get(name)
    names = (known.name, *known.synonyms) if known else (name,)
    return RecordKey.objects.filter(field=Field.FIELDS_OF_LAW, key__in=list(map(_key, names)))


def complete() -> QuerySet[Document]:
    """The decisions that lack no field which the house keeps, and whose names are not in doubt."""
    named = Document.objects.exclude(pk__in=Document.objects.unsure())
    if not (kept := RecordSettings.current().kept):
        return named
    return named.alias(lack=F("annotation__lacking").bitand(bits(kept))).filter(lack=0)


def _key(name: str) -> str:
    return " ".join(stems_of(name))[: links.LONGEST_KEY]
