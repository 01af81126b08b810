"""What happens to mined text when documents come, change or go."""

from collections import defaultdict

from corpus.events import DocumentCorrected, DocumentsPurging, DocumentsStored, DocumentTrashed, receiver
from corpus.models import Collection, Content, Document
from corpus.passages.events import standard_changed
from corpus.passages.mining.sources import STORED, stored_identity
from corpus.passages.models import Mining, Sentence
from corpus.passages.runs import mine_later
from corpus.passages.withdrawing import withdraw_later


@receiver(DocumentsStored)
def on_stored(event: DocumentsStored) -> None:
    collections = {document.collection_id for document, _ in event.documents if document.has_text}
    Mining.objects.filter(collection__in=collections, is_outdated=False).update(is_outdated=True)


@receiver(DocumentCorrected)
def on_corrected(event: DocumentCorrected) -> None:
    Mining.objects.filter(collection=event.document.collection_id).update(is_outdated=True)


@receiver(DocumentTrashed)
def on_trashed(event: DocumentTrashed) -> None:
    """Where each document has its own amount or date, the standard may be given in this one's words."""
    collection = event.document.collection
    mining = Mining.current(collection)
    if not mining or stored_identity(event.document.pk) not in mining.counted_as:
        return
    if Document.objects.kept().filter(collection=collection, has_text=True).exists():
        withdraw_later(collection)
        if _has_copies(mining, event.document):  # one of them is to count in its place
            mine_later(collection)
    else:
        collection.minings.filter(is_published=True).delete()
        standard_changed(collection)


def _has_copies(mining: Mining, document: Document) -> bool:
    return sum(pk == document.pk and name.startswith(STORED) for name, pk in mining.counted_as.items()) > 1


@receiver(DocumentsPurging)
def on_purging(event: DocumentsPurging) -> None:
    """Any wording may come from a purged document, so all that was mined goes, and is mined anew."""
    by_collection = defaultdict(list)
    for document in event.documents:
        by_collection[document.collection].append(document.pk)
    for collection, purged in by_collection.items():
        had_reference = _forget_references(collection, purged)
        names = set(map(stored_identity, purged))
        affected = [m for m in collection.minings.all() if had_reference or names & set(m.counted_as)]
        if affected:
            Sentence.objects.filter(mining__in=affected).delete()
            Mining.objects.filter(pk__in=[mining.pk for mining in affected]).delete()
            others = (
                Document.objects.kept().filter(collection=collection, has_text=True).exclude(pk__in=purged)
            )
            if others.exists():
                mine_later(collection)


def _forget_references(collection: Collection, purged: list[int]) -> bool:
    """A chosen wording stays as long as another document has it too. True where one had to go."""
    contents = Content.objects.filter(document__collection=collection)
    gone = False
    for reference in collection.reference_wordings.all():
        holders = contents.filter(text__contains=reference.text)
        if holders.filter(pk__in=purged).exists() and not holders.exclude(pk__in=purged).exists():
            reference.delete()
            gone = True
    return gone
