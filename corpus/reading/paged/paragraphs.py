"""From lines to paragraphs, by what a reader goes by: gaps, indents, short lines and punctuation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from corpus.reading.document import Span
from corpus.reading.paged.hyphens import compounds_in, joinable
from corpus.reading.paged.lines import Line
from corpus.reading.paged.repair import repair
from corpus.reading.raw import Block
from corpus.reading.sections import announces_tenor
from corpus.reading.vocabulary import LEADING_ABBREVIATIONS
from corpus.text.patterns import OPENS_ITEM, is_closed

_ORDINAL_END = re.compile(r"\b(?:vom|am|zum|dem|des|der) \d\d?\.$")
_BROKEN_WORD = re.compile(r"[^\W\d_]-$")
# "2. Mai" opens no item, and neither does a dash that goes on with a sentence.
_NO_ITEM = re.compile(r"\d\d?\. ?\d\d?\. ?\d{4}|\d{3}|\d+\. (?:Aufl|\w*[Ss]enat|\w*[Kk]ammer)")
_CLAUSE = re.compile(r"(?:[§$]|Artikel) ?\d+[a-z]?(?: (?!Abs|Satz|Nr)[A-ZÄÖÜ][a-zäöüß]{3}[^.;:()§]*)?")
_HEADING_CHARACTERS = 100
_WIDE_GAP = 1.25
_USUAL_BOTTOM = 700  # points


@dataclass(frozen=True, slots=True)
class _Frame:
    """The measures of a column's running text."""

    left: float
    right: float
    bottom: float  # a page whose text ends above this was not filled
    pitch: float  # from one baseline to the next


def blocks_of(lines: list[Line]) -> list[Block]:
    if not lines:
        return []
    compounds = compounds_in(line.text for line in lines)
    body_size = median(line.size for line in lines)
    return [_block(paragraph, compounds, body_size) for paragraph in _paragraphs(lines)]


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    frames = _frames(lines)
    paragraph = [lines[0]]
    late_number = None
    for index, line in enumerate(lines[1:], 1):
        last = paragraph[-1]
        following = lines[index + 1] if index + 1 < len(lines) else None
        if _begins_paragraph(paragraph, line, following, frames[last.page, last.column]):
            yield paragraph
            paragraph = [line]
            line.margin_number, late_number = line.margin_number or late_number, None
            continue
        paragraph.append(line)
        if line.margin_number and paragraph[0].margin_number:
            late_number = line.margin_number
        elif line.margin_number:
            paragraph[0].margin_number = line.margin_number
    yield paragraph


