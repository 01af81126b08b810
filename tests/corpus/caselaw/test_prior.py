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
        ("Tenor\nDie Sache wird an eine andere Kammer des Landgerichts Gera zurückverwiesen.", []),
    ],
)  # fmt: skip
def test_the_lower_courts_decisions_are_read_from_lists_and_the_tenor(text, expected):
    document = parse_text(HEAD + text + REASONS, "decision")
    assert [
        found.reference.text for found in find_prior_instances(document.body, document.metadata)
    ] == expected
