import json

import pytest

from tests.corpus.reading.files import read

OPENING = "<p>Gründe</p><p>Der Mieter schuldet die Miete auch dann, wenn er die Wohnung nicht nutzt.</p>"
FORMATS = {
    "html": lambda text: f"<html><body>{text}</body></html>",
    "xml": lambda text: f"<E><AZ>1 U 2/21</AZ><GRUENDE>{text}</GRUENDE></E>",
    "open legal data": lambda text: json.dumps({"file_number": "1 U 2/21", "content": text}),
    "legaldocml": lambda text: (
        '<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"><judgment><judgmentBody>'
        f"<motivation>{text}</motivation></judgmentBody></judgment></akomaNtoso>"
    ),
}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("markup", "ending", "notice"),
    [
        ("<p>Es gilt <del>alt</del><ins>neu</ins>.</p>", "Es gilt neu.", "tracked changes"),
        ("<p>Es gilt <s><s>nicht</s></s> so.</p>", "Es gilt (durchgestrichen: nicht) so.", "„nicht“"),
        ('<p>Es gilt <span style="DISPLAY : none">nicht </span>so.</p>', "Es gilt so.", "print: „nicht“"),
        ('<p>Es gilt.</p><p hidden="">Oder nicht.</p>', "Es gilt.", "print: „Oder nicht.“"),
        (
            '<div style="text-decoration: line-through"><p>Er zahlt.</p><p>Er räumt.</p></div>',
            "(durchgestrichen: Er zahlt.)\n(durchgestrichen: Er räumt.)",
            "„Er zahlt.“, „Er räumt.“",
        ),
    ],
)
def test_changed_words_are_pointed_out_in_every_kind_of_markup(format, markup, ending, notice):
    document = read(FORMATS[format](OPENING + markup))
    assert document.body.text.endswith("\n" + ending)
    [told] = document.notices
    assert notice in str(told)


def test_a_style_sheet_may_strike_words_through():
    sheet = "<style>.c1{color:red}.c2,.c3{text-decoration:line-through}</style>"
    document = read(
        f'<html><head>{sheet}</head>{OPENING}<p class="c1">So <span class="c1 c3">nicht</span>.</p></html>'
    )
    assert document.body.text.endswith("So (durchgestrichen: nicht).")


def test_a_hidden_menu_calls_for_no_notice():
    document = read(FORMATS["html"](f"{OPENING}<div hidden><ul><li>Suche</li></ul></div>"))
    assert "Suche" not in document.body.text
    assert not document.notices
