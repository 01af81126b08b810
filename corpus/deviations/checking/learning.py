"""Sorts signed contracts into families, and learns each family's clauses by aligning its contracts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import mean

from corpus.deviations.checking.alignment import CANDIDATES, SAME_CLAUSE, match_clauses, pair_sentences
from corpus.deviations.checking.blanks import is_filling
from corpus.deviations.checking.evidence import enough
from corpus.deviations.checking.outline import DraftClause, DraftSentence, outline
from corpus.deviations.checking.sketches import TermIndex, cosine
from corpus.deviations.checking.standard import (
    CLAUSE_POSTINGS,
    OWN_NAME,
    OWN_PROSE,
    SKETCHES,
    Family,
    ReferenceClause,
    ReferenceSentence,
    Route,
)
from corpus.deviations.checking.words import read
from corpus.reading.document import Body

SAME_FAMILY = 0.5  # the cosine between a contract's terms and a family's
CHARACTERISTIC = 0.2  # the share of a group's members that must have a term
SAME_GROUP = 0.75  # the cosine between two groups that are one family
SHARED = 0.2  # the share of a clause's contracts that may have another, if the two are one
SMALLEST_FAMILY = 2
ROUNDS = 2  # a second one mends what was sorted while the groups were still small
LONGEST_NAME_LINE = 80  # characters
_NOUN = re.compile(r"[A-ZÄÖÜ][\w-]{3,}")

Members = list[tuple[int, DraftClause]]  # each with its document


@dataclass(eq=False)
class _Contract:
    id: int
    title: str
    clauses: list[DraftClause]
    terms: set[str]


@dataclass(eq=False)
class _Centroid:
    counts: Counter[str] = field(default_factory=Counter)
    size: int = 0
    shares: dict[str, float] = field(default_factory=dict)
    length: float = 0.0
    _summed: int = 0

    def add(self, words: set[str]) -> None:
        self.counts.update(words)
        self.size += 1
        if self.size >= 1.2 * self._summed:  # else a large group costs time for each new member
            self.sum_up()

    def sum_up(self) -> dict[str, float]:
        least = CHARACTERISTIC * self.size
        self.shares = {t: round(n / self.size, 2) for t, n in sorted(self.counts.items()) if n >= least}
        self.length, self._summed = math.hypot(*self.shares.values()), self.size
        return self.shares


def learn_families(
    contracts: Iterable[tuple[int, Body]], mined: Mapping[str, int], titles: Mapping[int, str] | None = None
) -> list[Family]:
    """`mined` gives the number that the mining has for a wording. The largest family comes first."""
    everyone = []
    for id, body in contracts:
        clauses = outline(body)
        words = set().union(*(clause.terms for clause in clauses))
        everyone.append(_Contract(id, (titles or {}).get(id, "").partition("(")[0], clauses, words))
    groups = sorted(_grouped(everyone), key=len, reverse=True)
    nouns = Counter(noun for contract in everyone for noun in set(_NOUN.findall(contract.title)))
    return [
        Family(
            _name(group, nouns, len(everyone)),
            _centroid(c.terms for c in group).shares,
            _clauses(group, mined),
        )
        for group in groups
        if len(group) >= SMALLEST_FAMILY
    ]


def _centroid(members: Iterable[set[str]]) -> _Centroid:
    centroid = _Centroid()
    for words in members:
        centroid.add(words)
    centroid.sum_up()
    return centroid


def _grouped(contracts: Sequence[_Contract]) -> list[list[_Contract]]:
    groups: dict[_Centroid, list[_Contract]] = {}
    for _ in range(ROUNDS):
        kept = sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)
        groups = {}
        for group in kept:
            centroid = _centroid(contract.terms for contract in group)
            if not any(_alike(centroid, other) for other in groups):
                groups[centroid] = []
        for contract in contracts:
            scores = {c: cosine(contract.terms, c.shares, c.length) for c in groups}
            best = max(scores, key=scores.__getitem__, default=None)
            if best is None or scores[best] < SAME_FAMILY:
                best = _Centroid()
            best.add(contract.terms)
            groups.setdefault(best, []).append(contract)
    return [group for group in groups.values() if group]


def _alike(one: _Centroid, other: _Centroid) -> bool:
    common = sum(share * other.shares.get(term, 0) for term, share in one.shares.items())
    return common >= SAME_GROUP * one.length * other.length


def _name(group: Sequence[_Contract], everywhere: Counter[str], total: int) -> str:
    """The longest word that most of their titles have, and most others lack."""
    nouns = Counter(noun for contract in group for noun in set(_NOUN.findall(contract.title)))
    common = [noun for noun in sorted(nouns) if 2 * nouns[noun] > len(group)]
    telling = [noun for noun in common if 3 * (everywhere[noun] - nouns[noun]) <= total - len(group)]
    return max(telling or common, key=len, default="")


def _clauses(group: Sequence[_Contract], mined: Mapping[str, int]) -> list[ReferenceClause]:
    """Each contract is aligned with the clauses of those before it, the most typical one first."""
    family = _centroid(contract.terms for contract in group)
    ordered = sorted(group, key=lambda contract: -cosine(contract.terms, family.shares, family.length))
    needed = enough(len(group) - 1)
    found: list[Members] = []
    for _ in range(ROUNDS):
        found = _sorted_into_clauses(
            ordered, _merged([members for members in found if len(members) >= needed])
        )
    places = {clause: place / len(c.clauses) for c in group for place, clause in enumerate(c.clauses)}
    usual = [members for members in found if len(members) >= needed]
    usual.sort(key=lambda members: mean(places[clause] for _, clause in members))
    return [_clause(members, needed, mined) for members in usual]


def _merged(found: Sequence[Members]) -> list[Members]:
    """Two clauses are one in other words if they are alike, and hardly a contract has both."""
    merged: list[Members] = []
    summaries = [_summary(members) for members in sorted(found, key=len, reverse=True)]
    index = TermIndex([summary.terms for summary in summaries], CLAUSE_POSTINGS)
    into: dict[int, int] = {}
    for place, members in enumerate(sorted(found, key=len, reverse=True)):
        own = summaries[place]
        near = index.nearest({term for term, share in own.terms.items() if share >= 0.5}, CANDIDATES)
        alike = [there for there, score in near if score >= SAME_CLAUSE]
        alike += (there for there, other in enumerate(summaries) if other.heading == own.heading != "")
        for there in (into[there] for there in alike if there < place):
            if sum(id in own.documents for id, _ in merged[there]) <= SHARED * len(members):
                merged[there] += members
                into[place] = there
                break
        else:
            into[place] = len(merged)
            merged.append(list(members))
    return merged


def _sorted_into_clauses(contracts: Sequence[_Contract], seeds: list[Members]) -> list[Members]:
    found: list[Members] = [[] for _ in seeds]
    references, counted = [_summary(members) for members in seeds], [len(members) for members in seeds]
    index = None
    for contract in contracts:
        index = index or TermIndex([reference.terms for reference in references], CLAUSE_POSTINGS)
        matched = match_clauses(contract.clauses, references, index)
        for place, clause in enumerate(contract.clauses):
            if place in matched:
                found[there := matched[place]].append((contract.id, clause))
                if len(found[there]) >= 2 * counted[there]:
                    references[there], counted[there], index = _summary(found[there]), len(found[there]), None
            elif not seeds:
                found.append([(contract.id, clause)])
                references.append(_summary(found[-1]))
                counted.append(1)
                index = None
    return found


def _summary(members: Members) -> ReferenceClause:
    """A clause as far as is needed to recognise it."""
    headings = Counter(clause.heading for _, clause in members if clause.heading)
    heading = headings.most_common(1)[0][0] if 3 * headings.total() >= len(members) else ""
    number = Counter(clause.number for _, clause in members).most_common(1)[0][0]
    shares = _centroid(clause.terms for _, clause in members).shares
    return ReferenceClause(heading, number, shares, [], {(): frozenset(id for id, _ in members)})


def _clause(members: Members, needed: int, mined: Mapping[str, int]) -> ReferenceClause:
    uses = _sorted_into_sentences(members)
    places = {
        s: place / len(clause.sentences) for _, clause in members for place, s in enumerate(clause.sentences)
    }
    standard = sorted(
        (found for found in uses if len(found) >= needed),
        key=lambda found: mean(places[sentence] for _, sentence in found),
    )
    numbers = {sentence: number for number, found in enumerate(standard) for _, sentence in found}
    routes: dict[Route, set[int]] = defaultdict(set)
    for id, clause in members:
        routes[tuple(numbers[s] if s in numbers else own_kind(s) for s in clause.sentences)].add(id)
    summary = _summary(members)
    sentences = [_sentence(found, mined) for found in standard]
    frozen = {route: frozenset(found) for route, found in routes.items()}
    return ReferenceClause(summary.heading, summary.number, summary.terms, sentences, frozen)


def own_kind(sentence: DraftSentence) -> int:
    is_short = len(sentence.text) <= LONGEST_NAME_LINE
    return OWN_NAME if is_short and is_filling(sentence.text, read(sentence.text)) else OWN_PROSE


def _sorted_into_sentences(members: Members) -> list[list[tuple[int, DraftSentence]]]:
    uses: dict[ReferenceSentence, list[tuple[int, DraftSentence]]] = {}
    by_wording: dict[str, list[ReferenceSentence]] = defaultdict(list)
    known: list[ReferenceSentence] = []
    for count, (id, clause) in enumerate(members, 1):
        paired = pair_sentences(clause.sentences, known, by_wording)
        for sentence in clause.sentences:
            if not (reference := paired.get(sentence)):
                known.append(reference := ReferenceSentence({sentence.text: frozenset()}))
            uses.setdefault(reference, []).append((id, sentence))
            if reference not in by_wording[sentence.text]:
                by_wording[sentence.text].append(reference)
                reference.wordings[sentence.text] = frozenset()
            if len(reference.sketches) < SKETCHES and sentence.sketch not in reference.sketches:
                reference.sketches.append(sentence.sketch)
            if len(uses[reference]).bit_count() == 1:  # often enough to settle ties
                reference.documents = frozenset(id for id, _ in uses[reference])
        if count % 100 == 0:  # what no other of a hundred has is a contract's own
            known = [reference for reference in known if len(uses[reference]) > 1]
    return list(uses.values())


def _sentence(uses: Sequence[tuple[int, DraftSentence]], mined: Mapping[str, int]) -> ReferenceSentence:
    holders = defaultdict(set)
    for id, sentence in uses:
        holders[sentence.text].add(id)
    numbers = Counter(mined[sentence.text] for _, sentence in uses if sentence.text in mined)
    is_heading = 2 * sum(sentence.is_heading for _, sentence in uses) > len(uses)
    return ReferenceSentence.of(holders, is_heading, max(numbers, key=numbers.__getitem__, default=0))
