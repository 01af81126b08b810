"""Which standard sentence each sentence of a document stands for."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from corpus.deviations.checking.canon import Canon, Documents, Model
from corpus.passages.mining.sequences import SequenceItem
from corpus.passages.mining.tokens import SentenceToken, form_keys, tokenize

ENOUGH = 0.75  # likeness at which a sentence is recognised without help
PER_NEIGHBOUR = 0.17  # what each neighbour adds that goes with the standard sentence
SHORT = 5  # tokens; a shorter sentence that differs is recognised only by its neighbours
HOUSE_BONUS = 0.7  # a house clause prevails over what the documents do


@dataclass
class Aligned:
    sentence: SequenceItem
    tokens: list[SentenceToken]
    keys: tuple[str, ...]
    was_misread: bool
    model: Model | None = None
    neighbours: int = 0  # how many of the two go with it in a passage

    @property
    def id(self) -> int:
        return self.model.sentence.id if self.model else 0


def likeness(keys: Sequence[str], standard: Sequence[str]) -> float:
    """The share of words in common and in order. A standard that stands whole in more text still counts."""
    common = LCSseq.similarity(keys, standard)
    dice = 2 * common / (len(keys) + len(standard) or 1)
    whole = common >= SHORT and common >= 0.9 * min(len(keys), len(standard))
    return (1 + dice) / 2 if whole and dice > 0.4 else dice


def align(sequence: Sequence[SequenceItem], canon: Canon, own: Documents) -> list[Aligned]:
    """First each sentence by itself, then forwards and backwards with the help of its neighbours."""
    row = []
    for sentence in sequence:
        tokens = tokenize(sentence.text)
        read = list(map(canon.vocabulary.read, tokens))
        row.append(Aligned(sentence, read, form_keys(read), was_misread=read != tokens))
    candidates = [canon.resembling(aligned.keys, own) for aligned in row]
    for aligned, models in zip(row, candidates, strict=True):
        _choose(aligned, models, set(), set())
    for place in (*range(len(row)), *reversed(range(len(row) - 1))):
        after = canon.after.get(row[place - 1].id, set()) if place else set()
        before = canon.before.get(row[place + 1].id, set()) if place + 1 < len(row) else set()
        if after or before:
            # A sentence that stands right next door in its own right is not also this one, changed.
            taken = {other.id for other in row[max(0, place - 2) : place + 3] if other is not row[place]}
            expected = [model for id in sorted((after | before) - taken) for model in canon.models(id, own)]
            _choose(row[place], candidates[place] + expected, after, before)
    return row


def _choose(aligned: Aligned, models: list[Model], after: set[int], before: set[int]) -> None:
    aligned.model, aligned.neighbours, best = None, 0, 0.0
    for model in models:
        neighbours = (model.sentence.id in after) + (model.sentence.id in before)
        alike = likeness(aligned.keys, model.form.keys)
        if alike + PER_NEIGHBOUR * neighbours < ENOUGH:
            continue
        if alike < 1 and not neighbours and len(model.form.keys) < SHORT:
            continue
        # An established wording needs no neighbours to be what it is.
        rank = alike + PER_NEIGHBOUR * ((2 + neighbours / 10) if alike == 1 else neighbours / 2)
        rank += HOUSE_BONUS * (model.is_prescribed and alike >= ENOUGH)
        if rank > best:
            aligned.model, aligned.neighbours, best = model, neighbours, rank
