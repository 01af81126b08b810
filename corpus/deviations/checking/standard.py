"""What a contract is compared with: a family of signed contracts, a template or a house clause."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Self

from corpus.deviations.checking.evidence import Documents, enough, others
from corpus.deviations.checking.findings import Basis
from corpus.deviations.checking.forms import ReferenceForm, forms_of
from corpus.deviations.checking.outline import outline, sentences_of
from corpus.deviations.checking.sketches import VALUE, TermIndex, similarity, sketch, terms
from corpus.reading.document import Body, Span

Route = tuple[int, ...]  # a clause's sentences, by their numbers in it
OWN_PROSE, OWN_NAME = -1, -2  # in a route: a sentence, or a line with a name, that few documents have
PRESCRIBED = frozenset([0])  # the one document that a template or house clause is
SKETCHES = 5  # of a sentence's most frequent wordings, to recognise it by
CLAUSE_POSTINGS, SENTENCE_POSTINGS = 2000, 300
LEAST_COSINE = 0.2  # below which a sentence is not worth comparing


@dataclass(eq=False)
class ReferenceSentence:
    wordings: dict[str, Documents]  # the most frequent first
    is_heading: bool = False
    mined: int = 0  # its number in the mining; for a house clause, that clause's, negated
    chosen: str = ""  # the reference wording that editors chose
    origin: Span = Span(-1, -1)  # noqa: RUF009 (its place in a template)
    clause: int = 0  # the clause's place in the family, and its own in the clause
    number: int = 0

    @classmethod
    def of(cls, holders: Mapping[str, Set[int]], is_heading: bool, mined: int, chosen: str = "") -> Self:
        """From the documents of each wording, in any order."""
        ranked = sorted(holders, key=lambda text: -len(holders[text]))
        return cls({text: frozenset(holders[text]) for text in ranked}, is_heading, mined, chosen)

    @property
    def text(self) -> str:
        return self.chosen or next(iter(self.wordings))

    @cached_property
    def documents(self) -> Documents:
        return frozenset().union(*self.wordings.values())

    @cached_property
    def sketches(self) -> list[str]:
        return list(dict.fromkeys(map(sketch, [self.text, *islice(self.wordings, SKETCHES)])))

    @cached_property
    def fixed_words(self) -> int:
        """How many of its words are neither a value nor any one contract's."""
        counts = Counter(letter for sketched in self.sketches for letter in set(sketched))
        return sum(letter != VALUE and 2 * counts[letter] > len(self.sketches) for letter in self.sketches[0])

    def similarity(self, sketched: str) -> float:
        """To the wording that comes closest."""
        return max(similarity(sketched, known) for known in self.sketches)

    @cached_property
    def forms(self) -> list[ReferenceForm]:
        return forms_of(self.wordings, self.chosen)


@dataclass(eq=False)
class ReferenceClause:
    heading: str
    number: str  # the one that it most often bears
    terms: dict[str, float]  # the share of its documents that have each
    sentences: list[ReferenceSentence]  # in the usual order
    routes: dict[Route, Documents]

    @cached_property
    def documents(self) -> Documents:
        return frozenset().union(*self.routes.values())

    @cached_property
    def length(self) -> float:
        """How many standard sentences a document has in it, on average."""
        counts = (len(s.documents) for s in self.sentences if not s.is_heading)
        return sum(counts) / len(self.documents)

    @cached_property
    def by_wording(self) -> dict[str, list[ReferenceSentence]]:
        found: dict[str, list[ReferenceSentence]] = {}
        for sentence in self.sentences:
            for text in sentence.wordings:
                found.setdefault(text, []).append(sentence)
        return found

    def between(self, before: int | None, after: int | None, own: Documents) -> Counter[Route]:
        """What the documents that have both sentences have between them. None is the clause's edge."""
        found: Counter[Route] = Counter()
        for (route, documents), places in zip(self.routes.items(), self._places, strict=True):
            start = -1 if before is None else places.get(before, len(route))
            end = len(route) if after is None else places.get(after, -1)
            if start < end:
                found[route[start + 1 : end]] += others(documents, own)
        return +found

    @cached_property
    def _places(self) -> list[dict[int, int]]:
        return [{number: place for place, number in enumerate(route)} for route in self.routes]


