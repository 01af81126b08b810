"""All that a check says about a document: what deviates, what is standard, and what was not compared."""

from collections.abc import Container
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, Self

from corpus.deviations.checking.findings import Basis, Deviation
from corpus.reading.document import Span
from corpus.text.messages import Message

# "formulae": of a decision. "extract": some clauses, so that the others are not missed.
Scope = Literal["whole", "extract", "formulae", "house clauses", "nothing"]

_LIMITS = {
    "extract": Message("This was taken for an extract, so no clause is reported as dropped."),
    "formulae": Message("In a decision, only the standard formulae are compared, and only slips are raised."),
    "house clauses": Message("Only the house clauses were compared. The rest of the text is unchecked."),
    "nothing": Message("Nothing was compared: this document has none of the standard text."),
}


class Match(NamedTuple):
    start: int
    end: int
    sentence: int  # the mined one, or 0; for a house clause, that clause's number, negated


class ChecklistItem(NamedTuple):
    """A usual clause of the family."""

    heading: str
    documents: int  # that have it
    start: int  # where the draft has it, or -1
    end: int


class Anchor(NamedTuple):
    """A sentence that the draft has in the template's order."""

    draft: Span
    template: Span


@dataclass(frozen=True)
class Summary:
    scope: Scope = "nothing"
    basis: Basis = "documents"
    name: str = ""  # of the family or template
    documents: int = 0  # in the family, apart from this one
    paths: list[list[Match]] = field(default_factory=list)  # the compared sentences, clause by clause
    checklist: list[ChecklistItem] = field(default_factory=list)
    free_text: int = 0  # characters that each contract words in its own way
    is_partly_hidden: bool = False  # findings in hidden passages were left out

    @property
    def covered(self) -> int:
        """How many characters were compared with a standard sentence."""
        return sum(match.end - match.start for path in self.paths for match in path)

    @property
    def compared_with(self) -> Message | None:
        if self.scope not in ("whole", "extract"):
            return None
        if self.basis == "template":
            return Message("Compared with the template “%(name)s”.", {"name": self.name})
        if self.name:
            values: dict[str, str | int | float] = {"name": self.name, "total": self.documents}
            return Message("Compared with %(total)s contracts of the family “%(name)s”.", values)
        return Message("Compared with %(total)s contracts of its family.", {"total": self.documents})

    @property
    def limit(self) -> Message | None:
        """Why no finding is no all-clear."""
        if self.scope == "whole" and self.free_text:
            return Message(
                "Text that every contract words in its own way was not compared. Read it yourself."
            )
        if self.scope == "whole" and self.is_partly_hidden:
            return Message("It differs in a hidden passage, where nothing is raised.")
        return _LIMITS.get(self.scope)

    def as_stored(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)} | {
            "paths": [[match._asdict() for match in path] for path in self.paths],
            "checklist": [item._asdict() for item in self.checklist],
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        paths = [[Match(**match) for match in path] for path in stored["paths"]]
        checklist = [ChecklistItem(**item) for item in stored["checklist"]]
        return replace(cls(**stored), paths=paths, checklist=checklist)


@dataclass(frozen=True)
class Checked:
    summary: Summary = field(default_factory=Summary)
    deviations: list[Deviation] = field(default_factory=list)  # in the order of the text
    template: str = ""  # its whole text, where the draft was compared with one and with nothing else
    anchors: list[Anchor] = field(default_factory=list)

    def accepting(self, wordings: Container[str]) -> Self:
        """With the deviations that editors accepted as variants made minor."""
        deviations = [found.accepted() if found.wording in wordings else found for found in self.deviations]
        return replace(self, deviations=deviations)

    def as_json(self) -> dict[str, Any]:
        summary = self.summary
        return {
            "compared": summary.scope,
            "notice": " ".join(map(str, filter(None, [summary.compared_with, summary.limit]))),
            "checklist": [{"clause": item.heading, "found": item.start >= 0} for item in summary.checklist],
            "deviations": [deviation.as_json() for deviation in self.deviations],
        }
