"""How the search box is read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chains.search.clauses import clauses_in
from corpus.text.messages import Refusal


def read(typed):
    clauses = clauses_in(typed)
    return " & ".join("!" * c.is_excluded + " | ".join(map(str, c.alternatives)) for c in clauses)


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("Miete Kaution oder Bürgschaft", "Miete & Kaution | Bürgschaft"),
        ("Kaution ODER Bürgschaft OR Pfand und Miete", "Kaution | Bürgschaft | Pfand & Miete"),
        ("Miete nicht Pacht oder Leihe", "Miete & !Pacht | Leihe"),
        ("Miete, aber nicht Pacht", "Miete, & !Pacht"),
        ("Miete und nicht Pacht -Leihe -§ 535 BGB", "Miete & !Pacht & !Leihe & !§ 535 BGB"),
        ("NICHT Pacht", "!Pacht"),
        ("nicht § 535 BGB", "!§ 535 BGB"),
        ("nicht geringe Menge", "nicht & geringe & Menge"),
        ("Tatbestand erfüllt oder", "Tatbestand & erfüllt & oder"),
        ("Frankfurt Oder Miete", "Frankfurt & Oder & Miete"),
        ('Menge "nicht gering" oder »ganz oder teilweise«', 'Menge & "nicht gering" | »ganz oder teilweise«'),
        ("§ 280 BGB oder § 281 BGB", "§ 280 BGB | § 281 BGB"),
        ("§ 280 ODER § 281 BGB Verzug", "§ 280 BGB | § 281 BGB & Verzug"),
        ("§ 280 BGB OR § 281 BGB", "§ 280 BGB | § 281 BGB"),
        ("§ 823 Abs. 1 oder 2 BGB", "§ 823 Abs. 1 BGB | § 823 Abs. 2 BGB"),
        ("§§ 280, 281 BGB", "§ 280 BGB & § 281 BGB"),
        ("§ 263 StGB NICHT §§ 266, 267 StGB", "§ 263 StGB & !§ 266 StGB | § 267 StGB"),
        ("§§ 305 bis 307 BGB", "§§ 305 bis 307 BGB"),
        ("Art. 41 OR Schaden", "Art. 41 OR & Schaden"),
        ("Art. 6 RL 93/13/EWG", "Art. 6 EWGRL 13/93"),
        ("SG München Rente", "SG & München & Rente"),
        ("SG München, 01.02.2020 – S 1 KR 5/19", "SG München S 1 KR 5/19"),
        ("OLG München, 01.02.2020 – Verg 3/19", "OLG München Verg 3/19"),
        ("VerfGH München, 01.02.2020 – Vf. 17-VII-17", "VerfGH München Vf. 17-VII-17"),
        ("§ 548 BGB BGH, Urt. v. 1.2.2021 - VIII ZR 12/20", "§ 548 BGB & BGH VIII ZR 12/20"),
        ("§ 548 I BGB VIII ZR 12/20 Kaution", "§ 548 Abs. 1 BGB & VIII ZR 12/20 & Kaution"),
        ("§ 13 SGB V (vgl. BSG, Urteil vom 2. Mai 2013 – B 1 KR 11/13 R –, juris Rn. 9 f.)",
         "§ 13 SGB V & BSG B 1 KR 11/13"),
        ("BGH, Beschluss vom 3.4.2019 -VIII ZB 1/18, NJW 2019, 123", "BGH VIII ZB 1/18"),
        ("§ 127 GWB Vergabekammer München, 30.03.2023 – 3194.Z3-3_01-22-49",
         "§ 127 GWB & Vergabekammer München 3194.Z3-3_01-22-49"),
        ("01.01.2020 - 31.12.2020", "01.01.2020 & 31.12.2020"),
        ("Az.: 1 StR 2/20 oder 1 StR 3/20", "1 StR 2/20 | 1 StR 3/20"),
    ],
)  # fmt: skip
def test_the_box_is_read_as_a_lawyer_means_it(typed, meaning):
    assert read(typed) == meaning


WORDS = [
    "oder",
    "nicht",
    "und",
    "-",
    '"',
    "§",
    "5",
    "BGB",
    "1 StR 2/20",
    "BGH,",
    "31.02.2020",
    "Miete",
    "bis",
]


@given(st.lists(st.sampled_from(WORDS), max_size=8))
def test_any_query_gives_clauses_or_a_refusal(words):
    try:
        clauses = clauses_in(" ".join(words))
    except Refusal:
        assert {"oder"} < set(words)
    else:
        assert all(clause.alternatives for clause in clauses)
