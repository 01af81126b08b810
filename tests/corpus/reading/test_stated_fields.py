"""What files themselves state of a decision's record."""
# ruff: noqa: E501  # one case a line

import pytest

from chains.methods.contract import Case
from corpus.reading.document import SUGGESTED
from corpus.reading.parse import parse_text
from corpus.reading.record import Origin
from tests.corpus.reading.files import DECISION, read, read_many, read_row, section_names

PORTAL_HEAD = """VGH München, Beschluss v. 26.07.2019 – 11 CS 19.1
Schlagworte:
Fahrtenbuch, Frist (kurz, lang), 0,5 Promille
Vorinstanz:
VG Ansbach vom 15.05.2019 – AN 6 S 19.2
Fundstellen:
BayVBl 2020, 100
BeckRS 2019, 17
Rechtskraft: ja
"""


def values(document):
    assert all(value.origin is Origin.PRINTED for value in document.record.values())
    return {field.value: list(value.values) for field, value in document.record.items()}


def page(text):
    return "<html><body>" + "".join(f"<p>{line}</p>" for line in text.splitlines()) + "</body></html>"


def test_a_portals_page_gives_its_labelled_fields_and_none_is_model_input():
    document = read(page(PORTAL_HEAD + DECISION))
    assert values(document) == {
        "keywords": ["Fahrtenbuch", "Frist (kurz, lang)", "0,5 Promille"],
        "prior_instances": ["VG Ansbach vom 15.05.2019 – AN 6 S 19.2"],
        "reporters": ["BayVBl 2020, 100", "BeckRS 2019, 17"],
        "finality": ["rechtskräftig"],
    }
    assert section_names(document) == ["Rubrum", "Schlagworte", "Nachweise", "Tenor", "Gründe"]
    seen = Case.of(document.body, document.metadata).body.text
    assert "Revision" in seen
    assert not any(word in seen for word in ("Fahrtenbuch", "Ansbach", "BayVBl", "Rechtskraft"))


def test_a_list_ends_at_the_decisions_own_citation_and_leaves_out_later_instances():
    head = (
        "vorgehend FG Köln, 9. März 2010, Az: 13 K 64/09 nachgehend BVerfG, 1. Juni 2022, Az: 1 BvR 3/22\n"
        "BFH, Urteil vom 4. Mai 2021 - I R 1/20\n"
    )
    document = read(page(head + DECISION))
    assert values(document) == {"prior_instances": ["FG Köln, 9. März 2010, Az: 13 K 64/09"]}
    assert document.metadata.docket == "I R 1/20"


def test_the_cover_sheet_of_the_bverwg_gives_field_keywords_and_chain():
    cover = "Sachgebiet: BVerwGE: ja Fachpresse: ja\nAsylrecht\nRechtsquelle/n:\nAsylG § 3\nStichwort/e:\nHaft; Flucht.\n"
    document = read(page(cover + DECISION))
    assert values(document) == {"fields_of_law": ["Asylrecht"], "keywords": ["Haft", "Flucht"]}
    assert [norm.text for norm in document.chain] == ["§ 3 AsylG"]


@pytest.mark.parametrize(
    ("head", "kind"),
    [
        ("Leitsatz:\nEs gilt.", None),
        ("Amtlicher Leitsatz:\nEs gilt.", ["amtlich"]),
        ("Nachschlagewerk: ja\nLeitsatz:\nEs gilt.", ["amtlich"]),
        ("Orientierungssatz\nEs gilt.", ["redaktionell"]),
        (
            "Leitsätze:\n1. Eins. (redaktioneller Leitsatz)\n2. Zwei. (redaktioneller Leitsatz)",
            ["redaktionell"],
        ),
        ("Leitsätze:\n1. Eins.\n2. Zwei. (redaktioneller Leitsatz)", None),
    ],
)
def test_a_leitsatz_has_a_kind_only_if_the_file_says_so_of_all_of_it(head, kind):
    assert values(parse_text(f"{head}\n{DECISION}", "decision")).get("headnote_kind") == kind


