"""Reading one scanned page."""

import re
from collections.abc import Callable
from statistics import fmean

from PIL import Image

from corpus.reading.paged import tesseract
from corpus.reading.paged.ink import Ink, has_columns, ink_of
from corpus.reading.paged.lines import TextBox
from corpus.reading.paged.tesseract import Word

_PIXELS = 2340  # A4 at 200 dpi: more takes longer and reads ordinary type no better
_SMALL_PRINT = 14  # pixels to a letter
# Tesseract's time grows with the width of the lines, and it reads narrow type nearly as well as wide.
# A sparse page is quick anyway, and it is the kind that bears the docket number.
_SQUEEZE = 0.7
_FULL_PAGE_LETTERS = 1100
_LEGIBLE = 60  # a page's mean confidence; upside down it is about 35
_SURE = 70  # a word's confidence
_DASH = re.compile("-?—+-?")


def read_scan(picture_at: Callable[[int], Image.Image], points: float) -> list[TextBox]:
    """The words on a page whose long side measures `points`, given its picture at any size in pixels."""
    pixels = _PIXELS
    ink = ink_of(picture_at(pixels))
    if ink.has_text and ink.letter_size < _SMALL_PRINT:
        pixels = round(_PIXELS * min(18 / ink.letter_size, 1.8))
        ink = ink_of(picture_at(pixels))
    if not ink.has_text:
        return []
    scale = points / pixels
    return [
        TextBox(
            _typeset(w.text),
            w.left * scale,
            w.right * scale,
            w.baseline * scale,
            w.size * scale,
            doubtful=w.confidence < _SURE,
        )
        for line in _upright_reading(ink)
        for w in _without_dirt(line)
    ]


def _upright_reading(ink: Ink) -> list[list[Word]]:
    """The letters' shapes nearly always tell which way is up; if not, only reading does."""
    picture = ink.cleaned()
    poses = ink.poses()
    squeeze = _SQUEEZE if ink.is_letter.sum() > _FULL_PAGE_LETTERS else 1
    readings = []
    for pose in poses:
        if pose.fit > 0.5 * poses[0].fit:
            level = pose.apply(picture)
            lines = tesseract.recognise(level, has_columns(level), squeeze)
            if _confidence(lines) >= _LEGIBLE:
                return lines + _overlooked(level, lines, ink.letter_size)
            readings.append(lines)
    return max(readings, key=_confidence)


def _overlooked(level: Image.Image, lines: list[list[Word]], letter_size: float) -> list[list[Word]]:
    """Tesseract passes over lines in much larger type than the rest, unless it is shown them alone."""
    rest = level.copy()
    for line in filter(None, lines):
        top, bottom = min(word.top for word in line), max(word.bottom for word in line)
        rest.paste("white", (line[0].left - 4, top - 4, line[-1].right + 4, bottom + 4))
    if sum(rest.histogram()[:128]) < 3 * letter_size**2:
        return []
    return [line for line in tesseract.recognise(rest) if _confidence([line]) >= _SURE]


def _typeset(word: str) -> str:
    """The model has no en dash, and takes a comma at a word's start for a quotation mark."""
    return "," if word == "‚" else _DASH.sub("–", word)


def _confidence(lines: list[list[Word]]) -> float:
    return fmean([word.confidence for line in lines for word in line if len(word.text) > 2] or [0])


def _without_dirt(line: list[Word]) -> list[Word]:
    """Punch holes, streaks and ornaments come out as short, unsure words apart from the text."""
    if not any(_is_solid(word) for word in line):
        return []
    words = list(line)
    for edge, inner in ((0, 1), (-1, -2)):
        while len(words) > 1 and _is_stray(words[edge], words[inner]):
            del words[edge]
    return words


def _is_solid(word: Word) -> bool:
    letters = sum(map(str.isalnum, word.text))
    return (
        letters >= 5
        or (letters > 0 and word.confidence >= 50)
        or (word.text[0] in "Il|" and word.text[-1] == ".")
    )


def _is_stray(word: Word, neighbour: Word) -> bool:
    if len(word.text) > 2 or word.text[0].isdigit() or word.text in ("-", "—", "$", "$$"):
        return False
    apart = max(word.left - neighbour.right, neighbour.left - word.right) > 1.2 * word.size
    if any(map(str.isalpha, word.text)):
        return apart and word.confidence < 50 and word.text[-1] not in ".)"
    return apart or (word.text in (".", ",", "‘", "'", "‚", "_", "|") and word.confidence < 90)
