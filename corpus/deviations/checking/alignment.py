"""Which standard clause each clause of a draft stands for, and then which sentence each sentence."""

from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from corpus.deviations.checking.evidence import Documents, others
from corpus.deviations.checking.joins import LONGEST, SentencePair, recut
from corpus.deviations.checking.outline import DraftClause, DraftSentence, sentences_of
from corpus.deviations.checking.sketches import TermIndex, sketch, terms
from corpus.deviations.checking.standard import (
    CLAUSE_POSTINGS,
    Family,
    ReferenceClause,
    ReferenceSentence,
    SentenceIndex,
)
from corpus.reading.document import RUBRUM

SAME_CLAUSE = 0.33  # the cosine of their terms, with what the headings add
REWORDED_CLAUSE = 0.22
SAME_HEADING = 0.35
SAME_SENTENCE = 0.5  # the share of words in common, within a clause
SAME_ELSEWHERE = 0.7
WHOLE, SHORTEST_PART = 0.9, 4  # so much of a sentence of so many words, in a longer one, is a part of it
CANDIDATES = 5
MOST_COMPARISONS = 250_000  # beyond that, a clause's sentences are looked up instead of all compared
NUDGE = 0.03  # what place and frequency add, to settle a tie

Left = TypeVar("Left")
Right = TypeVar("Right")


@dataclass(frozen=True)
class Alignment:
    clauses: dict[int, int]  # from the place of a draft's clause to that of the family's
    pairs: list[SentencePair]  # in the order of the draft
    unpaired: list[DraftSentence]


def align(text: str, clauses: Sequence[DraftClause], family: Family, own: Documents) -> Alignment:
    needed = family.needed(own)
    places = {
        place: there
        for place, there in _match_with(clauses, family).items()
        if others(family.clauses[there].documents, own) >= needed
    }
    paired: dict[DraftSentence, ReferenceSentence] = {}
    for place, there in places.items():
        clause = family.clauses[there]
        standard = [sentence for sentence in clause.sentences if others(sentence.documents, own) >= needed]
        paired |= pair_sentences(clauses[place].sentences, standard, clause.by_wording)
    sentences = sentences_of(clauses)
    taken = set(paired.values())
    free = {s: None for s in family.sentences if s not in taken and others(s.documents, own) >= needed}
    if free and len(paired) < len(sentences):
        index = SentenceIndex(free) if family.is_prescribed else family.sentence_index
        paired |= assign(_elsewhere([s for s in sentences if s not in paired], free, index))
        paired |= _in_between(sentences, paired, family.sentences, free.keys() - paired.values())
    return Alignment(places, *recut(text, sentences, paired, family.sentences, free))


def assign(scored: Iterable[tuple[float, Left, Right]]) -> dict[Left, Right]:
    """One to one, the best first."""
    found: dict[Left, Right] = {}
    taken = set()
    for _, left, right in sorted(scored, key=lambda candidate: -candidate[0]):
        if left not in found and right not in taken:
            found[left] = right
            taken.add(right)
    return found


def _match_with(clauses: Sequence[DraftClause], family: Family) -> dict[int, int]:
    """A template's untouched clauses are found first, so that only the others need a search."""
    if not family.is_prescribed:
        found = match_clauses(clauses, family.clauses, family.clause_index)
        return found | _in_other_words(clauses, family, found)
    waiting: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
    for there, reference in enumerate(family.clauses):
        waiting[tuple(sentence.text for sentence in reference.sentences)].append(there)
    found = {
        place: same.popleft()
        for place, clause in enumerate(clauses)
        if (same := waiting.get(tuple(sentence.text for sentence in clause.sentences)))
    }
    left = [place for place in range(len(clauses)) if place not in found]
    right = sorted(there for same in waiting.values() for there in same)
    references = [family.clauses[there] for there in right]
    index = TermIndex([reference.terms for reference in references], CLAUSE_POSTINGS)
    rest = match_clauses([clauses[place] for place in left], references, index)
    return found | {left[place]: right[there] for place, there in rest.items()}


def _in_other_words(
    clauses: Sequence[DraftClause], family: Family, found: Mapping[int, int]
) -> dict[int, int]:
    """A clause that is left over is rather a usual one that is left over too, than a new one."""
    usual = (
        there
        for there, clause in enumerate(family.clauses)
        if 2 * len(clause.documents) > len(family.documents)
    )
    lacking = set(usual) - set(found.values())
    scored = [
        (score, place, there)
        for place, clause in enumerate(clauses)
        if lacking and place not in found
        for there, score in family.clause_index.nearest(clause.terms, CANDIDATES, REWORDED_CLAUSE)
        if there in lacking
    ]
    if clauses and 0 not in found and not clauses[0].number:  # the title and the parties
        scored += ((1.0, 0, there) for there in lacking if family.clauses[there].heading == RUBRUM)
    return assign(scored)