@pytest.mark.parametrize(
    ("root", "fields", "expected"),
    [
        (
            "dokument",
            "<vorinstanz>vorgehend LG Ulm, 1. März 2008, Az: 6 T 1/07<br/>vorgehend AG Ulm, Az: 9 IN 9/07<br/>"
            "nachgehend BVerfG, Az: 1 BvR 3/22</vorinstanz><leitsatz>Es gilt.</leitsatz><sonstosatz/>",
            {
                "prior_instances": ["LG Ulm, 1. März 2008, Az: 6 T 1/07", "AG Ulm, Az: 9 IN 9/07"],
                "headnote_kind": ["amtlich"],
            },
        ),
        ("dokument", "<vorinstanz/><sonstosatz>Es gilt.</sonstosatz>", {"headnote_kind": ["redaktionell"]}),
        (
            "byrecht-rspr",
            "<fundstelle><periodikum>NJW</periodikum><zitstelle>2018, 2</zitstelle></fundstelle>"
            "<schlagwort>Treu, Glauben</schlagwort><schlagwort>Frist</schlagwort>",
            {"reporters": ["NJW 2018, 2"], "keywords": ["Treu, Glauben", "Frist"]},
        ),
        (
            "URTEIL",
            "<LEITSATZ>Es gilt.</LEITSATZ><RECHTSKRAFT>Nein</RECHTSKRAFT><STICHWORTE>Miete; Frist</STICHWORTE>"
            "<FUNDSTELLEN>BGHZ 1, 2 = NJW 2018, 2, MDR 2018, 3</FUNDSTELLEN>",
            {
                "finality": ["nicht rechtskräftig"],
                "keywords": ["Miete", "Frist"],
                "reporters": ["BGHZ 1, 2", "NJW 2018, 2", "MDR 2018, 3"],
            },
        ),
    ],
)
def test_xml_gives_its_fields(root, fields, expected):
    assert values(read(f"<{root}><az>1 U 2/21</az>{fields}<tenor>Verworfen.</tenor></{root}>")) == expected


def test_the_federal_portals_own_elements_are_read():
    def decision(tag, docket, more=""):
        return (
            f"<implicitReference><{tag}>{more}<dokumenttyp>Urteil</dokumenttyp><aktenzeichen>{docket}</aktenzeichen>"
            "<entscheidungsdatum>2020-01-02</entscheidungsdatum>"
            f"<gericht><gerichtstyp>LG</gerichtstyp><gerichtsort>Ulm</gerichtsort></gericht></{tag}></implicitReference>"
        )

    references = (
        decision("vorgehendeEntscheidung", "1 O 1/19")
        + decision("nachgehendeEntscheidung", "2 O 1/19")
        + decision("referenzRechtsprechung", "3 O 1/19", "<richtung>aktiv</richtung>")
        + decision("referenzRechtsprechung", "4 O 1/19", "<richtung>passiv</richtung>")
        + "<implicitReference><fundstelle><periodikum><abkuerzung>NJW</abkuerzung></periodikum>"
        "<zitatstelle>2021, 1</zitatstelle></fundstelle></implicitReference>"
    )
    document = read(
        f'<akomaNtoso><judgment><meta><keyword value="Frist"/>{references}<sachgebiet>Mietrecht</sachgebiet>'
        "<rechtskraft>Keine Angabe</rechtskraft></meta><judgmentBody><introduction><p>Es gilt.</p></introduction>"
        "<decision><p>Verworfen.</p></decision></judgmentBody></judgment></akomaNtoso>"
    )
    assert values(document) == {
        "keywords": ["Frist"],
        "prior_instances": ["LG Ulm, Urteil vom 02.01.2020 – 1 O 1/19"],
        "cases": ["LG Ulm, Urteil vom 02.01.2020 – 3 O 1/19"],
        "reporters": ["NJW 2021, 1"],
        "fields_of_law": ["Mietrecht"],
        "headnote_kind": ["amtlich"],
    }


def test_a_row_gives_texts_and_lists_but_not_what_a_program_found():
    found = [{"start": 0, "end": 9, "text": "BGHZ 1, 2"}]
    document = read_row(text=DECISION, Schlagworte="Miete, Frist", finality=True, cases=found, reporters=None)
    assert values(document) == {"keywords": ["Miete", "Frist"], "finality": ["rechtskräftig"]}


def test_a_list_gives_a_record_without_a_chain_and_rows_add_up():
    [row] = read_many(
        "Az;Schlagworte;Fundstelle;Rechtskraft;Vorinstanz;Titel\n"
        f"1 U 2/21;Miete, Frist;NJW 2021, 1;ja;{SUGGESTED}: LG Ulm;'t Hooft\n"
        "1 U 2/21;Kaution;-;;;\n",
        "list.csv",
    )
    assert row.chain == ()
    assert values(row) == {
        "title": ["'t Hooft"],
        "keywords": ["Miete", "Frist", "Kaution"],
        "reporters": ["NJW 2021, 1"],
        "finality": ["rechtskräftig"],
    }


def test_an_exports_one_keyword_keeps_its_comma():
    [row] = read_many(
        "Az;Normenkette;Stand der Kette;Schlagworte\n1 U 2/21;;;Vertrag, nichtiger\n", "list.csv"
    )
    assert values(row) == {"keywords": ["Vertrag, nichtiger"]}


def test_a_rows_field_with_an_unknown_status_counts_as_suggested():
    [value] = read_row(text=DECISION, keywords=["Miete"], keywords_status="Entwurf").record.values()
    assert value.is_suggestion
