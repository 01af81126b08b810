"""Two contracts in two columns, paragraph beside paragraph."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from corpus.deviations.checking.findings import Deviation
from corpus.deviations.checking.redline import RedlinePart
from corpus.passages.mining.redline import RedlineRun


@dataclass
class ComparedParagraph:
    left: list[RedlineRun] = field(default_factory=list)
    right: list[RedlineRun] = field(default_factory=list)
    deviations: list[Deviation] = field(default_factory=list)

    @property
    def is_material(self) -> bool:
        return any(run.matters and run.role != "same" for run in (*self.left, *self.right))

    @property
    def differs(self) -> bool:
        return any(run.role != "same" for run in (*self.left, *self.right))

    @property
    def reasons(self) -> list[Deviation]:
        """One deviation for each reason."""
        return list({found.reason: found for found in self.deviations}.values())


def side_by_side(parts: Iterable[RedlinePart]) -> list[ComparedParagraph]:
    """A row ends where both have the end of a paragraph."""
    rows = [ComparedParagraph()]
    for runs, deviations in parts:
        for run in runs:
            for number, line in enumerate(run.text.split("\n") if run.role == "same" else [run.text]):
                rows += [ComparedParagraph()] if number else []
                if line and run.role != "inserted":
                    rows[-1].left.append(run._replace(text=line))
                if line and run.role != "deleted":
                    rows[-1].right.append(run._replace(text=line))
            if run.role != "same":
                rows[-1].deviations += deviations
                deviations = ()
                if run.text.endswith("\n") and not (rows[-1].left and rows[-1].right):
                    rows.append(ComparedParagraph())
    return rows
