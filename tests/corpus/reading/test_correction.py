from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.reading.document import Page, Repair, Span
from corpus.reading.parse import parse_text, reanalyse
from tests.corpus.reading.files import margins, pieces, sections

READ = parse_text("Tenor\nEr zahIt.\nGründe\n1\nDas folgt aus 5 823 BGB.\n2\nSo ist es nach § 1 GG.").body
TEXT = READ.text
BODY = replace(
    READ,
    pages=(Page(0, TEXT.index("So"), True), Page(TEXT.index("So"), len(TEXT), True)),
    doubtful=(Span(TEXT.index("5 "), TEXT.index("5 ") + 1), Span(TEXT.index("ist"), TEXT.index(" es"))),
    repairs=(Repair(TEXT.index("§"), TEXT.index("§") + 1, "$"),),
)


def test_what_depends_on_the_text_follows_a_correction():
    at = TEXT.index("5 ")
    body = reanalyse(BODY, "decision", at, at + 1, "dem Gesetz. Es gilt §")
    assert pieces(body, body.citations) == ["§ 823 BGB", "§ 1 GG"]
    assert "Es gilt § 823 BGB." in pieces(body, body.sentences)
    assert pieces(body, body.doubtful) == ["ist"]
    assert pieces(body, body.repairs) == ["§"]
    assert margins(body)[2] == pieces(body, body.pages)[1] == "So ist es nach § 1 GG."


def test_structure_inside_a_retyped_page_stays_with_its_words():
    page = BODY.pages[0]
    typed = TEXT[: page.end].replace("zahIt", "zahlt alles und sofort").replace("\n", "\r\n")
    body = reanalyse(BODY, "decision", page.start, page.end, typed)
    assert sections(body)[0] == ("Tenor", "Tenor\nEr zahlt alles und sofort.")
    assert pieces(body, body.headings) == ["Tenor", "Gründe"]
    assert margins(body) == margins(BODY)


@given(st.integers(0, len(TEXT)), st.integers(0, len(TEXT)), st.text("Er §.\n", max_size=12))
def test_after_any_correction_pages_and_sections_still_hold_all_the_text(one, other, replacement):
    body = reanalyse(BODY, "decision", min(one, other), max(one, other), replacement)
    assert "".join(pieces(body, body.pages)) == body.text
    assert "".join("".join(pieces(body, body.sections)).split()) == "".join(body.text.split())
    assert all(not start or body.text[start - 1] == "\n" for _, start in body.margin_numbers)


@pytest.mark.parametrize(
    ("typed", "text"), [("für sechs", "für sechs Monate"), ("", "Monate"), ("für\n", "für\nMonate")]
)
def test_a_pages_last_word_stays_apart_from_the_next_pages_first(typed, text):
    body = replace(parse_text("für secbs Monate").body, pages=(Page(0, 10, True), Page(10, 16, True)))
    corrected = reanalyse(body, "decision", 0, 10, typed)
    assert (corrected.text, pieces(corrected, corrected.pages)[1]) == (text, "Monate")


def test_a_word_that_runs_over_the_page_stays_whole():
    assert (
        reanalyse(parse_text("das Lamdgericht").body, "decision", 0, 8, "das Land").text == "das Landgericht"
    )


def test_only_the_marks_of_changed_words_go_unless_the_editor_checked_them_all():
    typed = TEXT.replace("Er zahIt", "Er zahlt nun").replace("aus 5", "aus 55")
    body = reanalyse(BODY, "decision", 0, len(TEXT), typed)
    assert (pieces(body, body.doubtful), pieces(body, body.repairs)) == (["ist"], ["§"])
    body = reanalyse(BODY, "decision", 0, len(TEXT), typed, is_checked=True)
    assert body.doubtful == body.repairs == ()
