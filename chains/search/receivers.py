"""Keeps the index in step with documents and chains."""

from chains.events import ChainsChanged, RecordChanged
from chains.models import Chain
from chains.search.fulltext import GISTS, IS_SQLITE, TEXTS, secure_delete
from chains.search.index import index_again, index_chains, index_documents
from chains.search.indexed import stems_of_parsed
from corpus.events import DocumentCorrected, DocumentsPurging, DocumentsStored, derivers, receiver
from corpus.jobs import runner
from corpus.text.messages import Message

derivers.append(stems_of_parsed)


@receiver(DocumentsStored)
def on_stored(event: DocumentsStored) -> None:
    index_documents({document: parsed.derived[stems_of_parsed] for document, parsed in event.documents})
    printed = [document for document, _ in event.documents if document.printed_chain]
    index_chains([document.chain for document in printed if hasattr(document, "chain")])


@receiver(DocumentCorrected)
def on_corrected(event: DocumentCorrected) -> None:
    index_again([event.document])
    index_chains(list(Chain.objects.filter(pk=event.document.pk)))


@receiver(RecordChanged)
def on_record_changed(event: RecordChanged) -> None:
    index_again([event.document])


@receiver(ChainsChanged)
def on_chains_changed(event: ChainsChanged) -> None:
    index_chains(event.chains)


@receiver(DocumentsPurging)
def on_purging(event: DocumentsPurging) -> None:
    for table in (TEXTS, GISTS):
        table.remove([document.pk for document in event.documents])
    if not IS_SQLITE:
        runner.enqueue(secure_delete, Message("Removing deleted words from the index"), slow=True)
