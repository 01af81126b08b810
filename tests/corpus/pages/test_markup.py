from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from corpus.pages import markup
from corpus.pages.markup import Highlight, citation_marks, stretches, to_html
from corpus.reading.document import Body
from corpus.reading.parse import parse_text


def test_the_highlight_covers_exactly_the_citation_and_text_stays_text():
    body = parse_text("Kläger & Co. <script>, § 242 BGB gilt.", "decision").body
    page = html.fromstring(to_html(body, citation_marks(body)))
    assert page.xpath("//mark/text()") == ["§ 242 BGB"]
    assert page.text_content() == body.text


@given(
    st.text("ab <&\n", min_size=1), st.lists(st.tuples(st.integers(0, 30), st.integers(1, 12)), max_size=5)
)
def test_marks_cover_their_stretch_however_they_overlap(text, spans):
    text = f"x{text}".replace("\n", "\nx")
    marks = [Highlight(start, start + length, {"class": f"m{n}"}) for n, (start, length) in enumerate(spans)]
    page = html.fromstring(f"<div>{to_html(Body(text), marks)}</div>")
    assert page.text_content() == text
    for number, mark in enumerate(marks):
        marked = "".join(element.text_content() for element in page.find_class(f"m{number}"))
        assert marked == text[mark.start : mark.end].replace("\n", "")


def test_a_long_text_is_shown_in_whole_paragraphs(monkeypatch):
    monkeypatch.setattr(markup, "STRETCH", 5)
    body = Body("eins zwei\ndrei\nvier fünf\nsechs")
    assert [body.text[start:end] for start, end in stretches(body)] == [
        "eins zwei\n",
        "drei\nvier fünf\n",
        "sechs",
    ]
