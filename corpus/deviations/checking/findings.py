"""What checking gives."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Self

from corpus.passages.mining.keys import digest
from corpus.text.messages import Message

Kind = Literal["changed", "inserted", "missing", "reordered"]


class Reason(StrEnum):
    NEGATION = "negation"
    MODAL = "modal"
    OPPOSITE = "opposite"
    PROVISO = "proviso"
    QUALIFIER = "qualifier"
    DEADLINE = "deadline"
    NUMBER = "number"
    NORM = "norm"
    CROSS_REFERENCE = "cross-reference"
    WORDS = "words"
    TERM = "term"
    SENTENCE_ADDED = "sentence-added"
    SENTENCE_DROPPED = "sentence-dropped"
    SENTENCE_REPLACED = "sentence-replaced"
    REWORDED = "reworded"
    ORDER = "order"
    ACCEPTED = "accepted"
    VARIANT = "variant"
    SLOT = "slot"
    MISREAD = "misread"
    SPELLING = "spelling"

    @property
    def label(self) -> Message:
        return _REASONS[self][1]

    @property
    def weight(self) -> float:
        """How much a lawyer should mind, from 0 for what is minor to 1."""
        return _REASONS[self][0]


_REASONS = {
    Reason.NEGATION: (1.0, Message("Negation")),
    Reason.MODAL: (0.85, Message("Modal verb")),
    Reason.OPPOSITE: (0.95, Message("Opposite")),
    Reason.PROVISO: (0.9, Message("Proviso")),
    Reason.QUALIFIER: (0.75, Message("Restriction")),
    Reason.DEADLINE: (1.0, Message("Deadline")),
    Reason.NUMBER: (0.9, Message("Number")),
    Reason.NORM: (0.8, Message("Cited norm")),
    Reason.CROSS_REFERENCE: (0.3, Message("Cross-reference")),
    Reason.WORDS: (0.6, Message("Words added or dropped")),
    Reason.TERM: (0.35, Message("Another term")),
    Reason.SENTENCE_ADDED: (0.8, Message("Sentence added")),
    Reason.SENTENCE_DROPPED: (0.8, Message("Sentence dropped")),
    Reason.SENTENCE_REPLACED: (0.55, Message("Sentence replaced")),
    Reason.REWORDED: (0, Message("Reworded")),
    Reason.ORDER: (0, Message("Another order")),
    Reason.ACCEPTED: (0, Message("Accepted variant")),
    Reason.VARIANT: (0, Message("Common variant")),
    Reason.SLOT: (0, Message("Filled slot")),
    Reason.MISREAD: (0, Message("Typing or OCR error")),
    Reason.SPELLING: (0, Message("Spelling, punctuation or grammar")),
}


class Judgement(NamedTuple):
    reason: Reason
    evidence: Message | None = None  # "212 of 214 documents say …"
    score: float = 0.0  # above 0 where it is material
    place: tuple[int, int] | None = None  # of material words, within the sentence


@dataclass(frozen=True, slots=True)
class Deviation:
    kind: Kind
    start: int
    end: int  # equal to `start` for a missing sentence
    text: str
    standard: str  # empty for an inserted sentence
    sentence: int  # the standard sentence that it concerns, or stands next to
    wording: str  # a digest that is the same wherever this deviation recurs, whatever fills the free slots
    judgements: tuple[Judgement, ...]  # the most serious first

    @property
    def reason(self) -> Reason:
        return self.judgements[0].reason

    @property
    def score(self) -> float:
        return self.judgements[0].score

    @property
    def is_material(self) -> bool:
        return self.score > 0

    @property
    def severity(self) -> str:
        return "material" if self.is_material else "minor"

    @property
    def evidence(self) -> list[Message]:
        """For what makes it material, or else for all of it."""
        return [j.evidence for j in self.judgements if j.evidence and (j.score or not self.is_material)]

    def as_stored(self) -> list[Any]:
        judgements = [
            (j.reason, j.evidence and j.evidence.as_json(), j.score, j.place) for j in self.judgements
        ]
        return [
            self.kind,
            self.start,
            self.end,
            self.text,
            self.standard,
            self.sentence,
            self.wording,
            judgements,
        ]

    @classmethod
    def from_stored(cls, stored: list[Any]) -> Self:
        kind, start, end, text, standard, sentence, wording, judged = stored
        judgements = tuple(
            Judgement(Reason(reason), evidence and Message.from_json(evidence), score, place and tuple(place))
            for reason, evidence, score, place in judged
        )
        return cls(kind, start, end, text, standard, sentence, wording, judgements)

    def accepted(self) -> Self:
        return replace(self, judgements=(Judgement(Reason.ACCEPTED),))

    def as_json(self) -> dict[str, Any]:
        fields = ("kind", "severity", "start", "end", "text", "standard", "reason")
        return {name: getattr(self, name) for name in fields} | {
            "evidence": list(map(str, self.evidence)),
            "score": round(self.score, 3),
        }


def keyed(deviations: Iterable[Deviation]) -> dict[str, Deviation]:
    """Names each by the document's own words, which neither a new mining nor a change elsewhere alters."""
    seen: Counter[str] = Counter()
    found = {}
    for deviation in deviations:
        name = digest(deviation.text) if deviation.text else deviation.wording
        name += "r" * (deviation.kind == "reordered")
        seen[name] += 1
        found[f"{name}-{seen[name]}"] = deviation
    return found