@dataclass(eq=False)
class Family:
    name: str
    terms: dict[str, float]  # the share of its documents that have each
    clauses: list[ReferenceClause]  # in the usual order
    basis: Basis = "documents"
    text: str = field(default="", repr=False)  # of a template

    def __post_init__(self) -> None:
        for place, clause in enumerate(self.clauses):
            for number, sentence in enumerate(clause.sentences):
                sentence.clause, sentence.number = place, number

    @classmethod
    def prescribed(cls, name: str, body: Body, basis: Basis = "template", mined: int = 0) -> Self:
        """A family of one, whose every word counts."""
        drafted = outline(body)
        clauses = [
            ReferenceClause(
                clause.heading,
                clause.number,
                dict.fromkeys(clause.terms, 1.0),
                [
                    ReferenceSentence({s.text: PRESCRIBED}, s.is_heading, mined, origin=Span(s.start, s.end))
                    for s in clause.sentences
                ],
                {tuple(range(len(clause.sentences))): PRESCRIBED},
            )
            for clause in drafted
        ]
        words = terms("".join(sentence.sketch for sentence in sentences_of(drafted)))
        return cls(name, dict.fromkeys(words, 1.0), clauses, basis, body.text)

    @property
    def is_prescribed(self) -> bool:
        return self.basis != "documents"

    @cached_property
    def documents(self) -> Documents:
        return frozenset().union(*(clause.documents for clause in self.clauses))

    def needed(self, own: Documents) -> int:
        """How many documents make a wording, a sentence or a clause standard."""
        return 1 if self.is_prescribed else enough(others(self.documents, own))

    @cached_property
    def length(self) -> float:
        return math.hypot(*self.terms.values())

    @cached_property
    def sentences(self) -> list[ReferenceSentence]:
        return [sentence for clause in self.clauses for sentence in clause.sentences]

    @cached_property
    def clause_index(self) -> TermIndex:
        return TermIndex([clause.terms for clause in self.clauses], CLAUSE_POSTINGS)

    @cached_property
    def sentence_index(self) -> "SentenceIndex":
        return SentenceIndex(self.sentences)

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "terms": self.terms, "clauses": list(map(_stored, self.clauses))}

    @classmethod
    def from_json(cls, stored: dict[str, Any], members: Documents, chosen: dict[int, str]) -> Self:
        """As far as these documents have it, and with the reference wordings of mined sentences."""
        loaded = (_loaded(clause, members, chosen) for clause in stored["clauses"])
        return cls(stored["name"], stored["terms"], [clause for clause in loaded if clause.routes])


class SentenceIndex:
    def __init__(self, sentences: Iterable[ReferenceSentence]) -> None:
        self._sentences = list(sentences)
        self._index = TermIndex(list(map(_common_terms, self._sentences)), SENTENCE_POSTINGS)
        self._exact: dict[str, list[ReferenceSentence]] = {}
        for sentence in self._sentences:
            for sketched in sentence.sketches:
                self._exact.setdefault(sketched, []).append(sentence)

    def resembling(self, sketched: str, count: int) -> list[ReferenceSentence]:
        nearest = self._index.nearest(terms(sketched), count, LEAST_COSINE)
        return [*self._exact.get(sketched, ())[:count], *(self._sentences[number] for number, _ in nearest)]


def _common_terms(sentence: ReferenceSentence) -> dict[str, float]:
    counts = Counter(term for sketched in sentence.sketches for term in terms(sketched))
    shares = {term: count / len(sentence.sketches) for term, count in counts.items()}
    return {term: share for term, share in sorted(shares.items()) if share > 1 / SKETCHES}


def _stored(clause: ReferenceClause) -> dict[str, Any]:
    sentences = [
        {
            "wordings": [{"text": text, "documents": sorted(found)} for text, found in each.wordings.items()],
            "is_heading": each.is_heading,
            "mined": each.mined,
        }
        for each in clause.sentences
    ]
    return {
        "heading": clause.heading,
        "number": clause.number,
        "terms": clause.terms,
        "sentences": sentences,
        "routes": [
            {"sentences": route, "documents": sorted(found)} for route, found in clause.routes.items()
        ],
    }


def _loaded(stored: dict[str, Any], members: Documents, chosen: dict[int, str]) -> ReferenceClause:
    sentences: list[ReferenceSentence] = []
    numbers = {OWN_PROSE: OWN_PROSE, OWN_NAME: OWN_NAME}
    for place, row in enumerate(stored["sentences"]):
        if kept := {
            w["text"]: left for w in row["wordings"] if (left := members.intersection(w["documents"]))
        }:
            numbers[place], mined = len(sentences), row["mined"]
            sentences.append(ReferenceSentence(kept, row["is_heading"], mined, chosen.get(mined, "")))
    routes = {
        tuple(map(numbers.__getitem__, route["sentences"])): left
        for route in stored["routes"]
        if (left := members.intersection(route["documents"]))
    }
    return ReferenceClause(stored["heading"], stored["number"], stored["terms"], sentences, routes)
