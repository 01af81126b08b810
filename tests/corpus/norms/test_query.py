import pytest

from corpus.norms.query import canonical_law, split_query


@pytest.mark.parametrize(
    ("query", "norms", "words"),
    [
        ("§ 23 EStG", ["§ 23 EStG"], ""),
        ("Artikel 3 Abs. 1 GG", ["Art. 3 Abs. 1 GG"], ""),
        ("GG Art. 3 I", ["Art. 3 Abs. 1 GG"], ""),
        ("art 3 abs 1 gg", ["Art. 3 Abs. 1 GG"], ""),
        ("§ 548 BGB Verjährung", ["§ 548 BGB"], "Verjährung"),
        ("§ 548 BGB Miete Verjährung", ["§ 548 BGB"], "Miete Verjährung"),
        ("Verjährung 548 bgb Miete", ["§ 548 BGB"], "Verjährung Miete"),
        ("BGB § 548 Ersatz", ["§ 548 BGB"], "Ersatz"),
        ("§ 1 BGB § 2 ZPO", ["§ 1 BGB", "§ 2 ZPO"], ""),
        ("Miete bgb", ["BGB"], "Miete"),
        ("sgb v Hilfsmittel", ["SGB V"], "Hilfsmittel"),
        ("§ 307 AGB", ["§ 307"], "AGB"),
        ("§ 823 Haftung", ["§ 823"], "Haftung"),
        ("EU Charta LAG Hamm", [], "EU Charta LAG Hamm"),
        ("WEG Beschluss", ["WEG"], "Beschluss"),
        ("der Weg zur Arbeit", [], "der Weg zur Arbeit"),
        ("Anlage 3 Jahre", [], "Anlage 3 Jahre"),
        ("IX ZR 12/10", [], "IX ZR 12/10"),
        ("1 StR 5/20", [], "1 StR 5/20"),
        ("3 AZR 145/23", [], "3 AZR 145/23"),
        ("B 1 KR 3/20 R", [], "B 1 KR 3/20 R"),
        ("2 BvR 12/20", [], "2 BvR 12/20"),
        ("5 AR 3/20", [], "5 AR 3/20"),
        ('"§ 1 BGB" Miete', [], '"§ 1 BGB" Miete'),
        ("Ku\u0308ndigung", [], "Kündigung"),
    ],
)
def test_a_query_is_split_into_norms_and_words(query, norms, words):
    found, rest = split_query(query)
    assert ([norm.text for norm in found], rest) == (norms, words)


@pytest.mark.parametrize(
    ("typed", "law"),
    [("bgb", "BGB"), ("SGB 5", "SGB V"), ("zpoeg", "EGZPO"), ("Abgabenordnung", "AO"), (" Xyz ", "Xyz")],
)
def test_a_typed_law_gets_its_usual_abbreviation(typed, law):
    assert canonical_law(typed) == law
