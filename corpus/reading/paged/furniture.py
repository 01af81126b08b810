"""What is printed on a page but is no part of the text: headers, footers, page, line and margin numbers."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from rapidfuzz import fuzz

from corpus.reading.paged.lines import Line, TextBox
from corpus.text.patterns import is_closed

_FEWEST_LINE_NUMBERS = 2
_SHORTEST_WRAPPED = 40
_EDGE_LINES = 3
_HEAD, _LANDSCAPE_FOOT = 100, 560  # points from the top
_DASH = "[-–—_~=]+"
_PAGE_NUMBER = re.compile(
    rf"(?:{_DASH} ?)?(?:(?:Seite|Blatt|Page) )?\d{{1,4}}(?: ?(?:von|of|/) ?\d{{1,4}})?(?: ?{_DASH})?"
    rf"|{_DASH} ?\w{{1,2}} ?{_DASH}",
    re.IGNORECASE,
)
_MISREAD_PAGE_NUMBER = re.compile(r"(?!\w{1,2}[.)]$|[$§8] \d|[IVl]+$)\W*\w{0,2}\W*")
_PRINT_MARK = re.compile(
    r"\bSeite \d+ von \d+$|^(?:https?|file)://\S+ [\d./]+$"
    r"|\d{4}\W+\d\d: ?\d\d .* S\. ?\d+ ?/ ?\d+\W*$"  # a fax machine's header
)
_SENTENCE_END = re.compile(r"[a-zäöüß)]{3}[.,:]$")
_NUMBERS = re.compile(r"\d+")
_CLAUSE_HEADING = re.compile(r"(?:[§$8]|Art\.|Artikel|Anlage|Abschnitt|Teil) ?\d")
_MARGIN_NUMBER = re.compile(r"[1-9]\d{0,3}")


def without_furniture(pages: list[list[Line]]) -> list[Line]:
    """All pages' lines of text, each with the margin number that stands beside it."""
    foot = 0.9 * max([_LANDSCAPE_FOOT, *(line.baseline for page in pages for line in page)])
    edges = [_set_off(page) for page in pages]
    rims = [[line for line in edge if not _HEAD < line.baseline < foot] for edge in edges]
    kept = []
    for index, page in enumerate(pages):
        nearby = [line for other in _neighbours(index, len(pages)) for line in rims[other]]
        text_left = min((line.main.left for line in page if len(line.text) > 4), default=0)
        outermost = sorted(page, key=lambda line: line.baseline)[:: max(len(page) - 1, 1)]
        furniture = [line for line in rims[index] if _is_running_head(line, page, nearby)]
        furniture += [line for line in edges[index] if _is_page_mark(line, text_left)]
        # Without a gap, a number in line with the text is just the end of a sentence.
        furniture += [
            line
            for line in outermost
            if _is_page_mark(line, text_left) and (line.left > text_left + line.size or " " in line.text)
        ]
        gone = {id(line) for line in furniture if not line.main.table_row}
        kept.append([line for line in page if id(line) not in gone])
    return _with_margin_numbers(kept)


def _neighbours(index: int, count: int) -> list[int]:
    """Two on each side, since left and right pages may have headers of their own."""
    return [other for other in range(max(index - 2, 0), min(index + 3, count)) if other != index]


def _set_off(page: list[Line]) -> list[Line]:
    """The first and last few lines, where a gap sets them off from the rest."""
    ordered = sorted(page, key=lambda line: line.baseline)
    found = []
    for lines in (ordered, ordered[::-1]):
        gaps = [abs(a.baseline - b.baseline) / a.size for a, b in pairwise(lines[: _EDGE_LINES + 1])]
        found += lines[: max((count for count, gap in enumerate(gaps, 1) if gap > 2), default=0)]
    return found


def _is_page_mark(line: Line, text_left: float) -> bool:
    if line.text.isdigit():  # it is a margin number if the text stands to its right
        return len(line.text) < 5 and line.right > text_left
    misread = line.scanned and _MISREAD_PAGE_NUMBER.fullmatch(line.text)
    return bool(misread or _PAGE_NUMBER.fullmatch(line.text) or _PRINT_MARK.search(line.text))


