"""Documents with their best chains, for lists and exports."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from chains.models import Chain
from chains.search.models import Entry
from corpus.models import Document
from corpus.norms.norm import Norm

BATCH = 100


class Listed(NamedTuple):
    document: Document
    norms: tuple[Norm, ...]
    status: Entry.Status

    @property
    def is_suggestion(self) -> bool:
        return self.status == Entry.Status.SUGGESTED

    def as_json(self) -> dict[str, Any]:
        document = self.document
        return {
            "id": document.identifier,
            "key": document.pk,
            "collection": document.collection.name,
            "kind": document.kind,
            "court": document.court,
            "date": document.date and document.date.isoformat(),
            "docket": document.docket,
            "title": document.title,
            "unsure": list(document.unsure),
            "chain": [norm.as_json() for norm in self.norms],
            "chain_status": self.status.value,
        }


def status_of(chain: Chain) -> Entry.Status:
    return Entry.Status(chain.origin or (Entry.Status.SUGGESTED if chain.norms else Entry.Status.NONE))


def with_chains(documents: QuerySet[Document]) -> QuerySet[Document]:
    unused = ["chain__rejected", "chain__suggestion__candidates", "chain__suggestion__answer"]
    return documents.select_related("collection", "chain__suggestion").defer(*unused)


def listed(keys: Sequence[int], with_text: bool = False) -> Iterator[Listed]:
    """In the order of the keys, a batch at a time. One that was deleted meanwhile is passed over."""
    documents = with_chains(Document.objects.kept()).defer("printed_chain")
    if with_text:
        documents = documents.select_related("content")
    for start in range(0, len(keys), BATCH):
        batch = keys[start : start + BATCH]
        found = documents.in_bulk(batch)
        for document in (found[key] for key in batch if key in found):
            if document.kind == Document.Kind.DECISION and hasattr(document, "chain"):
                yield Listed(document, document.chain.norms, status_of(document.chain))
            else:
                yield Listed(document, (), Entry.Status.NONE)
