"""Opening a PDF or an image file, and getting pictures of its pages."""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, TiffImagePlugin

from corpus.reading import limits
from corpus.reading.paged.makeup import Box
from corpus.reading.paged.pixels import check_pixels
from corpus.reading.symbols import TICKED, UNTICKED
from corpus.text.messages import Message, Refusal

A4_POINTS = 842  # the long side; an image's own statement of its resolution is too often wrong
_PDFIUM = threading.RLock()  # PDFium is not thread-safe, even across documents
_IMAGE_FORMATS = {
    b"\x89PNG": PngImagePlugin.PngImageFile,
    b"\xff\xd8": JpegImagePlugin.JpegImageFile,
    b"II": TiffImagePlugin.TiffImageFile,
    b"MM": TiffImagePlugin.TiffImageFile,
}
_CHECK_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_DAMAGED_PDF = Message("The PDF is damaged or incomplete. Download or save it again.")
_DYNAMIC_FORM = Message("Only Adobe Reader can show this form. Print it to a PDF there, and send that.")
_DAMAGED_IMAGE = Message("The image is damaged or incomplete. Scan or save it again.")


class PdfSheets:
    format = "pdf"

    def __init__(self, data: bytes) -> None:
        # PDFium would quietly show an earlier revision, or empty pages, of a file that was cut off.
        if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-8192:]:
            raise Refusal(_DAMAGED_PDF)
        with _PDFIUM:
            try:
                self._pdf = pdfium.PdfDocument(data)
            except pdfium.PdfiumError as error:
                if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                    locked = Message("The PDF is protected by a password. Save a copy without the password.")
                    raise Refusal(locked) from error
                raise Refusal(_DAMAGED_PDF) from error
            self.count = len(self._pdf)
            if (form := self._pdf.get_formtype()) == raw.FORMTYPE_XFA_FULL:
                self._pdf.close()
                raise Refusal(_DYNAMIC_FORM)  # its one page only says "Please wait"
            if form != raw.FORMTYPE_NONE:
                self._pdf.init_forms()  # draws the values that a form stores without their looks
        self.check_boxes: dict[int, list[tuple[str, Box]]] = {}  # of the pages that were opened

    @contextmanager
    def page(self, index: int) -> Iterator[pdfium.PdfPage]:
        """A page, which no other thread can disturb while it is open."""
        with _PDFIUM:
            try:
                with closing(self._with_entries(index)) as page:
                    yield page
            except pdfium.PdfiumError as error:
                raise Refusal(_DAMAGED_PDF) from error

    def _with_entries(self, index: int) -> pdfium.PdfPage:
        """What was typed into a form's fields or onto the page becomes part of the page, in memory only."""
        page = self._pdf[index]
        kinds, boxes = set(), []
        for number in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, number)
            kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
            if self._is_no_content(annotation):
                raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
            boxes += self._check_box(annotation)
            raw.FPDFPage_CloseAnnot(annotation)
        self.check_boxes.setdefault(index, boxes)
        if kinds.isdisjoint({raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT}):
            return page
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        page.close()
        return self._pdf[index]

    def _is_no_content(self, annotation: object) -> bool:
        """A button such as "Drucken", or a field that is neither shown nor printed."""
        flags, form = raw.FPDFAnnot_GetFlags(annotation), self._pdf.formenv
        if flags & raw.FPDF_ANNOT_FLAG_PRINT:
            return False
        is_button = form and raw.FPDFAnnot_GetFormFieldType(form, annotation) == raw.FPDF_FORMFIELD_PUSHBUTTON
        return bool(is_button or flags & raw.FPDF_ANNOT_FLAG_NOVIEW)

    def _check_box(self, annotation: object) -> list[tuple[str, Box]]:
        form = self._pdf.formenv
        if not form or raw.FPDFAnnot_GetFormFieldType(form, annotation) not in _CHECK_BOXES:
            return []
        if raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            return []
        raw.FPDFAnnot_GetRect(annotation, place := raw.FS_RECTF())
        sign = TICKED if raw.FPDFAnnot_IsChecked(form, annotation) else UNTICKED
        return [(sign, Box(place.left, place.bottom, place.right, place.top))]

    def picture(self, index: int, pixels: int, mode: str = "L", blank: Sequence[Box] = ()) -> Image.Image:
        """The page with `pixels` on its long side, and the boxes in `blank` painted over."""
        with self.page(index) as page:
            for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
                check_pixels(*image.get_px_size())
            with closing(page.render(scale=pixels / max(page.get_size()), grayscale=mode == "L")) as bitmap:
                picture = bitmap.to_pil().convert(mode)
                place = bitmap.get_posconv(page).to_bitmap
                for box in blank:
                    xs, ys = zip(place(box.left, box.top), place(box.right, box.bottom), strict=True)
                    picture.paste("white", (min(xs) - 2, min(ys) - 2, max(xs) + 2, max(ys) + 2))
        return picture

    def close(self) -> None:
        with _PDFIUM:
            self._pdf.close()


class ImageSheets:
    format = "image"

    def __init__(self, data: bytes, opener: type[Image.Image]) -> None:
        self._lock = threading.Lock()  # the file has one current frame
        with _refusing_damage():
            self._file = opener(io.BytesIO(data))  # type: ignore[call-arg]
            self.count = 1
            if isinstance(self._file, TiffImagePlugin.TiffImageFile):
                self.count = self._file.n_frames

    def picture(self, index: int, pixels: int, mode: str = "L", blank: Sequence[Box] = ()) -> Image.Image:
        with self._lock, _refusing_damage():
            self._file.seek(index)
            check_pixels(*self._file.size)
            across, down = map(float, self._file.info.get("dpi", (1, 1)))
            picture = _on_white(ImageOps.exif_transpose(self._file)).convert(mode)
        # A fax has half as many rows to the inch as columns.
        stretch = across / down if across and down and 0.3 < across / down < 3 else 1
        width, height = picture.width, picture.height * stretch
        # A strip cut from a page is as wide as a page, not as wide as a page is long.
        scale = pixels / max(height, width * (1.41 if width > 1.6 * height else 1))
        return picture.resize(
            (max(round(width * scale), 1), max(round(height * scale), 1)),
            Image.Resampling.LANCZOS,
            reducing_gap=2,
        )

    def close(self) -> None:
        self._file.close()


@contextmanager
def open_sheets(data: bytes) -> Iterator[PdfSheets | ImageSheets]:
    opener = next((opener for start, opener in _IMAGE_FORMATS.items() if data.startswith(start)), None)
    with closing(ImageSheets(data, opener) if opener else PdfSheets(data)) as sheets:
        if sheets.count > limits.PAGES:
            values: dict[str, str | int | float] = {"pages": sheets.count, "limit": limits.PAGES}
            raise Refusal(Message("The file has %(pages)s pages; the limit is %(limit)s. Split it.", values))
        yield sheets


def _on_white(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits a pixel, which `convert` would clip
        return picture.convert("I").point(lambda value: value / 257)
    if picture.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        SyntaxError,
        ValueError,
        TypeError,
        EOFError,
        KeyError,
        Image.DecompressionBombError,
    ) as error:
        raise Refusal(_DAMAGED_IMAGE) from error
