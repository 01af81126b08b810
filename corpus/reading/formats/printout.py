"""What a word processor would print, from the runs and paragraphs of DOCX, ODT or RTF."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from corpus.reading.document import FACTS, REASONS
from corpus.reading.formats.text import leading_numbers, mended
from corpus.reading.margin_labels import with_labelled_numbers
from corpus.reading.raised import raised_text
from corpus.reading.raw import Block, RawDocument
from corpus.reading.sections import section_opened_by
from corpus.reading.symbols import in_font
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import is_closed, one_line, table_row

TRACKED = Message("This document has tracked changes. It was read as if all were accepted.")

_HEADING_STYLE = re.compile(r"heading|title|überschrift|titel", re.IGNORECASE)
_MARGIN_STYLE = re.compile(r"rand[ _-]?(?:nummer|ziffer|nr)|\br[nz]\b|\brdnr\b", re.IGNORECASE)
_CONTENTS_STYLE = re.compile(r"toc \d", re.IGNORECASE)
_NUMBER = re.compile(r"([1-9]\d{0,3})\.?")
_UNFILLED = "\u2002" * 5  # what Word puts into an empty text field
_LONGEST_HEADING = 200  # contracts often set whole clauses in a heading's style, for its numbering
_WIDEST_STEP = 200  # a framed number that is further ahead, such as a year, numbers no paragraph
_SHORTEST_PROSE = 40
_LONGEST_PROMPT = 80
_LONGEST_QUOTE = 200


class Look(NamedTuple):
    hidden: bool = False
    struck: bool = False
    raised: bool = False
    bold: bool = False
    font: str = ""


class Run(NamedTuple):
    text: str  # "\n" is a line break
    look: Look = Look()


@dataclass
class Printout:
    """Takes a document's paragraphs and rows in order, and notes what a reader should be told."""

    notices: list[Message] = field(default_factory=list)
    _hidden: list[str] = field(default_factory=list)
    _struck: list[str] = field(default_factory=list)
    _notes: list[Block] = field(default_factory=list)
    _waiting_number: int | None = None
    _last_number: int = 0
    _in_reasons: bool = False

    def paragraph(
        self, runs: Sequence[Run], label: str = "", style: str = "", framed: bool = False
    ) -> list[Block]:
        """`label` is its automatic number, and `style` the names of its styles."""
        if _CONTENTS_STYLE.match(style):
            return []
        lines = mended(filter(None, map(one_line, self._text(runs).split("\n"))))
        in_margin = _MARGIN_STYLE.search(style)
        number = _NUMBER.fullmatch(" ".join(lines) or label)
        if number and (in_margin or (framed and int(number[1]) < self._last_number + _WIDEST_STEP)):
            self._waiting_number = int(number[1])
            return []
        if not lines:  # in a table's first column, the automatic number may be all
            return [Block(label)] if label.isdecimal() and self._in_reasons else []
        if in_margin and (number := _NUMBER.fullmatch(label)):
            self._waiting_number, label = int(number[1]), ""
        lines[0] = one_line(f"{label} {lines[0]}")
        is_bold = all(run.look.bold for run in runs if run.text.strip() and not run.look.hidden)
        stands_out = is_bold or bool(_HEADING_STYLE.search(style))
        blocks = [Block(line, heading=stands_out and _may_head(line)) for line in lines]
        self._in_reasons = self._in_reasons or section_opened_by(lines[0]) in (FACTS, REASONS)
        number_before, self._waiting_number = self._waiting_number, None
        return self._numbered(blocks, number_before) if number_before else blocks

    def row(self, cells: Iterable[list[Block]]) -> list[Block]:
        """One line, unless the table only sets paragraphs beside their margin numbers."""
        filled = [cell for cell in cells if cell]
        if len(filled) == 2:
            for beside, text in (filled, filled[::-1]):
                if number := self._margin_number(beside, text):
                    return self._numbered(text, number)
        if len(filled) < 2:
            return filled[0] if filled else []
        line = table_row([" ".join(block.text for block in cell) for cell in filled])
        return [Block(line, margin_number=filled[0][0].margin_number)]

    def note(self, blocks: Iterable[Block]) -> Run:
        """Keeps a footnote or endnote for the document's end, and gives its mark."""
        text = " ".join(block.text for block in blocks)
        self._notes.append(Block(one_line(f"[{len(self._notes) + 1}] {text}")))
        return Run(f" [{len(self._notes)}]")

    def document(self, format: str, body: Iterable[Block]) -> RawDocument:
        blocks = with_labelled_numbers(list(body))
        if not any(block.margin_number for block in blocks):
            for at, number in leading_numbers([block.text for block in blocks]).items():
                blocks[at] = replace(blocks[at], text=blocks[at].text.partition(" ")[2], margin_number=number)
        notices = (*self.notices, *hidden_notices(self._hidden), *struck_notices(self._struck))
        return RawDocument(format, (*blocks, *self._notes), notices=notices)

    def _numbered(self, blocks: list[Block], number: int) -> list[Block]:
        self._last_number = number
        return [replace(blocks[0], margin_number=number), *blocks[1:]]

    def _margin_number(self, cell: list[Block], beside: list[Block]) -> int | None:
        """It counts on in facts and reasons. A table of amounts has no prose beside its numbers."""
        if not (self._in_reasons and len(cell) == 1 and re.fullmatch(r"[1-9]\d{0,3}", cell[0].text)):
            return None
        step = int(cell[0].text) - self._last_number
        is_prose = any(is_closed(block.text) or len(block.text) > _SHORTEST_PROSE for block in beside)
        may_skip = 0 < step < _WIDEST_STEP and is_closed(beside[-1].text)  # as in an excerpt
        return int(cell[0].text) if may_skip or (step == 1 and (is_prose or self._last_number)) else None

    def _text(self, runs: Sequence[Run]) -> str:
        shown: list[Run] = []
        for hidden, group in groupby((run for run in runs if run.text), key=lambda run: run.look.hidden):
            if not hidden:
                shown += group
            elif words := one_line("".join(run.text for run in group)):
                self._hidden.append(words)
        stretches = [
            (*marks, "".join(in_font(run.text, run.look.font) for run in group))
            for marks, group in groupby(shown, key=lambda run: (run.look.struck, run.look.raised))
        ]
        pieces = [""]
        for at, (struck, raised, text) in enumerate(stretches, 1):
            if raised:
                text = raised_text(pieces[-1], text, stretches[at][-1] if at < len(stretches) else "")
            if struck and (words := one_line(text)):
                self._struck.append(words)
                text = marked_as_struck(text)
            pieces.append(text)
        return "".join(pieces).replace(_UNFILLED, blank(""))


def marked_as_struck(text: str) -> str:
    return f"{' ' * text[0].isspace()}(durchgestrichen: {one_line(text)}){' ' * text[-1].isspace()}"


def hidden_notices(passages: list[str]) -> list[Message]:
    notice = Message("Hidden text was left out, as in print: %(words)s", _quoted(passages))
    return [notice] if passages else []


def struck_notices(passages: list[str]) -> list[Message]:
    notice = Message("Struck-through text is marked as “durchgestrichen”: %(words)s", _quoted(passages))
    return [notice] if passages else []


def blank(prompt: str) -> str:
    """A place that is still to be filled in."""
    return f"[{one_line(prompt).strip('<>[] .')[:_LONGEST_PROMPT] or '…'}]"


def protected() -> Refusal:
    return Refusal(Message("This document is protected by a password. Save it without one."))


def _may_head(line: str) -> bool:
    return len(line) < _LONGEST_HEADING and not is_closed(line.rstrip(":"))


def _quoted(passages: list[str]) -> dict[str, str | int | float]:
    quoted = ", ".join(f"„{passage}“" for passage in passages)
    return {"words": quoted if len(quoted) <= _LONGEST_QUOTE else f"{quoted[:_LONGEST_QUOTE]} …"}
