"""Pieces of citations, to be joined at random or repeated into floods."""

FRAGMENTS = [
    "§", "§§", "Art.", "Artikel", "Abs.", "S.", "Satz", "Nr.", "Buchst.", "lit.", "Alt.", "Halbsatz",
    "Anlage", "Teil", "ff.", "f.", "f", "a", "b)", "aa)", "(1)", "(a)", "I", "IV", "i", "1", "2", "3", "1.",
    "2.", "12a", "263", "2009", "0", "99999", "1.2", "1/2", "6ter", ",", ";", "-", "(", ")", ".", "\n",
    "und", "bis", "i.V.m.", "des", "der", "dessen", "erste", "letzter", "BGB", "GG", "SGB", "V", "SGB 5",
    "EGBGB", "VV RVG", "XyzG", "NRW", "Bay", "aF", "a.F.", "vom 1.1.2000", "vom 1. Mai 2000", "Rn.",
    "Aufl.,", "BGHR", "Gesetzes", "über", "Verordnung (EG) Nr. 1/2003", "Richtlinie", "2008/94/EG",
    "(im Folgenden: XyzG)", "(BGBl. I S. 1)", "Fünften Buches", "Sozialgesetzbuch", "Bayerischen",
    "Landesbaugesetzes", "§ 1", "Art. 3", "²", "٣", "İ", "ſ",
]  # fmt: skip
FLOODS = [
    "§", "§ 1 ", "1", "1, ", "1 bis 20, ", ", ", "Abs. 1 ", "Art. 1, ", "I ", " ", "A", "a", "AB-", "(",
    "§ 1 BGB ", "BGB § 1; ", "§ 1 des Gesetzes über ", "§ 1 XyzG (", "§ 1 BGB dessen § 2 ",
    "Art. 1 der Richtlinie ", "§ 1 Rn. 1 ", "a) ", "§ 1 des Landes", "1 bgb, ",
]  # fmt: skip
