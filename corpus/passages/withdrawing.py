"""Takes trashed documents out of what was mined, at a small part of the cost of a new mining."""

from collections.abc import Mapping

from django.db import transaction

from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Job
from corpus.passages import propositions
from corpus.passages.curating import decisions_locked
from corpus.passages.describing import describe
from corpus.passages.events import standard_changed
from corpus.passages.mining.sources import STORED, stored_identity
from corpus.passages.mining.standard import StandardSentence
from corpus.passages.mining.statistics import graph_statistics
from corpus.passages.models import Mining, Passage, Sentence
from corpus.text.messages import Message


def withdraw_later(collection: Collection) -> None:
    runner.enqueue(
        withdraw_trashed, Message("Taking deleted documents out of the passages"), collection=collection
    )


@task("withdraw-trashed")
def withdraw_trashed(job: Job) -> None:
    assert job.collection
    with decisions_locked(job.collection):
        if (mining := Mining.current(job.collection)) and (trashed := trashed_in(mining)):
            _withdraw(mining, trashed)


def trashed_in(mining: Mining) -> set[int]:
    """The documents that it still holds, although they are in the trash."""
    trashed = mining.collection.documents.exclude(deleted_at=None).values_list("pk", flat=True)
    return {pk for pk in trashed if stored_identity(pk) in mining.counted_as}


def _withdraw(mining: Mining, trashed: set[int]) -> None:
    rows = list(mining.sentences.all())
    changed = [row for row in rows if row.standard.documents & trashed]
    for row in changed:
        row.standard = row.standard.without(trashed)
    support = mining.statistics["support"]
    sentences = {row.number: row.standard for row in rows if len(row.standard.documents) >= support}
    touched = {row.number for row in changed}

    passages = list(mining.passages.select_related("curation"))
    stale = [passage for passage in passages if any(node.id in touched for node in passage.graph.nodes)]
    references = mining.references()
    fresh = [new for passage in stale if (new := _remainder(passage, sentences, references))]
    graphs = [passage.graph for passage in [*fresh, *(p for p in passages if p not in stale)]]
    _count_without(mining, trashed)
    mining.statistics |= graph_statistics(graphs)

    with transaction.atomic():
        stored = Mining.objects.filter(pk=mining.pk)
        if not stored.update(statistics=mining.statistics, counted_as=mining.counted_as):
            return  # a purge has dropped it
        Sentence.objects.bulk_update([row for row in changed if row.number in sentences], ["standard"], 50)
        mining.sentences.filter(number__in=touched - sentences.keys()).delete()
        Passage.objects.filter(pk__in=[passage.pk for passage in stale]).delete()
        Passage.objects.bulk_create(fresh)
        propositions.refresh(mining, touched)
        standard_changed(mining.collection)


def _remainder(
    passage: Passage, sentences: Mapping[int, StandardSentence], references: Mapping[int, str]
) -> Passage | None:
    """With the edges that enough documents still have, and at its old address."""
    from corpus.passages.mining.assembly import assemble

    def support(source: int, target: int) -> int:
        if source not in sentences or target not in sentences:
            return 0
        return len({use.document for use, _ in sentences[source].uses_before(sentences[target])})

    mining = passage.mining
    links = [link for link in passage.graph.links if support(*link) >= mining.statistics["support"]]
    if not links:
        return None
    remainder = describe(mining, assemble(links, sentences), sentences, references, passage.curation)
    remainder.key = passage.key
    return remainder


def _count_without(mining: Mining, trashed: set[int]) -> None:
    """A kept copy of a trashed document goes too. It counts again with the next mining."""
    gone = set(map(stored_identity, trashed))
    counted_as = {
        name: pk for name, pk in mining.counted_as.items() if pk not in trashed and name not in gone
    }
    documents = len(set(counted_as.values()))
    stored = sum(name.startswith(STORED) for name in counted_as)
    mining.counted_as = counted_as
    mining.statistics |= {"documents": documents, "duplicates": stored - documents}
