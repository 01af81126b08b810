"""From placed pieces of text, typed or recognised, to a page's lines in reading order."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, pairwise
from statistics import median

from corpus.reading.raised import raised_text

LEAST_RISE = 1.5  # points, of a raised number
SPACED_OUT = re.compile(r"(?<!\S)(?:\S ){3,}\S[:.,]?(?!\S)")
_GUTTERS = [(place + step) / 100 for place in (33, 50) for step in (0, -1, 1, -2, 2, -4, 4)]
_MOST_ON_A_LINE = 30
_LONG_COLUMN_LINES = 12
_COLUMN_LINES = 3
_COLUMN_CHARACTERS = 25  # fewer on a line, and it is a form or a table rather than a column


@dataclass(slots=True)
class TextBox:
    """A word, or words on one baseline. Measures are points from the page's top left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    doubtful: bool = False
    table_row: bool = False


@dataclass(slots=True)
class Line:
    pieces: list[TextBox]
    page: int
    scanned: bool
    margin_number: int | None = None
    column: int = 0  # 0 for the page's whole width
    text: str = field(init=False)
    main: TextBox = field(init=False)  # the longest piece, which speaks for the line's type and place

    def __post_init__(self) -> None:
        self.set(self.pieces)

    def set(self, pieces: list[TextBox]) -> None:
        self.pieces = pieces
        self.main = pieces[0] if len(pieces) == 1 else max(pieces, key=lambda piece: len(piece.text))
        if len(pieces) > 1 and not self.scanned:
            _mark_raised(pieces, self.main)
        self.text = " ".join(" ".join(piece.text for piece in pieces).split())
        if len(pieces) > 3 and SPACED_OUT.search(self.text):
            self.text = " ".join(_closed_up(pieces).split())

    @property
    def bold(self) -> bool:
        return all(piece.bold for piece in self.pieces)

    @property
    def left(self) -> float:
        return self.pieces[0].left

    @property
    def right(self) -> float:
        return self.pieces[-1].right

    @property
    def baseline(self) -> float:
        return self.main.baseline

    @property
    def size(self) -> float:
        return self.main.size


def _mark_raised(pieces: list[TextBox], main: TextBox) -> None:
    """A small number that touches the word before it is a footnote's."""
    for before, piece in pairwise(pieces):
        is_raised = piece.size < 0.8 * main.size and piece.baseline < main.baseline - LEAST_RISE
        if is_raised and abs(piece.left - before.right) < 0.2 * main.size:
            piece.text = raised_text(before.text, piece.text, "").strip()


def _closed_up(pieces: list[TextBox]) -> str:
    """`G r ü n d e` becomes `Gründe`. Letter-spaced words are further apart than their letters."""
    words = []
    for single, group in groupby(pieces, key=lambda piece: len(piece.text.rstrip(":.,")) <= 1):
        run = list(group)
        gaps = [b.left - a.right for a, b in pairwise(run)]
        is_word = single and len(run) > 3 and sum(piece.text.isalpha() for piece in run) > 1
        widest = (
            1.5 * median(gaps) + 0.08 * run[0].size if is_word and median(gaps) < run[0].size else -math.inf
        )
        words += [
            run[0].text + "".join(" " * (gap > widest) + b.text for gap, b in zip(gaps, run[1:], strict=True))
        ]
    return " ".join(words)


def entries_in(pieces: list[TextBox]) -> dict[int, list[TextBox]]:
    """The pieces that begin within a wider one on their line, by the `id` of that."""
    entries: dict[int, list[TextBox]] = {}
    ordered = sorted(pieces, key=lambda piece: piece.baseline)
    for at, (upper, following) in enumerate(pairwise(ordered)):
        if following.baseline - upper.baseline > 0.6 * upper.size:
            continue
        for lower in ordered[at + 1 : at + _MOST_ON_A_LINE]:
            if lower.baseline - upper.baseline > 0.6 * upper.size:
                break
            if upper.left < lower.right and lower.left < upper.right and upper.text != lower.text:
                entry, host = sorted((upper, lower), key=lambda piece: piece.right - piece.left)
                if host.left - host.size < entry.left < host.right - host.size:
                    entries.setdefault(id(host), []).append(entry)
    return entries


def lines_of(pieces: list[TextBox], page: int, scanned: bool, column: int = 0) -> list[Line]:
    """A line that runs across the columns, such as a title, ends the stretch of columns above it."""
    rows = _rows(pieces)
    by_shape = bool(column) or len(rows) >= 2 * _COLUMN_LINES
    gutter = _gutter(rows, by_shape) if len(rows) >= _COLUMN_LINES else None
    if gutter is None:
        return [Line(row, page, scanned, column=column) for row in rows]
    lines: list[Line] = []
    for across, run in groupby(rows, key=lambda row: _crosses(row, gutter)):
        group = list(run)
        if across or all(row[-1].left < gutter for row in group):
            lines += [Line(row, page, scanned, column=column) for row in group]
            continue
        beside = [piece for row in group for piece in row]
        lines += lines_of([piece for piece in beside if piece.left < gutter], page, scanned, 2 * column + 1)
        lines += lines_of([piece for piece in beside if piece.left >= gutter], page, scanned, 2 * column + 2)
    return lines


