import pytest

from corpus.reading.document import RUBRUM, Body, Page, Section, Span
from corpus.reading.metadata import find_metadata, read_head

HIGHER = "hat der 12. Senat durch den Richter Ott am 3. Mai 2011 beschlossen:"
LOWER = "hat die 2. Kammer des Verwaltungsgerichts Köln am 3. Mai 2011 durch den Richter Ott beschlossen:"


def scanned(head):
    """Words in braces are those that OCR was unsure of."""
    words = head.replace(" / ", " \n").split(" ")
    text, doubtful = "", []
    for word in words:
        bare = word.replace("{", "").replace("}", "")
        if bare != word:
            doubtful.append(Span(len(text) + bare.startswith("\n"), len(text) + len(bare)))
        text += bare + " "
    whole = (0, len(text))
    return read_head(
        Body(text, (Section(RUBRUM, *whole),), pages=(Page(*whole, True),), doubtful=tuple(doubtful))
    )


@pytest.mark.parametrize(
    ("head", "docket", "is_doubtful"),
    [
        (f"OBERVERWALTUNGSGERICHT BREMEN 12 B 5/10 / 4 B 39/09 / {HIGHER}", "12 B 5/10", False),
        (f"Sächsisches Oberverwaltungsgericht Az.: 12 A 5/10 / 3 K 9/09 / {HIGHER}", "12 A 5/10", False),
        (f"OBERVERWALTUNGSGERICHT OVG 12 B 5.10 / BERLIN / VG 2 A 6.09 / {HIGHER}", "OVG 12 B 5.10", False),
        (f"Oberverwaltungsgericht Bremen / 4 B 39/09 / 12 B 5/10 / {HIGHER}", "12 B 5/10", False),
        (f"Oberverwaltungsgericht Berlin / 0YG 12 5 62.10 / VG 9 L 24.10 / {HIGHER}", "OVG 12 S 62.10", True),
        (
            f"Oberverwaltungsgericht Berlin / OVG 1285.10 / 3 K 69/09 Potsdam / {HIGHER}",
            "OVG 12 B 5.10",
            True,
        ),
        (f"Oberverwaltungsgericht Berlin / ~~ / VG 2 A 6.09 Berlin / {HIGHER}", "", False),
        (f"Oberverwaltungsgericht Berlin / ~~ / 3 K 69/09 Potsdam / {HIGHER}", "3 K 69/09", True),
        (f"Verwaltungsgericht Köln / 21 151/11 / {LOWER}", "2 L 151/11", True),
        (f"Verwaltungsgericht Köln / 2 I 151/11 / {LOWER}", "2 L 151/11", True),
        (f"Verwaltungsgericht Köln / Az.: 2K 208810 / {LOWER}", "2 K 2088/10", True),
        (f"Verwaltungsgericht Köln / 2 K {{618/10}} / {LOWER}", "2 K 618/10", True),
        (f"Verwaltungsgericht Köln / 2 K {{518/10}} / Az.: 2 K 618/10 / {LOWER}", "2 K 618/10", False),
        (f"2K61910 / Verwaltungsgericht Köln / {LOWER}", "2 K 619/10", True),
        (f"Verwaltungsgericht Köln / Az.: 2 K 3293,10 / {LOWER}", "2 K 3293/10", True),
        (f"Verwaltungsgericht Köln / 7 K 618/10 / {LOWER}", "7 K 618/10", True),
        (f"Verwaltungsgericht Köln / 2 K 618/19 / {LOWER}", "2 K 618/19", True),
        (f"Verwaltungsgericht Köln / 21.03.2011 / 21031 Hamburg / {LOWER}", "", False),
    ],
)
def test_a_scan_gives_its_own_docket_number_or_says_that_it_is_unsure(head, docket, is_doubtful):
    metadata, doubts = scanned(head)
    assert (metadata.docket, "docket" in doubts) == (docket, is_doubtful)


@pytest.mark.parametrize(
    ("words", "is_doubtful"),
    [
        ("hat die 2. Kammer am 3 Mai 2011 beschlossen:", False),
        ("hat die 2. Kammer am 03 05 2011 beschlossen:", False),
        ("hat die 2. Kammer am 3. Mal 2O11 beschlossen:", False),
        ("hat die 2. Kammer am 3. Mei 2011 beschlossen:", True),
        ("hat die 2. Kammer am {3.} Mai 2011 beschlossen:", True),
        ("hal die 2. Kammer auf die Verhandiung von: 3. Mai 2011 fur Recht erkannt:", True),
        ("hat die 2. Kammer auf die Verhandlung vom 3. Mai 2011 fur Recht erkannt: / Er hat Recht.", True),
        ("Verkündet am 3. Mai 2011 / hat die 2. Kammer auf die Verhandlung vom {3.} Mai 2011 erkannt", False),
        ("Verkündet am 3. Mai 2017 / hat die 2. Kammer auf die Verhandlung vom 3. Mai 2011 erkannt", True),
    ],
)
def test_a_scan_gives_its_date_or_says_that_it_is_unsure(words, is_doubtful):
    metadata, doubts = scanned(f"Verwaltungsgericht Köln / 2 K 61/10 / {words}")
    assert (str(metadata.date), "date" in doubts) == ("2011-05-03", is_doubtful)


