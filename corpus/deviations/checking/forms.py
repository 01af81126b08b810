"""The forms of a standard sentence, and what the documents have at each place of one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from corpus.deviations.checking.blanks import varies, with_blanks
from corpus.deviations.checking.evidence import Documents, Tally, others
from corpus.deviations.checking.words import LEARNED_BLANK, magnitude, read
from corpus.passages.mining.places import Stretch, differences
from corpus.passages.mining.tokens import DATE, SentenceToken, form_keys, is_slot

Terms = tuple[str, ...]


class ReadWording(NamedTuple):
    text: str
    tokens: list[SentenceToken]
    documents: Documents


class ValueColumn:
    """The values that the documents have in one slot."""

    def __init__(self, holders: Mapping[str, set[int]], written: Mapping[str, str]) -> None:
        self._holders, self.written = holders, written
        self._documents = set().union(*holders.values())
        self._by_count = sorted(holders, key=lambda value: -len(holders[value]))
        self.varies = varies([len(holders[value]) for value in reversed(self._by_count)])
        self.distinct_share = len(holders) / (len(self._documents) or 1)

    def count(self, value: str, own: Documents) -> int:
        return others(self._holders.get(value, set()), own)

    def total(self, own: Documents) -> int:
        return others(self._documents, own)

    def typical(self, own: Documents) -> str:
        return max(self._by_count[:2], key=lambda value: self.count(value, own), default="")

    def usual(self, own: Documents) -> str:
        """As written; a blank for dates and names that vary, and where no two documents agree."""
        typical = self.typical(own)
        is_name = self.varies and magnitude(typical) is None
        return LEARNED_BLANK if is_name or self.count(typical, own) < 2 else self.written[typical]

    def bounds(self, own: Documents) -> list[tuple[Decimal, str]]:
        """The least and the greatest, each with its value. Empty where none is a number."""
        ends = (
            next((end for end in side if self.count(end[1], own)), None)
            for side in (self._by_size, reversed(self._by_size))
        )
        return [end for end in ends if end]

    @cached_property
    def _by_size(self) -> list[tuple[Decimal, str]]:
        return sorted((size, value) for value in self._holders if (size := magnitude(value)) is not None)


@dataclass(eq=False)
class ReferenceForm:
    """Wordings that differ only in values, blanks, spelling and inflection; the most frequent first."""

    keys: Terms
    wordings: list[ReadWording]
    siblings: list["ReferenceForm"] = field(repr=False)  # all the forms of its sentence
    is_chosen: bool = False
    _columns: dict[int, ValueColumn] = field(default_factory=dict, repr=False)

    @property
    def text(self) -> str:
        return self.wordings[0].text

    @property
    def tokens(self) -> list[SentenceToken]:
        return self.wordings[0].tokens

    @cached_property
    def documents(self) -> Documents:
        return frozenset().union(*(wording.documents for wording in self.wordings))

    def column(self, place: int) -> ValueColumn:
        """Over all forms that have this slot."""
        if place not in self._columns:
            holders: dict[str, set[int]] = defaultdict(set)
            written: dict[str, str] = {}
            for form, stretches, _ in self._others:
                if (there := _kept_at(stretches, place)) is not None:
                    for text, tokens, documents in form.wordings:
                        holders[tokens[there].value] |= documents
                        written.setdefault(tokens[there].value, text[tokens[there].start : tokens[there].end])
            self._columns[place] = ValueColumn(holders, written)
        return self._columns[place]

    def with_usual_values(self, own: Documents) -> str:
        """Its text, in which nothing is any one document's own."""
        pieces, done = [], 0
        for place, token in enumerate(self.tokens):
            if is_slot(token.key) and not self.is_chosen:
                pieces += [self.text[done : token.start], self.column(place).usual(own)]
                done = token.end
        return "".join(pieces) + self.text[done:]

    def tally(self, stretch: Stretch, tokens: Sequence[SentenceToken], own: Documents) -> Tally:
        """Of a stretch that a sentence with these tokens has otherwise."""
        words = _terms(tokens[stretch.other_start : stretch.other_end])
        same = others(self._alternatives.get((stretch.start, stretch.end, words), set()), own)
        changed = _bits(stretch)
        standard = total = 0
        for form, stretches, lost in self._others:
            count = others(form.documents, own)
            total += count
            if not (lost & changed if changed else _has_at(form, stretches, stretch.start, words)):
                standard += count
        return Tally(standard, same, total)

    @cached_property
    def _others(self) -> list[tuple["ReferenceForm", list[Stretch], int]]:
        """Each form with how it differs, and a bit for each word of this one that it lacks."""
        compared = [(form, differences(self.keys, form.keys)) for form in self.siblings]
        return [(form, stretches, sum(map(_bits, stretches))) for form, stretches in compared]

    @cached_property
    def _alternatives(self) -> dict[tuple[int, int, Terms], set[int]]:
        found: dict[tuple[int, int, Terms], set[int]] = defaultdict(set)
        for form, stretches, _ in self._others:
            for start, end, other_start, other_end in stretches:
                for wording in form.wordings:
                    found[start, end, _terms(wording.tokens[other_start:other_end])] |= wording.documents
        return found


def forms_of(wordings: Mapping[str, Documents], chosen: str = "") -> list[ReferenceForm]:
    """The one that editors chose comes first, and then the most frequent."""
    forms: list[ReferenceForm] = []
    by_keys: dict[Terms, ReferenceForm] = {}
    for wording in _read(wordings):
        keys = form_keys(wording.tokens)
        by_keys.setdefault(keys, ReferenceForm(keys, [], forms)).wordings.append(wording)
    forms += sorted(by_keys.values(), key=lambda form: -len(form.documents))
    if chosen:
        wording = ReadWording(chosen, read(chosen), frozenset())
        return [ReferenceForm(form_keys(wording.tokens), [wording], forms, is_chosen=True), *forms]
    return forms


def _read(wordings: Mapping[str, Documents]) -> Iterator[ReadWording]:
    for text, documents in sorted(with_blanks(wordings).items(), key=lambda item: -len(item[1])):
        yield ReadWording(text, read(text), documents)


def _terms(tokens: Sequence[SentenceToken]) -> Terms:
    return tuple(token.term if is_slot(token.key) and token.key != DATE else token.key for token in tokens)


def _bits(stretch: Stretch) -> int:
    return (1 << stretch.end) - (1 << stretch.start)


def _kept_at(stretches: Sequence[Stretch], place: int) -> int | None:
    """Where the other sentence has the token that stands at this place."""
    ahead = 0
    for stretch in stretches:
        if stretch.start > place:
            break
        if place < stretch.end:
            return None
        ahead = stretch.other_end - stretch.end
    return place + ahead


def _has_at(form: ReferenceForm, stretches: Sequence[Stretch], place: int, words: Terms) -> bool:
    """Whether the form has these words at the place, if only among others."""
    return any(
        s.start <= place <= s.end and set(words) <= set(_terms(form.tokens[s.other_start : s.other_end]))
        for s in stretches
    )
