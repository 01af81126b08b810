import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.reading.paged.hyphens import unwrap
from corpus.reading.paged.read import read_paged
from tests.corpus.reading.paged.paper import Sheet, pdf, typed_pdf

FULL = "Die Kammer hat die Einlassung des Angeklagten eingehend geprüft und"
LEFT = "Der Mieter zahlt die Miete monatlich im Voraus auf das Konto des Vermieters. " * 4
RIGHT = "Die Kündigung bedarf der Schriftform und ist an den Verwalter zu richten. " * 4


def blocks(*sheets):
    return read_paged(pdf(*sheets), 1).blocks


def texts(*sheets):
    return [block.text for block in blocks(*sheets)]


def test_wrapped_lines_become_paragraphs_and_no_page_counts_as_scanned():
    draft = read_paged(typed_pdf(f"{LEFT}\n{RIGHT}"), 1)
    assert [block.text for block in draft.blocks] == [LEFT.strip(), RIGHT.strip()]
    assert (draft.format, draft.scanned, draft.notices) == ("pdf", (False,), ())


def test_a_sentence_stays_whole_across_hyphens_page_numbers_and_a_margin_number():
    first = Sheet().write("G r ü n d e :", x=260, y=680).write("- 1 -", x=290, y=800)
    first.write(f"{FULL}\nsich dabei, wie es das Gesetz verlangt, an das frühere Urteil des Landge-", y=720)
    second = Sheet().write("- 2 -", x=290, y=50).write("1", x=50, y=118)
    second.write(
        "richts gehalten, das nach der Geschäftsverteilung zuständig ist für Straf-\nund Bußgeldsachen."
    )
    heading, paragraph = blocks(first, second)
    assert heading.text == "Gründe:"
    assert paragraph.text.endswith(
        "Urteil des Landgerichts gehalten, das nach der Geschäftsverteilung zuständig ist für "
        "Straf- und Bußgeldsachen."
    )
    assert (paragraph.margin_number, paragraph.page) == (1, 0)
    assert paragraph.page_breaks == (paragraph.text.index("richts"),)


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["Landge-", "richts"], "Landgerichts"),
        (["Straf-", "und Bußgeldsachen"], "Straf- und Bußgeldsachen"),
        (["ist den-", "noch so"], "ist dennoch so"),
        (["weder Boden-", "noch Baurecht"], "weder Boden- noch Baurecht"),
        (["Jahrh-", "undert"], "Jahrhundert"),
        (["Haupt-", "als auch Hilfsantrag"], "Haupt- als auch Hilfsantrag"),
        (["EU-", "Richtlinie"], "EU-Richtlinie"),
        (["EU-", "weit"], "EU-weit"),
        (["14-", "tägig"], "14-tägig"),
        (["öffentlich-", "rechtlicher"], "öffentlich-rechtlicher"),
        (["der Kläger -", "wie gesagt"], "der Kläger - wie gesagt"),
        (["Schönke/", "Schröder"], "Schönke/Schröder"),
    ],
)
def test_a_hyphen_goes_only_where_it_broke_a_word(lines, joined):
    assert unwrap(lines) == joined


def test_a_hyphen_stays_where_the_document_writes_it_inside_a_line_too():
    (text,) = texts(
        Sheet().write(f"{FULL} das deutsch-\npolnische Abkommen, also das deutsch-polnische Recht.")
    )
    assert text.count("deutsch-polnische") == 2


@pytest.mark.parametrize(
    ("written", "state", "read"),
    [
        ("f ü r   R e c h t   e r k a n n t :", "", "für Recht erkannt:"),
        ("IM NAMEN DES VOLKES", "4 Tc", "IM NAMEN DES VOLKES"),
        ("3 StR 338/14", "3 Tc", "3 StR 338/14"),
        ("Anlagen K 1 a und B 2", "", "Anlagen K 1 a und B 2"),
    ],
)
def test_letter_spaced_words_are_closed_up_and_stay_apart(written, state, read):
    assert texts(Sheet().write(written, state=state)) == [read]


@pytest.mark.parametrize("x", [50, 530])
def test_margin_numbers_on_either_side_are_structure_and_not_text(x):
    sheet = Sheet().flow(LEFT, y=100).write("1", x=x, y=100).flow(RIGHT, y=220).write("2", x=x, y=220)
    assert [(b.margin_number, b.text) for b in blocks(sheet)] == [(1, LEFT.strip()), (2, RIGHT.strip())]


def test_amounts_at_the_right_edge_are_no_margin_numbers():
    sheet = Sheet().write("Grundmiete\nHeizung\nStellplatz").write("850\n120\n45", x=480)
    assert texts(sheet) == ["Grundmiete 850", "Heizung 120", "Stellplatz 45"]


def test_running_heads_and_feet_go_but_the_first_page_keeps_its_head():
    sheets = [
        Sheet().write("Mietvertrag Nr. 77", y=40).write(text).write(f"Muster GmbH, Blatt {number}", y=800)
        for number, text in enumerate(["Erstens.", "Zweitens.", "Drittens."], 1)
    ]
    assert texts(*sheets) == ["Mietvertrag Nr. 77", "Erstens.", "Zweitens.", "Drittens."]


def test_the_same_clause_on_two_pages_is_no_running_head():
    pages = [f"{LEFT}\nDie Kaution beträgt drei Monatsmieten."] * 2
    assert texts(*(Sheet().flow(page) for page in pages)) == [
        line.strip() for line in "\n".join(pages).split("\n")
    ]