@pytest.mark.parametrize(
    ("name", "court", "is_doubtful"),
    [
        ("VERWALTUNGSGERlCHT KÖLN", "VG Köln", False),
        ("VERWALTUNGSGERICHT", "VG Köln", False),
        ("Verwaltungsgericht Koin", "VG Koin", True),
    ],
)
def test_the_formula_vouches_for_the_letterheads_court(name, court, is_doubtful):
    metadata, doubts = scanned(f"{name} / 2 K 61/10 / {LOWER}")
    assert (metadata.court, "court" in doubts) == (court, is_doubtful)


@pytest.mark.parametrize(
    ("court", "docket"),
    [
        ("Oberlandesgericht Bamberg", "2 Ss OWi 1234/21"),
        ("Oberlandesgericht Koblenz", "1 OLG 2 Ss 12/21"),
        ("Oberlandesgericht Frankfurt", "2 Ss-OWi 12/21"),
        ("Oberlandesgericht Hamm", "III-3 RVs 12/21"),
        ("Kammergericht", "(4) 121 Ss 12/21 (15/21)"),
        ("Kammergericht", "3 Ws (B) 12/21 - 122 Ss 5/21"),
        ("Landessozialgericht Berlin-Brandenburg", "L 32 AS 123/22 B ER"),
        ("Landessozialgericht Berlin-Brandenburg", "L 5 AS 12/22 B ER PKH"),
        ("Sozialgericht Berlin", "S 37 AS 123/22 ER"),
        ("Amtsgericht Tiergarten", "(250 Ds) 231 Js 1234/21 (56/21)"),
        ("Amtsgericht Dortmund", "729 OWi-261 Js 12/21-34/21"),
        ("Amtsgericht Tiergarten", "(317 OWi) 3012 Js-OWi 123/21 (45/21)"),
        ("Amtsgericht München", "1034 Ls 458 Js 12345/21 jug"),
        ("Landgericht Berlin", "(565) 231 Js 12/20 Ns (5/21)"),
        ("Oberlandesgericht Dresden", "OLG 23 Ss 12/21 (B)"),
        ("Landessozialgericht Hessen", "L 2 SF 1/21 EK AS"),
        ("Finanzgericht Münster", "5 K 123/21 Kg,AO"),
        ("Amtsgericht Ulm", "5 Cs 21 Js 1234/21 (2)"),
        ("Landgericht Hamburg", "628 KLs 3/21 (6000 Js 12/20)"),
        ("Landgericht Ulm", "2 O 12/21, 2 O 13/21"),
        ("Landgericht München I", "17 HK O 123/21"),
        ("Finanzgericht Münster", "1 K 12/21 E,G"),
        ("Bundesarbeitsgericht", "8 AZR 209/21 (B)"),
        ("Bundesgerichtshof", "StB 7 - 9/22"),
        ("Bundesgerichtshof", "AK 35/21, StB 34/21"),
        ("Bundespatentgericht", "27 W (pat) 539/14"),
    ],
)
def test_a_docket_number_keeps_all_its_parts(court, docket):
    for head in (
        f"{court}\n{docket}\nBeschluss vom 04.05.2022",
        f"{court}, Beschluss vom 04.05.2022 - {docket}",
    ):
        assert find_metadata(f"{head}\nTenor").docket == docket


@pytest.mark.parametrize(
    ("head", "docket"),
    [
        ("BUNDESGERICHTSHOF\n5 StR 550/22\n5 StR 39/23", "5 StR 550/22, 5 StR 39/23"),
        ("BUNDESVERFASSUNGSGERICHT\n- 1 BvR 5/22 -\n- 1 BvR 9/22 -", "1 BvR 5/22, 1 BvR 9/22"),
        ("BUNDESGERICHTSHOF\n5 StR 550/22\n(alt: 5 StR 39/21)", "5 StR 550/22"),
        ("Oberverwaltungsgericht Bremen\n2 B 5/22\n2 B 39/21", "2 B 5/22"),
    ],
)
def test_joined_cases_keep_each_number_but_not_an_earlier_one(head, docket):
    assert find_metadata(f"{head}\nBeschluss\nTenor").docket == docket
