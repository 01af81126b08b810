"""What checking gives."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Self

from corpus.passages.mining.keys import digest
from corpus.passages.mining.tokens import tokenize
from corpus.text.messages import Message

Kind = Literal["changed", "inserted", "missing", "reordered"]
Basis = Literal["documents", "template", "house clause"]

_POINT = re.compile(r"(?<=\d)[.,](?=\d)")
_SIGN = re.compile(r"[+±≤≥<>×÷~≈☐☒☑‰]|(?<!\S)[-−–](?=\d)")


class Reason(StrEnum):
    NEGATION = "negation"
    MODAL = "modal"
    OPPOSITE = "opposite"
    PROVISO = "proviso"
    QUALIFIER = "qualifier"
    DEADLINE = "deadline"
    NUMBER = "number"
    RANGE = "range"
    NORM = "norm"
    CROSS_REFERENCE = "cross-reference"
    WORDS = "words"
    TERM = "term"
    SENTENCE_ADDED = "sentence-added"
    SENTENCE_DROPPED = "sentence-dropped"
    SENTENCE_REPLACED = "sentence-replaced"
    SENTENCE_MOVED = "sentence-moved"
    CLAUSE_ADDED = "clause-added"
    CLAUSE_DROPPED = "clause-dropped"
    REWORDED = "reworded"
    UNFILLED = "unfilled"
    OWN_TEXT = "own-text"
    CLAUSE_MOVED = "clause-moved"
    ORDER = "order"
    FITTED = "fitted"
    ACCEPTED = "accepted"
    VARIANT = "variant"
    USUAL_VALUE = "usual-value"
    SLOT = "slot"
    EQUAL_MODAL = "equal-modal"
    EQUAL_VALUE = "equal-value"
    NUMBERING = "numbering"
    MISREAD = "misread"
    SPELLING = "spelling"

    @property
    def label(self) -> Message:
        return _REASONS[self][1]

    @property
    def weight(self) -> float:
        """How much a lawyer should mind, up to 1. Those with 0 are the closed list of harmless reasons."""
        return _REASONS[self][0]


_REASONS = {
    Reason.NEGATION: (1.0, Message("Negation")),
    Reason.MODAL: (0.85, Message("Modal verb")),
    Reason.OPPOSITE: (0.95, Message("Opposite")),
    Reason.PROVISO: (0.9, Message("Proviso")),
    Reason.QUALIFIER: (0.75, Message("Restriction")),
    Reason.DEADLINE: (1.0, Message("Deadline")),
    Reason.NUMBER: (0.9, Message("Number")),
    Reason.RANGE: (1.0, Message("Outside the usual range")),
    Reason.NORM: (0.8, Message("Cited norm")),
    Reason.CROSS_REFERENCE: (0.3, Message("Cross-reference")),
    Reason.WORDS: (0.6, Message("Words added or dropped")),
    Reason.TERM: (0.5, Message("Another term")),
    Reason.SENTENCE_ADDED: (0.8, Message("Sentence added")),
    Reason.SENTENCE_DROPPED: (0.8, Message("Sentence dropped")),
    Reason.SENTENCE_REPLACED: (0.55, Message("Sentence replaced")),
    Reason.SENTENCE_MOVED: (0.5, Message("Moved to another clause")),
    Reason.CLAUSE_ADDED: (0.95, Message("Clause added")),
    Reason.CLAUSE_DROPPED: (1.0, Message("Clause dropped")),
    Reason.REWORDED: (0.3, Message("Reworded")),
    Reason.UNFILLED: (0.9, Message("Blank left unfilled")),
    Reason.OWN_TEXT: (0, Message("Free text, not compared")),
    Reason.CLAUSE_MOVED: (0, Message("Clause moved")),
    Reason.ORDER: (0, Message("Another order")),
    Reason.FITTED: (0, Message("Formula fitted to the case")),
    Reason.ACCEPTED: (0, Message("Accepted variant")),
    Reason.VARIANT: (0, Message("Common variant")),
    Reason.USUAL_VALUE: (0, Message("Usual value")),
    Reason.SLOT: (0, Message("Filled blank")),
    Reason.EQUAL_MODAL: (0, Message("Equivalent modal verb")),
    Reason.EQUAL_VALUE: (0, Message("Equal value or period")),
    Reason.NUMBERING: (0, Message("Numbering or heading")),
    Reason.MISREAD: (0, Message("Typing or OCR error")),
    Reason.SPELLING: (0, Message("Spelling, punctuation or grammar")),
}
_RANKS = {reason: rank for rank, reason in enumerate(Reason)}


class Rating(NamedTuple):
    reason: Reason
    evidence: Message | None = None  # "212 of 214 documents say …"
    score: float = 0.0  # above 0 where it is material
    place: tuple[int, int] | None = None  # of material words, within the sentence

    def as_stored(self) -> dict[str, Any]:
        return self._asdict() | {"evidence": self.evidence and self.evidence.as_json()}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        evidence, place = stored["evidence"], stored["place"]
        message = evidence and Message.from_json(evidence)
        return cls(Reason(stored["reason"]), message, stored["score"], place and tuple(place))


def ranked(ratings: Iterable[Rating]) -> tuple[Rating, ...]:
    """The most serious first, and each harmless reason once."""
    once = {(j.reason, j.score and j.place): j for j in ratings}
    return tuple(sorted(once.values(), key=lambda j: (-j.score, _RANKS[j.reason])))


@dataclass(frozen=True, slots=True)
class Deviation:
    kind: Kind
    start: int
    end: int  # equal to `start` for a missing sentence
    text: str
    standard: str  # empty for an inserted sentence
    sentence: int  # the mined sentence that it concerns, or 0
    wording: str  # a digest that is the same wherever this deviation recurs, whatever fills the free slots
    ratings: tuple[Rating, ...]  # the most serious first
    basis: Basis | None  # None in a finding that an earlier version stored
    origin: int = field(default=-1, compare=False)  # where the standard's words stand in a template

    @property
    def reason(self) -> Reason:
        return self.ratings[0].reason

    @property
    def score(self) -> float:
        return self.ratings[0].score

    @property
    def is_material(self) -> bool:
        return self.score > 0

    @property
    def is_shown(self) -> bool:
        """Whether it shows without asking for the minor ones."""
        return self.is_material or self.reason == Reason.UNFILLED

    @property
    def harmless(self) -> list[Reason]:
        """Why its other differences are not raised."""
        return [j.reason for j in self.ratings[1:] if not j.reason.weight]

    @property
    def severity(self) -> str:
        return "material" if self.is_material else "minor"

    @property
    def evidence(self) -> list[Message]:
        """For what makes it material, or else for all of it."""
        found = (j.evidence for j in self.ratings if j.evidence and (j.score or not self.is_material))
        return list({str(message): message for message in found}.values())

    def as_stored(self) -> dict[str, Any]:
        stored = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        return stored | {"ratings": [rating.as_stored() for rating in self.ratings]}

    @classmethod
    def from_stored(cls, stored: dict[str, Any] | list[Any]) -> Self:
        named = _by_field(stored) if isinstance(stored, list) else stored
        return replace(cls(**named), ratings=tuple(map(Rating.from_stored, named["ratings"])))

    def __hash__(self) -> int:
        return hash((self.kind, self.start, self.standard))

    def accepted(self) -> Self:
        return replace(self, ratings=(Rating(Reason.ACCEPTED),))

    def as_json(self) -> dict[str, Any]:
        names = ("kind", "severity", "start", "end", "text", "standard", "reason", "basis")
        return {name: getattr(self, name) for name in names} | {
            "evidence": list(map(str, self.evidence)),
            "harmless": self.harmless,
            "score": round(self.score, 3),
        }


def _by_field(row: list[Any]) -> dict[str, Any]:
    """An earlier version stored a finding as a list, and without its basis."""
    names = ("kind", "start", "end", "text", "standard", "sentence", "wording", "ratings")
    named = dict(zip(names, row, strict=False))
    ratings = [
        dict(zip(("reason", "evidence", "score", "place"), each, strict=True)) for each in named["ratings"]
    ]
    return named | {"ratings": ratings, "basis": None}


def wording_of(kind: Kind, text: str, standard: str, ratings: Sequence[Rating], basis: Basis) -> str:
    """Accepting "sixty days" must not accept "ninety days", but any date in a free slot.

    What was accepted against one standard is not accepted against a later house clause or template.
    Accepted variants are stored as these digests, so a change here loses them.
    """
    if kind == "missing":
        return digest(f"missing {standard}" + _prescription(standard, basis))
    if not (places := [j.place or (0, len(text)) for j in ratings if j.score]):
        return ""
    tokens = tokenize(text)
    terms = [t.term if t.value and any(a <= t.start < b for a, b in places) else t.key for t in tokens]
    # A digest passes over punctuation, which tells "2,5" from "25" and "<" from ">".
    marks = [str(point.start()) for term in terms for point in _POINT.finditer(term)]
    marks += (str(ord(sign)) for sign in _SIGN.findall(text))
    return digest(" ".join((kind, *terms, *marks)) + _prescription(standard, basis))


def keyed(deviations: Iterable[Deviation]) -> dict[str, Deviation]:
    """Names each by the words that it is about, which a change elsewhere does not alter."""
    seen: Counter[str] = Counter()
    found = {}
    for deviation in deviations:
        words = deviation.text + _prescription(deviation.standard, deviation.basis)
        name = digest(words) if deviation.text else deviation.wording
        name += "r" * (deviation.kind == "reordered")
        seen[name] += 1
        found[f"{name}-{seen[name]}"] = deviation
    return found


def _prescription(standard: str, basis: Basis | None) -> str:
    return f" {basis} {standard}" if basis in ("template", "house clause") else ""
