import pytest

from chains.records.editing import read_values
from chains.records.headnotes import as_headnote
from chains.records.matching import Agreement, agreement
from chains.subjects.vocabulary import Descriptor, Vocabulary
from corpus.caselaw.parts import parse_reference
from corpus.reading.record import Field
from corpus.text.messages import Refusal

HOUSE = Vocabulary([Descriptor("Mietrecht", ("Wohnraummiete",), "Z-3"), Descriptor("Migrationsrecht")])
CASE = "BGH, Urteil vom 30.06.2004 – VIII ZR 243/03"


@pytest.mark.parametrize(
    ("field", "typed", "values"),
    [
        ("title", " Miete;\nKaution ", ["Miete; Kaution"]),
        ("headnote", "Eins; zwei.\r\n\r\nDrei.", ["Eins; zwei.", "Drei."]),
        ("keywords", "Zins; Zins;\nWohnraummiete", ["Zins", "Mietrecht"]),
        ("fields_of_law", "z-3; mig", ["Mietrecht", "Migrationsrecht"]),
        ("finality", "nicht", ["nicht rechtskräftig"]),
        ("reporters", "NJW 2004, 3045, WuM 2004, 473", ["NJW 2004, 3045", "WuM 2004, 473"]),
        ("reporters", "Hausblatt Heft 3", ["Hausblatt Heft 3"]),
        ("cases", "BGH, Urt. v. 30.6.2004 - VIII ZR 243/03 Rn. 4", [CASE]),
        (
            "cases",
            "LG Köln, Beschluss vom 1.2.2020, Az. 77-2020",
            ["LG Köln, Beschluss vom 1.2.2020, Az. 77-2020"],
        ),
    ],
)
def test_what_is_typed_takes_the_fields_form_and_loses_nothing(field, typed, values):
    assert list(read_values(Field(field), typed, HOUSE)) == values


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("fields_of_law", "Mi"),
        ("fields_of_law", "Pacht"),
        ("finality", "bald"),
        ("cases", "BGH"),
        ("keywords", "x" * 401),
    ],
)
def test_what_is_ambiguous_or_unfit_is_refused(field, typed):
    with pytest.raises(Refusal):
        read_values(Field(field), typed, HOUSE)


@pytest.mark.parametrize(
    ("passage", "headnote"),
    [
        ("aa) Das gilt stets (vgl. BGH (GS), aaO).", "Das gilt stets."),
        ("Das gilt (BGHZ 12, 34) stets (§ 5 Abs. 1 BGB).", "Das gilt stets (§ 5 Abs. 1 BGB)."),
        ("Das gilt (§§ 5, 6 BGB) für (Teil-)Urteile.", "Das gilt (§§ 5, 6 BGB) für (Teil-)Urteile."),
        ("Das gilt (§§ 5, 6, 7 BGB) bei Miete (so genannte Kaution).", None),
        ("Das gilt (Art. 3 der Richtlinie vom 5. April 1993).", None),
    ],
)
def test_a_passage_loses_its_numbering_and_authorities_but_not_its_norms(passage, headnote):
    assert as_headnote(passage) == (headnote or passage)


@pytest.mark.parametrize(
    ("named", "stored", "expected"),
    [
        ("VIII ZR 243/03", CASE, "SAME"),
        ("BGH, 30.07.2004 - VIII ZR 243/03", CASE, "OTHER_DATE"),
        ("BAG, 30.06.2004 - VIII ZR 243/03", CASE, "OTHER_COURT"),
        ("ECLI:EU:C:2020:1", "EuGH, 01.02.2020, C-1/19, ECLI:EU:C:2020:1", "SAME"),
        ("LG Bonn, 01.02.2020, 3 O 12/19", "LG Köln, 01.02.2020, 3 O 12/19", "OTHER_COURT"),
        ("LG Bonn, 05.05.2020, 3 O 12/19", "LG Köln, 01.02.2020, 3 O 12/19", "NONE"),
        ("LG Köln, 05.05.2020, 3 O 12/19", "LG Köln, 01.02.2020, 3 O 12/19", "OTHER_DATE"),
        ("LG, 01.02.2020, 3 O 12/19", "LG Köln, 01.02.2020, 3 O 12/19", "SAME"),
        ("3 O 12/19", "LG Köln, 01.02.2020, 3 O 12/19", "NONE"),
    ],
)
def test_two_courts_may_share_a_docket_number(named, stored, expected):
    assert agreement(parse_reference(named), parse_reference(stored)) is Agreement[expected]
