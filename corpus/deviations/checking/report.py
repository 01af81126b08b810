"""A document's deviations as a Word file with tracked changes, and as CSV."""

import datetime
import io
import re
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from corpus.deviations.checking.findings import Deviation
from corpus.deviations.checking.redline import redline_of
from corpus.passages.mining.redline import RedlineRun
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
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Line(NamedTuple):
    deviation: Deviation
    state: str
    notes: Sequence[str]

    def evidence(self, translate: Translate) -> str:
        return " ".join(message.render(translate) for message in self.deviation.evidence)


def as_csv(lines: Sequence[Line], translate: Translate) -> bytes:
    rows = (
        line.deviation.as_json()
        | {name: _WORDS[getattr(line.deviation, name)].render(translate) for name in ("kind", "severity")}
        | {"reason": line.deviation.reason.label.render(translate), "evidence": line.evidence(translate)}
        | {"state": line.state, "notes": "\n".join(line.notes)}
        for line in lines
    )
    header = [label.render(translate) for label in COLUMNS.values()]
    return b"".join(csv_lines([header, *([row[name] for name in COLUMNS] for row in rows)]))


def as_docx(title: str, lines: Sequence[Line], translate: Translate) -> bytes:
    """Rejecting all changes gives the standard, and accepting them gives the document's wording."""
    word = docx.Document()
    word.core_properties.author, word.core_properties.comments = "Juver", ""
    word.add_heading(_clean(title), 1)
    introduction = Message("Deviations from the standard text, shown as tracked changes.")
    word.add_paragraph((introduction if lines else Message("No deviation was found.")).render(translate))
    ids = count(1)
    for number, line in enumerate(lines, 1):
        word.add_heading(f"{number}. {line.deviation.reason.label.render(translate)} ({line.state})", 2)
        paragraph = word.add_paragraph()
        for piece in redline_of(line.deviation):
            _add_piece(paragraph, piece, next(ids))
        if evidence := line.evidence(translate):
            word.add_paragraph().add_run(_clean(evidence)).italic = True
        for note in line.notes:
            word.add_paragraph(_clean(note), "List Bullet")
    out = io.BytesIO()
    word.save(out)
    return out.getvalue()


def _add_piece(paragraph: Paragraph, piece: RedlineRun, id: int) -> None:
    run = paragraph.add_run(_clean(piece.text))._r
    if piece.role == "same":
        return
    now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    change = OxmlElement(
        "w:del" if piece.role == "deleted" else "w:ins",
        {qn("w:id"): str(id), qn("w:author"): "Juver", qn("w:date"): now},
    )
    run.addprevious(change)
    change.append(run)
    if piece.role == "deleted":
        for text in run.findall(qn("w:t")):
            text.tag = qn("w:delText")


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
