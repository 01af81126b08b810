"""What a PDF page is made of, and where its typed text stands. Call it with PDFium's lock held."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from corpus.reading.paged.lines import SPACED_OUT, TextBox
from corpus.reading.paged.pixels import check_pixels

# PDFium writes U+FFFE or U+0002 for a hyphen at a line's end, and then leaves out the line break.
_HYPHENS = "\ufffe\x02\xad"
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_EDGE_NUMBERS = re.compile(r"(?:(\d{1,4})\s+(?=\S))?(.*?)(?:\s(\d{1,4}))?", re.DOTALL)
_WORD = re.compile(r"\S+")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_SYMBOL_BULLETS = dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf02d", "•")
_PLAIN = str.maketrans({**dict.fromkeys(_HYPHENS, "-"), **_LIGATURES, **_SYMBOL_BULLETS})
_UNPLAIN = re.compile("[" + "".join(map(chr, _PLAIN)) + "]")
_JUNK = re.compile(r"\(cid:\d+\)|[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uefff\ufffd]")
_VOWEL = re.compile(r"[aeiouäöü]", re.IGNORECASE)
_BOLD = re.compile(rb"Bold|Black|Heavy|Demi", re.IGNORECASE)


class Box(NamedTuple):
    """In the page's own space: points, from the bottom left corner, before the page's rotation."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom


@dataclass
class Makeup:
    pictures: list[Box] = field(default_factory=list)
    drawings: int = 0
    rules: list[Box] = field(default_factory=list)
    has_hidden_text: bool = False  # invisible, or covered by a picture of the whole page


def makeup_of(page: pdfium.PdfPage) -> Makeup:
    makeup = Makeup()
    width, height = page.get_size()
    texts = []
    for handle, kind, outer in _objects(page):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            texts.append(handle)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            makeup.drawings += 1
            makeup.rules += _rules(handle, _bounds(handle, outer))
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            box = _bounds(handle, outer)
            makeup.pictures.append(box)
            if texts and box.width * box.height > 0.8 * width * height:
                makeup.has_hidden_text |= _is_opaque(pdfium.PdfObject(handle, page=page))
    if makeup.pictures and texts:
        modes = list(map(raw.FPDFTextObj_GetTextRenderMode, texts))
        makeup.has_hidden_text |= modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) > len(modes) / 3
    return makeup


def _is_opaque(picture: pdfium.PdfImage) -> bool:
    """A scan is; a watermark laid over the text is not."""
    check_pixels(*picture.get_px_size())
    if raw.FPDFPageObj_HasTransparency(picture.raw):
        return False
    with closing(picture.get_bitmap(render=True, scale_to_original=False)) as bitmap:
        return bool(bitmap.to_numpy()[..., -1].mean() > 240)


def _rules(path: object, box: Box) -> list[Box]:
    """The straight lines that a path may draw. A filled area is shading, and draws none."""
    if min(box.width, box.height) < 4:
        return [box] if max(box.width, box.height) > 6 else []
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    is_grid = box.width > 150 and raw.FPDFPath_CountSegments(path) >= 12
    if not (stroke.value or is_grid):
        return []
    xs = [box.left, box.right, *[(box.left + box.right) / 2] * is_grid]
    ys = [box.bottom, box.top, *[(box.bottom + box.top) / 2] * is_grid]
    return [Box(x, box.bottom, x, box.top) for x in xs] + [Box(box.left, y, box.right, y) for y in ys]


def _objects(page: pdfium.PdfPage) -> Iterator[tuple[object, int, pdfium.PdfMatrix | None]]:
    """Like `page.get_objects()`, which takes longer to wrap each object than reading the page does."""
    waiting = [
        (raw.FPDFPage_GetObject(page.raw, i), None) for i in range(raw.FPDFPage_CountObjects(page.raw))
    ]
    waiting.reverse()
    while waiting:
        handle, outer = waiting.pop()
        kind = raw.FPDFPageObj_GetType(handle)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield handle, kind, outer
            continue
        matrix = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(handle, matrix)
        inner = pdfium.PdfMatrix.from_raw(matrix).multiply(outer or pdfium.PdfMatrix())
        members = reversed(range(raw.FPDFFormObj_CountObjects(handle)))
        waiting += [(raw.FPDFFormObj_GetObject(handle, i), inner) for i in members]


def _bounds(handle: object, outer: pdfium.PdfMatrix | None) -> Box:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(handle, *sides)
    values = [side.value for side in sides]
    return Box(*(outer.on_rect(*values) if outer else values))