def _frames(lines: list[Line]) -> dict[tuple[int, int], _Frame]:
    columns = defaultdict(list)
    for line in lines:
        columns[line.page, line.column].append(line)
    pitches = [b.baseline - a.baseline for a, b in pairwise(lines) if _is_below(a, b) and len(a.text) > 40]
    usual_pitch = median(pitches) if pitches else 1.5 * lines[0].size
    widths = sorted(line.right - line.left for line in lines)
    usual_width = widths[-1 - len(widths) // 10]
    bottom = 0.75 * max(_USUAL_BOTTOM, *(line.baseline for line in lines))
    frames = {}
    for key, column in columns.items():
        left = sorted(line.left for line in column)[len(column) // 10]
        right = sorted(line.right for line in column)[-1 - len(column) // 10]
        own = [b.baseline - a.baseline for a, b in pairwise(column) if len(a.text) > 40 and not _is_closed(a)]
        if len(own) < 5 and not key[1]:  # a title page: its own lines do not show how wide it is
            right = max(right, left + 0.9 * usual_width, left + 25 * median(line.size for line in column))
        frames[key] = _Frame(left, right, bottom, median(own) if len(own) >= 5 else usual_pitch)
    return frames


def _is_below(a: Line, b: Line) -> bool:
    return a.page == b.page and b.baseline > a.baseline


def _is_closed(line: Line) -> bool:
    end = line.text[-20:]
    if end[-1] == "." and (
        end.rpartition(" ")[2].strip("(.") in LEADING_ABBREVIATIONS or _ORDINAL_END.search(end)
    ):
        return False
    return is_closed(end)


def _begins_paragraph(paragraph: list[Line], line: Line, following: Line | None, frame: _Frame) -> bool:
    last = paragraph[-1]
    item = bool(OPENS_ITEM.match(line.text)) and not _NO_ITEM.match(line.text)
    runs_on = line.text[0].islower() and not item
    closed, full = _is_closed(last), _is_full(paragraph, line, frame)
    if last.main.table_row or line.main.table_row or _ends_in_amount(last):
        return True
    if last.scanned and last.text[-1] in ":’‘'" and announces_tenor(last.text):
        return True
    if (runs_on or (full and not item)) and _BROKEN_WORD.search(last.text[-2:]):
        return False
    if _differs_in_type(last, line, full and not closed) or (not runs_on and _is_title(paragraph, line)):
        return True
    if line.margin_number:
        return closed or item or not full or _gap(paragraph, line, frame) > _WIDE_GAP
    if not _is_below(last, line):  # on the next page, only an indent shows where a paragraph begins
        indented = following and _is_below(line, following) and line.left - following.left > line.size
        ends_early = line.page > last.page and last.baseline < frame.bottom
        return not (full or runs_on) or (
            closed and bool(item or indented or ends_early or _opens_clause(line))
        )
    if _gap(paragraph, line, frame) > _WIDE_GAP:
        return closed or item or not full or line.baseline - last.baseline > 1.7 * frame.pitch
    shift = (line.left - last.left) / line.size
    if not full:
        ragged = _is_long(last, frame, 0.5 if runs_on else 0.7) and not last.text.endswith(",")
        return closed or item or shift > 1 or not ragged
    if item:
        return (closed and line.text[0] not in "–-") or (shift < -0.5 and len(paragraph) > 1)
    return closed and (_opens_clause(line) or (abs(shift) > 1 and len(paragraph) > 1))


def _ends_in_amount(line: Line) -> bool:
    """A row of a table without rules."""
    gaps = (b.left - a.right for a, b in pairwise(line.pieces[-3:]) if b.text[0].isdigit())
    return not line.text[-1].islower() and any(gap > 6 * line.size for gap in gaps)


def _gap(paragraph: list[Line], line: Line, frame: _Frame) -> float:
    """The step down to this line, in the paragraph's own line spacing if it has shown one."""
    last = paragraph[-1]
    pitch = frame.pitch
    if len(paragraph) > 1 and _is_below(paragraph[-2], last):
        pitch = last.baseline - paragraph[-2].baseline
    return (line.baseline - last.baseline) / max(pitch, last.size) if _is_below(last, line) else 1


def _is_title(paragraph: list[Line], following: Line) -> bool:
    """A clause's heading, or one of the lines in capitals on a decision's first page."""
    first = paragraph[0]
    in_capitals = first.text.isupper() and following.text.isupper() and len(first.text) < 45
    return len(paragraph) == 1 and (in_capitals or _opens_clause(first))


def _opens_clause(line: Line) -> bool:
    return len(line.text) < 50 and bool(_CLAUSE.fullmatch(line.text))


def _is_long(line: Line, frame: _Frame, share: float = 0.5) -> bool:
    return line.right - line.left > share * (frame.right - frame.left)


def _is_full(paragraph: list[Line], line: Line, frame: _Frame) -> bool:
    """Whether the paragraph's last line left no room for the next word, so that it had to break."""
    last = paragraph[-1]
    if not _is_long(last, frame):
        return False
    # "§ 823" and "2. Mai" are often held together by a no-break space.
    word = line.text.find(" ", 5) if " " in line.text[5:] else len(line.text)
    needed = (word + 2) * (line.right - line.left) / len(line.text)
    right = frame.right
    if last.left > frame.left + last.size:  # an indented passage may be indented on the right too
        beside = [other.right for other in (*paragraph[-3:-1], line) if other.left > frame.left + last.size]
        right = max(beside) if beside else right
    return last.right + min(needed, 0.3 * (frame.right - frame.left)) > right


def _differs_in_type(a: Line, b: Line, in_sentence: bool) -> bool:
    if a.scanned or b.scanned:  # OCR only estimates sizes
        return max(a.size, b.size) > 1.5 * min(a.size, b.size) and not in_sentence
    return max(a.size, b.size) > 1.15 * min(a.size, b.size) or (
        a.bold != b.bold and not (in_sentence and b.text[0].islower())
    )


def _block(lines: list[Line], compounds: set[str], body_size: float) -> Block:
    parts: list[str] = []
    length = 0
    page_breaks: list[int] = []
    doubtful: list[Span] = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        part = line.text if following is None else joinable(line.text, following.text, compounds)
        if line.scanned:
            doubtful += _doubtful(line, part, length)
        parts.append(part)
        length += len(part)
        if following is not None:
            page_breaks += [length] * (following.page - line.page)
    text = "".join(parts)
    first = lines[0]
    stands_out = first.bold or (
        first.size > 1.4 * body_size and not doubtful if first.scanned else first.size > 1.15 * body_size
    )
    heading = (
        stands_out
        and len(text) <= _HEADING_CHARACTERS
        and not text.endswith((",", ";"))
        and not (text.endswith(".") and text.count(" ") > 3)
    )
    block = Block(
        text,
        heading=heading,
        margin_number=first.margin_number,
        page=first.page,
        page_breaks=tuple(page_breaks),
        doubtful=_whole_words(doubtful, text),
    )
    return repair(block) if any(line.scanned for line in lines) else block


def _doubtful(line: Line, part: str, offset: int) -> list[Span]:
    unsure = {piece.text.rstrip("-") for piece in line.pieces if piece.doubtful}
    words = re.finditer(r"\S+", part) if unsure else ()
    return [
        Span(offset + word.start(), offset + word.end()) for word in words if word[0].rstrip("-") in unsure
    ]


def _whole_words(spans: list[Span], text: str) -> tuple[Span, ...]:
    """Doubt about one half of a hyphenated word is doubt about the word."""
    padded = text + " "
    return tuple(sorted({Span(text.rfind(" ", 0, start) + 1, padded.find(" ", end)) for start, end in spans}))
