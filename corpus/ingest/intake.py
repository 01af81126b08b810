"""Stores what was read. Doing it again adds nothing, so an interrupted import is simply repeated."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from corpus import events
from corpus.ingest import originals
from corpus.models import Collection, Content, Document, Upload
from corpus.reading.batch import read_all
from corpus.reading.document import Failure, ListedChain, ParsedDocument
from corpus.reading.sources import Source
from corpus.reading.worker import Outcome
from corpus.text.identity import DecisionId
from corpus.text.messages import Message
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
    _batch: dict[str, tuple[Source, ParsedDocument]] = field(default_factory=dict)
    _listed: list[ListedChain] = field(default_factory=list)
    _flushed_at: float = field(default_factory=time.monotonic)

    def take(self, source: Source, outcome: Outcome) -> None:
        if isinstance(outcome, Failure):
            return self.on_failure(outcome)
        self.seen += not outcome  # passed over as known
        for part in outcome:
            if isinstance(part, Failure):
                self.on_failure(part)
            elif isinstance(part, ListedChain):
                self._listed.append(part)
            else:
                self.seen += 1
                self._batch.setdefault(part.fingerprint, (source, part))
        characters = sum(len(parsed.body.text) for _, parsed in self._batch.values())
        is_due = time.monotonic() - self._flushed_at > BATCH_SECONDS
        if is_due or len(self._batch) >= BATCH_DOCUMENTS or characters >= BATCH_CHARACTERS:
            self._flush()
        return None

    def finish(self) -> None:
        """Lists come last, as they may name decisions that stood behind them."""
        self._flush()
        for listed in self._listed:
            self._attach(listed)

    def _flush(self) -> None:
        batch, self._batch = self._batch, {}
        if batch:
            files = {source.fingerprint: ContentFile(source.data) for source, _ in batch.values()}
            with originals.keeping(files):
                self._store(batch)
        self._flushed_at = time.monotonic()

    @transaction.atomic
    def _store(self, batch: dict[str, tuple[Source, ParsedDocument]]) -> None:
        # The lock lets only one of two imports into a collection find a document to be new.
        collection = Collection.objects.select_for_update(no_key=True).get(pk=self.collection.pk)
        same = collection.documents.filter(fingerprint__in=batch)
        trashed = same.exclude(deleted_at=None)
        if self.upload:  # reading an old upload once more is not sending it again
            trashed = trashed.filter(deleted_at__lt=self.upload.created_at).exclude(upload=self.upload)
        trashed.update(deleted_at=None)  # sent again, so wanted after all
        known = dict(same.values_list("fingerprint", "original"))
        for key, original in known.items():
            if not original:  # a purge took the file that is now back, and the next one must find it
                same.filter(fingerprint=key).update(original=batch[key][0].fingerprint)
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
            printed_chain=() if parsed.chain_is_suggestion else parsed.chain,
        )
        document.describe(parsed.metadata)
        return document

    @transaction.atomic
    def _attach(self, listed: ListedChain) -> None:
        wanted = listed.metadata
        named = DecisionId.of(wanted.court, wanted.docket, wanted.date)
        kept = self.collection.documents.filter(deleted_at=None)
        found = list(
            kept.filter(docket_key=named.docket) if named.docket else kept.filter(ecli__iexact=wanted.ecli)
        )
        found = [document for document in found if document.ecli == wanted.ecli != ""] or found
        found = [document for document in found if not named.contradicts(document.decision_id)]
        values: dict[str, str | int | float] = {"row": listed.row, "docket": wanted.docket or wanted.ecli}
        if not found:
            cause = Message("Row %(row)s: this collection has no decision %(docket)s of that date.", values)
        elif len({document.date for document in found} - {None}) > 1:
            cause = Message("Row %(row)s: several decisions are numbered %(docket)s. Add the date.", values)
        elif len({document.decision_id.court for document in found} - {""}) > 1:
            cause = Message("Row %(row)s: several courts have a decision %(docket)s. Add the court.", values)
        else:
            given = [self._give_chain(document, listed) for document in found]
            self.attached += any(given)
            return
        self.on_failure(Failure(listed.source, cause))

    def _give_chain(self, document: Document, listed: ListedChain) -> bool:
        """The list that was sent last counts, in whichever order the lists are read or tried again."""
        sent_at = self.upload.created_at if self.upload else timezone.now()
        row = Document.objects.filter(pk=document.pk).exclude(listed_at__gt=sent_at)
        if not row.update(listed_at=sent_at):
            return False
        if row.exclude(printed_chain=listed.chain).update(printed_chain=listed.chain):
            document.printed_chain = listed.chain
            events.DocumentCorrected(document).publish()
        return True


def read_for(collection: Collection, sources: Iterable[Source | Failure]) -> Iterator[tuple[Source, Outcome]]:
    """What an `Intake` takes. What the collection has already is not read again."""
    kept = collection.documents.filter(deleted_at=None).values_list("fingerprint", flat=True)
    return read_all(
        sources, known=lambda keys: set(kept.filter(fingerprint__in=keys)), derivers=events.derivers
    )


def ingest(
    sources: Iterable[Source | Failure],
    collection: Collection,
    on_failure: Callable[[Failure], None],
    progress: Progress = silent,
) -> Intake:
    intake = Intake(collection, on_failure)
    for done, (source, outcome) in enumerate(read_for(collection, sources), 1):
        intake.take(source, outcome)
        progress(done, 0)
    intake.finish()
    events.ImportFinished(collection).publish()
    return intake
