# ruff: noqa: E501  # one case a line
import pytest

from corpus.caselaw.prior import find_prior_instances
from corpus.reading.parse import parse_text

HEAD = "Bundesgerichtshof\nUrteil vom 4. Mai 2022\nV ZR 7/21\n"
REASONS = "\nGründe\nAnders liegt das Urteil des Landgerichts Ulm vom 1. Juni 2001."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Tenor\nDie Revision gegen das Urteil des 2. Zivilsenats des Oberlandesgerichts Köln vom 3. März 2021 wird verworfen.",
            ["OLG Köln, Urteil vom 03.03.2021"],
        ),
        (
            "Tenor\nDie Urteile des Landgerichts Gera vom 3. Mai 2021 und des Amtsgerichts Jena vom 9. März 2020 werden aufgehoben.",
            ["LG Gera, Urteil vom 03.05.2021", "AG Jena, Urteil vom 09.03.2020"],
        ),
        (
            "Vorinstanzen:\nAG Jena, Entscheidung vom 09.03.2020 - 2 C 1/19 -\nGera, LG, 03.05.2021 - 1 S 4/20\n"
            "Tenor\nDas Urteil des Landgerichts Gera vom 3. Mai 2021 wird aufgehoben.",
            ["AG Jena vom 09.03.2020 – 2 C 1/19", "LG Gera, Urteil vom 03.05.2021 – 1 S 4/20"],
        ),
        (
            "vorgehend LG Gera, 3. Mai 2021, Az: 1 S 4/20, Urteil\nnachgehend BVerfG, Az: 1 BvR 3/22\nTenor\nVerworfen.",
            ["LG Gera, Urteil vom 03.05.2021 – 1 S 4/20"],
        ),
        (
            "BGH, Urteil vom 4. Mai 2022 - V ZR 7/21 - OLG Köln\nLG Bonn\nTenor\nVerworfen.",
            ["OLG Köln", "LG Bonn"],
        ),
        (
            "I. VG Gera vom 12. Oktober 2019\nAz: VG 2 A 20.18\nOVG 12 B 50.20\nTenor\n"
            "Das aufgrund mündlicher Verhandlung vom 16. März 2021 ergangene Urteil des Oberverwaltungsgerichts Bremen wird aufgehoben.",
            ["VG Gera vom 12.10.2019 – 2 A 20.18", "OVG Bremen, Urteil vom 16.03.2021 – 12 B 50.20"],
        ),
        (
            "Tenor\nVerworfen.\nGründe\nSo ist es.\nVorinstanzen:\nLG Bonn, Entscheidung vom 09.03.2020 - 2 O 1/19 - OLG Köln, Entscheidung vom 03.03.2021 - 4 U 5/20 -",
            ["LG Bonn vom 09.03.2020 – 2 O 1/19", "OLG Köln vom 03.03.2021 – 4 U 5/20"],
        ),
        (
            "VG 2A 130.19 Berlin\nTenor\nDie Berufung wird zurückgewiesen.\nTatbestand\nDer Kläger beantragt,\n"
            "das Urteil des Verwaltungsgerichts vom 7. Juni 2020 zu ändern.",
            ["VG Berlin, Urteil vom 07.06.2020 – 2 A 130.19"],
        ),
        (
            "über die Verfassungsbeschwerde gegen\na) den Beschluss des Landgerichts Ulm vom 2. März 2021 - 1 T 2/21 -,\n"
            "b) den Beschluss des Landgerichts Ulm vom 5. Januar 2021 - 1 T 2/21 -\nTenor\nNicht angenommen.",
            ["LG Ulm, Beschluss vom 02.03.2021 – 1 T 2/21", "LG Ulm, Beschluss vom 05.01.2021 – 1 T 2/21"],
        ),
        (
            "Tenor\nDas Urteil des Landgerichts Gera vom 3. Mai 2021 wird dahin geändert, dass er unter Einbeziehung der Strafe "
            "aus dem Urteil des Amtsgerichts Jena vom 9. März 2020 verurteilt ist.",
            ["LG Gera, Urteil vom 03.05.2021"],
        ),
        (
            "Tenor\nVerworfen.\nGründe\nSo ist es.\nI. VG Gera vom 07.05.2020 - Az.: VG 2 K 3/19 - II. OVG Bremen vom 15.06.2021 - Az.: OVG 8 A 1/20 -",
            ["VG Gera vom 07.05.2020 – 2 K 3/19", "OVG Bremen vom 15.06.2021 – 8 A 1/20"],
        ),
        ("Tenor\nDie Sache wird an eine andere Kammer des Landgerichts Gera zurückverwiesen.", []),
    ],
)  # fmt: skip
def test_the_lower_courts_decisions_are_read_from_lists_and_the_tenor(text, expected):
    document = parse_text(HEAD + text + REASONS, "decision")
    assert [
        found.reference.text for found in find_prior_instances(document.body, document.metadata)
    ] == expected
