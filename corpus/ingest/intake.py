"""Stores what was read. Doing it again adds nothing, so an interrupted import is simply repeated."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpus import events
from corpus.ingest import originals
from corpus.ingest.chain_lists import ChainList
from corpus.jobs import locks
from corpus.models import Collection, Content, Document, Upload
from corpus.reading.batch import read_all
from corpus.reading.document import Failure, ListedChain, ParsedDocument
from corpus.reading.sources import Source
from corpus.reading.worker import Outcome
from corpus.text.progress import Progress, silent

# A batch holds SQLite's one write lock, and editors' saves wait for it.
BATCH_DOCUMENTS = 100
BATCH_CHARACTERS = 300_000
BATCH_SECONDS = 1


@dataclass
class Intake:
    """Takes one outcome of reading after the other into a collection, and counts."""

    collection: Collection
    on_failure: Callable[[Failure], None]
    upload: Upload | None = None
    seen: int = 0
    stored: int = 0
    attached: int = 0
    deleted: int = 0  # of those seen: what stays in the trash, or removed for good
    listed: list[ListedChain] = field(default_factory=list)
    _passed_over: list[tuple[str, ...]] = field(default_factory=list)  # the fingerprints of each
    _batch: dict[str, tuple[Source, ParsedDocument]] = field(default_factory=dict)
    _flushed_at: float = field(default_factory=time.monotonic)

    def take(self, source: Source, outcome: Outcome) -> None:
        if isinstance(outcome, Failure):
            return self.on_failure(outcome)
        if not outcome:
            self.seen += 1
            self._passed_over.append(source.fingerprints)
        for part in outcome:
            if isinstance(part, Failure):
                self.on_failure(part)
            elif isinstance(part, ListedChain):
                self.listed.append(part)
            else:
                self.seen += 1
                self._batch.setdefault(part.fingerprint, (source, part))
        characters = sum(len(parsed.body.text) for _, parsed in self._batch.values())
        is_due = time.monotonic() - self._flushed_at > BATCH_SECONDS
        is_full = len(self._batch) + len(self._passed_over) >= BATCH_DOCUMENTS
        if is_due or is_full or characters >= BATCH_CHARACTERS:
            self.flush()
        return None

    @property
    def known(self) -> int:
        return max(self.seen - self.stored - self.deleted, 0)

    def attach_lists(self) -> None:
        """Lists come last, as they may name decisions that stood behind them."""
        sent_at = self.upload.created_at if self.upload else timezone.now()
        rows = ChainList(self.collection, sent_at, self.on_failure)
        rows.attach(self.listed)
        self.attached, self.seen = rows.attached, self.seen + rows.unchanged

    def flush(self) -> None:
        self._count_deleted()
        batch, self._batch = self._batch, {}
        if batch:
            files = {source.fingerprint: ContentFile(source.data) for source, _ in batch.values()}
            with originals.keeping(files):
                self._store(batch)
        self._flushed_at = time.monotonic()

    def _count_deleted(self) -> None:
        passed_over, self._passed_over = self._passed_over, []
        keys = {key for its_keys in passed_over for key in its_keys}
        trashed = self.collection.documents.exclude(deleted_at=None)
        if self.upload:  # its own count as stored
            trashed = trashed.exclude(upload=self.upload)
        deleted = _among(trashed, keys) | _among(self.collection.purged_files.all(), keys)
        self.deleted += sum(not deleted.isdisjoint(its_keys) for its_keys in passed_over)

    @transaction.atomic
    def _store(self, batch: dict[str, tuple[Source, ParsedDocument]]) -> None:
        collection = self.collection
        # Only one of two imports may find a document to be new. With other documents, they do not wait.
        locks.until_commit(f"storing {key} in {collection.pk}" for key in batch)
        known = _among(collection.documents.all(), batch)
        new = [(self._document(*pair), pair[1]) for key, pair in batch.items() if key not in known]
        Document.objects.bulk_create(document for document, _ in new)
        Content.objects.bulk_create(
            Content(
                document=document,
                notices=[n.as_json() for n in parsed.notices],
                **Content.columns(parsed.body),
            )
            for document, parsed in new
        )
        collection.purged_files.filter(fingerprint__in=batch).update(collection=None)  # wanted after all
        events.DocumentsStored(new).publish()
        self.stored += len(new)

    def _document(self, source: Source, parsed: ParsedDocument) -> Document:
        document = Document(
            collection=self.collection,
            upload=self.upload,
            identifier=parsed.id,
            source=parsed.source,
            format=parsed.format,
            fingerprint=parsed.fingerprint,
            original=source.fingerprint,
            kind=parsed.kind,
            has_text=bool(parsed.body.text),
            doubts=list(parsed.doubts),
            printed_chain=() if parsed.chain_is_suggestion else parsed.chain,
        )
        document.describe(parsed.metadata)
        return document


def read_for(
    collection: Collection,
    sources: Iterable[Source | Failure],
    *,
    with_purged: bool = True,
    on_one_core: bool = False,
) -> Iterator[tuple[Source, Outcome]]:
    """What an `Intake` takes. What the collection has already, if only in the trash, is not read again."""
    tables = [collection.documents] if with_purged else [collection.documents, collection.purged_files]

    def known(keys: list[str]) -> set[str]:
        return {key for table in tables for key in _among(table.all(), keys)}

    return read_all(sources, known=known, derivers=events.derivers, on_one_core=on_one_core)


def _among(rows: QuerySet, fingerprints: Iterable[str]) -> set[str]:
    return set(rows.filter(fingerprint__in=fingerprints).values_list("fingerprint", flat=True))


def ingest(
    sources: Iterable[Source | Failure],
    collection: Collection,
    on_failure: Callable[[Failure], None],
    progress: Progress = silent,
    annotate: Callable[[Collection], None] | None = None,
) -> Intake:
    """An import may be repeated unattended, so it passes over what was removed for good, too."""
    intake = Intake(collection, on_failure)
    for done, (source, outcome) in enumerate(read_for(collection, sources, with_purged=False), 1):
        intake.take(source, outcome)
        progress(done, 0)
    intake.flush()
    intake.attach_lists()
    if annotate:  # before the backlogs hear of it, or a server would do the same work
        annotate(collection)
    events.ImportFinished(collection).publish()
    return intake
