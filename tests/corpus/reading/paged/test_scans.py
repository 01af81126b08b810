import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from corpus.reading.paged import tesseract
from corpus.reading.paged.lines import Line, TextBox
from corpus.reading.paged.paragraphs import blocks_of
from corpus.reading.paged.picture import page_picture
from corpus.reading.paged.read import read_paged
from tests.corpus.reading.paged.paper import Sheet, image_file, pdf, picture_of, scanned_pdf, typed_pdf

pytestmark = pytest.mark.skipif(tesseract.missing() is not None, reason="Tesseract is not installed")

BODY = "Das Landgericht hat die Unterbringung des Angeklagten nach §§ 63, 64 StGB zu Recht angeordnet."
CLAUSE = "Der Mieter zahlt die Miete monatlich im Voraus."


def texts(data):
    return [block.text for block in read_paged(data, 1).blocks]


def page(text=BODY, turn=0.0):
    return picture_of(typed_pdf(text), turn=turn)


def test_a_scan_is_read_and_its_section_signs_are_shown_as_repaired():
    draft = read_paged(scanned_pdf(BODY), 1)
    (block,) = draft.blocks
    (repair,) = block.repairs
    assert (block.text, draft.scanned) == (BODY, (True,))
    assert block.text[repair.start : repair.end] == "§§" != repair.read_as


@pytest.mark.parametrize("turn", [-7, 92, 180, 268])
def test_skewed_and_turned_pages_are_straightened(turn):
    assert texts(image_file([page(turn=turn)], "PNG", compress_level=1)) == [BODY]


def test_a_photograph_with_a_shadow_and_noise_is_read():
    grey = np.asarray(page(turn=2)) * np.linspace(0.45, 0.95, page().width)
    noisy = (grey + np.random.default_rng(0).normal(0, 6, grey.shape)).clip(0, 255).astype(np.uint8)
    assert texts(image_file([Image.fromarray(noisy).convert("RGB")], "JPEG", quality=50)) == [BODY]


def test_a_clipping_with_a_transparent_ground_is_read():
    strip = page(CLAUSE).crop((220, 220, 1100, 320))
    clipping = Image.new("RGBA", strip.size)
    clipping.putalpha(strip.point(lambda value: 255 - value))
    assert texts(image_file([clipping], "PNG")) == [CLAUSE]


