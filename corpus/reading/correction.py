"""An editor's correction of a stretch of text, and what follows from it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TypeVar

from rapidfuzz.distance import Levenshtein

from corpus.reading.analysis import check_length, with_sentences_and_citations
from corpus.reading.document import Body, Kind, MarginNumber, Page, Repair, Section, Span
from corpus.text.patterns import visible

Marked = TypeVar("Marked", Span, Repair)

_LONGEST_WORD = 100


def reanalyse(
    body: Body, kind: Kind, start: int, end: int, replacement: str, court: str = "", is_checked: bool = False
) -> Body:
    """The body with `replacement` in place of `text[start:end]`. A doubtful or repaired word stays marked
    unless it was changed, or the editor says that the whole stretch `is_checked`."""
    if not 0 <= start <= end <= len(body.text):
        raise ValueError("The stretch lies outside the text.")
    replacement = re.sub(r"\s+", _one_space, visible(replacement))
    replacement = _kept_apart(body.text, start, end, replacement)
    text = body.text[:start] + replacement + body.text[end:]
    check_length(len(text))
    move = _Move(body.text[start:end], replacement, start)

    def still_marked(marks: tuple[Marked, ...]) -> tuple[Marked, ...]:
        open_marks = (mark for mark in marks if not is_checked or mark.end <= start or mark.start >= end)
        moved = ((mark, move.unchanged(mark.start, mark.end)) for mark in open_marks)
        return tuple(
            mark._replace(start=at, end=at + mark.end - mark.start)
            for mark, at in moved
            if at is not None and _word(text, at) == _word(body.text, mark.start)
        )

    bounds = pairwise([*(move.opening(section.start) for section in body.sections), len(text)])
    sections = [_section(old.name, text, *span) for old, span in zip(body.sections, bounds, strict=True)]
    headings = [Span(move.opening(h.start), move.closing(h.end)) for h in body.headings]
    numbers = {text.rfind("\n", 0, move.opening(at)) + 1: n for n, at in reversed(body.margin_numbers)}
    moved = Body(
        text=text,
        sections=tuple(section for section in sections if section.start < section.end),
        headings=tuple(heading for heading in headings if heading.start < heading.end),
        margin_numbers=tuple(MarginNumber(numbers[at], at) for at in sorted(numbers) if at < len(text)),
        pages=tuple(
            Page(
                move.opening(p.start), move.opening(p.end) if p.end < len(body.text) else len(text), p.scanned
            )
            for p in body.pages
        ),
        doubtful=still_marked(body.doubtful),
        repairs=still_marked(body.repairs),
    )
    return with_sentences_and_citations(moved, kind, court)


def _section(name: str, text: str, start: int, end: int) -> Section:
    return Section(name, start, start + len(text[start:end].rstrip()))


def _one_space(space: re.Match[str]) -> str:
    return "\n" if "\n" in space[0] else " "


def _kept_apart(text: str, start: int, end: int, replacement: str) -> str:
    """The space between a page's last word and the next page's first cannot be seen, so it cannot be lost."""
    old, before, after = text[start:end], text[max(start - 1, 0) : start], text[end : end + 1]
    if not old and not replacement:
        return ""
    # What is typed into an empty page is a paragraph of its own.
    opening, closing = (old[0], old[-1]) if old else ("\n", "\n")
    if opening.isspace() and before.strip() and replacement[:1].strip():
        replacement = opening + replacement
    if closing.isspace() and after.strip() and (before + replacement)[-1:].strip():
        replacement += closing
    return replacement


def _word(text: str, at: int) -> str:
    """The one that holds this offset."""
    before = re.split(r"\s", text[max(at - _LONGEST_WORD, 0) : at])[-1]
    return before + re.split(r"\s", text[at : at + _LONGEST_WORD], maxsplit=1)[0]


class _Move:
    """Where an offset lies after the correction. An editor often saves a whole page to mend one word, so
    offsets inside the stretch follow the text that stayed."""

    def __init__(self, old: str, new: str, start: int) -> None:
        self.start, self.end, self.shift = start, start + len(old), len(new) - len(old)
        self.steps = Levenshtein.opcodes(old, new, score_hint=32)

    def opening(self, offset: int) -> int:
        """For the start of something: what was typed right there belongs to it."""
        if offset <= self.start:
            return offset
        if offset > self.end:
            return offset + self.shift
        return self.start + min(self._images(offset - self.start))

    def closing(self, offset: int) -> int:
        if offset < self.start:
            return offset
        if offset >= self.end:
            return offset + self.shift
        return self.start + max(self._images(offset - self.start))

    def unchanged(self, start: int, end: int) -> int | None:
        """Where a stretch now begins, unless something in it changed."""
        if end <= self.start:
            return start
        if start >= self.end:
            return start + self.shift
        first, last = max(start - self.start, 0), min(end, self.end) - self.start
        for step in self.steps:
            if step.tag == "equal" and step.src_start <= first and last <= step.src_end:
                return start + step.dest_start - step.src_start
        return None

    def _images(self, offset: int) -> Iterator[int]:
        for step in self.steps:
            if step.src_start <= offset <= step.src_end:
                yield min(step.dest_start + offset - step.src_start, step.dest_end)
