import pytest

from corpus.text.courts import cited_court


@pytest.mark.parametrize(
    ("court", "others"),
    [
        ("VGH München", ["VGH Bayern", "Bayerischer Verwaltungsgerichtshof", "BayVGH", "Bay. VGH"]),
        (
            "OVG Nordrhein-Westfalen",
            ["OVG Münster", "Oberverwaltungsgericht für das Land Nordrhein-Westfalen"],
        ),
        ("OVG Sachsen", ["Sächsisches Oberverwaltungsgericht Bautzen", "Sächsisches OVG"]),
        ("OLG Brandenburg", ["Brandenburgisches Oberlandesgericht"]),
        (
            "OLG Frankfurt am Main",
            ["OLG Frankfurt", "OLG Frankfurt a.M.", "Oberlandesgericht Frankfurt/Main"],
        ),
        ("LG Frankfurt (Oder)", ["Landgericht Frankfurt/Oder"]),
        ("LAG Nürnberg", ["LArbG Nürnberg", "Landesarbeitsgericht Nürnberg"]),
        ("BAG", ["BAG Erfurt", "Bundesarbeitsgericht"]),
        ("KG", ["KG Berlin", "Kammergericht"]),
        ("VG Münster", ["Verwaltungsgericht  Münster"]),
        ("LG München II", ["Landgericht München II"]),
    ],
)
def test_a_court_has_one_name(court, others):
    assert {cited_court(name) for name in [court, *others]} == {court}


@pytest.mark.parametrize(
    "name",
    ["", "Reichsgericht", "AG Kempten (Allgäu)", "Vergabekammer des Bundes", "BGH Dienstgericht des Bundes"],
)
def test_a_name_that_says_more_or_is_unknown_stays(name):
    assert cited_court(name) == name
