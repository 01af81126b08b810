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


def reanalyse(body: Body, kind: Kind, start: int, end: int, replacement: str) -> Body:
    """The body with `replacement` in place of `text[start:end]`. The editor has seen that stretch, so its
    doubtful words and repairs are settled."""
    if not 0 <= start <= end <= len(body.text):
        raise ValueError("The stretch lies outside the text.")
    replacement = re.sub(r"\s+", _one_space, visible(replacement))
    text = body.text[:start] + replacement + body.text[end:]
    check_length(len(text))
    move = _Move(body.text[start:end], replacement, start)

    def untouched(span: Span | Repair) -> bool:
        return span.end <= start or span.start >= end

    bounds = pairwise([*(move.opening(section.start) for section in body.sections), len(text)])
    sections = [_section(old.name, text, *span) for old, span in zip(body.sections, bounds, strict=True)]
    headings = [Span(move.opening(h.start), move.closing(h.end)) for h in body.headings]
    numbers = {text.rfind("\n", 0, move.opening(at)) + 1: n for n, at in reversed(body.margin_numbers)}
    shift = len(replacement) - (end - start)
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
        doubtful=tuple(_shifted(span, end, shift) for span in body.doubtful if untouched(span)),
        repairs=tuple(_shifted(repair, end, shift) for repair in body.repairs if untouched(repair)),
    )
    return with_sentences_and_citations(moved, kind)


def _section(name: str, text: str, start: int, end: int) -> Section:
    return Section(name, start, start + len(text[start:end].rstrip()))


def _one_space(space: re.Match[str]) -> str:
    return "\n" if "\n" in space[0] else " "


def _shifted(span: Marked, after: int, shift: int) -> Marked:
    return span._replace(start=span.start + shift, end=span.end + shift) if span.start >= after else span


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

    def _images(self, offset: int) -> Iterator[int]:
        for step in self.steps:
            if step.src_start <= offset <= step.src_end:
                yield min(step.dest_start + offset - step.src_start, step.dest_end)
