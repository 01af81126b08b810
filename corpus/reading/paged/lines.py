"""From placed pieces of text, typed or recognised, to a page's lines in reading order."""

import math
import re
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import median

SPACED_OUT = re.compile(r"(?<!\S)(?:\S ){3,}\S[:.,]?(?!\S)")
_GUTTERS = [(place + step) / 100 for place in (33, 50) for step in (0, -1, 1, -2, 2, -4, 4)]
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
        self.main = max(pieces, key=lambda piece: len(piece.text))
        self.text = " ".join(" ".join(piece.text for piece in pieces).split())
        if len(pieces) > 3 and SPACED_OUT.search(self.text):
            self.text = _closed_up(pieces)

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


def lines_of(pieces: list[TextBox], page: int, scanned: bool, column: int = 0) -> list[Line]:
    """A line that runs across the columns, such as a title, ends the stretch of columns above it."""
    rows = _rows(pieces)
    gutter = _gutter(rows)
    if gutter is None:
        return [Line(row, page, scanned, column=column) for row in rows]
    lines: list[Line] = []
    for across, group in groupby(rows, key=lambda row: _crosses(row, gutter)):
        if across:
            lines += [Line(row, page, scanned, column=column) for row in group]
            continue
        beside = [piece for row in group for piece in row]
        first = _rows([piece for piece in beside if piece.left < gutter])
        lines += [Line(row, page, scanned, column=column + 1) for row in first]
        lines += lines_of([piece for piece in beside if piece.left >= gutter], page, scanned, column + 2)
    return lines


def _rows(pieces: list[TextBox]) -> list[list[TextBox]]:
    rows: list[list[TextBox]] = []
    last = None
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        if last is None or piece.baseline - last.baseline > 0.45 * max(piece.size, last.size):
            rows.append([])
        rows[-1].append(piece)
        last = piece
    return [_without_overprint(sorted(row, key=lambda piece: piece.left)) for row in rows]


def _without_overprint(row: list[TextBox]) -> list[TextBox]:
    """Some printer drivers fake bold type by printing the text twice."""
    return row[:1] + [b for a, b in pairwise(row) if a.text != b.text or b.left - a.left > 1.5]


def _crosses(row: list[TextBox], x: float) -> bool:
    return any(piece.left - 0.35 * piece.size < x < piece.right + 0.35 * piece.size for piece in row)


def _gutter(rows: list[list[TextBox]]) -> float | None:
    """The middle of the gap after the first column of running text, if the page has one."""
    if len(rows) < 2 * _COLUMN_LINES:
        return None
    left, right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    if sum(row[0].right - row[0].left > 0.6 * (right - left) for row in rows) > 0.4 * len(rows):
        return None
    for x in (left + (right - left) * share for share in _GUTTERS):
        clear = [row for row in rows if not _crosses(row, x)]
        if len(clear) > 0.6 * len(rows) and _is_column(clear, left, x) and _is_column(clear, x, right):
            return x
    return None


def _is_column(rows: list[list[TextBox]], left: float, right: float) -> bool:
    parts = [part for row in rows if (part := [piece for piece in row if left <= piece.left < right])]
    return (
        len(parts) >= _COLUMN_LINES
        and median(sum(len(piece.text) for piece in part) for part in parts) >= _COLUMN_CHARACTERS
        and median(part[-1].right - part[0].left for part in parts) > 0.7 * (right - left)
    )
