"""What a PDF page is made of besides its typed text. Call it with PDFium's lock held."""

import ctypes
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from corpus.reading.paged.pixels import check_pixels

_Object = tuple[object, int, pdfium.PdfMatrix | None]  # its handle, its kind, and the matrix around it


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


def _objects(page: pdfium.PdfPage) -> Iterator[_Object]:
    """Like `page.get_objects()`, which takes longer to wrap each object than reading the page does."""
    handles = map(partial(raw.FPDFPage_GetObject, page.raw), range(raw.FPDFPage_CountObjects(page.raw)))
    return _with_members(handles, None)


def _with_members(handles: Iterable[object], outer: pdfium.PdfMatrix | None) -> Iterator[_Object]:
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield handle, kind, outer
            continue
        matrix = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(handle, matrix)
        inner = pdfium.PdfMatrix.from_raw(matrix).multiply(outer or pdfium.PdfMatrix())
        members = range(raw.FPDFFormObj_CountObjects(handle))
        yield from _with_members(map(partial(raw.FPDFFormObj_GetObject, handle), members), inner)


def _bounds(handle: object, outer: pdfium.PdfMatrix | None) -> Box:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(handle, *sides)
    values = [side.value for side in sides]
    return Box(*(outer.on_rect(*values) if outer else values))
