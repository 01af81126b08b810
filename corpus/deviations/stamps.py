"""Names the state of a collection's standard, so that a check is made anew only where that has changed."""

import hashlib
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from corpus.deviations.models import Template
from corpus.models import Collection, Document
from corpus.passages.models import Mining

CHECKER = 3  # raise it when the checker judges otherwise: all findings are then made anew


class Stamps(NamedTuple):
    standard: UUID  # changes with what can affect any document
    clauses: str  # with the house clauses, which affect only documents that have their words
    members: str  # with anything mined, and with the trash


def stamps_of(collection: Collection) -> Stamps | None:
    """None while there is nothing to check against."""
    mining = Mining.current(collection)
    templates = list(templates_of(collection).values_list("pk", "title", "content__revision"))
    clauses = list(collection.house_clauses.values_list("pk", "name", "text"))
    if not (mining or templates or clauses):
        return None
    hidden = collection.curations.filter(hidden=True).order_by("pk").values_list("pk", flat=True)
    references = collection.reference_wordings.order_by("pk").values_list("pk", flat=True)
    mined = (mining and (mining.pk, mining.created_at), list(references), templates)
    trashed = collection.documents.exclude(deleted_at=None).order_by("pk").values_list("pk", flat=True)
    members = (mined, mining and mining.statistics, list(trashed))
    return Stamps(UUID(_digest((CHECKER, mined, list(hidden)))), _digest(clauses), _digest(members))


def templates_of(collection: Collection) -> QuerySet[Document]:
    documents = Document.objects.filter(pk__in=Template.objects.values("pk"), collection=collection)
    return documents.filter(deleted_at=None, kind="contract").order_by("pk")


def _digest(state: object) -> str:
    return hashlib.blake2b(repr(state).encode(), digest_size=16).hexdigest()
