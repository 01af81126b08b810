import pytest
from PIL import Image
from pytesseract import pytesseract

from corpus.reading import limits
from corpus.reading.paged import tesseract
from corpus.reading.paged.read import read_paged
from corpus.text.messages import Refusal
from tests.corpus.reading.paged.paper import Sheet, image_file, pdf, scanned_pdf, typed_pdf

TEXT = "Die Klage wird abgewiesen."
NOISE = Image.effect_noise((200, 200), 60)
ENCRYPTION = b"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"ab" * 32, b"cd" * 32)


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read_paged(data, 1)
    return str(refused.value.message)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(Sheet().write(TEXT), trailer=ENCRYPTION), "password"),
        (typed_pdf(TEXT, TEXT)[:-300], "PDF is damaged or incomplete"),
        (b"%PDF-1.7\nnothing\n%%EOF", "PDF is damaged or incomplete"),
        (image_file([NOISE], "PNG")[:5000], "image is damaged or incomplete"),
        (image_file([NOISE], "JPEG")[:5000], "image is damaged or incomplete"),
        (image_file([NOISE, NOISE], "TIFF")[:5000], "image is damaged or incomplete"),
    ],
    ids=["password", "cut pdf", "no pdf", "cut png", "cut jpeg", "cut tiff"],
)
@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


@pytest.mark.parametrize(
    "data", [typed_pdf("a", "b", "c"), image_file([NOISE] * 3, "TIFF")], ids=["pdf", "tiff"]
)
def test_too_many_pages_are_refused(data, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 2)
    assert refusal(data) == "The file has 3 pages; the limit is 2. Split it."


def test_too_many_pixels_are_refused_before_they_are_unpacked():
    in_pdf = pdf(Sheet().paste(NOISE)).replace(b"/Width 200/Height 200", b"/Width 20000/Height 20000")
    in_jpeg = image_file([NOISE], "JPEG").replace(b"\x08\x00\xc8\x00\xc8", b"\x08" + (20000).to_bytes(2) * 2)
    assert "400 million pixels" in refusal(in_pdf)
    assert "400 million pixels" in refusal(in_jpeg)


def test_without_tesseract_scans_are_refused_with_the_remedy_and_typed_pdfs_are_read(monkeypatch):
    monkeypatch.setattr(pytesseract, "tesseract_cmd", "no-such-program")
    assert "apt install tesseract-ocr tesseract-ocr-deu" in refusal(scanned_pdf(TEXT))
    assert read_paged(typed_pdf(TEXT), 1).blocks[0].text == TEXT


def test_without_tesseract_a_searchable_scan_keeps_its_own_text_and_is_repaired(monkeypatch):
    monkeypatch.setattr(pytesseract, "tesseract_cmd", "no-such-program")
    draft = read_paged(pdf(Sheet().paste(NOISE).write("nach $$ 63, 64 StGB", state="3 Tr")), 1)
    assert draft.blocks[0].text == "nach §§ 63, 64 StGB"
    assert "Tesseract" in str(draft.notices[-1])


@pytest.mark.skipif(tesseract.missing() is not None, reason="Tesseract is not installed")
def test_missing_german_data_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    assert "German data (deu)" in refusal(scanned_pdf(TEXT))
