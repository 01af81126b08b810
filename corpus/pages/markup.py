"""A document's text as HTML, with stretches of it marked. No Django."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from html import escape
from itertools import pairwise
from typing import NamedTuple

from corpus.norms.norm import Norm
from corpus.reading.document import RUBRUM, Body, Span

STRETCH = 200_000  # characters; all but the longest decisions have fewer


class Highlight(NamedTuple):
    """A stretch to wrap in an element. An `id` goes to its first piece where it has to be split."""

    start: int
    end: int
    attributes: Mapping[str, str]
    tag: str = "mark"


def citation_marks(body: Body, lacking: Container[Norm] = ()) -> Iterator[Highlight]:
    for start, end, norms in body.citations:
        kind = "citation lacking" if any(norm in lacking for norm in norms) else "citation"
        yield Highlight(start, end, {"class": kind, "data-norms": "\n".join(norm.text for norm in norms)})


def stretches(body: Body) -> list[Span]:
    """What to show at a time: the original's pages, or else whole paragraphs up to a browser's comfort."""
    if body.pages:
        return [Span(page.start, page.end) for page in body.pages]
    cuts = [0]
    while cut := body.text.find("\n", cuts[-1] + STRETCH) + 1:
        cuts.append(cut)
    return [Span(start, end) for start, end in pairwise([*cuts, len(body.text)])]


def to_html(body: Body, marks: Iterable[Highlight] = (), within: Span | None = None) -> str:
    """One element a paragraph. Each has the id `at-OFFSET`, and its margin number as `data-margin`."""
    within = within or Span(0, len(body.text))
    lines = list(_lines(body.text, within))
    starts = [line.start for line in lines]

    def line_of(offset: int) -> int:
        return max(bisect_right(starts, offset) - 1, 0)

    marks_by_line = defaultdict(list)
    for mark in (mark for mark in marks if mark.end > within.start and mark.start < within.end):
        for number in range(line_of(mark.start), line_of(mark.end) + 1):
            marks_by_line[number].append(mark)
    headings = set(body.headings)
    margin_numbers = {start: number for number, start in body.margin_numbers}
    rubrum = [section for section in body.sections if section.name == RUBRUM]
    html = []
    for number, line in enumerate(lines):
        tag = "h2" if line in headings else "p"
        margin = f' data-margin="{margin_numbers[line.start]}"' if line.start in margin_numbers else ""
        kind = ' class="rubrum"' if any(start <= line.start < end for _, start, end in rubrum) else ""
        inner = _marked(body.text, line, marks_by_line.get(number, []))
        html.append(f'<{tag} id="at-{line.start}"{kind}{margin}>{inner}</{tag}>')
    return "\n".join(html)


def _lines(text: str, within: Span) -> Iterator[Span]:
    start = within.start
    for line in text[within.start : within.end].split("\n"):
        if line.strip():
            yield Span(start, start + len(line))
        start += len(line) + 1


def _marked(text: str, line: Span, marks: list[Highlight]) -> str:
    """Marks nest, the longer one outside; one that crosses another's end is closed and opened again."""
    marks = sorted(marks, key=lambda mark: (mark.start, -mark.end))
    cuts = {cut for mark in marks for cut in (mark.start, mark.end) if line.start < cut < line.end}
    html, opened, at = [], list[Highlight](), line.start
    upcoming = marks[::-1]
    for cut in [*sorted(cuts), line.end]:
        staying = next((depth for depth, mark in enumerate(opened) if mark.end <= at), len(opened))
        html += [f"</{mark.tag}>" for mark in reversed(opened[staying:])]
        opening = opened[staying:]
        while upcoming and upcoming[-1].start <= at:
            opening.append(upcoming.pop())
        opened[staying:] = [mark for mark in opening if mark.end > at]
        html += [_opening_tag(mark, is_first=mark.start == at) for mark in opened[staying:]]
        html.append(escape(text[at:cut], quote=False))
        at = cut
    return "".join(html + [f"</{mark.tag}>" for mark in reversed(opened)])


def _opening_tag(mark: Highlight, is_first: bool) -> str:
    attributes = (
        f' {name}="{escape(value)}"' for name, value in mark.attributes.items() if is_first or name != "id"
    )
    return f"<{mark.tag}{''.join(attributes)}>"
