"""What reading gives: one text, and offsets into it."""

import datetime
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from corpus.norms.norm import Citation, Norm
from corpus.reading.record import Field, FieldValue, Record
from corpus.text.messages import Message

Kind = Literal["decision", "contract"]

# The sections of a decision. A contract's sections are named by their headings.
RUBRUM = "Rubrum"
TITLE = "Titel"
CHAIN = "Normenkette"
HEADNOTE = "Leitsatz"
TENOR = "Tenor"
FACTS = "Tatbestand"
REASONS = "Gründe"
DISSENT = "Abweichende Meinung"
KEYWORDS = "Schlagworte"
REFERENCES = "Nachweise"  # Vorinstanzen, Fundstellen and Rechtskraft, as a portal lists them
# Added for publication, so never model input.
EDITORIAL = frozenset({TITLE, CHAIN, HEADNOTE, KEYWORDS, REFERENCES})
UNDIVIDED = "Text"  # the one section of a contract without headings

NAMING = ("court", "date", "docket")  # the metadata by which a decision is known

SUGGESTED = "Vorschlag, nicht freigegeben"  # how every export marks a chain or field that no one has approved
_SINGLE = {Field.TITLE, Field.HEADNOTE_KIND, Field.FINALITY}


class Span(NamedTuple):
    start: int
    end: int


class Section(NamedTuple):
    name: str
    start: int
    end: int


class MarginNumber(NamedTuple):
    """A Randnummer. It is no part of the text; `start` is where its paragraph begins."""

    number: int
    start: int


class Page(NamedTuple):
    start: int
    end: int
    scanned: bool


class Repair(NamedTuple):
    """A place where the text differs from what OCR read."""

    start: int
    end: int
    read_as: str


@dataclass(frozen=True, slots=True)
class Metadata:
    court: str = ""
    chamber: str = ""
    date: datetime.date | None = None
    docket: str = ""
    ecli: str = ""
    decision_type: str = ""  # Urteil, Beschluss, …
    title: str = ""
    headnote: str = ""


@dataclass(frozen=True, slots=True)
class Body:
    """A text with one paragraph a line, and its structure in the order of the text."""

    text: str = ""
    sections: tuple[Section, ...] = ()
    headings: tuple[Span, ...] = ()
    margin_numbers: tuple[MarginNumber, ...] = ()
    sentences: tuple[Span, ...] = ()  # a heading counts as a sentence
    citations: tuple[Citation, ...] = ()
    pages: tuple[Page, ...] = ()
    doubtful: tuple[Span, ...] = ()  # words that OCR was unsure of
    repairs: tuple[Repair, ...] = ()

    @property
    def norms(self) -> set[Norm]:
        return {norm for citation in self.citations for norm in citation.norms}

    def sentence_around(self, span: Span) -> Span:
        """The span itself where no one sentence holds it."""
        index = bisect_right(self.sentences, span.start, key=lambda sentence: sentence.start)
        return self.sentences[index - 1] if index and self.sentences[index - 1].end >= span.end else span


@dataclass(frozen=True, slots=True)
class ParsedDocument:
    id: str  # the one that the file gives, else the file's name without its ending
    source: str  # the path as given; inside an archive, "archive.zip/member.pdf"
    format: str
    fingerprint: str  # SHA-256 of the file, or of the row where a file holds many documents
    kind: Kind
    metadata: Metadata
    body: Body  # without text for a reference entry
    chain: tuple[Norm, ...] = ()
    chain_is_suggestion: bool = False  # an export marked it as not approved: it must not become gold
    collection: str = ""  # the one that the file names
    notices: tuple[Message, ...] = ()
    doubts: tuple[str, ...] = ()  # those of `NAMING` that may be misread
    record: Record = field(default_factory=dict, hash=False)  # the further fields that the file states
    derived: Mapping["Deriver", Any] = field(default_factory=dict, compare=False)  # see `batch.read_all`


Deriver = Callable[[ParsedDocument], Any]


@dataclass(frozen=True, slots=True)
class ListedChain:
    """A row of a CSV or Excel list that gives the chain or record of a decision stored elsewhere."""

    source: str
    row: int
    metadata: Metadata
    chain: tuple[Norm, ...]
    is_whole: bool = False  # an export's row, to which no other row adds
    identifier: str = ""  # of the file that such a row is about
    record: Record = field(default_factory=dict, hash=False)  # without suggestions

    def joined_with(self, later: Self) -> Self:
        """Norms and values add up. Of a title, or of a choice between two values, the first counts."""
        record = {**later.record, **self.record}
        for name in (self.record.keys() & later.record.keys()) - _SINGLE:
            record[name] = FieldValue(
                tuple(dict.fromkeys(self.record[name].values + later.record[name].values))
            )
        return replace(self, chain=tuple(dict.fromkeys(self.chain + later.chain)), record=record)


@dataclass(frozen=True, slots=True)
class Failure:
    source: str
    cause: Message