def test_headings_and_items_are_told_apart_without_gaps():
    sheet = Sheet().write("§ 7 Haftung", bold=True).write(f"(1) {FULL}\nhaftet.\n(2) Mehr gilt nicht.", y=118)
    assert [(b.heading, b.text) for b in blocks(sheet)] == [
        (True, "§ 7 Haftung"),
        (False, f"(1) {FULL} haftet."),
        (False, "(2) Mehr gilt nicht."),
    ]


def test_a_date_at_the_start_of_a_line_opens_no_item():
    assert texts(Sheet().write(f"{FULL} am\n2. Mai 2021 entschieden.")) == [
        f"{FULL} am 2. Mai 2021 entschieden."
    ]


@pytest.mark.parametrize(("places", "characters"), [((50, 310), 52), ((40, 220, 400), 36)])
def test_columns_are_read_one_after_the_other(places, characters):
    columns = [LEFT.strip(), RIGHT.strip(), LEFT.strip()][: len(places)]
    sheet = Sheet().write("Allgemeine Bedingungen für Mietverträge", x=130, y=60, size=16)
    for x, column in zip(places, columns, strict=True):
        sheet.flow(column, characters, x=x, size=9, pitch=11)
    assert " ".join(texts(sheet)[1:]) == " ".join(columns)


def test_a_ruled_table_is_read_row_by_row():
    sheet = Sheet().write("Es gelten diese Preise:").write("Sonst gilt nichts.", y=260)
    sheet.write("Leistung\n\nWartung der Heizungs-\nanlage", x=95, y=145).write(
        "Preis\n\n120 €", x=305, y=145
    )
    for y in (130, 160, 210):
        sheet.rule(90, y, 500, y)
    for x in (90, 300, 500):
        sheet.rule(x, 130, x, 210)
    assert texts(sheet) == [
        "Es gelten diese Preise:",
        "Leistung | Preis",
        "Wartung der Heizungsanlage | 120 €",
        "Sonst gilt nichts.",
    ]


def test_a_diagonal_watermark_is_left_out():
    sheet = Sheet().flow(LEFT).write("ENTWURF", size=60, state="0.7 0.7 -0.7 0.7 150 600 Tm")
    assert texts(sheet) == [LEFT.strip()]


@pytest.mark.parametrize("matrix", ["0 0.7 -0.7 0 590 0", "-1 0 0 -1 595 842", "0 -0.7 0.7 0 0 800"])
def test_typed_text_is_read_whichever_way_it_runs(matrix):
    sheet = Sheet().flow(f"{LEFT}\n{RIGHT}")
    sheet.content = f"{matrix} cm\n".encode() + sheet.content
    assert texts(sheet) == [LEFT.strip(), RIGHT.strip()]


def test_what_was_typed_into_a_form_field_is_read_in_its_place():
    sheet = Sheet().write("Die Miete beträgt").write("Euro im Monat.", x=225)
    sheet.entries.append(Sheet().write("850", x=195))
    assert texts(sheet) == ["Die Miete beträgt 850 Euro im Monat."]


@pytest.mark.parametrize("ending", ["2021", "618/06", "https://example.org/streit"])
def test_the_last_line_of_a_page_is_not_taken_for_its_number(ending):
    assert texts(Sheet().write(f"{FULL}\n{ending}", y=750)) == [f"{FULL} {ending}"]


def test_the_number_of_a_bold_heading_is_no_margin_number():
    sheet = Sheet().write("1", x=50, bold=True).write("Miete", bold=True).flow(LEFT, y=130)
    assert texts(sheet) == ["1 Miete", LEFT.strip()]


def test_typed_text_is_never_repaired():
    (block,) = blocks(Sheet().write("Er schrieb: nach $$ 63, 64 StGB und SGB Ill."))
    assert (block.text, block.repairs) == ("Er schrieb: nach $$ 63, 64 StGB und SGB Ill.", ())


def test_a_signed_pdf_is_read():
    signature = (
        b"<</FT/Sig/T(Siegel)/V<</Type/Sig/Filter/Adobe.PPKLite/ByteRange[0 9 20 9]/Contents<3082>>>>>"
    )
    data = pdf(
        Sheet().write("Die Klage wird abgewiesen."),
        catalogue=b"/AcroForm<</SigFlags 3/Fields[%s]>>" % signature,
    )
    assert pdfium.raw.FPDF_GetSignatureCount(pdfium.PdfDocument(data)) == 1
    assert read_paged(data, 1).blocks[0].text == "Die Klage wird abgewiesen."


WORDS = st.sampled_from(["1", "2", "- 3 -", "a)", "Land-", "gericht", "§ 5", "G r ü n d e", "-", ".", FULL])
PLACED = st.tuples(WORDS, st.integers(0, 590), st.integers(0, 840), st.sampled_from([0, 6, 12, 40]))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(PLACED, max_size=12), min_size=1, max_size=3))
def test_any_arrangement_of_text_gives_tidy_blocks_in_page_order(pages):
    sheets = [Sheet() for _ in pages]
    for sheet, placed in zip(sheets, pages, strict=True):
        for text, x, y, size in placed:
            sheet.write(text, x, y, size)
    found = blocks(*sheets)
    assert [block.page for block in found] == sorted(block.page for block in found)
    for block in found:
        assert block.text == " ".join(block.text.split()) != ""
        assert all(0 <= offset <= len(block.text) for offset in block.page_breaks)
