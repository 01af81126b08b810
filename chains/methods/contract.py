"""What every method is given, and what it answers."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol, Self

from corpus.norms.norm import Norm
from corpus.reading.document import EDITORIAL, Body, Metadata, Span
from corpus.text.progress import Progress, silent


@dataclass(frozen=True, slots=True)
class Case:
    """All that a method may know of a decision: never its chain, title or Leitsatz."""

    body: Body
    court: str = ""
    chamber: str = ""
    date: datetime.date | None = None
    docket: str = ""

    @classmethod
    def of(cls, body: Body, metadata: Metadata) -> Self:
        """Blank the editorial sections out, so that every offset still points into the document."""
        for name, start, end in body.sections:
            if name in EDITORIAL:
                body = replace(
                    body,
                    text=body.text[:start] + " " * (end - start) + body.text[end:],
                    sentences=tuple(s for s in body.sentences if not start <= s.start < end),
                    citations=tuple(c for c in body.citations if not start <= c.start < end),
                )
        return cls(body, metadata.court, metadata.chamber, metadata.date, metadata.docket)


@dataclass(frozen=True, slots=True)
class Example:
    """A decision with its gold or approved chain. A reference entry's case has no text."""

    key: int  # the stored document's; evidence names similar decisions by it
    case: Case
    chain: tuple[Norm, ...]
    title: str = ""
    headnote: str = ""
    rejected: tuple[Norm, ...] = ()  # suggested, and removed by an editor


@dataclass(frozen=True, slots=True)
class Evidence:
    passages: tuple[Span, ...] = ()  # in the decision, the most telling first
    similar: tuple[int, ...] = ()  # keys of local examples whose chains hold the norm
    precedents: int = 0  # similar decisions with the norm, those behind the starter model included
    goes_with: tuple[Norm, ...] = ()  # cited norms that often share a chain with it


@dataclass(frozen=True, slots=True)
class Candidate:
    norm: Norm
    score: float  # from 0 to 1
    evidence: Evidence = Evidence()


@dataclass(frozen=True, slots=True)
class SuggestedChain:
    norms: tuple[Candidate, ...]  # the chain, in its order
    candidates: tuple[Candidate, ...]  # every ranked norm, best first, the chain's included
    remembered: bool = False  # the model learned from this very decision, so this is no prediction


@dataclass(frozen=True, slots=True)
class Training:
    """The circumstances of one training run."""

    options: Mapping[str, str] = field(default_factory=dict)  # as typed; each method checks its own
    progress: Progress = silent
    scratch: Path | None = None  # outlives a killed run, for checkpoints


class Method(Protocol):
    @classmethod
    def train(cls, examples: Sequence[Example], training: Training) -> Self:
        """Learn from the examples. They may load lazily: go through them, and keep no text."""

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]: ...

    def save(self, folder: Path) -> None:
        """Write into an empty folder, in a versioned format and without pickles."""

    @classmethod
    def load(cls, folder: Path) -> Self: ...
