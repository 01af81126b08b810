"""Writes documents and chains into the index."""

from collections.abc import Iterator, Mapping, Sequence

from django.db import transaction
from django.db.models import F

from chains.methods.preferences import LIKELY
from chains.models import Chain, Suggestion
from chains.records.loading import stated_records
from chains.records.rules import RecordWords, searchable
from chains.search.fulltext import GISTS, TEXTS
from chains.search.indexed import Stems, StoredText, stems_of_stored, stems_to_index
from chains.search.keys import LONGEST, NormKey, lineage, stand_ins
from chains.search.loading import status_of, with_chains
from chains.search.models import IN_RANGE, ChainNorm, Entry, LikelyNorm, stamp_of
from corpus.jobs.tasks import task
from corpus.models import Document, Job
from corpus.reading.cores import on_all_cores
from corpus.text.progress import Progress, silent

BATCH = 50
WORTH_PROCESSES = 1000  # documents


def index_chains(chains: Sequence[Chain]) -> None:
    keys = [chain.pk for chain in chains]
    contracts = set(Entry.objects.filter(pk__in=keys, kind=Entry.Kind.CONTRACT).values_list("pk", flat=True))
    decisions = [chain for chain in chains if chain.pk not in contracts]  # a document may change its kind
    ChainNorm.objects.filter(document__in=keys).delete()
    ChainNorm.objects.bulk_create(row for chain in decisions for row in _chain_rows(chain))
    LikelyNorm.objects.filter(document__in=keys).delete()
    LikelyNorm.objects.bulk_create(_likely_rows([chain.pk for chain in decisions if chain.is_suggestion]))
    statuses = dict.fromkeys(contracts, Entry.Status.NONE) | {
        chain.pk: status_of(chain) for chain in decisions
    }
    for status in set(statuses.values()):
        Entry.objects.filter(pk__in=[pk for pk in statuses if statuses[pk] == status]).update(status=status)


def _chain_rows(chain: Chain) -> Iterator[ChainNorm]:
    steps = {section: IN_RANGE for norm in chain.norms for section in stand_ins(norm)}
    steps |= {level: len(level.path) for norm in chain.norms for level in lineage(norm)}
    for norm, depth in steps.items():
        yield ChainNorm(
            document_id=chain.pk, steps=depth, text=norm.text[:LONGEST], **NormKey.of(norm)._asdict()
        )


def _likely_rows(keys: list[int]) -> Iterator[LikelyNorm]:
    """A norm that a habit of the house took out did not miss the cut: it is not wanted."""
    rows = Suggestion.objects.filter(pk__in=keys).values_list("pk", "norms", "candidates", "before_habits")
    for key, norms, candidates, before_habits in rows:
        missed = (c.norm for c in candidates if c.score >= LIKELY and c.norm not in (before_habits or ()))
        likely = {level for norm in missed for level in lineage(norm)}
        for norm in likely.difference(*map(lineage, norms)):
            yield LikelyNorm(document_id=key, **NormKey.of(norm)._asdict())


@task("reindex")
def reindex(job: Job) -> None:
    """After an upgrade that changed what the index holds. Search goes on meanwhile."""
    _index_all(job.report)


def rebuild(progress: Progress = silent) -> None:
    """Make the index anew from documents and chains, those in the trash included."""
    reindex.jobs().filter(state=Job.State.WAITING).delete()  # restoring an older backup leaves one
    for model in (Entry, ChainNorm, LikelyNorm):
        model.objects.all().delete()
    for table in (TEXTS, GISTS):
        table.clear()
    _index_all(progress)


def _index_all(progress: Progress) -> None:
    """Stems are worked out before the write lock is taken. What changed meanwhile has been indexed anew."""
    keys = list(Document.objects.order_by("pk").values_list("pk", flat=True))
    batches = [keys[start : start + BATCH] for start in range(0, len(keys), BATCH)]
    spread = on_all_cores if len(keys) > WORTH_PROCESSES else map
    for number, read in enumerate(spread(stems_of_stored, map(_stored_texts, batches))):
        progress(number * BATCH, len(keys))
        batch = Document.objects.filter(pk__in=batches[number]).order_by("pk")
        with transaction.atomic():
            rows = with_chains(batch).annotate(text_revision=F("content__revision"))
            documents = list(rows.select_for_update(of=["self"]))
            words = _record_words(batches[number])
            states = {
                each: (each.pk, each.text_revision, each.metadata, words[each.pk]) for each in documents
            }
            index_documents({each: read[state] for each, state in states.items() if state in read})
            index_chains([document.chain for document in documents if hasattr(document, "chain")])


def _stored_texts(keys: list[int]) -> list[StoredText]:
    """Of a text's structure only the citations are loaded."""
    rows, words = Document.objects.filter(pk__in=keys).defer("printed_chain"), _record_words(keys)
    return [
        StoredText(
            each.pk,
            each.text_revision,
            each.metadata,
            each.identifier,
            each.text,
            each.norms,
            each.citations,
            words[each.pk],
        )
        for each in rows.annotate(
            text_revision=F("content__revision"),
            text=F("content__text"),
            norms=F("content__structure__norms"),
            citations=F("content__structure__citations"),
        )
    ]


def _record_words(keys: list[int]) -> dict[int, RecordWords]:
    records = stated_records(keys)
    return {key: searchable(records.get(key, {})) for key in keys}


def index_again(documents: Sequence[Document]) -> None:
    words = _record_words([document.pk for document in documents])
    index_documents(
        {d: stems_to_index(d.identifier, d.metadata, d.content.body, words[d.pk]) for d in documents}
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
