import datetime

import pytest

from corpus.reading.document import Metadata
from tests.corpus.reading.files import chain, margins, read, refusal, sections

PORTAL = """<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE dokument SYSTEM "rii-dok.dtd">
<dokument><doknr>K1</doknr><ecli/><gertyp>OLG</gertyp><gerort>München</gerort>
<spruchkoerper>1. Zivilsenat</spruchkoerper><entsch-datum>20210522</entsch-datum>
<aktenzeichen>1 U 2/21</aktenzeichen><doktyp>Urteil</doktyp><norm>§ 535 Abs 1 BGB, § 286 ZPO</norm>
<titelzeile><dl><dt/><dd><p>Miete</p></dd></dl></titelzeile>
<leitsatz><p>1. Miete ist zu zahlen.</p></leitsatz>
<tenor><div><dl><dt/><dd><p>Er zahlt.</p></dd></dl></div></tenor><tatbestand/>
<gruende><div><dl><dt><a name="rd_1">1</a></dt><dd>
<p>Das folgt aus <em>§ 535 BGB</em>.</p></dd></dl></div></gruende>
</dokument>"""

BAVARIAN = """<?xml version="1.0" encoding="iso-8859-1"?><byrecht-rspr doknr="K1"><metadaten>
<aktenzeichen>1 U 2/21</aktenzeichen><doktyp>Urt</doktyp><entsch-datum>2021-05-22</entsch-datum>
<gericht><gerid>X</gerid><gertyp>OLG</gertyp><gerort>München</gerort></gericht>
<norm><normabk>BGB</normabk><normgliederung><enbez>§ 535 Abs. 1</enbez></normgliederung></norm>
<norm><normabk/><normgliederung><enbez>ZPO § 286</enbez></normgliederung></norm>
<spruchkoerper>1. Zivilsenat</spruchkoerper></metadaten><textdaten>
<tenor><body><p>Er zahlt.</p></body></tenor>
<gruende><body>
<p><rd nr="1"/>Das folgt aus <verweis.norm>§ 535 <v.abk>BGB</v.abk></verweis.norm>.</p></body></gruende>
<leitsatz><body><div><span>1.</span><p>Miete ist zu zahlen.</p></div></body></leitsatz>
<titelzeile><body><p>Miete</p></body></titelzeile></textdaten></byrecht-rspr>"""

PUBLISHER = """<URTEIL><KOPF><DOKNR>K1</DOKNR><AN>OLG München</AN><SENAT>1. Zivilsenat</SENAT>
<TYP>Urteil</TYP>
<VORINSTANZ><AN>LG Hof</AN><AZ>2 O 1/20</AZ></VORINSTANZ><DATUM>22.05.2021</DATUM><AZ>1 U 2/21</AZ></KOPF>
<TITEL>Miete</TITEL><NORMENKETTE>BGB 535 I u.a.</NORMENKETTE>
<NORM>BGB § 535 Abs. 1</NORM><NORM>ZPO § 286</NORM>
<LEITSATZ>1. Miete ist zu zahlen.</LEITSATZ><TENOR>Er zahlt.</TENOR>
<GRUENDE><P><RZ>1</RZ>Das folgt aus <NORM>§ 535 BGB</NORM>.</P></GRUENDE></URTEIL>"""

LEGALDOCML = """<akn:akomaNtoso xmlns:akn="urn:akn" xmlns:ris="urn:ris"><akn:judgment><akn:meta>
<akn:identification><akn:FRBRWork><akn:FRBRthis value="K1"/>
<akn:FRBRalias name="Aktenzeichen" value="1 U 2/21"/>
<akn:FRBRdate date="2021-05-22"/></akn:FRBRWork></akn:identification><akn:analysis><akn:otherReferences>
<akn:implicitReference><ris:vorgehend>
<ris:gerichtstyp>LG</ris:gerichtstyp></ris:vorgehend></akn:implicitReference>
<akn:implicitReference><ris:referenzNormen><ris:abkuerzung>BGB</ris:abkuerzung>
<ris:einzelnorm><ris:bezeichnung>§ 535 Abs 1</ris:bezeichnung></ris:einzelnorm></ris:referenzNormen>
<ris:referenzNormen><ris:abkuerzung>ZPO</ris:abkuerzung>
<ris:einzelnorm><ris:bezeichnung>§ 286</ris:bezeichnung></ris:einzelnorm></ris:referenzNormen>
</akn:implicitReference></akn:otherReferences><ris:titelzeile>
<akn:p>Miete</akn:p></ris:titelzeile></akn:analysis>
<akn:proprietary><ris:dokumenttyp>Urteil</ris:dokumenttyp><ris:gerichtstyp>OLG</ris:gerichtstyp>
<ris:gerichtsort>München</ris:gerichtsort>
<ris:spruchkoerper>1. Zivilsenat</ris:spruchkoerper></akn:proprietary>
</akn:meta><akn:judgmentBody><akn:introduction><akn:p>1. Miete ist zu zahlen.</akn:p></akn:introduction>
<akn:decision><akn:p>Er zahlt.</akn:p></akn:decision><akn:motivation><akn:hcontainer name="randnummer">
<akn:num>1</akn:num><akn:content><akn:p>Das folgt aus § 535 BGB.</akn:p></akn:content></akn:hcontainer>
</akn:motivation></akn:judgmentBody></akn:judgment></akn:akomaNtoso>"""


