"""Mines a collection, and puts the result in the place of the last."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet

from corpus.jobs import locks, runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Content, Document, Job, User
from corpus.passages import drawings, propositions
from corpus.passages.curating import decisions_locked
from corpus.passages.describing import describe
from corpus.passages.events import standard_changed
from corpus.passages.mining.grouping import Anchors, regroup
from corpus.passages.mining.numbering import Numbering
from corpus.passages.mining.sources import MiningDocument
from corpus.passages.models import Mining, MiningSettings, Passage, Sentence
from corpus.passages.withdrawing import trashed_in, withdraw_later
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress, silent

if TYPE_CHECKING:
    from corpus.passages.mining.mine import Mined

BATCH = 100  # rows a write, so that editors never wait for the database


def mine_later(collection: Collection, user: User | None = None) -> Job:
    return runner.enqueue(mine_job, Message("Mining passages"), slow=True, collection=collection, user=user)


@task("mine")
def mine_job(job: Job) -> Message:
    assert job.collection
    mining = mine_collection(job.collection, job.report)
    counts = {"passages": mining.passages.count(), "documents": mining.statistics["documents"]}
    return Message("Passages found: %(passages)s. Documents compared: %(documents)s.", counts)


def mine_collection(collection: Collection, progress: Progress = silent) -> Mining:
    from corpus.passages.mining.mine import mine

    with locks.exclusive(f"mining {collection.pk}"):
        while True:
            sources = list(_sources(collection))
            if not sources:
                raise Refusal(Message("This collection has no document with text."))
            mined = mine(sources, MiningSettings.of(collection).options, progress, _numbering(collection))
            if mining := _store(collection, mined, {source.id for source in sources}):
                return mining


def is_outdated(mining: Mining) -> bool:
    """The count tells of documents that went to the trash, left it, or came while the mining ran."""
    mined = mining.statistics["documents"] + mining.statistics["duplicates"]
    return mining.is_outdated or _with_text(mining.collection).count() != mined


def _numbering(collection: Collection) -> Numbering:
    mining = Mining.current(collection)
    earlier = [row.standard for row in mining.sentences.all()] if mining else []
    return Numbering(earlier, MiningSettings.of(collection).last_number)


def _with_text(collection: Collection) -> QuerySet[Document]:
    return Document.objects.kept().filter(collection=collection, has_text=True)


def _sources(collection: Collection) -> Iterator[MiningDocument]:
    for content in (
        Content.objects.filter(document__in=_with_text(collection)).select_related("document").iterator(200)
    ):
        yield MiningDocument(content.pk, content.body, content.document.metadata)


def _store(collection: Collection, mined: "Mined", documents: set[int]) -> Mining | None:
    """None where a document was purged meanwhile: its text must not come back."""
    mining = Mining.objects.create(
        collection=collection, statistics=asdict(mined.statistics), counted_as=mined.counted_as
    )
    rows = (Sentence(mining=mining, number=id, standard=sentence) for id, sentence in mined.sentences.items())
    while batch := list(islice(rows, BATCH)):
        Sentence.objects.bulk_create(batch)
    with decisions_locked(collection):
        Passage.objects.bulk_create(_as_decided(mining, mined), BATCH)
        with transaction.atomic():
            is_whole = documents <= set(collection.documents.values_list("pk", flat=True))
            if is_whole:
                propositions.store(mining, mined.statements)
                collection.minings.update(is_published=False)
                mining.is_published = True
                mining.save(update_fields=["is_published"])
                standard_changed(collection)
                last = max([MiningSettings.of(collection).last_number, *mined.sentences])
                MiningSettings.objects.update_or_create(collection=collection, defaults={"last_number": last})
                drawings.draw_large_later(collection)
                if trashed_in(mining):
                    withdraw_later(collection)
    collection.minings.filter(is_published=False).delete()
    return mining if is_whole else None


def _as_decided(mining: Mining, mined: "Mined") -> Iterator[Passage]:
    """The mined graphs, with the reference wordings, names, merges and splits of editors."""
    from corpus.passages.mining.assembly import assemble

    anchors = Anchors(mined.sentences.values())
    for reference in mining.collection.reference_wordings.order_by("pk"):
        mining.sentences.filter(number=anchors.sentence(reference.anchor)).update(reference=reference)
    references = mining.references()
    curations = mining.collection.curations.order_by("pk").in_bulk()
    claims = {pk: anchors.links(curation.claim) for pk, curation in curations.items()}
    graphs = {frozenset(graph.links): graph for graph in mined.graphs}
    for owner, links in regroup([graph.links for graph in mined.graphs], claims):
        graph = graphs.get(frozenset(links)) or assemble(links, mined.sentences)
        yield describe(mining, graph, mined.sentences, references, curations.get(owner))
