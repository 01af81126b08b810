"""Where a PDF page's typed text stands. Call it with PDFium's lock held."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from corpus.reading.paged.lines import LEAST_RISE, SPACED_OUT, TextBox, entries_in
from corpus.reading.paged.makeup import Box
from corpus.reading.raised import raised_text
from corpus.reading.symbols import in_font

# PDFium writes U+FFFE or U+0002 for a hyphen at a line's end, and then leaves out the line break.
_HYPHENS = "\ufffe\x02\xad"
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_EDGE_NUMBERS = re.compile(r"(?:(\d{1,4})\s+(?=\S))?(.*?)(?:\s(\d{1,4}))?", re.DOTALL)
_WORD = re.compile(r"\S+")
_GAP = re.compile(r"(?<=\S)\s+(?=\S)")
_BLANK = re.compile(r"[_…]{3,}|\.{4,}")
_WORD_OR_BLANK = re.compile(rf"{_BLANK.pattern}|(?:(?!{_BLANK.pattern})\S)+")
# Where a footnote's or a sentence's number would run into its neighbour.
_AFTER_WORD = r"(?<=[a-zßGBO)“]\d)|(?<=[a-z)][.,;]\d)"
_IN_CITATION = r"(?:(?<=§ \d)|(?<=[rst]\. \d))\d"
_BEFORE_SENTENCE = r"(?=\d?[A-ZÄÖÜ][a-zäöü])"
_MAY_BE_RAISED = re.compile(rf"\d(?:{_AFTER_WORD}|{_IN_CITATION}|{_BEFORE_SENTENCE})\d*")
_LONE_LETTERS = re.compile(r" \S \S ")  # far quicker to rule out than a spaced-out word
_LOOSE_DOTS = re.compile("([aouAOU])(?: ?\u0308|¨)|[¨\u0308] ?([aouAOU])")
_SOFT_HYPHEN = re.compile(r"(?<=\S)\xad|\xad(?=\S)")
_MOST_COLUMNS = 3
_NARROWEST_COLUMN = 20  # characters
_PROBED_LINES = 4  # the longest line, and one in so many, is searched for a gap between columns
_MOST_RISE = 7  # points; more is the line above
_LARGEST_SIGN = 10  # points
_WIDE_GAP = 0.9  # times the size of the type
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_SYMBOL_BULLETS = dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf02d", "•")
_PLAIN = str.maketrans({**dict.fromkeys(_HYPHENS, "-"), **_LIGATURES, **_SYMBOL_BULLETS})
_UNPLAIN = re.compile("[" + "".join(map(chr, _PLAIN)) + "¨\u0300-\u036f\uf020-\uf0ff☑]")
_JUNK = re.compile(r"\(cid:\d+\)|[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uefff\ufffd]")
_VOWEL = re.compile(r"[aeiouäöü]", re.IGNORECASE)
_BOLD = re.compile(rb"Bold|Black|Heavy|Demi", re.IGNORECASE)


class TextLayer:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page.get_textpage()
        self._handle = self._page.raw
        self._bounds = Box(*page.get_bbox())
        # PDFium is asked about thousands of characters, and making these anew each time takes as long.
        self._matrix, self._x, self._y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        self._rect, self._font = raw.FS_RECTF(), ctypes.create_string_buffer(128)
        self._raised: list[tuple[int, int]] = []
        count = self._page.count_chars()
        self.text = self._page.get_text_range(errors="replace")
        if len(self.text) != count:  # offsets must be PDFium's character indexes
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            self.text = "".join(
                " " if 0xD800 <= code < 0xE000 or code > 0x10FFFF else chr(code) for code in codes
            )

    @cached_property
    def _junk(self) -> int:
        return sum(map(len, _JUNK.findall(self.text)))

    def is_junk(self) -> bool:
        """Whether the fonts do not say which letters they draw."""
        visible = len(self.text) - self.text.count(" ")
        if self._junk > 0.15 * visible:
            return True
        sample = self.text[:600]
        unnumbered = len(re.sub(r"[\s\d.,_€|/-]+", "", sample))
        return unnumbered > 150 and len(_VOWEL.findall(sample)) < 0.15 * unnumbered

    def boxes(self) -> list[Box]:
        return [Box(*self._page.get_rect(index)) for index in range(self._page.count_rects())]

    def pieces(self, signs: Sequence[tuple[str, Box]] = ()) -> list[TextBox]:
        """The text as it stands when the page is held so that most of it reads from left to right.

        `signs` are printed on the page without being text, such as a form's check boxes.
        """
        lines = [(line.start(), line[0].rstrip()) for line in _LINE.finditer(self.text)]
        angles: Counter[int] = Counter()
        for start, text in lines[:: 1 + len(lines) // 12]:
            angles[self._type(start)[0]] += len(text[::8])
        upright = max((0, 90, 180, 270), key=angles.__getitem__)
        self._raised = list(self._raised_numbers(upright))
        if self._has_wide_gaps(lines, upright):
            lines = [part for start, text in lines for part in self._between_gaps(start, text, upright)]
        spans = (span for start, text in lines for span in self._spans(start, text, upright))
        placed = [(piece, span) for span in spans if (piece := self._piece(*span, upright))]
        for text, box in signs:  # each takes the place of its tick's own glyph
            sign = self._sign(text, box, upright)
            placed = [*(pair for pair in placed if not _lies_in(pair[0], sign)), (sign, (0, -1))]
        return list(self._around_entries(placed, upright))

    def _has_wide_gaps(self, lines: list[tuple[int, str]], upright: int) -> bool:
        """PDFium makes one line of two columns that were drawn row by row."""
        longest = sorted(lines, key=lambda line: len(line[1]))[-1:]
        for start, text in (*longest, *lines[::_PROBED_LINES]):
            middle = slice(max(len(text) // 4, _NARROWEST_COLUMN), len(text) * 3 // 4)
            # A line with more gaps than that is only justified loosely.
            if 1 < len(self._between_gaps(start + middle.start, text[middle], upright)) <= _MOST_COLUMNS:
                return True
        return False

    def _between_gaps(self, start: int, text: str, upright: int) -> list[tuple[int, str]]:
        parts, begin = [], 0
        widest = _WIDE_GAP * self._type(start + len(text.rstrip()) - 1)[1] if text else 0
        for gap in _GAP.finditer(text):
            before, after = start + gap.start() - 1, self._origin(start + gap.end(), upright)[0]
            if after - self._right(before, upright) > widest:
                parts.append((start + begin, text[begin : gap.start()]))
                begin = gap.end()
        return [*parts, (start + begin, text[begin:])]

    def _around_entries(
        self, placed: list[tuple[TextBox, tuple[int, int]]], upright: int
    ) -> Iterator[TextBox]:
        """A line into which something was written later, as into a form, falls into words to let it in."""
        entries = entries_in([piece for piece, _ in placed])
        for piece, (first, last) in placed:
            if id(piece) not in entries or last < first:
                yield piece
                continue
            for found in _WORD_OR_BLANK.finditer(self.text, first, last + 1):
                if word := self._piece(found.start(), found.end() - 1, upright):
                    is_covered = any(word.left < e.right and e.left < word.right for e in entries[id(piece)])
                    yield from () if is_covered and _BLANK.fullmatch(word.text) else (word,)
            for entry in entries[id(piece)]:
                entry.baseline = piece.baseline

    def _sign(self, sign: str, box: Box, upright: int) -> TextBox:
        corners = (self._upright(box.left, box.top, upright), self._upright(box.right, box.bottom, upright))
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        size = min(bottom - top, _LARGEST_SIGN)
        return TextBox(sign, left, right, (top + bottom) / 2 + size / 3, size)

    def _spans(self, start: int, text: str, upright: int) -> list[tuple[int, int]]:
        """First and last character of each part of a line that must be placed on its own.

        Asking for every word's place would take most of the time, so only unusual lines get that.
        """
        end = start + len(text) - 1
        (left, baseline), (right, last_baseline) = self._origin(start, upright), self._origin(end, upright)
        _, size = self._type(end)
        is_spaced_out = _LONE_LETTERS.search(text) and SPACED_OUT.search(text)
        is_stretched = not 0.3 * size < (right - left + size / 2) / len(text) < 0.66 * size
        if is_stretched or abs(baseline - last_baseline) > size / 2 or is_spaced_out:
            return [(start + word.start(), start + word.end() - 1) for word in _WORD.finditer(text)]
        if (text[0].isdigit() or text[-1].isdigit()) and (parts := _EDGE_NUMBERS.fullmatch(text)):
            return [(start + a, start + b - 1) for a, b in map(parts.span, (1, 2, 3)) if b > a]
        return [(start, end)]

    def _piece(self, first: int, last: int, upright: int) -> TextBox | None:
        text = self.text[first : last + 1]
        # The ends may be a bullet or a footnote mark, and a space has no type.
        middle = first + max(len(text[: len(text) // 2 + 1].rstrip()) - 1, 0)
        angle, size = self._type(middle)
        for start, end in reversed(self._raised):
            if first <= start and end <= last + 1:
                mark = raised_text(self.text[:start], self.text[start:end], self.text[end:])
                text = text[: start - first] + mark + text[end - first :]
        if text[-1] in _HYPHENS:
            text = text[:-1] + "-"
        if _UNPLAIN.search(text):
            text = _composed(in_font(_SOFT_HYPHEN.sub("", text).translate(_PLAIN), ""))
        text = (_JUNK.sub("", text) if self._junk else text).strip()
        if not text or angle != upright:  # a watermark, or a stamp along the edge
            return None
        left, baseline = self._origin(first, upright)
        bold = self._is_bold(first) and self._is_bold(last)
        return TextBox(text, left, max(self._right(last, upright), left + 1), baseline, size, bold)

    def _raised_numbers(self, upright: int) -> Iterator[tuple[int, int]]:
        """Where raised digits stand in the text with nothing to set them apart."""
        for number in _MAY_BE_RAISED.finditer(self.text):
            start, end = number.span()
            opens = self.text[end : end + 1].isupper() or not start
            beside = end if opens else start - 1 - self.text[start - 1].isspace()
            level, at = self._origin(beside, upright)[1], end
            while at > start and LEAST_RISE < level - self._origin(at - 1, upright)[1] < _MOST_RISE:
                at -= 1
            if at < end and (opens or not self.text[at - 1].isspace()):
                yield at, end

    def _type(self, index: int) -> tuple[int, float]:
        """A character's angle, to ten degrees, and its size."""
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
        if not matrix.b and matrix.a > 0:
            return 0, max(size, 1)
        return round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360, max(size, 1)

    def _origin(self, index: int, angle: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        if not angle:
            return self._x.value - self._bounds.left, self._bounds.top - self._y.value
        return self._upright(self._x.value, self._y.value, angle)

    def _right(self, index: int, angle: int) -> float:
        raw.FPDFText_GetLooseCharBox(self._handle, index, box := self._rect)
        if not angle:
            return float(box.right) - self._bounds.left
        return max(self._upright(box.left, box.bottom, angle)[0], self._upright(box.right, box.top, angle)[0])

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
        name = self._font
        name.value = b""
        raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), None)
        return bool(_BOLD.search(name.value))


def _composed(text: str) -> str:
    """Umlauts as one character, also where their dots were drawn by themselves."""
    return unicodedata.normalize("NFC", _LOOSE_DOTS.sub(lambda found: f"{found[1] or found[2]}\u0308", text))


def _lies_in(piece: TextBox, box: TextBox) -> bool:
    return (
        len(piece.text) == 1
        and box.left - 1 < piece.left < box.right
        and abs(piece.baseline - box.baseline) < box.size
    )
