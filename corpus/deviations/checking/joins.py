"""Cuts a draft where the standard's sentences end, so that joining or parting two changes nothing."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from corpus.deviations.checking.outline import DraftSentence, numbering
from corpus.deviations.checking.sketches import letter, similarity
from corpus.deviations.checking.standard import ReferenceSentence
from corpus.deviations.checking.words import BLANK
from corpus.passages.mining.places import counterpart, differences
from corpus.text.patterns import ONLY_ENUMERATORS, is_closed

BELONGS = 0.7  # the share of a neighbour's words that must fill a gap
FEWEST_WORDS = 4
LONGEST = 40  # sentences that are joined
_NEXT_LABEL = re.compile(r" \d{1,2}\.$")  # of the paragraph that has run into a heading
_WORD = re.compile(r"\S+")


class SentencePair(NamedTuple):
    sentence: DraftSentence
    reference: ReferenceSentence


@dataclass
class _Join:
    """Sentences of the draft that together stand for some of the standard's."""

    sentences: list[DraftSentence]
    references: list[ReferenceSentence]
    sketches: list[str]  # of the references

    @property
    def drafted(self) -> str:
        return "".join(sentence.sketch for sentence in self.sentences)

    @property
    def common(self) -> int:
        return LCSseq.similarity(self.drafted, "".join(self.sketches))

    def __add__(self, other: "_Join") -> "_Join":
        return _Join(
            self.sentences + other.sentences,
            self.references + other.references,
            self.sketches + other.sketches,
        )


def recut(
    text: str,
    sentences: Sequence[DraftSentence],
    paired: Mapping[DraftSentence, ReferenceSentence],
    standard: Sequence[ReferenceSentence],
    free: Container[ReferenceSentence],
) -> tuple[list[SentencePair], list[DraftSentence]]:
    """The pairs, and the sentences left over. Only `free` ones of the standard may join a pair."""
    joiner = _Joiner(sentences, paired, standard, free)
    groups: list[_Join] = []
    for place, sentence in enumerate(sentences):
        if sentence in paired:
            group = joiner.group_at(place)
            if groups and joiner.overlap(groups[-1], group):
                group = groups.pop() + group
            groups.append(group)
    pairs = [pair for group in groups for pair in _cut(text, group)]
    return pairs, [sentence for sentence in sentences if sentence not in joiner.taken]


class _Joiner:
    def __init__(
        self,
        sentences: Sequence[DraftSentence],
        paired: Mapping[DraftSentence, ReferenceSentence],
        standard: Sequence[ReferenceSentence],
        free: Container[ReferenceSentence],
    ) -> None:
        self.sentences, self.paired, self.standard, self.free = sentences, paired, standard, free
        self.taken: set[DraftSentence | ReferenceSentence] = {*paired, *paired.values()}
        self.places = {item: place for row in (sentences, standard) for place, item in enumerate(row)}

    def group_at(self, place: int) -> _Join:
        sentence = self.sentences[place]
        reference = self.paired[sentence]
        if sentence.text in reference.wordings:
            return _Join([sentence], [reference], [sentence.sketch])
        group = _Join([sentence], [reference], [_closest(reference, sentence.sketch)])
        for _ in range(LONGEST):
            common = group.common
            gains = (
                wider
                for wider, words in self._wider(group, common)
                if wider.common - common >= BELONGS * words > 0
            )
            if not (better := next(gains, None)):
                break
            group = better
            self.taken.update(group.sentences, group.references)
        return group

    def overlap(self, first: _Join, second: _Join) -> bool:
        """Whether words have crossed the border between two neighbours."""
        if first.sketches == [first.drafted] or second.sketches == [second.drafted]:
            return False
        borders = ((first.sentences, second.sentences), (first.references, second.references))
        if any(self.places[left[-1]] + 1 != self.places[right[0]] for left, right in borders):
            return False
        both = first + second
        is_whole = similarity(both.drafted, "".join(both.sketches)) >= BELONGS
        return is_whole and len(both.sentences) < LONGEST and both.common > first.common + second.common

    def _wider(self, group: _Join, common: int) -> Iterator[tuple[_Join, int]]:
        """The group with each neighbour that is left over, and how many words that one should bring."""
        for edge, step in ((0, -1), (-1, 1)):
            neighbours = []
            place = self.places[group.sentences[edge]] + step
            if 0 <= place < len(self.sentences) and (sentence := self.sentences[place]) not in self.taken:
                # With a long name in a blank, few of its words are the standard's: but all that lacked.
                lacking = max(FEWEST_WORDS, sum(each.fixed_words for each in group.references) - common)
                neighbours.append((_Join([sentence], [], []), min(len(sentence.sketch), lacking)))
            place = self.places[group.references[edge]] + step
            reference = self.standard[place] if 0 <= place < len(self.standard) else None
            if reference and reference in self.free and reference not in self.taken:
                neighbours.append((_Join([], [reference], reference.sketches[:1]), reference.fixed_words))
            for neighbour, words in neighbours:
                yield (neighbour + group if step < 0 else group + neighbour), words


def _closest(reference: ReferenceSentence, sketched: str) -> str:
    return max(reference.sketches, key=lambda known: similarity(known, sketched))


def _cut(text: str, group: _Join) -> Iterator[SentencePair]:
    first, last = group.sentences[0], group.sentences[-1]
    if len(group.references) == 1 and first is last and first.is_heading >= group.references[0].is_heading:
        yield SentencePair(first, group.references[0])
        return
    words = [word for word in _WORD.finditer(text, first.start, last.end) if letter(word[0])]
    differing = differences("".join(group.sketches), "".join(letter(word[0]) for word in words))
    cuts = [first.start]
    for border, (left, right) in zip(
        accumulate(map(len, group.sketches)), pairwise(group.references), strict=False
    ):
        # Among words that differ at the border, the cut falls after the first full stop or the like.
        unsure = counterpart(differing, border, border)
        places = range(max(1, unsure.start), min(len(words), unsure.stop + 1))
        stops = [place for place in places if _is_stop(text, words, place)]
        if places and left.forms[0].keys[-1:] == (BLANK,):  # then they are its filling
            place = stops[-1] if stops and is_closed(left.text) else places[-1]
        else:
            place = stops[0] if stops and right.forms[0].keys[:1] != (BLANK,) else places.start
        cuts.append(max(cuts[-1], words[place - 1].end() if place < len(words) else last.end))
    for (start, end), reference in zip(pairwise([*cuts, last.end]), group.references, strict=True):
        start = end - len(text[start:end].lstrip())
        start += (
            numbering(text[start:end], reference.is_heading)[0]
            if start > first.start or reference.is_heading > first.is_heading
            else 0
        )
        if (
            reference.is_heading
            and (label := _NEXT_LABEL.search(text, start, end))
            and text[start:end] != reference.text
        ):
            end = label.start()
        if start < end:
            yield SentencePair(
                DraftSentence.within(text, start, end, first.clause, reference.is_heading), reference
            )


def _is_stop(text: str, words: Sequence[re.Match[str]], place: int) -> bool:
    last = words[place - 1]
    ends = last[0][-1] in ".;:" and not ONLY_ENUMERATORS.fullmatch(last[0])
    return ends or "\n" in text[last.end() : words[place].start()]
