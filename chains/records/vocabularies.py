"""The house's list of fields of law and its thesaurus, as stored."""

from collections.abc import Iterable
from functools import lru_cache

from chains.records.models import VocabularyEntry
from chains.subjects.default_fields import default_fields
from chains.subjects.vocabulary import Descriptor, Vocabulary
from corpus.reading.record import Field


def vocabulary_of(field: Field) -> Vocabulary:
    """Empty for a field that takes any value."""
    if imported_at := VocabularyEntry.objects.filter(field=field).values_list("imported_at").last():
        return _loaded(field, imported_at)
    return default_fields() if field is Field.FIELDS_OF_LAW else Vocabulary()


@lru_cache(maxsize=2)
def _loaded(field: Field, imported_at: object) -> Vocabulary:
    rows = VocabularyEntry.objects.filter(field=field).order_by("pk")
    return Vocabulary(Descriptor(row.name, tuple(row.synonyms), row.notation, row.norms) for row in rows)


def store(field: Field, descriptors: Iterable[Descriptor]) -> None:
    VocabularyEntry.objects.filter(field=field).delete()
    VocabularyEntry.objects.bulk_create(
        VocabularyEntry(field=field, name=d.name, synonyms=d.synonyms, notation=d.notation, norms=d.norms)
        for d in descriptors
    )
