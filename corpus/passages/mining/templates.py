"""What is constant in a standard sentence, and what varies."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from corpus.passages.mining.places import Stretch, counterpart, differences
from corpus.passages.mining.standard import StandardSentence
from corpus.passages.mining.tokens import (
    AMOUNT,
    COURT,
    DATE,
    NAME,
    NORM,
    NUMBER,
    SOURCE,
    SentenceToken,
    form_keys,
    is_slot,
    tokenize,
    written,
)
from corpus.text.messages import Message

CONSTANT = 0.9  # the share of uses from which on a word is fixed
SAMPLE = 400  # wordings; the rest of a long tail changes no share by much
USUAL_VALUES = 6
_SLOT_LABELS = {
    DATE: Message("Date"),
    AMOUNT: Message("Amount"),
    NUMBER: Message("Number"),
    NORM: Message("Norm"),
    COURT: Message("Court"),
    NAME: Message("Name"),
    SOURCE: Message("Source"),
}


class TemplatePart(NamedTuple):
    role: Literal["fixed", "optional", "choice", "slot"]
    text: str  # as the reference has it; the most frequent filling where the reference has nothing
    slot: str = ""  # its type
    values: tuple[tuple[str, int], ...] = ()  # the usual fillings with their counts; "" stands for none
    is_extra: bool = False  # the reference has nothing here

    @property
    def slot_label(self) -> Message:
        return _SLOT_LABELS[self.slot]


class _Aligned(NamedTuple):
    text: str
    tokens: list[SentenceToken]
    differing: list[Stretch]
    uses: int


def template(sentence: StandardSentence, reference: str) -> list[TemplatePart]:
    tokens = tokenize(reference)
    keys = form_keys(tokens)
    others = []
    for wording in sorted(sentence.wordings, key=lambda wording: -len(wording.uses))[:SAMPLE]:
        theirs = tokenize(wording.text)
        others.append(_Aligned(wording.text, theirs, differences(keys, form_keys(theirs)), len(wording.uses)))
    parts, done = [], 0
    for start, end in _varying_stretches(tokens, others):
        left = tokens[start].start if start < end else tokens[start - 1].end if start else 0
        right = tokens[end - 1].end if start < end else left
        if part := _varying_part(reference[left:right], tokens[start:end], start, others):
            parts += [TemplatePart("fixed", reference[done:left]), part]
            done = right
    return [part for part in (*parts, TemplatePart("fixed", reference[done:])) if part.text]


def _varying_stretches(tokens: list[SentenceToken], others: list[_Aligned]) -> Iterator[tuple[int, int]]:
    """Each usual slot, and what lies between those and the fixed words, empty stretches included."""
    lacking: Counter[int] = Counter()
    for other in others:
        for stretch in other.differing:
            lacking.update(dict.fromkeys(range(stretch.start, stretch.end), other.uses))
    total = sum(other.uses for other in others)
    most = (1 - CONSTANT) * total
    fixed = [place for place, token in enumerate(tokens) if lacking[place] <= most and not is_slot(token.key)]
    slots = {place for place, token in enumerate(tokens) if 2 * lacking[place] < total and is_slot(token.key)}
    for before, after in pairwise([-1, *sorted([*fixed, *slots]), len(tokens)]):
        yield before + 1, after
        if after in slots:
            yield after, after + 1


def _varying_part(
    own: str, own_tokens: list[SentenceToken], start: int, others: list[_Aligned]
) -> TemplatePart | None:
    fillings: Counter[str] = Counter()
    types: Counter[str] = Counter()
    for other in others:
        tokens = other.tokens[counterpart(other.differing, start, start + len(own_tokens))]
        if len(own_tokens) == 1 and is_slot(own_tokens[0].key):  # without the words that vary beside it
            tokens = [token for token in tokens if token.key == own_tokens[0].key][:1] or tokens
        fillings[written(other.text, tokens)] += other.uses
        types[_slot_type(other.text, tokens)] += other.uses * bool(tokens)
    total = fillings.total()
    if not own and fillings[""] >= CONSTANT * total:
        return None
    values = tuple(fillings.most_common(USUAL_VALUES))
    text = own or next(value for value, _ in values if value)
    slot, uses = max(types.items(), key=lambda item: item[1], default=("", 0))
    optional = fillings[""] > (1 - CONSTANT) * total
    if slot == NAME and 3 * values[0][1] > total and not text.endswith("."):  # a few nouns are a choice
        slot = ""
    if slot and 2 * uses >= types.total():
        return TemplatePart("optional" if optional else "slot", text, slot, values, not own)
    return TemplatePart("optional" if optional else "choice", text, "", values, not own)


def _slot_type(text: str, tokens: list[SentenceToken]) -> str:
    kinds = [
        token.key if is_slot(token.key) else NAME if text[token.start].isupper() and token.start else ""
        for token in tokens
    ]
    runs = [kind for kind, _ in groupby(kinds)]
    return runs[0] if len(runs) == 1 else ""
