"""Gives stored decisions the chains and records that the rows of a list name."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models.functions import Upper

from corpus import events
from corpus.models import Collection, Document
from corpus.norms.norm import Norm
from corpus.reading.document import Failure, ListedChain
from corpus.reading.formats.record_columns import COLUMN_NAMES
from corpus.reading.record import Field
from corpus.text.identity import DecisionId
from corpus.text.messages import Message

ROWS_AT_ONCE = 200
_PLACE = attrgetter("source", "row")

_NOT_FOUND = Message("Row %(row)s: this collection has no decision %(docket)s.")
_OTHER_DECISION = Message("Row %(row)s: court, date or number differ from those of the stored %(stored)s.")
_SEVERAL_DATES = Message("Row %(row)s: several decisions are numbered %(docket)s. Add the date.")
_SEVERAL_COURTS = Message("Row %(row)s: several courts have a decision %(docket)s. Add the court.")
_SEVERAL_CHAINS = Message(
    "Row %(row)s: another row gives %(docket)s a different chain. Keep one of them and send the list again."
)
_APPROVED = Message(
    "Row %(row)s: %(docket)s keeps the chain that an editor approved. This row’s is only in its history."
)
_FIELDS_KEPT = Message("Row %(row)s: %(docket)s keeps its own values. Not taken over: %(columns)s.")
_SUPERSEDED = Message("Row %(row)s: %(docket)s keeps the chain from a list that was sent later.")

Files = tuple[Document, ...]  # of one decision


@dataclass(frozen=True, slots=True)
class UnmatchedRow(Failure):
    """Its decision may be yet to come."""

    awaits: str  # one of that decision's `names_of`


def names_of(decision: DecisionId, ecli: str) -> list[str]:
    return [*decision.docket.numbers, *([ecli.upper()] if ecli else [])]


@dataclass
class ChainList:
    """The rows that were sent together, and what became of them."""

    collection: Collection
    sent_at: datetime.datetime
    on_failure: Callable[[Failure], None]
    attached: int = 0
    unchanged: int = 0
    _gold: dict[int, tuple[Norm, ...]] = field(default_factory=dict)
    _approved: set[int] = field(default_factory=set)

    def attach(self, rows: Sequence[ListedChain]) -> None:
        by_decision: dict[Files, list[ListedChain]] = defaultdict(list)
        for start in range(0, len(rows), ROWS_AT_ONCE):
            for row, files in self._matches(rows[start : start + ROWS_AT_ONCE]):
                by_decision[files].append(row)
        by_file: dict[Document, list[ListedChain]] = defaultdict(list)
        for files, its_rows in by_decision.items():
            for row in self._without_rivals(files, its_rows):
                for file in files:
                    by_file[file].append(row)
        # Counted by rows, as one row may serve several files.
        by_rows: dict[ListedChain, list[Document]] = defaultdict(list)
        for file, its_rows in by_file.items():
            for _, listed in groupby(sorted(its_rows, key=_PLACE), key=lambda row: row.source):
                by_rows[_added_up(list(listed))].append(file)
        for row in sorted(by_rows, key=_PLACE):
            self._give(row, by_rows[row])

    def _matches(self, rows: Sequence[ListedChain]) -> Iterator[tuple[ListedChain, Files]]:
        kept = self.collection.documents.filter(deleted_at=None, kind=Document.Kind.DECISION)
        wanted = [DecisionId.of(row.metadata.court, row.metadata.docket, row.metadata.date) for row in rows]
        documents = set(kept.numbered({number for named in wanted for number in named.docket.numbers}))
        if eclis := {row.metadata.ecli.upper() for row in rows if not row.metadata.docket}:
            documents |= set(kept.annotate(name=Upper("ecli")).filter(name__in=eclis))
        events.GoldChainsWanted(list(documents), self._gold, self._approved).publish()
        by_name = defaultdict(list)
        for document in documents:
            for name in names_of(document.decision_id, document.ecli):
                by_name[name].append(document)
        for row, named in zip(rows, wanted, strict=True):
            names = names_of(named, row.metadata.ecli)
            namesakes = sorted({file for name in names for file in by_name[name]}, key=lambda file: file.pk)
            if not (found := _meant(row, named, namesakes)):
                cause = _OTHER_DECISION if namesakes else _NOT_FOUND
                stored = {"stored": str(namesakes[0])} if namesakes else {}
                self.on_failure(UnmatchedRow(row.source, _about(row, cause, **stored), names[0]))
            elif cause_of_doubt := _ambiguity(found):
                self._fail(row, cause_of_doubt)
            else:
                yield row, tuple(found)

    def _without_rivals(self, files: Files, rows: list[ListedChain]) -> list[ListedChain]:
        """An export has a row for each file. Where they differ and cannot be told apart, none is given."""
        if len({row.chain for row in rows if row.is_whole and row.chain}) <= 1:
            return rows
        present = [set(self._gold.get(file.pk, ())) for file in files]
        for row in rows:
            if not row.chain or set(row.chain) in present:
                self.unchanged += 1
            else:
                self._fail(row, _SEVERAL_CHAINS)
        return []

    @transaction.atomic
    def _give(self, row: ListedChain, files: list[Document]) -> None:
        """The list that was sent last counts, in whichever order the lists are read or tried again."""
        is_attached, hindrance = False, None
        kept: set[Field] = set()
        for file in files:
            is_attached |= self._give_record(row, file, kept)
            is_approved = file.pk in self._approved
            if not row.chain:
                continue
            if (is_approved or row.is_whole) and set(self._gold.get(file.pk, ())) == set(row.chain):
                continue
            stored = Document.objects.filter(pk=file.pk)
            if not stored.exclude(listed_at__gt=self.sent_at).update(listed_at=self.sent_at):
                hindrance = hindrance if file.printed_chain == row.chain else _SUPERSEDED
                continue
            if is_new := stored.exclude(printed_chain=row.chain).update(printed_chain=row.chain):
                events.DocumentCorrected(stored.get()).publish()
            if is_approved:
                hindrance = _APPROVED
            elif is_new or file.listed_at == self.sent_at:  # in an earlier try
                is_attached = True
        self.attached += is_attached
        if hindrance:
            self._fail(row, hindrance)
        if kept:
            columns = ", ".join(name for column, name in COLUMN_NAMES.items() if column in kept)
            self.on_failure(Failure(row.source, _about(row, _FIELDS_KEPT, columns=columns)))
        if not (is_attached or hindrance or kept):
            self.unchanged += 1

    def _give_record(self, row: ListedChain, file: Document, kept: set[Field]) -> bool:
        """Whether it changed anything. A title or Leitsatz only fills a gap: it may have been corrected."""
        record = dict(row.record)
        for name, present in ((Field.TITLE, file.title), (Field.HEADNOTE, file.headnote)):
            if name in record and present and " ".join(record.pop(name).values).split() != present.split():
                kept.add(name)
        if not record:
            return False
        stored = Document.objects.filter(pk=file.pk).exclude(listed_at__gt=self.sent_at)
        if not stored.update(listed_at=self.sent_at):
            kept.update(record)
            return False
        changed: set[Field] = set()
        events.RecordListed(file, record, changed, kept).publish()
        return bool(changed)

    def _fail(self, row: ListedChain, cause: Message) -> None:
        self.on_failure(Failure(row.source, _about(row, cause)))


def _meant(row: ListedChain, named: DecisionId, namesakes: list[Document]) -> list[Document]:
    """Whatever the row states must not be contradicted, and narrows the choice where it is met."""
    ecli = row.metadata.ecli.upper()
    found = [
        file
        for file in namesakes
        if not named.contradicts(file.decision_id) and (not ecli or file.ecli.upper() in ("", ecli))
    ]
    found = [file for file in found if file.identifier == row.identifier] or found
    if _ambiguity(found):
        found = [file for file in found if ecli and file.ecli] or found
        found = [file for file in found if file.decision_id.docket == named.docket] or found
    return found


def _ambiguity(files: list[Document]) -> Message | None:
    decisions = {file.decision_id for file in files}
    if not any(one.contradicts(other) for one in decisions for other in decisions):
        return None
    has_one_date = len({decision.date for decision in decisions} - {None}) <= 1
    has_one_court = len({decision.court for decision in decisions} - {""}) <= 1
    return _SEVERAL_COURTS if has_one_date and not has_one_court else _SEVERAL_DATES


def _added_up(rows: list[ListedChain]) -> ListedChain:
    """Rows of one list add up, however each names the decision. An export's rows never do."""
    own = sorted((row for row in rows if row.is_whole), key=lambda row: bool(row.chain))[-1:] or rows
    return reduce(ListedChain.joined_with, own)


def _about(row: ListedChain, cause: Message, **more: str) -> Message:
    return replace(cause, values={"row": row.row, "docket": row.metadata.docket or row.metadata.ecli, **more})