class TextLayer:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page.get_textpage()
        self._bounds = Box(*page.get_bbox())
        count = self._page.count_chars()
        self.text = self._page.get_text_range(errors="replace")
        if len(self.text) != count:  # offsets must be PDFium's character indexes
            codes = (raw.FPDFText_GetUnicode(self._page.raw, index) for index in range(count))
            self.text = "".join(
                " " if 0xD800 <= code < 0xE000 or code > 0x10FFFF else chr(code) for code in codes
            )

    def is_junk(self) -> bool:
        """Whether the fonts do not say which letters they draw."""
        visible = len(self.text) - self.text.count(" ")
        if sum(map(len, _JUNK.findall(self.text))) > 0.15 * visible:
            return True
        sample = self.text[:600]
        unnumbered = len(re.sub(r"[\s\d.,_€|/-]+", "", sample))
        return unnumbered > 150 and len(_VOWEL.findall(sample)) < 0.15 * unnumbered

    def boxes(self) -> list[Box]:
        return [Box(*self._page.get_rect(index)) for index in range(self._page.count_rects())]

    def pieces(self) -> list[TextBox]:
        """The text as it stands when the page is held so that most of it reads from left to right."""
        lines = [(line.start(), line[0].rstrip()) for line in _LINE.finditer(self.text)]
        angles = Counter(
            self._type(start)[0] for start, text in lines[:: 1 + len(lines) // 12] for _ in text[::8]
        )
        upright = max((0, 90, 180, 270), key=angles.__getitem__)
        spans = (span for start, text in lines for span in self._spans(start, text, upright))
        return [piece for first, last in spans if (piece := self._piece(first, last, upright))]

    def _spans(self, start: int, text: str, upright: int) -> list[tuple[int, int]]:
        """First and last character of each part of a line that must be placed on its own.

        Asking for every word's place would take most of the time, so only unusual lines get that.
        """
        end = start + len(text) - 1
        (left, baseline), (right, last_baseline) = self._origin(start, upright), self._origin(end, upright)
        _, size = self._type(end)
        is_stretched = not 0.3 * size < (right - left + size / 2) / len(text) < 0.66 * size
        if is_stretched or abs(baseline - last_baseline) > size / 2 or SPACED_OUT.search(text):
            return [(start + word.start(), start + word.end() - 1) for word in _WORD.finditer(text)]
        if (text[0].isdigit() or text[-1].isdigit()) and (parts := _EDGE_NUMBERS.fullmatch(text)):
            return [(start + a, start + b - 1) for a, b in map(parts.span, (1, 2, 3)) if b > a]
        return [(start, end)]

    def _piece(self, first: int, last: int, upright: int) -> TextBox | None:
        text = self.text[first : last + 1]
        # The ends may be a bullet or a footnote mark, and a space has no type.
        middle = first + max(len(text[: len(text) // 2 + 1].rstrip()) - 1, 0)
        angle, size = self._type(middle)
        if _UNPLAIN.search(text):
            text = (text[:-1].replace("\xad", "") + text[-1]).translate(_PLAIN)
        text = _JUNK.sub("", text).strip()
        if not text or angle != upright:  # a watermark, or a stamp along the edge
            return None
        left, baseline = self._origin(first, upright)
        bold = self._is_bold(first) and self._is_bold(last)
        return TextBox(text, left, max(self._right(last, upright), left + 1), baseline, size, bold)

    def _type(self, index: int) -> tuple[int, float]:
        """A character's angle, to ten degrees, and its size."""
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._page.raw, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._page.raw, index)) * math.hypot(matrix.c, matrix.d)
        return round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360, max(size, 1)

    def _origin(self, index: int, angle: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page.raw, index, x, y)
        return self._upright(x.value, y.value, angle)

    def _right(self, index: int, angle: int) -> float:
        left, bottom, right, top = self._page.get_charbox(index, loose=True)
        return max(self._upright(left, bottom, angle)[0], self._upright(right, top, angle)[0])

    def _upright(self, x: float, y: float, angle: int) -> tuple[float, float]:
        page = self._bounds
        if angle == 0:
            return x - page.left, page.top - y
        if angle == 90:
            return y - page.bottom, x - page.left
        if angle == 180:
            return page.right - x, y - page.bottom
        return page.top - y, page.right - x

    def _is_bold(self, index: int) -> bool:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._page.raw, index, name, len(name), None)
        return bool(_BOLD.search(name.value))