def _rows(pieces: list[TextBox]) -> list[list[TextBox]]:
    rows: list[list[TextBox]] = []
    last = None
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        if last is None or piece.baseline - last.baseline > 0.45 * max(piece.size, last.size):
            rows.append([])
        rows[-1].append(piece)
        last = piece
    return [_without_overprint(sorted(row, key=lambda piece: piece.left)) if row[1:] else row for row in rows]


def _without_overprint(row: list[TextBox]) -> list[TextBox]:
    """Some printer drivers fake bold type by printing the text twice."""
    return row[:1] + [b for a, b in pairwise(row) if a.text != b.text or b.left - a.left > 1.5]


def _crosses(row: list[TextBox], x: float) -> bool:
    return any(piece.left - 0.35 * piece.size < x < piece.right + 0.35 * piece.size for piece in row)


def _gutter(rows: list[list[TextBox]], by_shape: bool) -> float | None:
    """A place in a gap between columns of running text, if there are any."""
    left, right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    aligned = _before_aligned_starts(rows, left, right)
    if sum(row[0].right - row[0].left > 0.6 * (right - left) for row in rows) <= 0.4 * len(rows):
        places = (*(left + (right - left) * share for share in _GUTTERS), *aligned)
        clear = {x: [row for row in rows if not _crosses(row, x)] for x in places}
        for x in sorted(clear, key=lambda x: -len(clear[x])):
            if len(clear[x]) > 0.6 * len(rows) and _are_columns(clear[x], left, x, right, by_shape):
                return x
    for x in aligned:  # columns may fill only a part of the page
        runs = (list(run) for across, run in groupby(rows, key=partial(_crosses, x=x)) if not across)
        if any(_are_columns(run, left, x, right, len(run) >= 2 * _COLUMN_LINES) for run in runs):
            return x
    return None


def _before_aligned_starts(rows: list[list[TextBox]], left: float, right: float) -> list[float]:
    """Just left of the places, well inside the page, at which most pieces begin."""
    margin = (right - left) / 4
    inside = (piece for row in rows for piece in row if left + margin < piece.left < right - margin)
    starts = Counter(round(piece.left - 0.5 * piece.size) for piece in inside)
    return [x for x, count in starts.most_common(2) if count > 1]


def _are_columns(rows: list[list[TextBox]], left: float, gutter: float, right: float, by_shape: bool) -> bool:
    """Short columns, and narrow ones far apart, could be a table's: only their words tell."""
    first, second = _parts(rows, left, gutter), _parts(rows, gutter, right)
    if len(first) < _COLUMN_LINES or not second:
        return False
    if _is_prose(first) and _is_prose(second) and _are_equally_wide(first, second):
        return True
    if not by_shape or not _is_filled(first, gutter - left):
        return False
    if len(second) < _COLUMN_LINES:  # the text may end just after it has reached the next column
        return (
            len(first) >= _LONG_COLUMN_LINES
            and rows[0][-1].left >= gutter
            and _is_filled(second[:1], right - gutter)
        )
    return _is_filled(second, right - gutter)


def _parts(rows: list[list[TextBox]], left: float, right: float) -> list[list[TextBox]]:
    return [part for row in rows if (part := [piece for piece in row if left <= piece.left < right])]


def _is_filled(parts: list[list[TextBox]], width: float) -> bool:
    return (
        median(sum(len(piece.text) for piece in part) for part in parts) >= _COLUMN_CHARACTERS
        and median(part[-1].right - part[0].left for part in parts) > 0.7 * width
    )


def _width(parts: list[list[TextBox]]) -> float:
    return max(part[-1].right for part in parts) - min(part[0].left for part in parts)


def _are_equally_wide(first: list[list[TextBox]], second: list[list[TextBox]]) -> bool:
    return 0.8 < _width(first) / _width(second) < 1.25


def _is_prose(parts: list[list[TextBox]]) -> bool:
    """Whether the lines fill their own width, and sentences run on from one to the next."""
    running_on = sum(
        below[0].text[0].islower() or above[-1].text.rpartition(" ")[2].islower()
        for above, below in pairwise(parts)
    )
    return len(parts) > 1 and running_on >= 0.4 * (len(parts) - 1) and _is_filled(parts, _width(parts))
