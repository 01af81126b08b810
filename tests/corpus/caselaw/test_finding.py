# ruff: noqa: E501  # one case a line
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.caselaw.finding import distinct, find_cases
from corpus.caselaw.parts import parse_reference

STYLES = [
    ("BGH, Urteil vom 3. Mai 2019 - V ZR 7/18, BGHZ 222, 10 Rn. 30", "BGH, Urteil vom 03.05.2019 – V ZR 7/18, BGHZ 222, 10", "30"),
    ("BAG 21. Juni 2011 - 9 AZR 5/10 - Rn. 16 mwN, BAGE 135, 31", "BAG vom 21.06.2011 – 9 AZR 5/10, BAGE 135, 31", "16"),
    ("BFH-Urteil vom 12. Januar 1995 IV R 8/92, BStBl II 1995, 48, Rz 13", "BFH, Urteil vom 12.01.1995 – IV R 8/92, BStBl II 1995, 48", "13"),
    ("BSG vom 2.12.2014 - B 14 AS 5/13 R - SozR 4-4200 § 22 Nr 8 RdNr 17", "BSG vom 02.12.2014 – B 14 AS 5/13 R, SozR 4-4200 § 22 Nr 8", "17"),
    ("BVerwG, Beschluss vom 1. März 1999 - 4 B 1.99 - Buchholz 310 § 86 VwGO Nr. 14 S. 2 f.", "BVerwG, Beschluss vom 01.03.1999 – 4 B 1.99, Buchholz 310 § 86 VwGO Nr. 14", ""),
    ("BVerfGE 132, 30 <37 Rn. 41>", "BVerfG – BVerfGE 132, 30", "41"),
    ("BGH NJW 1982, 267, 268", "BGH – NJW 1982, 267", ""),
    ("OLG Frankfurt am Main, Beschl. v. 1.2.2021 – 6 W 3/21, juris Rn. 4 f.", "OLG Frankfurt am Main, Beschluss vom 01.02.2021 – 6 W 3/21", "4 f."),
    ("Urteil des Finanzgerichts Münster vom 15. Februar 2017 13 K 41/15 E", "FG Münster, Urteil vom 15.02.2017 – 13 K 41/15 E", ""),
    ("EuGH, Urteil vom 6. Oktober 2015 - C-36/14, EU:C:2015:65, Rn. 21", "EuGH, Urteil vom 06.10.2015 – C-36/14, ECLI:EU:C:2015:65", "21"),
    ("Senatsurteil vom 11. Oktober 2016 - XI ZR 48/15", "LG Kiel, Urteil vom 11.10.2016 – XI ZR 48/15", ""),
]  # fmt: skip


def texts(text):
    return [case.reference.text for case in find_cases(text, "BGH")]


@pytest.mark.parametrize(("written", "text", "margin_number"), STYLES)
def test_a_citation_is_found_whole_in_each_courts_style(written, text, margin_number):
    sentence = f"Das ist geklärt (vgl. {written})."
    [case] = find_cases(sentence, "LG Kiel")
    assert (sentence[case.start : case.end], case.reference.text, case.margin_number) == (
        written,
        text,
        margin_number,
    )


@pytest.mark.parametrize("text", [text for _, text, _ in STYLES])
def test_a_reference_is_read_back_from_its_text(text):
    reference = parse_reference(text)
    assert reference.text == text


def test_a_citation_inherits_court_type_and_reporter_from_the_one_before_it():
    assert texts(
        "(OVG Bremen, Urteile vom 1.2.2020 - 1 A 2/19 - und vom 3.4.2021 - 1 A 5/20 -; BVerfGE 5, 2; 8, 1)"
    ) == [
        "OVG Bremen, Urteil vom 01.02.2020 – 1 A 2/19",
        "OVG Bremen, Urteil vom 03.04.2021 – 1 A 5/20",
        "BVerfG – BVerfGE 5, 2",
        "BVerfG – BVerfGE 8, 1",
    ]


def test_short_forms_lead_back_to_the_full_citation():
    cases = find_cases(
        "Eins (BGH, Urteil vom 3. Mai 2019 - V ZR 7/18, BGHZ 222, 10). Zwei (BAG 2. Mai 2011 - 9 AZR 5/10)."
        " Drei (ebenda Rn. 3). Vier (Senat, aaO Rn. 4). Fünf (BGHZ 222, 10, 14).",
        "BGH",
    )
    assert [case.reference.docket for case in cases] == [
        "V ZR 7/18",
        "9 AZR 5/10",
        "9 AZR 5/10",
        "V ZR 7/18",
        "V ZR 7/18",
    ]
    assert len(distinct(cases)) == 2


@pytest.mark.parametrize(
    "text",
    [
        "(Meier, NJW 2010, 17, 19)",
        "(Fischer, aaO Rn. 3)",
        "(BMF-Schreiben vom 1. März 2010, BStBl I 2010, 239)",
        "nach § 5 Abs. 1, 2 BGB und der Verordnung Nr. 1346/00",
    ],
)
def test_literature_decrees_and_statutes_are_no_decisions(text):
    assert texts(text) == []


@given(
    st.lists(
        st.sampled_from([*" ".join(row[0] for row in STYLES).split(), "(", ")", ";", "aaO"]), max_size=40
    )
)
def test_citations_never_overlap(words):
    text = " ".join(words)
    offsets = [offset for case in find_cases(text) for offset in case[:2]]
    assert offsets == sorted(offsets)
    assert all(0 <= offset <= len(text) for offset in offsets)
