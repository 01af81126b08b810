"""The stored chains as training examples. Texts are read as they are needed, and never all held."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from chains.methods.contract import Case, Example
from chains.methods.holdout import held_out
from chains.methods.memory import Mark
from chains.training.usable import Origin, teaching_chains
from corpus.models import Document
from corpus.norms.norm import Norm
from corpus.reading.document import Body
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress

BATCH = 200
PREFERENCE: tuple[Origin, ...] = ("references", "gold", "approved")  # among files of one decision


@dataclass(frozen=True, slots=True)
class Lesson:
    """A decision with a chain to learn from, without its text."""

    key: int
    collection: int
    origin: Origin
    chain: tuple[Norm, ...]
    rejected: tuple[Norm, ...]
    marks: tuple[Mark, ...]  # of all its files
    words: int
    family: int | None  # of a held-out decision; parallel ones share it

    @property
    def is_held_out(self) -> bool:
        return self.family is not None

    @property
    def has_text(self) -> bool:
        return self.origin != "references"


def gather(progress: Progress) -> list[Lesson]:
    """Every decision that can be learned from, once, however many files of it are stored."""
    chains = teaching_chains()
    marks, words = [], []
    for document in _documents([chain.key for chain in chains]):
        case = _case(document)
        marks.append(Mark.of(case))
        words.append(len(case.body.text.split()))
        progress(len(marks), len(chains))
    files = defaultdict(list)
    for position, mark in enumerate(marks):
        files[mark.reference or mark.sentences or -position].append(position)
    held, lessons = held_out(marks), []
    for positions in files.values():
        best = max(positions, key=lambda position: (PREFERENCE.index(chains[position].origin), position))
        all_marks = tuple(dict.fromkeys(marks[position] for position in positions))
        lessons.append(Lesson(*chains[best], all_marks, words[best], held.get(best)))
    return lessons


class Examples(Sequence[Example]):
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = lessons

    def __len__(self) -> int:
        return len(self.lessons)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Examples(self.lessons[index])
        return next(iter(Examples([self.lessons[index]])))

    def __iter__(self) -> Iterator[Example]:
        documents = _documents([lesson.key for lesson in self.lessons])
        for lesson, document in zip(self.lessons, documents, strict=True):
            case = _case(document)
            yield Example(lesson.key, case, lesson.chain, document.title, document.headnote, lesson.rejected)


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
