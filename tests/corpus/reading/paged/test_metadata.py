import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.reading.document import Metadata
from corpus.reading.metadata import find_metadata
from tests.corpus.reading.paged.real_files import FILES, parsed, sample
from tests.real_data import needs_real_data

TENOR = "Auf die Revision wird das Urteil des Landgerichts Ulm vom 4. Februar 2020 - 2 O 17/19 - aufgehoben."


def facts(head):
    found = find_metadata(head.replace(" / ", "\n") + "\n" + TENOR)
    return " | ".join([found.court, found.chamber, str(found.date), found.docket, found.decision_type])


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (
            "BUNDESGERICHTSHOF / BESCHLUSS / 2 StR 38/21 / vom / 22. September 2021 / in der Strafsache / "
            "Der 2. Strafsenat des Bundesgerichtshofs hat am 22. September 2021 beschlossen:",
            "BGH | 2. Strafsenat | 2021-09-22 | 2 StR 38/21 | Beschluss",
        ),
        (
            "BUNDESGERICHTSHOF / IM NAMEN DES VOLKES / VERSÄUMNISURTEIL / IX ZR 7/20 Verkündet am: / "
            "6. Mai 2021 / Der IX. Zivilsenat hat auf die Verhandlung vom 8. April 2021 / für Recht erkannt:",
            "BGH | IX. Zivilsenat | 2021-05-06 | IX ZR 7/20 | Versäumnisurteil",
        ),
        (
            "Nachschlagewerk: ja / Zum Betrug (Aufgabe von BGH, Urteil vom 1. März 2001 - 4 StR 5/00). / "
            "BGH, Beschl. v. 3.5.2021 – 1 StR 9/21 – LG Ulm / Tenor",
            "BGH |  | 2021-05-03 | 1 StR 9/21 | Beschluss",
        ),
        (
            "OBERVERWALTUNGSGERICHT / BERLIN-BRANDENBURG / URTEIL / OVG 12 B 3.20 / VG 2 K 8.19 Berlin / "
            "hat der 12. Senat auf die mündliche Verhandlung vom 2. Oktober 2021 für Recht erkannt:",
            "OVG Berlin-Brandenburg | 12. Senat | 2021-10-02 | OVG 12 B 3.20 | Urteil",
        ),
        (
            "5 BV 20.216 / M 17 K 19.314 / Bayerischer Verwaltungsgerichtshof / Im Namen des Volkes / "
            "Berufung gegen das Urteil des Verwaltungsgerichts München vom 21. Juni 2019, / "
            "erlässt der 5. Senat aufgrund mündlicher Verhandlung vom 24. Mai 2021 "
            "am 7. Juni 2021 / folgendes / Urteil:",
            "VGH München | 5. Senat | 2021-06-07 | 5 BV 20.216 | Urteil",
        ),
        (
            "Datum: 05.12.2021 / Gericht: Oberlandesgericht Hamm / Spruchkörper: 9. Zivilsenat / "
            "Entscheidungsart: Urteil / Vorinstanz: Landgericht Essen, 3 O 1/20 / "
            "Aktenzeichen: I-9 U 21/21 / Tenor:",
            "OLG Hamm | 9. Zivilsenat | 2021-12-05 | I-9 U 21/21 | Urteil",
        ),
        (
            "BUNDESVERFASSUNGSGERICHT / - 1 BvR 22/21 - / gegen a) den Beschluss vom 1. März 2020 / "
            "hat die 2. Kammer des Ersten Senats am 9. Juli 2021 einstimmig beschlossen:",
            "BVerfG | 2. Kammer des Ersten Senats | 2021-07-09 | 1 BvR 22/21 | Beschluss",
        ),
        (
            "URTEIL DES GERICHTSHOFS (Dritte Kammer) / 2. Juli 2021(*) / In der Rechtssache C-21/20 P / "
            "aufgrund der mündlichen Verhandlung vom 4. Februar 2021 / folgendes / Urteil",
            "EuGH | Dritte Kammer | 2021-07-02 | C-21/20 P | Urteil",
        ),
        (
            "BUNDESFINANZHOF Urteil vom 12.3.2021, VIII R 4/19 / Tenor",
            "BFH |  | 2021-03-12 | VIII R 4/19 | Urteil",
        ),
        (
            "LG Frankfurt am Main, Endurteil vom 1. Juni 2021 - 2-03 O 12/20 / Tenor",
            "LG Frankfurt am Main |  | 2021-06-01 | 2-03 O 12/20 | Endurteil",
        ),
        (
            "Vergabekammer München, Beschluss v. 30.03.2023 – 3194.Z3-3_01-22-7 / Tenor",
            "Vergabekammer München |  | 2023-03-30 | 3194.Z3-3_01-22-7 | Beschluss",
        ),
        (
            "Urteil vom 07.03.2021 - BVerwG 2 C 1.20 / VG Ulm - 17.09.2019 - AZ: 3 K 4/19 / Tenor",
            "BVerwG |  | 2021-03-07 | 2 C 1.20 | Urteil",
        ),
        (
            "Az.: 3 Ca 61/21 / Arbeitsgericht Weiden / Beschluss / Weiden, den 8. März 2021 / Tenor",
            "ArbG Weiden |  | 2021-03-08 | 3 Ca 61/21 | Beschluss",
        ),
        (
            "‚ Abschrift / VG2A 102.06 Verkiindet am l0. Oktobcr 2007 / VERWALTUNGSGERICHT BERLIN / URTEIL / "
            "hat das Verwaltungsgericht Berlin, 2, Kammer, für Recht erkannt:",
            "VG Berlin | 2. Kammer | 2007-10-10 | VG 2 A 102.06 | Urteil",
        ),
    ],
)
def test_the_head_of_a_decision_gives_its_own_facts(head, expected):
    assert facts(head) == expected