def match_clauses(
    clauses: Sequence[DraftClause], references: Sequence[ReferenceClause], index: TermIndex
) -> dict[int, int]:
    headings = [terms(sketch(reference.heading)) for reference in references]
    namesakes = defaultdict(list)
    for there, heading in enumerate(headings):
        namesakes[frozenset(heading)].append(there)
    seen: Counter[frozenset[str]] = Counter()
    scored = []
    for place, clause in enumerate(clauses):
        name = frozenset(terms(sketch(clause.heading)))
        # Of many clauses with one heading, the one in the same turn is the likeliest.
        same = namesakes.get(name, []) if name else []
        candidates = dict.fromkeys([*same[seen[name] : seen[name] + 1], *same[:1]], 0.0)
        seen[name] += 1
        for there, score in (candidates | dict(index.nearest(clause.terms, CANDIDATES))).items():
            score += SAME_HEADING * 2 * len(name & headings[there]) / (len(name) + len(headings[there]) or 1)
            if score >= SAME_CLAUSE:
                apart = abs(place / len(clauses) - there / len(references))
                frequency = min(1.0, len(references[there].documents) / CANDIDATES**2)
                scored.append((score + NUDGE * (3 * frequency - apart), place, there))
    return assign(scored)


def pair_sentences(
    sentences: Sequence[DraftSentence],
    references: Sequence[ReferenceSentence],
    by_wording: Mapping[str, Sequence[ReferenceSentence]],
) -> dict[DraftSentence, ReferenceSentence]:
    """Within one clause: first those that stand in it word for word."""
    found: dict[DraftSentence, ReferenceSentence] = {}
    free = dict.fromkeys(references)
    repeats: Counter[str] = Counter()
    for sentence in sentences:
        same = by_wording.get(sentence.text, ())
        turn = same[repeats[sentence.text] : repeats[sentence.text] + CANDIDATES]
        repeats[sentence.text] += 1
        if known := [reference for reference in (*turn, *same[:1]) if reference in free]:
            found[sentence] = max(known, key=lambda reference: len(reference.wordings[sentence.text]))
            del free[found[sentence]]
    rest = [sentence for sentence in sentences if sentence not in found]
    if 0 < len(rest) * len(free) <= MOST_COMPARISONS:
        found |= assign(_alike(rest, list(free)))
    return found


def _alike(
    sentences: Sequence[DraftSentence], references: Sequence[ReferenceSentence]
) -> Iterator[tuple[float, DraftSentence, ReferenceSentence]]:
    owners = [place for place, reference in enumerate(references) for _ in reference.sketches]
    known = [sketched for reference in references for sketched in reference.sketches]
    drafted = [sentence.sketch for sentence in sentences]
    common: Any = cdist(drafted, known, scorer=LCSseq.similarity)
    rows, columns = np.array([*map(len, drafted)])[:, None], np.array([*map(len, known)])
    shares = 2 * common / np.maximum(rows + columns, 1)
    is_part = (common >= WHOLE * np.minimum(rows, columns)) & (common >= SHORTEST_PART)
    most = max(len(reference.documents) for reference in references)
    for row, column in np.argwhere((shares >= SAME_SENTENCE) | is_part).tolist():
        reference = references[owners[column]]
        apart = abs(row / len(sentences) - owners[column] / len(references))
        score = shares[row, column] + NUDGE * (2 * len(reference.documents) / most - apart)
        yield score, sentences[row], reference


def _in_between(
    sentences: Sequence[DraftSentence],
    paired: Mapping[DraftSentence, ReferenceSentence],
    standard: Sequence[ReferenceSentence],
    free: set[ReferenceSentence],
) -> dict[DraftSentence, ReferenceSentence]:
    """What is left between the same two pairs on either side, whichever clauses those are in."""
    places = {reference: place for place, reference in enumerate(standard)}
    found: dict[DraftSentence, ReferenceSentence] = {}
    run: list[DraftSentence] = []
    start = 0
    for sentence in (*sentences, None):
        if sentence and sentence not in paired:
            run.append(sentence)
            continue
        end = places[paired[sentence]] if sentence else len(standard)
        if run and end - start <= LONGEST:
            left = [reference for reference in standard[start:end] if reference in free]
            more = pair_sentences(run, left, {})
            free.difference_update(more.values())
            found |= more
        run, start = [], end + 1
    return found


def _elsewhere(
    sentences: Iterable[DraftSentence], free: Container[ReferenceSentence], index: SentenceIndex
) -> Iterator[tuple[float, DraftSentence, ReferenceSentence]]:
    """Where a sentence was moved, or the headings fall otherwise."""
    for sentence in sentences:
        for reference in index.resembling(sentence.sketch, 2 * CANDIDATES):
            if reference in free and (score := reference.similarity(sentence.sketch)) >= SAME_ELSEWHERE:
                holders = len(reference.wordings.get(sentence.text, ()))
                yield score + NUDGE * holders / (holders + CANDIDATES), sentence, reference
