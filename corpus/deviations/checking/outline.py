"""A document as clauses and sentences. Only their numbering is left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from corpus.deviations.checking.sketches import sketch, terms
from corpus.passages.mining.keys import first_word
from corpus.reading.document import RUBRUM, Body
from corpus.text.patterns import MONTHS, is_closed

LONGEST_OPEN = 200  # characters of a line whose sentence may go on in the next

_DIVISION = r"§|Art\.?|Artikel|Ziffer|Ziff\.|Klausel|Abschnitt|Kapitel|Teil|Titel"
_LABEL = re.compile(
    rf"(?i:{_DIVISION})\s?(\d+[a-z]?(?:\.\d+)*|[IVX]+)\b[.:)]?(?:\s+[-–:]?\s*(?=[A-ZÄÖÜ„\"(])|$)"
    r"(?![A-Z][a-z]*[A-Z][A-Za-z]{0,2}\b(?<![A-Z]{4})|Abs\b|Absatz|Satz)"  # else it cites a norm
)
_HEADING_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)(?:[.)]\s*|\s+(?!Tag|Woche|Monat|Jahr))(?=[A-ZÄÖÜ])")
_DEEP_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.\s+")
_SAYS_SOMETHING = re.compile(r"[^\W_]|\[[^\]]+\]|[☐☒☑]")


@dataclass(eq=False, slots=True)
class DraftSentence:
    text: str
    start: int
    end: int
    clause: int  # its place in the outline
    is_heading: bool
    sketch: str

    @classmethod
    def within(cls, text: str, start: int, end: int, clause: int, is_heading: bool = False) -> Self:
        words = text[start:end]
        return cls(words, start, end, clause, is_heading, sketch(words))


@dataclass(eq=False)
class DraftClause:
    start: int  # of its number, where it has one
    end: int
    heading: str = ""
    number: str = ""
    sentences: list[DraftSentence] = field(default_factory=list)

    @cached_property
    def terms(self) -> set[str]:
        return terms("".join(sentence.sketch for sentence in self.sentences))


def outline(body: Body) -> list[DraftClause]:
    """A heading opens a clause, unless it follows another. What comes before the first is a clause too."""
    text, headings = body.text, {start for start, _ in body.headings}
    clauses: list[DraftClause] = []
    in_heading, heading_ends = False, dict(body.headings)
    heading_end = -1
    for start, end in body.sentences:
        heading_end = heading_ends[start] if start in headings else heading_end
        is_heading = end <= heading_end
        if not clauses or (is_heading and not in_heading):
            clauses.append(DraftClause(start, end, "" if is_heading or not headings else RUBRUM))
        clause, in_heading = clauses[-1], is_heading
        clause.end = end
        skipped, number = numbering(text[start:end], is_heading)
        if is_heading:
            clause.number = number or clause.number
        if (
            not (skipped or is_heading)
            and clause.sentences
            and _runs_on(clause.sentences[-1], text[start:end])
        ):
            clause.sentences[-1] = DraftSentence.within(
                text, clause.sentences[-1].start, end, len(clauses) - 1
            )
        elif _SAYS_SOMETHING.search(text, start + skipped, end):
            sentence = DraftSentence.within(text, start + skipped, end, len(clauses) - 1, is_heading)
            clause.sentences.append(sentence)
            clause.heading = sentence.text if is_heading else clause.heading
    return clauses


def _runs_on(last: DraftSentence, text: str) -> bool:
    """Whether a paragraph mark has cut a sentence in two, as in text pasted from a PDF."""
    is_open = not last.is_heading and last.text[-1].isalpha() and len(last.text) <= LONGEST_OPEN
    return is_open and text[0].islower() and is_closed(text) and "|" not in last.text + text


def sentences_of(clauses: Sequence[DraftClause]) -> list[DraftSentence]:
    return [sentence for clause in clauses for sentence in clause.sentences]


def numbering(sentence: str, is_heading: bool) -> tuple[int, str]:
    """How many characters only number the sentence, and the clause's number among them."""
    label = _LABEL.match(sentence) if is_heading or not is_closed(sentence) else None
    if label := label or (_HEADING_NUMBER.match(sentence) if is_heading else None):
        skipped, number = label.end(), label[1]
    else:
        deep = _DEEP_NUMBER.match(sentence)
        skipped, number = deep.end() if deep else first_word(sentence), ""
    is_a_value = sentence.startswith((*MONTHS, "|", "%", "€", "EUR", "Euro"), skipped)
    return (0, "") if is_a_value and sentence[0].isdigit() else (skipped, number)
