"""Reading a PDF or an image file, deciding page by page between its text layer and OCR."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from corpus.reading.margin_labels import with_labelled_numbers
from corpus.reading.paged.furniture import without_furniture
from corpus.reading.paged.lines import Line, TextBox, lines_of
from corpus.reading.paged.makeup import Box, makeup_of
from corpus.reading.paged.paragraphs import blocks_of
from corpus.reading.paged.sheets import A4_POINTS, ImageSheets, PdfSheets, open_sheets
from corpus.reading.paged.tables import Tables, may_hold_table
from corpus.reading.paged.textlayer import TextLayer
from corpus.reading.raw import RawDocument
from corpus.text.messages import Message

_JUNK = Message("The text layer is unreadable, so OCR read these pages instead: %(pages)s.")
_HIDDEN = Message("Another program’s OCR text was set aside, and these pages were read afresh: %(pages)s.")
_POOR = Message("OCR was unsure of much on these pages, so compare them with the original: %(pages)s.")
_TOO_SLOW = Message("OCR ran out of time, so text is missing from these pages: %(pages)s.")
_NOT_READ = Message(
    "Tesseract or its German data is missing, so pictures on these pages were not read: %(pages)s."
)
_STAMP_CHARACTERS = 200  # a page with no more typed text than this is not worth having without OCR
_OUTLINED_LETTERS = 200  # so many drawings on a page may be type that was converted to curves


@dataclass
class _Page:
    index: int
    typed: list[TextBox] = field(default_factory=list)
    needs_ocr: bool = True
    points: float = A4_POINTS
    typed_boxes: list[Box] = field(default_factory=list)  # hidden from OCR, so that nothing is read twice
    recognised: list[TextBox] = field(default_factory=list)
    notice: Message | None = None

    def lines(self) -> list[Line]:
        typed = lines_of(self.typed, self.index, scanned=False)
        recognised = lines_of(self.recognised, self.index, scanned=True)
        if typed and recognised:
            return sorted(typed + recognised, key=lambda line: line.baseline)
        return typed + recognised


def read_paged(data: bytes, threads: int) -> RawDocument:
    """Reads a PDF, PNG, JPEG or TIFF file, up to `threads` scanned pages at a time."""
    with open_sheets(data) as sheets:
        if isinstance(sheets, PdfSheets):
            tables = Tables(data)
            pages = [_survey(sheets, index, tables) for index in range(sheets.count)]
        else:
            pages = [_Page(index) for index in range(sheets.count)]
        if scans := [page for page in pages if page.needs_ocr]:
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(partial(_recognise, sheets), scans))
    blocks = with_labelled_numbers(blocks_of(without_furniture([page.lines() for page in pages])))
    return RawDocument(
        sheets.format,
        tuple(blocks),
        scanned=tuple(bool(page.recognised) for page in pages),
        notices=_notices(pages),
    )


def _survey(sheets: PdfSheets, index: int, tables: Tables) -> _Page:
    """Takes a page's typed text, and finds out whether more may be written in its pictures."""
    with sheets.page(index) as source:
        layer, makeup = TextLayer(source), makeup_of(source)
        page = _Page(index, points=max(source.get_size()))
        if layer.is_junk():
            page.notice = _JUNK
            return page
        if makeup.has_hidden_text:
            page.notice, page.recognised = _HIDDEN, layer.pieces()
            return page
        page.typed = layer.pieces(sheets.check_boxes.get(index, ()))
        # An emblem or a logo is narrow; a scanned clause is as wide as a column.
        has_scan = any(max(box.width, box.height) > 0.25 * page.points for box in makeup.pictures)
        is_outlined = makeup.drawings > max(_OUTLINED_LETTERS, len(layer.text))
        page.needs_ocr = (
            has_scan or is_outlined or (not page.typed and bool(makeup.pictures or makeup.drawings))
        )
        if page.needs_ocr:
            page.typed_boxes = layer.boxes()
    if page.typed and may_hold_table(makeup.rules):
        page.typed = tables.with_rows(index, page.typed)
    return page


def _recognise(sheets: PdfSheets | ImageSheets, page: _Page) -> None:
    # Typed PDFs should not wait for these imports.
    from corpus.reading.paged.ocr import read_scan
    from corpus.reading.paged.tesseract import NotInstalled

    try:
        page.recognised = read_scan(partial(sheets.picture, page.index, blank=page.typed_boxes), page.points)
    except TimeoutError:
        page.notice = _TOO_SLOW
    except NotInstalled:
        if not page.recognised and sum(len(piece.text) for piece in page.typed) < _STAMP_CHARACTERS:
            raise
        page.notice = _NOT_READ
    if sum(piece.doubtful for piece in page.recognised) > max(10, 0.25 * len(page.recognised)):
        page.notice = _POOR


def _notices(pages: list[_Page]) -> tuple[Message, ...]:
    notices = []
    for notice in (_JUNK, _HIDDEN, _POOR, _TOO_SLOW, _NOT_READ):
        if numbers := [page.index + 1 for page in pages if page.notice is notice]:
            notices.append(Message(notice.template, {"pages": _ranges(numbers)}))
    return tuple(notices)


def _ranges(numbers: list[int]) -> str:
    """As in `1–3, 7`."""
    present = set(numbers)
    firsts = [number for number in numbers if number - 1 not in present]
    lasts = [number for number in numbers if number + 1 not in present]
    return ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))
