"""The whole draft as a redline: in Word, and side by side."""

import io

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.deviations.checking.check import compare
from corpus.deviations.checking.redline import whole_redline
from corpus.deviations.checking.report import ReportLine, as_word
from corpus.deviations.checking.side_by_side import side_by_side
from tests.corpus.deviations.checking.standards import body, material
from tests.corpus.deviations.families import DEAL, HIRE, LICENCE, between, edited, licence
from tests.corpus.deviations.libreoffice import SOFFICE, accepted_and_rejected

FEE = between(DEAL, "Artikel 4", "Artikel 5 V")
CHANGES = (
    "2.000.000 EUR",
    "50.000 €",
    "(3) Der Quellcode wird bei einem Notar in Freiburg hinterlegt.\n",
    "",
)
DRAFT = edited(
    DEAL, *CHANGES, FEE, "", "Marburg.", f"„Marburg“ <&>.\n{FEE}Artikel 9 Werbung\nSie ist erlaubt."
)


def sides(text, checked):
    runs = [run for part in whole_redline(text, checked) for run in part.runs]
    return ["".join(run.text for run in runs if run.role != left_out) for left_out in ("deleted", "inserted")]


def report(draft, checked):
    return as_word(draft, checked, [ReportLine(found) for found in material(checked)], str)


pieces = st.sampled_from([*DEAL.split("\n"), *HIRE.split("\n")[5:12], "Nicht.", "– „x“ –", "§ 5 BGB", "(1)"])
drafts = st.lists(st.tuples(pieces, st.sampled_from("\n\n ")).map("".join), min_size=3, max_size=40).map(
    "".join
)


@given(drafts)
def test_any_draft_is_a_redline_of_its_template_letter_for_letter(signed, template_for, text):
    draft = body(f"Vertrag\n{text}")
    checked = compare(draft, template_for(LICENCE))
    assert sides(draft.text, checked) == [draft.text, body(LICENCE).text]
    against_signed = signed.check(draft, "contract")
    assert sides(draft.text, against_signed)[0] == draft.text
    for found in (*checked.deviations, *against_signed.deviations):
        assert draft.text[found.start : found.end] == found.text


@pytest.mark.skipif(not SOFFICE, reason="LibreOffice is not installed")
def test_in_libreoffice_accepting_all_gives_the_draft_and_rejecting_all_the_standard(
    signed, template_for, tmp_path
):
    draft, plain = (
        body(DRAFT),
        body(edited(licence(4), *CHANGES, "Marburg.", "Marburg.\nArtikel 9 Werbung\nSie ist erlaubt.")),
    )
    reports = [
        report(draft, compare(draft, template_for(DEAL))),
        report(plain, signed.check(plain, "contract")),
    ]
    with_template, with_signed = accepted_and_rejected(reports, tmp_path)
    assert with_template == (draft.text, body(LICENCE).text)
    assert with_signed[0] == plain.text
    assert with_signed[1].endswith("Gerichtsstand ist Marburg.")
    assert "auf 2.000.000 EUR begrenzt" in with_signed[1]
    assert "in Freiburg hinterlegt." in with_signed[1]


def test_the_word_file_is_on_a4_and_tells_material_from_minor_by_author(template_for):
    draft = body(DRAFT)
    word = docx.Document(io.BytesIO(report(draft, compare(draft, template_for(DEAL)))))
    assert (round(word.sections[0].page_width.mm), round(word.sections[0].page_height.mm)) == (210, 297)
    inserted = {
        severity: "".join(word.element.xpath(f"//w:ins[@w:author='Juver: {severity}']//w:t/text()"))
        for severity in ("material", "minor")
    }
    assert "50.000" in inserted["material"]
    assert "Müller und Söhne" in inserted["minor"]
    assert [comment.paragraphs[0].text for comment in word.comments] == [
        "Sentence dropped",
        "Number",
        "Clause added",
    ]


def test_side_by_side_each_paragraph_stands_beside_its_counterpart(template_for):
    draft = body(edited(DEAL, *CHANGES))
    dropped, changed = (
        row
        for row in side_by_side(whole_redline(draft.text, compare(draft, template_for(DEAL))))
        if row.is_material
    )
    assert [found.reason for found in (*dropped.reasons, *changed.reasons)] == ["sentence-dropped", "number"]
    left, right = ("".join(run.text for run in side) for side in (changed.left, changed.right))
    assert left.startswith("(2) Im Übrigen")
    assert right == left.replace("2.000.000 EUR", "50.000 €")