def test_the_pages_of_a_fax_keep_their_order_when_read_side_by_side():
    pages = [page(CLAUSE), Image.new("L", page().size, 255), page("Die Klage wird abgewiesen.")]
    fax = [p.resize((p.width, p.height // 2)).convert("1", dither=Image.Dither.NONE) for p in pages]
    draft = read_paged(image_file(fax, "TIFF", compression="group4", dpi=(200, 100)), 3)
    assert [(b.page, b.text.split()[1]) for b in draft.blocks] == [(0, "Mieter"), (2, "Klage")]
    assert (draft.format, draft.scanned) == ("image", (True, False, True))


def test_typed_and_scanned_pages_mix_in_one_file():
    draft = read_paged(pdf(Sheet().flow(BODY), Sheet().paste(page(CLAUSE))), 1)
    assert ([block.text for block in draft.blocks], draft.scanned) == ([BODY, CLAUSE], (False, True))


def test_a_typed_receipt_stamp_does_not_hide_the_scanned_body():
    stamp = "Eingegangen am 3. Mai 2021"
    assert texts(pdf(Sheet().paste(page()).write(stamp, x=380, y=40))) == [stamp, BODY]


def test_a_typed_page_with_a_scanned_clause_gives_both_once_each():
    clause = page(CLAUSE).crop((0, 220, 1653, 320))
    sheet = Sheet().flow(BODY).paste(clause, y=200, height=36).write("Sonst gilt nichts.", y=300)
    assert texts(pdf(sheet)) == [BODY, CLAUSE, "Sonst gilt nichts."]


def test_a_text_layer_of_junk_is_replaced_by_ocr_with_a_notice():
    sheet = Sheet().write("(cid:12)(cid:7)(cid:44) (cid:9)(cid:3)\n" * 3, y=300, state="1 g").flow(CLAUSE)
    draft = read_paged(pdf(sheet), 1)
    assert [block.text for block in draft.blocks] == [CLAUSE]
    assert list(map(str, draft.notices)) == [
        "The text layer is unreadable, so OCR read these pages instead: 1."
    ]


@pytest.mark.parametrize("hidden", ["invisible", "under the picture"])
def test_another_programs_ocr_layer_is_set_aside(hidden):
    old = "Das Landgerlcht hat nach 88 63, 64 StGB"
    sheet = (
        Sheet().paste(page()).write(old, state="3 Tr")
        if hidden == "invisible"
        else Sheet().write(old).paste(page())
    )
    draft = read_paged(pdf(sheet), 1)
    assert [block.text for block in draft.blocks] == [BODY]
    assert "read afresh" in str(draft.notices[0])


def test_a_see_through_picture_over_typed_text_does_not_make_it_a_scan():
    draft = read_paged(pdf(Sheet().flow(BODY).paste(Image.new("LA", (60, 80), (0, 20)))), 1)
    assert ([block.text for block in draft.blocks], draft.scanned, draft.notices) == ([BODY], (False,), ())


def test_a_scan_gets_the_same_layout_as_the_typed_page():
    sheet = (
        Sheet()
        .write("BUNDESGERICHTSHOF", x=150, y=70, size=26, bold=True)
        .write("G r ü n d e :", x=260, y=120)
    )
    sheet.flow(BODY, y=160).write("1", x=50, y=160).write(CLAUSE, y=220).write("2", x=50, y=220)
    typed = pdf(sheet.write("- 2 -", x=290, y=800))
    scan = picture_of(typed, turn=2)
    ImageDraw.Draw(scan).ellipse((30, 900, 90, 960), fill=0)  # a punch hole

    def layout(data):
        return [(block.text, block.margin_number) for block in read_paged(data, 1).blocks]

    assert layout(image_file([scan], "PNG", compress_level=1)) == layout(typed)
    assert layout(typed) == [("BUNDESGERICHTSHOF", None), ("Gründe:", None), (BODY, 1), (CLAUSE, 2)]


def test_scanned_columns_of_small_print_are_read_one_after_the_other():
    left, right = " ".join([CLAUSE] * 8), " ".join(["Die Kündigung bedarf stets der Schriftform."] * 8)
    sheet = Sheet().flow(left, 56, x=60, size=8, pitch=10).flow(right, 56, x=300, y=105, size=8, pitch=10)
    assert " ".join(texts(pdf(Sheet().paste(picture_of(pdf(sheet)))))) == f"{left} {right}"


def test_a_smudged_word_is_marked_as_doubtful():
    scan = page("Der Zeuge Xqzvbkwy kannte den Angeklagten nicht.")
    smudge = (415, 240, 565, 295)
    scan.paste(scan.crop(smudge).filter(ImageFilter.GaussianBlur(3)), smudge)
    (block,) = read_paged(image_file([scan], "PNG", compress_level=1), 1).blocks
    start, end = block.doubtful[0].start, block.doubtful[-1].end
    assert (block.text[:start], block.text[end:]) == ("Der Zeuge ", " kannte den Angeklagten nicht.")


def test_a_page_that_takes_too_long_is_named_and_the_rest_is_kept(monkeypatch):
    monkeypatch.setattr(tesseract, "PAGE_SECONDS", 0.001)
    draft = read_paged(pdf(Sheet().flow(BODY), Sheet().paste(page()), Sheet().paste(page())), 1)
    assert [block.text for block in draft.blocks] == [BODY]
    assert str(draft.notices[0]) == "OCR ran out of time, so text is missing from these pages: 2–3."


def test_page_pictures_are_upright_and_can_be_asked_for_from_many_threads():
    data = pdf(Sheet().flow(BODY), Sheet().paste(page(turn=180)))
    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(page_picture, [data] * 4, [0, 1, 0, 1]))
    for picture in pictures:
        ink = np.asarray(Image.open(io.BytesIO(picture)).convert("L")) < 128
        assert ink[:400].any()
        assert not ink[400:].any()
    with pytest.raises(IndexError):
        page_picture(data, 2)


@pytest.mark.parametrize("colon", [":", "’"])
def test_the_tenor_begins_a_paragraph_even_after_a_full_line(colon):
    texts = [
        f"hat der Senat durch die Richterin Amsel am 2. Mai 2021 beschlossen{colon}",
        "Die Beschwerde des Klägers gegen den Beschluss wird zurückgewiesen.",
    ]
    lines = [Line([TextBox(text, 70, 520, 300 + 15 * row, 11)], 0, True) for row, text in enumerate(texts)]
    assert [block.text for block in blocks_of(lines)] == texts