@pytest.mark.parametrize(
    "docket",
    [
        "VIa ZR 8/21", "AnwZ (Brfg) 12/20", "IV AR (VZ) 2/19", "StB 4/22", "GSSt 1/17", "EnVR 5/20",
        "B 1 KR 11/21 R", "L 3 SF 16/21 AB", "2 AZR 16/21", "15 W (pat) 10/21", "202 ObOWi 46/21",
        "20 U 12/21 Bau", "7 K 16/21.F",
        "Au 5 K 21.142", "Vf. 17-VII-21", "18 KLs 505 Js 165/21", "Verg 3/21",
    ],
)  # fmt: skip
def test_docket_numbers_of_all_branches_are_read_whole(docket):
    assert find_metadata(f"Beschluss\n{docket}\nTenor").docket == docket


def test_an_ecli_names_the_court():
    found = find_metadata("Urteil\nECLI:DE:BFH:2021:U.120321.VIIIR4.19.0\nTenor")
    assert (found.ecli, found.court) == ("ECLI:DE:BFH:2021:U.120321.VIIIR4.19.0", "BFH")


@pytest.mark.parametrize(
    "text",
    [
        f"Tenor\n{TENOR}\nGründe\nDer 3. Senat hat am 1. Mai 2020 entschieden.",
        f"{TENOR}\nGründe",
        f"{TENOR}\nDas Landgericht Ulm hat am 4. Februar 2020 durch die 2. Kammer entschieden.",
        f"{TENOR}\nInsoweit hat das Landgericht Ulm neu zu entscheiden.",
        "Gründe\nBGH, Urteil vom 3. Mai 2010 - 1 StR 1/10",
        "Mietvertrag\nDatum: 01.02.2021\nMuster AG Berlin\n§ 1 Gerichtsstand ist das Amtsgericht Ulm.",
        "Vertrag\n1. Abschnitt 2.1\nDer Kunde hat am 1. Mai 2020 bestellt.",
    ],
)
def test_a_text_without_a_head_borrows_no_facts_from_what_it_mentions(text):
    assert find_metadata(text) == Metadata()


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["Urteil", "vom", "31.", "02.", "Mai", "2O21", "\n", "LG", "hat", "1", "K", "1/21"])
    )
)
def test_any_jumble_of_a_heads_words_gives_tidy_fields(words):
    found = find_metadata(" ".join(words).replace(" \n ", "\n"))
    assert "\n" not in found.court + found.docket + found.chamber


@needs_real_data
def test_real_pdfs_give_their_docket_number_and_date():
    catalogue = map(json.loads, (FILES / "facts.jsonl").read_text(encoding="utf-8").splitlines())
    known = {FILES / fact["file"]: fact for fact in catalogue}
    for path in sample(["pdf-bgh", "pdf-other"], 15):
        found = parsed(path.name, path.read_bytes()).metadata
        assert known[path]["docket"] in found.docket
        assert str(found.date) == known[path]["date"]