def _is_running_head(line: Line, page: list[Line], nearby: list[Line]) -> bool:
    if _CLAUSE_HEADING.match(line.text) or _SENTENCE_END.search(line.text[-8:]):
        return False
    # The first page keeps its header, which is often the only place to name the docket number.
    if line.page == 0 and line.baseline <= page[(len(page) - 1) // 2].baseline:
        return False
    return any(_repeats(line, other) for other in nearby)


def _repeats(line: Line, other: Line) -> bool:
    """Whether two pages show the same words at the same height, page numbers apart."""
    if abs(line.baseline - other.baseline) > (20 if line.scanned else 2):
        return False
    if line.scanned:
        return len(line.text) > 6 and fuzz.ratio(line.text, other.text) >= 85
    if _NUMBERS.sub("", line.text) != _NUMBERS.sub("", other.text):
        return False
    pairs = zip(_NUMBERS.findall(line.text), _NUMBERS.findall(other.text), strict=False)
    return all(a == b or (len(a + b) < 9 and int(a) - int(b) == line.page - other.page) for a, b in pairs)


def _with_margin_numbers(pages: list[list[Line]]) -> list[Line]:
    lines: list[Line] = []
    numbers = [(line, piece) for page in pages for line, piece in _numbers_in_margin(page)]
    if _count_lines(numbers, pages):
        return _without(numbers, pages)
    counted = {id(line): piece for line, piece in _counting_up(numbers)}
    waiting = None
    for line in (line for page in pages for line in page):
        if piece := counted.get(id(line)):
            waiting = int(piece.text)
            if len(line.pieces) == 1:
                if lines and _is_just_above(lines[-1], line):
                    lines[-1].margin_number, waiting = waiting, None
                continue
            line.set([other for other in line.pieces if other is not piece])
        line.margin_number, waiting = waiting, None
        lines.append(line)
    return lines


def _count_lines(numbers: list[tuple[Line, TextBox]], pages: list[list[Line]]) -> bool:
    """Whether they count each line, or every fifth. Unlike margin numbers, they stand within sentences."""
    if len(numbers) < _FEWEST_LINE_NUMBERS:
        return False
    lines = [line for page in pages for line in page]
    places = {id(line): at for at, line in enumerate(lines)}
    counted = [(places[id(line)], int(piece.text)) for line, piece in numbers]
    steps = [(b - a, n - m) for (a, m), (b, n) in pairwise(counted) if n > m]
    regular = sum(step == distance or (step in (5, 10) and distance <= step) for distance, step in steps)
    before = [lines[at - 1].text.strip("0123456789 ") for at, _ in counted if at]
    within = sum(len(text) > _SHORTEST_WRAPPED and not is_closed(text) for text in before)
    by_fives = all(number % 5 == 0 for _, number in counted)
    return regular > 0.7 * len(steps) > 0 and (by_fives or within > 0.2 * len(before))


def _without(numbers: list[tuple[Line, TextBox]], pages: list[list[Line]]) -> list[Line]:
    alone = {id(line) for line, _ in numbers if len(line.pieces) == 1}
    for line, piece in numbers:
        line.set([other for other in line.pieces if other is not piece] or line.pieces)
    return [line for page in pages for line in page if id(line) not in alone]


def _is_just_above(line: Line, number: Line) -> bool:
    return (
        line.page == number.page
        and line.margin_number is None
        and number.baseline - line.baseline < 0.8 * line.size
    )


def _numbers_in_margin(page: list[Line]) -> Iterator[tuple[Line, TextBox]]:
    """Numbers at a line's start or end that stand clear of the page's text."""
    words = [
        [piece for piece in line.pieces if len(piece.text) > 2 and not piece.text.isdigit()] for line in page
    ]
    lefts = sorted(row[0].left for row in words if row)
    rights = sorted(row[-1].right for row in words if row)
    # A heading or a stamp may reach into the margin.
    left, right = (lefts[len(lefts) // 5], rights[-1 - len(rights) // 5]) if lefts else (math.inf, 0)
    for line in page:
        first, last = line.pieces[0], line.pieces[-1]
        gaps = [(b.left - a.right) / a.size for a, b in pairwise(line.pieces)] or [math.inf]
        if _MARGIN_NUMBER.fullmatch(first.text) and first.right < left - 0.3 * first.size and gaps[0] > 0.7:
            if not (first.bold and line.bold and first is not last):  # that numbers a heading
                yield line, first
        elif _MARGIN_NUMBER.fullmatch(last.text) and last.left > right and gaps[-1] > 0.5:
            yield line, last


def _counting_up(numbers: list[tuple[Line, TextBox]]) -> list[tuple[Line, TextBox]]:
    """Margin numbers stand in one place on every page and count up; amounts in a table do not."""
    sides = defaultdict(list)
    for line, piece in numbers:
        sides[piece is line.pieces[0] and piece.left < 200].append((line, piece))
    found = []
    for side in sides.values():
        values = [0, *(int(piece.text) for _, piece in side)]
        steps = [b - a for a, b in pairwise(values)]
        if sum(1 <= step <= 2 for step in steps) >= 0.5 * len(steps):
            place = median(piece.left for _, piece in side)
            found += [(line, piece) for line, piece in side if abs(piece.left - place) < 4 * piece.size]
    return found
