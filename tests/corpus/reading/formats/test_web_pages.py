import datetime

import pytest

from corpus.reading.parse import parse
from corpus.reading.sources import expand_paths
from tests.corpus.reading.files import chain, margins, pieces, read, refusal, section_names, sections
from tests.real_data import needs_real_data
from tools.data import DATA

REASON = "Der Mieter schuldet die Miete auch dann, wenn er die Wohnung aus eigenem Entschluss nicht nutzt."
PAGE = f"""<!DOCTYPE html><html><head><title>Portal</title><script>var a = "Skript";</script></head>
<body class="has-menu"><ul class="mainnav"><li>Startseite</li></ul><div id="cookie-note">Kekse</div>
<form><div><h1>Urteil vom 22.05.2021 - 1 U 2/21</h1><p>Miete trotz leerer Wohnung</p>
<table><tr><th>Gericht:</th><td>OLG München</td></tr><tr>
<th>Normen:</th><td><a href="/n">§ 537 BGB</a></td></tr></table>
<p><a href="/pdf">Herunterladen</a></p><h2>Tenor</h2><ol type="I">
<li>Er zahlt.</li><li><p>Er räumt.</p></li></ol>
<h2>Entscheidungsgründe</h2><div>1</div><p>Die Klage hat Erfolg.</p><div>2</div><p>{REASON}</p>
<table><tr><td>Mai</td><td></td><td>500 €</td></tr></table><p>Siehe <a href="/x">dort</a>.</p>
<p style="display: none">Versteckt</p></div></form><footer>Impressum</footer></body></html>"""


def test_a_page_of_an_unknown_court_gives_the_decision_without_its_surroundings():
    document = read(PAGE)
    metadata = document.metadata
    assert (metadata.court, metadata.docket, metadata.date) == (
        "OLG München",
        "1 U 2/21",
        datetime.date(2021, 5, 22),
    )
    assert (metadata.title, chain(document)) == ("Miete trotz leerer Wohnung", ["§ 537 BGB"])
    assert sections(document.body)[-2:] == [
        ("Tenor", "Tenor\nI. Er zahlt.\nII. Er räumt."),
        ("Gründe", f"Entscheidungsgründe\nDie Klage hat Erfolg.\n{REASON}\nMai | 500 €\nSiehe dort."),
    ]
    assert margins(document.body) == {1: "Die Klage hat Erfolg.", 2: REASON}
    assert not any(word in document.body.text for word in ("Skript", "Startseite", "Kekse", "Herunterladen"))


@pytest.mark.parametrize(
    "markup",
    [
        '<p><span class="rdn">7</span> Es gilt.</p>',
        '<dl><dt><a href="#rd_7">Randnummer7</a></dt><dd><p>Es gilt.</p></dd></dl>',
        '<ol><li data-rd="7"><p>Es gilt.</p></li></ol>',
    ],
)
def test_margin_numbers_are_found_in_any_markup(markup):
    assert margins(read(f"<h2>Gründe</h2>{markup}").body) == {7: "Es gilt."}


def test_links_and_headings_within_the_decision_lose_no_text():
    body = read(
        '<h1>Urteil vom 1.2.2020</h1><p>Im Namen des Volkes</p><h2><a href="#">Tenor</a></h2><p>Er zahlt.</p>'
        '<h2>Gründe</h2><h3>Zum Urteil vom 3.4.2019</h3><p><em>Wie in <a href="/x">BGHZ 1, 1</a>.</em></p>'
    ).body
    assert sections(body) == [
        ("Rubrum", "Urteil vom 1.2.2020\nIm Namen des Volkes"),
        ("Tenor", "Tenor\nEr zahlt."),
        ("Gründe", "Gründe\nZum Urteil vom 3.4.2019\nWie in BGHZ 1, 1."),
    ]


