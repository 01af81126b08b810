"""Makes typed PDFs and scans of A4 pages from text, for any test that needs one.

typed_pdf("Erster Absatz\\nZweiter Absatz", "Zweite Seite")
scanned_pdf("Erster Absatz")
pdf(Sheet().write("Eingegangen", x=400, y=40).paste(picture_of(typed_pdf("Text"))))
"""

import io
import textwrap
import zlib
from typing import Self

import pypdfium2 as pdfium
from PIL import Image

WIDTH, HEIGHT = 595, 842
_BOX = b"[0 0 %d %d]" % (WIDTH, HEIGHT)
_FONTS = b"/Font<</Plain %s/Bold %s>>" % tuple(
    b"<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding>>" % name
    for name in (b"Helvetica", b"Helvetica-Bold")
)


class Sheet:
    """One page. Places are points from its top left corner."""

    def __init__(self) -> None:
        self.content = b""
        self.pictures: list[Image.Image] = []
        self.entries: list[Sheet] = []  # each is what a filled-in form field shows
        self.fields: list[bytes] = []  # the entries of further fields

    def write(self, text: str, x=90, y=100, size=12, pitch=18, bold=False, state="") -> Self:
        """Each line as it is given. `state` holds PDF text operators, such as "3 Tr" for invisible type."""
        for number, line in enumerate(text.split("\n")):
            font = f"/{'Bold' if bold else 'Plain'} {size} Tf"
            place = f"{x} {HEIGHT - y - number * pitch} Td"
            self.content += f"q BT {font} {place} {state} <{line.encode('cp1252').hex()}> Tj ET Q\n".encode()
        return self

    def flow(self, text: str, characters=72, **place) -> Self:
        """Each line as a paragraph, wrapped."""
        return self.write("\n\n".join(textwrap.fill(line, characters) for line in text.split("\n")), **place)

    def rule(self, x1, y1, x2, y2) -> Self:
        self.content += f"{x1} {HEIGHT - y1} m {x2} {HEIGHT - y2} l S\n".encode()
        return self

    def paste(self, picture: Image.Image, x=0, y=0, width=WIDTH, height=HEIGHT) -> Self:
        self.content += (
            f"q {width} 0 0 {height} {x} {HEIGHT - y - height} cm /P{len(self.pictures)} Do Q\n".encode()
        )
        self.pictures.append(picture.convert("LA" if picture.has_transparency_data else "L"))
        return self


def pdf(*sheets: Sheet, catalogue=b"", trailer=b"") -> bytes:
    objects = [b"<</Type/Catalog/Pages 2 0 R%s>>" % catalogue, b""]

    def add(entries: bytes, stream: bytes | None = None) -> bytes:
        if stream is None:
            objects.append(b"<<%s>>" % entries)
        else:
            packed = zlib.compress(stream, 1)
            head = b"<<%s/Filter/FlateDecode/Length %d>>" % (entries, len(packed))
            objects.append(b"%sstream\n%s\nendstream" % (head, packed))
        return b"%d 0 R " % len(objects)

    def add_picture(picture: Image.Image) -> bytes:
        entries = b"/Subtype/Image/ColorSpace/DeviceGray/BitsPerComponent 8/Width %d/Height %d" % picture.size
        if picture.mode == "LA":
            entries += b"/SMask " + add_picture(picture.getchannel("A"))
        return add(entries, picture.getchannel("L").tobytes())

    def add_field(entry: Sheet) -> bytes:
        look = add(b"/Subtype/Form/BBox%s/Resources<<%s>>" % (_BOX, _FONTS), entry.content)
        return add(b"/Subtype/Widget/FT/Tx/F 4/Rect%s/AP<</N %s>>" % (_BOX, look))

    pages = b""
    for sheet in sheets:
        pictures = b"".join(b"/P%d %s" % (n, add_picture(p)) for n, p in enumerate(sheet.pictures))
        fields = b"".join(map(add_field, sheet.entries))
        fields += b"".join(add(b"/Type/Annot/Subtype/Widget/F 4" + field) for field in sheet.fields)
        page = b"/Type/Page/Parent 2 0 R/MediaBox%s/Resources<<%s/XObject<<%s>>>>/Annots[%s]/Contents %s"
        pages += add(page % (_BOX, _FONTS, pictures, fields, add(b"", sheet.content)))
    objects[1] = b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(sheets), pages)
    file, table = bytearray(b"%PDF-1.4\n"), b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = b"trailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n" % (
        len(objects) + 1,
        trailer,
        len(file),
    )
    return bytes(file) + table + end


def typed_pdf(*pages: str) -> bytes:
    return pdf(*(Sheet().flow(page) for page in pages))


def picture_of(data: bytes, index=0, turn=0.0) -> Image.Image:
    """A PDF's page at 200 dpi, turned anticlockwise by so many degrees."""
    picture = pdfium.PdfDocument(data)[index].render(scale=200 / 72, grayscale=True).to_pil()
    return picture.rotate(turn, Image.Resampling.BILINEAR, expand=abs(turn) > 45, fillcolor=255)


def scanned_pdf(*pages: str) -> bytes:
    return pdf(*(Sheet().paste(picture_of(typed_pdf(page))) for page in pages))


def image_file(pictures: list[Image.Image], format: str, **options) -> bytes:
    file = io.BytesIO()
    if len(pictures) > 1:
        options |= {"save_all": True, "append_images": pictures[1:]}
    pictures[0].save(file, format, **options)
    return file.getvalue()