@pytest.mark.parametrize(
    ("content", "format"),
    [
        (PORTAL.encode(), "rii-xml"),
        (PORTAL.encode("utf-16"), "rii-xml"),
        (BAVARIAN.encode("latin-1"), "bayernrecht-xml"),
        (BAVARIAN.encode("utf-8"), "bayernrecht-xml"),
        (PUBLISHER.encode(), "publisher-xml"),
        (LEGALDOCML.encode(), "legaldocml"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_decision_reads_the_same_from_every_kind_of_xml(content, format):
    document = read(content, "misnamed.txt")
    assert (document.id, document.format) == ("K1", format)
    assert document.metadata == Metadata(
        "OLG München", "1. Zivilsenat", datetime.date(2021, 5, 22), "1 U 2/21", "", "Urteil", "Miete",
        "1. Miete ist zu zahlen.",
    )  # fmt: skip
    assert chain(document) == ["§ 535 Abs. 1 BGB", "§ 286 ZPO"]
    assert sections(document.body) == [
        ("Titel", "Miete"),
        ("Leitsatz", "Leitsatz\n1. Miete ist zu zahlen."),
        ("Tenor", "Tenor\nEr zahlt."),
        ("Gründe", "Gründe\nDas folgt aus § 535 BGB."),
    ]
    assert margins(document.body) == {1: "Das folgt aus § 535 BGB."}


def test_a_free_text_chain_counts_where_there_are_no_norm_elements():
    document = read("<D><NORMENKETTE>BGB § 1, § 2\nZPO § 3</NORMENKETTE><GRUENDE>Eins.\nZwei.</GRUENDE></D>")
    assert chain(document) == ["§ 1 BGB", "§ 2 BGB", "§ 3 ZPO"]
    assert document.body.text == "Gründe\nEins.\nZwei."


def test_paragraphs_are_found_under_any_name():
    body = read("<D><GRUENDE><X><Y>Eins <K>a</K>.</Y><Y RZ='2'>Zwei.</Y></X></GRUENDE></D>").body
    assert (body.text, margins(body)) == ("Gründe\nEins a.\nZwei.", {2: "Zwei."})


@pytest.mark.parametrize(
    ("reasons", "section"),
    [
        ("<p>Ergänzend bemerkt der Senat:</p>", "Gründe"),
        ("<p>Tatbestand</p>", "Tatbestand"),
        ("<rd nr='1'/>", "Gründe"),
    ],
)
def test_reasons_inside_the_tenor_are_told_from_it(reasons, section):
    body = read(f"<dokument><tenor><p>Er zahlt.</p>{reasons}<p>So ist es.</p></tenor></dokument>").body
    (tenor, (name, text)) = sections(body)
    assert (tenor, name, text[-10:]) == (("Tenor", "Tenor\nEr zahlt."), section, "So ist es.")


def test_the_portals_link_below_a_picture_is_no_text():
    link = '<a href="b.jpg"><span>Abbildung in Originalgröße in neuem Fenster öffnen</span></a>'
    assert read(f"<dokument><gruende><p>So.</p><p>{link}</p></gruende></dokument>").body.text == "Gründe\nSo."


def test_plain_entities_are_spelled_out_without_loading_the_dtd():
    head = '<!DOCTYPE D SYSTEM "verlag.dtd" [<!ENTITY g "BGB">]>'
    assert read(f"{head}<D><GRUENDE>Kl&auml;ger, &sect; 1 &g;</GRUENDE></D>").body.text.endswith(
        "Kläger, § 1 BGB"
    )


def test_an_entity_that_points_to_a_file_is_refused(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("geheim")
    xml = f'<!DOCTYPE D [<!ENTITY x SYSTEM "{secret.as_uri()}">]><D><GRUENDE>&x;</GRUENDE></D>'
    assert "entities" in refusal(xml)


def test_an_entity_bomb_is_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    assert "entities" in refusal(f'<!DOCTYPE D [<!ENTITY e0 "ha">{entities}]><D><GRUENDE>&e9;</GRUENDE></D>')


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PORTAL[:300], "cut off in line"),
        ("<dokumente><norm><enbez>§ 1</enbez></norm></dokumente>", "holds no decision"),
        ("<akomaNtoso><act/></akomaNtoso>", "holds no judgment"),
    ],
)
def test_other_xml_is_refused_by_cause(content, cause):
    assert cause in refusal(content)


def test_rows_within_rows_are_walked_once():
    nested = "<tr><td>" * 40 + "Satz." + "</td></tr>" * 40
    assert read(f"<urteil><gruende>{nested}</gruende></urteil>").body.text == "Gründe\nSatz."


def test_journals_and_the_portals_short_title_are_neither_norms_nor_the_courts_text():
    journal = "<ris:periodikum><ris:abkuerzung>NJW</ris:abkuerzung></ris:periodikum>"
    title = "<akn:p>Kurztitel: <akn:shortTitle>Mietzins nach § 1 WiStG</akn:shortTitle></akn:p>"
    title += "<akn:p>Zum Zins</akn:p>"
    header = f"<akn:header><akn:p><akn:docType>Urteil</akn:docType></akn:p>{title}</akn:header>"
    document = read(
        LEGALDOCML.replace("<ris:vorgehend>", f"{journal}<ris:vorgehend>").replace(
            "</akn:meta>", f"</akn:meta>{header}"
        )
    )
    assert chain(document) == ["§ 535 Abs. 1 BGB", "§ 286 ZPO"]
    assert (document.metadata.title, dict(sections(document.body))["Rubrum"]) == ("Miete", "Urteil")


def test_a_decision_that_is_only_announced_says_so_and_has_no_headnote():
    body = (
        "<judgmentBody><introduction><p><placeholder>Folgt.</placeholder></p></introduction></judgmentBody>"
    )
    document = read(f"<akomaNtoso><judgment><header><p>Urteil</p></header>{body}</judgment></akomaNtoso>")
    assert (document.body.text, document.metadata.headnote) == ("Urteil", "")
    assert "not its text" in str(document.notices[0])


@pytest.mark.parametrize(
    "content",
    [
        LEGALDOCML.replace("<akn:decision>", '<akn:decision><akn:block name="Gründe">So.</akn:block>'),
        LEGALDOCML.replace("urn:akn", "http://docs.oasis-open.org/legaldocml/ns/akn/3.0/WD17"),
    ],
    ids=["blocks", "namespace"],
)
def test_the_portals_older_layout_is_refused(content):
    assert "older layout" in refusal(content)


def test_text_without_paragraphs_keeps_raised_numbers_and_broken_lines_apart():
    text = "Der Beklagte haftet als früherer Geschäftsführer der Klägerin nach § 43<sup>7</sup> GmbHG"
    text += " für den<br/>entstandenen Schaden."
    document = read(f"<E><AZ>1 U 2/21</AZ><GRUENDE>{text}</GRUENDE></E>")
    assert document.body.text.endswith("§ 43 [7] GmbHG für den entstandenen Schaden.")


def test_a_long_text_in_an_unknown_element_is_not_dropped_silently():
    parts = f"<SEITE>7</SEITE><TEXT><TENOR>Er zahlt.</TENOR><MOTIVE>{'Es gilt. ' * 50}</MOTIVE></TEXT>"
    [notice] = read(f"<E><AZ>1 U 2/21</AZ>{parts}</E>").notices
    assert str(notice).endswith("their text: MOTIVE")


def test_joined_cases_keep_each_docket_number():
    fields = "<AZ>1 U 2/21</AZ><AZ>1 U 3/21</AZ><PARALLEL><AZ>9 U 9/21</AZ></PARALLEL>"
    assert read(f"<E>{fields}<TENOR>Er zahlt.</TENOR></E>").metadata.docket == "1 U 2/21, 1 U 3/21"


def test_a_chain_that_is_marked_as_a_suggestion_in_other_words_is_no_gold():
    document = read('<E><AZ>1 U 2/21</AZ><NORM STATUS="Vorschlag">§ 1 BGB</NORM><TENOR>Er zahlt.</TENOR></E>')
    assert document.chain_is_suggestion or not document.chain