def test_a_press_release_and_an_earlier_order_on_the_same_page_are_left_out():
    part = "<h2>{} vom {}</h2><h3>Tenor</h3><p>{}</p><h3>Gründe</h3><p>So ist es.</p>"
    document = read(
        "<html><title>BVerwG 8 C 9.22, Urteil vom 14. Dezember 2023 | Gericht</title>"
        "<h2>Pressemitteilung</h2><p>Für die Presse.</p>"
        + part.format("Beschluss", "19.10.2022", "Zugelassen.</p><p>Weiteres folgt.")
        + part.format("Urteil", "14.12.2023", "Zurückgewiesen.")
    )
    assert document.body.text == "Urteil vom 14.12.2023\nTenor\nZurückgewiesen.\nGründe\nSo ist es."
    assert "several decisions" in str(document.notices[0])


@pytest.mark.parametrize("wrapping", ["{}", "<p>{}</p>"])
def test_a_citation_behind_entities_is_highlighted_exactly(wrapping):
    body = read(wrapping.format("Kl&auml;ger &amp; Co., &sect; 242 BGB")).body
    assert (body.text, pieces(body, body.citations)) == ("Kläger & Co., § 242 BGB", ["§ 242 BGB"])


def test_an_error_page_saved_as_pdf_is_refused_as_a_web_page():
    assert "web page" in refusal("<html><body><h1>Nicht gefunden</h1></body></html>", "urteil.pdf")


def test_a_decision_saved_under_a_wrong_name_is_read_with_a_notice():
    document = read(PAGE, "urteil.pdf")
    assert "Gründe" in section_names(document)
    assert any("web page" in str(notice) for notice in document.notices)


@needs_real_data
def test_the_courts_own_pages_give_a_date_and_every_margin_number():
    for source in expand_paths([DATA / "files" / "html"]):
        [document] = parse(source)
        numbers = list(margins(document.body))
        assert document.metadata.date, source.name
        assert numbers == list(range(1, len(numbers) + 1)), source.name
        assert not any(word in document.body.text for word in ("Impressum", "Cookie", "Seite drucken"))


@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        ('<div id="cookies"><p>Wir nutzen Cookies.</p></div>', ["Wir nutzen Cookies."]),
        ('<div id="cookie-banner"><p>Wir nutzen Cookies.</p></div>', []),
        ("<p>Es gilt <s><b>nicht</b> </s>so.</p>", ["Es gilt (durchgestrichen: nicht) so."]),
        ("<p>Es gilt <del>alt</del><ins>neu</ins>.</p>", ["Es gilt neu."]),
        ('<p><a href="mailto:a@example.org">a@example.org</a></p>', ["a@example.org"]),
        ('<ol style="list-style: lower-alpha"><li>so<li value="5">oder so</ol>', ["a. so", "e. oder so"]),
        ("<table><tr><td>1<td>5 EUR<tr><td>2<td>9 EUR</table>", ["1", "5 EUR", "2", "9 EUR"]),
    ],
)
def test_terms_keep_what_their_page_shows(markup, lines):
    assert read(f"<p>{REASON}</p>{markup}").body.text.split("\n") == [REASON, *lines]


def test_a_text_with_placeholders_or_entities_is_no_markup():
    text = "<Name des Vermieters>\n§ 1 Miete\nMüller &amp; Co. vermietet an <Name>."
    assert read(text).body.text == text.replace("&amp;", "&")


def test_a_table_with_two_fields_in_a_row_gives_each():
    rows = (
        "<tr><th>Gericht</th><td>OLG Hamm</td><th>Entscheidungsdatum</th><td>22.05.2021</td></tr>"
        "<tr><th>Dokumententyp</th><td>Urteil</td><th>Verfahrensgang</th><td>-</td></tr>"
        "<tr><th>Normen</th><td>§ 537 BGB</td></tr>"
    )
    document = read(
        f"<table>{rows}</table><h4>Tenor</h4><p>Es gilt § 43<sup>7</sup> GmbHG für 8 m<sup>2</sup>.</p>"
    )
    metadata = document.metadata
    assert (metadata.court, metadata.date.day, metadata.decision_type) == ("OLG Hamm", 22, "Urteil")
    assert (chain(document), document.body.text[-32:]) == (["§ 537 BGB"], "Es gilt § 43 [7] GmbHG für 8 m².")
