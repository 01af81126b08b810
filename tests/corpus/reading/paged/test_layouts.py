import textwrap
from itertools import zip_longest

import pytest

from corpus.reading.paged.read import read_paged
from corpus.reading.paged.textlayer import _composed
from corpus.text.messages import Refusal
from tests.corpus.reading.paged.paper import Sheet, pdf

CLAUSES = [
    "(1) Der Vermieter überlässt dem Mieter die Räume im zweiten Stock des Hauses samt Keller und Stellplatz "
    "zum Betrieb eines Büros und zu keinem anderen Zweck, solange dieser Vertrag gilt.",
    "(2) Der Mieter zahlt die Miete monatlich im Voraus auf das Konto des Vermieters und trägt daneben alle "
    "Kosten, die durch den Betrieb des Hauses laufend entstehen, nach dem Anteil seiner Fläche.",
    "(3) Jede Seite kann mit einer Frist von sechs Monaten zum Ende eines Jahres kündigen, wenn sie das der "
    "anderen Seite schriftlich mitteilt und ihr den Grund dafür nennt, sobald diese danach fragt.",
]


def wrapped(width, clauses=CLAUSES):
    return [line for clause in clauses for line in textwrap.wrap(clause, width)]


def blocks(*sheets, **options):
    return read_paged(pdf(*sheets, **options), 1).blocks


def texts(*sheets, **options):
    return [block.text for block in blocks(*sheets, **options)]


def in_columns(sheet, columns, order, y=100):
    placed = [[(line, x, y + 12 * row) for row, line in enumerate(lines)] for x, lines in columns.items()]
    drawn = {
        "by rows": zip_longest(*placed),
        "by columns": placed,
        "backwards": [c[::-1] for c in placed[::-1]],
    }
    for line, x, y in (entry for group in drawn[order] for entry in group if entry):
        sheet.write(line, x=x, y=y, size=9)
    return sheet


@pytest.mark.parametrize("order", ["by rows", "by columns", "backwards"])
@pytest.mark.parametrize(("width", "lefts"), [(52, (60, 298)), (58, (40, 310)), (36, (40, 215, 390))])
def test_columns_are_read_by_position_and_a_sentence_runs_on_into_the_next(order, width, lefts):
    lines = wrapped(width)
    height = len(lines) // len(lefts) + 1
    columns = {x: lines[at * height : (at + 1) * height] for at, x in enumerate(lefts)}
    assert texts(in_columns(Sheet(), columns, order)) == CLAUSES


@pytest.mark.parametrize("order", ["by rows", "by columns"])
def test_columns_may_differ_in_width_and_stand_below_running_text(order):
    sheet = Sheet().write("\n".join(wrapped(105, CLAUSES * 2)), x=60, size=9, pitch=12)
    columns = {60: wrapped(62, CLAUSES[:2]), 335: wrapped(38, CLAUSES[2:])}
    assert texts(in_columns(sheet, columns, order, y=290)) == CLAUSES * 3


@pytest.mark.parametrize("order", ["by rows", "by columns"])
@pytest.mark.parametrize(("width", "clauses"), [(30, CLAUSES), (50, CLAUSES[:2])], ids=["far apart", "short"])
def test_narrow_or_short_columns_are_known_by_their_running_text(order, width, clauses):
    lines = wrapped(width, clauses)
    half = (len(lines) + 1) // 2
    assert texts(in_columns(Sheet(), {60: lines[:half], 340: lines[half:]}, order)) == clauses


def test_a_text_may_end_just_after_it_has_reached_the_second_column():
    lines = wrapped(52, CLAUSES * 2)
    assert texts(in_columns(Sheet(), {60: lines[:-2], 300: lines[-2:]}, "by rows")) == CLAUSES * 2


@pytest.mark.parametrize("every", [1, 5])
@pytest.mark.parametrize("x", [50, 520])
def test_line_numbers_change_nothing(every, x):
    sheet = Sheet()
    for number, line in enumerate(wrapped(60), 1):
        if number % every == 0:
            sheet.write(str(number), x=x, y=100 + 18 * number)
        sheet.write(line, y=100 + 18 * number)
    assert [(block.text, block.margin_number) for block in blocks(sheet)] == [
        (text, None) for text in CLAUSES
    ]


@pytest.mark.parametrize("blank", ["_" * 6, " " * 12, "." * 12])
def test_a_fields_value_stands_where_it_is_printed(blank):
    sheet = Sheet().write(f"Die Miete beträgt {blank} Euro im Monat und ist im Voraus zu zahlen.")
    sheet.entries.append(Sheet().write("950", x=195, y=97, size=10))
    assert texts(sheet) == ["Die Miete beträgt 950 Euro im Monat und ist im Voraus zu zahlen."]


@pytest.mark.parametrize("xfa", [b"", b"/XFA 2 0 R"])
def test_check_boxes_and_values_that_a_form_stores_without_their_looks_are_read(xfa):
    sheet = Sheet().write("befristet\n\nunbefristet\n\nMiete:", x=110)
    box = b"/FT/Btn/T(%s)/V/%s/AS/%s/Rect[90 %d 100 %d]/AP<</N<</Ja 2 0 R>>>>"
    sheet.fields += [box % (b"a", b"Off", b"Off", 741, 751), box % (b"b", b"Ja", b"Ja", 705, 715)]
    sheet.fields.append(b"/FT/Tx/T(c)/V(950)/DA(/Helv 12 Tf 0 g)/Rect[150 666 200 682]")
    sheet.fields.append(b"/FT/Tx/T(d)/V(unsichtbar)/F 32/DA(/Helv 12 Tf 0 g)/Rect[150 600 250 616]")
    sheet.fields.append(
        b"/FT/Btn/Ff 65536/F 0/T(e)/MK<</CA(Drucken)>>/DA(/Helv 12 Tf 0 g)/Rect[90 500 190 520]"
    )
    form = b"/AcroForm<</Fields[]/NeedAppearances true%s>>" % xfa
    assert texts(sheet, catalogue=form) == ["☐ befristet", "☒ unbefristet", "Miete: 950"]


def test_a_form_that_only_adobe_reader_draws_is_refused():
    with pytest.raises(Refusal, match="Adobe Reader"):
        texts(Sheet().write("Please wait..."), catalogue=b"/NeedsRendering true/AcroForm<</XFA 2 0 R>>")


def test_a_raised_number_is_no_part_of_the_number_beside_it():
    sheet = (
        Sheet()
        .write("Es gilt § 43")
        .write("7", x=150.1, y=96, size=8)
        .write(" GmbHG und § 437 BGB.", x=154.6)
    )
    assert texts(sheet) == ["Es gilt § 43 [7] GmbHG und § 437 BGB."]


def test_a_printed_portal_page_has_margin_numbers():
    found = blocks(Sheet().flow("Randnummer 1\nDie Klage hat Erfolg.\nRandnummer2 Sie ist zulässig."))
    assert [(b.margin_number, b.text) for b in found] == [
        (1, "Die Klage hat Erfolg."),
        (2, "Sie ist zulässig."),
    ]


@pytest.mark.parametrize("drawn", ["Gru\u0308nde", "Gru \u0308nde", "Gr¨unde", "Gru¨nde"])
def test_umlauts_are_composed(drawn):
    assert _composed(drawn) == "Gründe"
