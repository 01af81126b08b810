"""Writes documents and chains into the index."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from chains.models import Chain
from chains.search.fulltext import GISTS, TEXTS
from chains.search.indexed import Stems, stems_to_index
from chains.search.keys import LONGEST, NormKey, lineage
from chains.search.loading import status_of, with_chains
from chains.search.models import ChainNorm, Entry, stamp_of
from corpus.models import Document
from corpus.text.progress import Progress, silent

BATCH = 50


def index_chains(chains: Sequence[Chain]) -> None:
    keys = [chain.pk for chain in chains]
    contracts = set(Entry.objects.filter(pk__in=keys, kind=Entry.Kind.CONTRACT).values_list("pk", flat=True))
    decisions = [chain for chain in chains if chain.pk not in contracts]  # a document may change its kind
    ChainNorm.objects.filter(document__in=keys).delete()
    ChainNorm.objects.bulk_create(
        ChainNorm(
            document_id=chain.pk, steps=len(norm.path), text=norm.text[:LONGEST], **NormKey.of(norm)._asdict()
        )
        for chain in decisions
        for norm in dict.fromkeys(level for norm in chain.norms for level in lineage(norm))
    )
    statuses = dict.fromkeys(contracts, Entry.Status.NONE) | {
        chain.pk: status_of(chain) for chain in decisions
    }
    for status in set(statuses.values()):
        Entry.objects.filter(pk__in=[pk for pk in statuses if statuses[pk] == status]).update(status=status)


def rebuild(progress: Progress = silent) -> None:
    """Make the index anew from documents and chains, those in the trash included."""
    Entry.objects.all().delete()
    ChainNorm.objects.all().delete()
    for table in (TEXTS, GISTS):
        table.clear()
    keys = list(Document.objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        progress(start, len(keys))
        with transaction.atomic():
            batch = Document.objects.filter(pk__in=keys[start : start + BATCH]).order_by("pk")
            documents = list(with_chains(batch).select_related("content"))
            index_again(documents)
            index_chains([document.chain for document in documents if hasattr(document, "chain")])


def index_again(documents: Sequence[Document]) -> None:
    index_documents(
        {each: stems_to_index(each.identifier, each.metadata, each.content.body) for each in documents}
    )


def index_documents(stems: Mapping[Document, Stems]) -> None:
    Entry.objects.bulk_create(
        map(_entry, stems),
        update_conflicts=True,
        unique_fields=["document"],
        update_fields=["collection", "kind", "court", "stamp"],
    )
    TEXTS.put({document.pk: its.text for document, its in stems.items()})
    GISTS.put({document.pk: its.gist for document, its in stems.items()})


def _entry(document: Document) -> Entry:
    return Entry(
        document_id=document.pk,
        collection_id=document.collection_id,
        kind=document.kind if document.has_text else Entry.Kind.REFERENCE,
        court=document.court[:LONGEST],
        stamp=stamp_of(document),
    )
