"""A document's deviations as a Word file with tracked changes, and as CSV."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from corpus.deviations.checking.findings import Deviation
from corpus.deviations.checking.redline import whole_redline
from corpus.deviations.checking.results import Checked
from corpus.deviations.checking.word import Authors, as_docx
from corpus.reading.document import Body
from corpus.text.messages import Message
from corpus.writing.cells import csv_lines

Translate = Callable[[str], str]

COLUMNS = {
    "kind": Message("kind"),
    "severity": Message("severity"),
    "reason": Message("reason"),
    "evidence": Message("evidence"),
    "standard": Message("standard"),
    "text": Message("text"),
    "start": Message("start"),
    "end": Message("end"),
    "state": Message("state"),
    "notes": Message("notes"),
}
_WORDS = {
    "changed": Message("changed"),
    "inserted": Message("inserted"),
    "missing": Message("missing"),
    "reordered": Message("reordered"),
    "material": Message("material"),
    "minor": Message("minor"),
}


class ReportLine(NamedTuple):
    deviation: Deviation
    state: str = ""
    notes: Sequence[str] = ()

    def evidence(self, translate: Translate) -> str:
        return " ".join(message.render(translate) for message in self.deviation.evidence)


def as_csv(lines: Sequence[ReportLine], translate: Translate) -> bytes:
    rows = (
        line.deviation.as_json()
        | {name: _WORDS[getattr(line.deviation, name)].render(translate) for name in ("kind", "severity")}
        | {"reason": line.deviation.reason.label.render(translate), "evidence": line.evidence(translate)}
        | {"state": line.state, "notes": "\n".join(line.notes)}
        for line in lines
    )
    header = [label.render(translate) for label in COLUMNS.values()]
    return b"".join(csv_lines([header, *([row[name] for name in COLUMNS] for row in rows)]))


def as_word(body: Body, checked: Checked, lines: Sequence[ReportLine], translate: Translate) -> bytes:
    """Accepting all changes gives the document, and rejecting them the standard. Each line is a comment."""
    comments = {
        line.deviation: [
            " · ".join(filter(None, [line.deviation.reason.label.render(translate), line.state])),
            *filter(None, [line.evidence(translate)]),
            *line.notes,
        ]
        for line in lines
    }
    material = sum(found.is_material for found in checked.deviations)
    counts = Message(
        "Material deviations: %(material)s. Minor ones: %(minor)s.",
        {"material": material, "minor": len(checked.deviations) - material},
    )
    summary = checked.summary
    said = (summary.compared_with, None if summary.scope == "nothing" else counts, summary.limit)
    header = " ".join(message.render(translate) for message in said if message)
    authors = Authors(*(f"Juver: {_WORDS[severity].render(translate)}" for severity in Authors._fields))
    headings = {start for start, _ in body.headings}
    return as_docx(
        whole_redline(body.text, checked), headings, header, authors, lambda found: comments.get(found, ())
    )
