"""The stored chains as training examples. Texts are read as they are needed, and never all held."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from chains.methods.contract import Case, Example
from chains.methods.fingerprints import Fingerprint
from chains.methods.holdout import held_out
from chains.training.eligibility import Origin, labelled_chains
from corpus.models import Document
from corpus.norms.norm import Norm
from corpus.reading.document import Body
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress

BATCH = 200
PREFERENCE: tuple[Origin, ...] = ("references", "gold", "approved")  # among files of one decision


@dataclass(frozen=True, slots=True)
class DatasetRow:
    """A decision with a chain to learn from, without its text."""

    key: int
    collection: int
    scope: int
    origin: Origin
    chain: tuple[Norm, ...]
    rejected: tuple[Norm, ...]
    fingerprints: tuple[Fingerprint, ...]  # of all its files
    words: int
    group: int | None  # of a held-out decision; parallel ones share it

    @property
    def is_held_out(self) -> bool:
        return self.group is not None

    @property
    def has_text(self) -> bool:
        return self.origin != "references"


def load_dataset(progress: Progress) -> list[DatasetRow]:
    """Every decision that can be learned from, once in each scope, however many files of it are stored."""
    chains = labelled_chains()
    fingerprints, words = [], []
    for document in _documents([chain.key for chain in chains]):
        case = _case(document)
        fingerprints.append(Fingerprint.of(case))
        words.append(len(case.body.text.split()))
        progress(len(fingerprints), len(chains))
    files = defaultdict(list)
    for position, fingerprint in enumerate(fingerprints):
        files[chains[position].scope, fingerprint.decision_id or fingerprint.sentences or -position].append(
            position
        )
    held, rows = held_out(fingerprints), []
    for positions in files.values():
        best = max(positions, key=lambda position: (PREFERENCE.index(chains[position].origin), position))
        all_fingerprints = tuple(dict.fromkeys(fingerprints[position] for position in positions))
        rows.append(DatasetRow(*chains[best], all_fingerprints, words[best], held.get(best)))
    return rows


class Examples(Sequence[Example]):
    def __init__(self, rows: Sequence[DatasetRow]) -> None:
        self.rows = rows

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Examples(self.rows[index])
        return next(iter(Examples([self.rows[index]])))

    def __iter__(self) -> Iterator[Example]:
        documents = _documents([row.key for row in self.rows])
        for row, document in zip(self.rows, documents, strict=True):
            case = _case(document)
            yield Example(row.key, case, row.chain, document.title, document.headnote, row.rejected)


def purged_meanwhile() -> Refusal:
    return Refusal(Message("A document was removed for good while this work ran. Start it again."))


def _documents(keys: Sequence[int]) -> Iterator[Document]:
    for start in range(0, len(keys), BATCH):
        batch = keys[start : start + BATCH]
        found = Document.objects.select_related("content").in_bulk(batch)
        if len(found) < len(batch):
            raise purged_meanwhile()
        yield from (found[key] for key in batch)


def _case(document: Document) -> Case:
    return Case.of(document.content.body if document.has_text else Body(), document.metadata)
