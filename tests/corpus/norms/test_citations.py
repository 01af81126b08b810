import pytest

from corpus.norms.citations import find_citations, find_commentary


def cited(text, **options):
    return "; ".join(norm.text for citation in find_citations(text, **options) for norm in citation.norms)


def spans(text):
    return [text[start:end] for start, end, _ in find_citations(text)]


@pytest.mark.parametrize(
    ("text", "norms"),
    [
        (
            "nach § 4 Absatz 2 Nummern 1 bis 3 des Umsatzsteuergesetzes",
            "§ 4 Abs. 2 Nr. 1 UStG; § 4 Abs. 2 Nr. 2 UStG; § 4 Abs. 2 Nr. 3 UStG",
        ),
        ("aus §§ 280, 281 BGB", "§ 280 BGB; § 281 BGB"),
        (
            "Art. 6 Abs. 1 lit. b) und f) DSGVO",
            "Art. 6 Abs. 1 Buchst. b DSGVO; Art. 6 Abs. 1 Buchst. f DSGVO",
        ),
        ("§§ 46 Abs. 2 ArbGG, 495, 91 ZPO und 3 GKG", "§ 46 Abs. 2 ArbGG; § 495 ZPO; § 91 ZPO; § 3 GKG"),
        ("§§ 1, 2 BGB, 14 Tage später", "§ 1 BGB; § 2 BGB"),
        ("§§ 1, 2 BGB, 5 BV 14.2683", "§ 1 BGB; § 2 BGB"),
        ("Art. 103 Abs. 1 GG, 6 EMRK", "Art. 103 Abs. 1 GG; Art. 6 EMRK"),
        ("§ 315c Nr. 2 a) und f) StGB", "§ 315c Nr. 2 Buchst. a StGB; § 315c Nr. 2 Buchst. f StGB"),
        ("Art. 6 I f) DSGVO", "Art. 6 Abs. 1 Buchst. f DSGVO"),
        ("Art. 2 Buchst. b lit. i RL 2000/78/EG", "Art. 2 Buchst. b Nr. i EGRL 78/2000"),
        ("§ 1 AGG und die RL 2000/78/EG. Nach deren Art. 2 gilt es.", "§ 1 AGG; Art. 2 EGRL 78/2000"),
        ("§ 5 BV, Anlage 2 zur BV, aber Art. 118 BV", "§ 5 BV; Anl. 2 BV; Art. 118 BayVerf"),
        ("§ 1 TV PV, § 4 KraftfahrerTV Bund", "§ 1 TV PV; § 4 KraftfahrerTV Bund"),
        ("§ 3 SolzG, § 4 des Solidaritätszuschlaggesetzes", "§ 3 SolZG; § 4 SolZG"),
        ("§ 3 EntgFG, § 4 des Entgeltfortzahlungsgesetzes", "§ 3 EFZG; § 4 EFZG"),
        ("§ 8a ATG, § 7 AtG", "§ 8a AltTZG; § 7 AtG"),
        ("§ 173 Satz 1 VwGO i.V.m. § 264 ZPO", "§ 173 Satz 1 VwGO; § 264 ZPO"),
        ("§ 155 Abs. 4 iVm § 161 Abs. 2 VwGO", "§ 155 Abs. 4 VwGO; § 161 Abs. 2 VwGO"),
        (
            "§§ 263 Abs. 1, 3 Satz 2 Nr. 1, 25 Abs. 2, 53 StGB",
            "§ 263 Abs. 1 StGB; § 263 Abs. 3 Satz 2 Nr. 1 StGB; § 25 Abs. 2 StGB; § 53 StGB",
        ),
        ("§ 812 I 1 Alt. 1 BGB", "§ 812 Abs. 1 Satz 1 Alt. 1 BGB"),
        ("§ 812 Abs. 1 S. 1 2. Alt. BGB", "§ 812 Abs. 1 Satz 1 Alt. 2 BGB"),
        ("§ 812 I 1 1. Alt. BGB", "§ 812 Abs. 1 Satz 1 Alt. 1 BGB"),
        ("§ 11 Abs. 1 zweiter Halbsatz BUrlG", "§ 11 Abs. 1 Halbs. 2 BUrlG"),
        ("§§ 280 I, III, 283 BGB", "§ 280 Abs. 1 BGB; § 280 Abs. 3 BGB; § 283 BGB"),
        ("§ 100 g StPO", "§ 100g StPO"),
        ("§\xa0100\xa0g\xa0StPO", "§ 100g StPO"),
        ("§ 100\ng StPO", "§ 100g StPO"),
        ("§ 850f Abs. 2 ZPO", "§ 850f Abs. 2 ZPO"),
        ("§§ 249 f. BGB", "§§ 249 f. BGB"),
        ("§§ 249 f BGB", "§§ 249 f. BGB"),
        ("§§ 129 ff. InsO", "§§ 129 ff. InsO"),
        ("§ 349 Abs. 2 und 4 StPO", "§ 349 Abs. 2 StPO; § 349 Abs. 4 StPO"),
        ("§§ 2 Abs. 1, 3 InsVV", "§ 2 Abs. 1 InsVV; § 3 InsVV"),
        ("§§ 147 Abs. 5 und 7 StPO", "§ 147 Abs. 5 StPO; § 147 Abs. 7 StPO"),
        ("§§ 73 bis 73b StGB", "§ 73 StGB; § 73a StGB; § 73b StGB"),
        ("§§ 1 bis 900 BGB", "§ 1 BGB; § 900 BGB"),
        ("§ 309 Nr. 7 lit. a) und b) BGB", "§ 309 Nr. 7 Buchst. a BGB; § 309 Nr. 7 Buchst. b BGB"),
        ("Art. 6 (1) (f) DSGVO", "Art. 6 Abs. 1 Buchst. f DSGVO"),
        ("Art. 229 §§ 5, 6 Abs. 1 EGBGB", "Art. 229 § 5 EGBGB; Art. 229 § 6 Abs. 1 EGBGB"),
        ("§ 73 StGB aF", "§ 73 StGB aF"),
        ("§ 73 a. F. StGB", "§ 73 StGB aF"),
        ("§ 15 EStG 2009 vom 18.12.2013", "§ 15 EStG 2009 vom 18.12.2013"),
        ("Nr. 2300 VV RVG", "Nr. 2300 VV RVG"),
        ("§ 354 Abs. 1 analog StPO", "§ 354 Abs. 1 StPO"),
        ("(BGB § 307 Abs. 1)", "§ 307 Abs. 1 BGB"),
        ("nach § 742 BGB. 1/3 fällt weg", "§ 742 BGB"),
        ("Art. 19 EUV und Art. 4 EUV 604/2013", "Art. 19 EUV; Art. 4 EUV 604/2013"),
        ("Art. 5 EU-VO 330/2010 und Art. 3 VO (EG) 715/2007", "Art. 5 EUV 330/2010; Art. 3 EGV 715/2007"),
        ("§ 3 der 4. BImSchV", "§ 3 4. BImSchV"),
    ],
)
def test_a_citation_gives_each_of_its_norms(text, norms):
    assert cited(text) == norms


@pytest.mark.parametrize(
    "spellings",
    [
        (
            "§ 116 Abs 1 S 1 SGB X",
            "§ 116 Abs. 1 Satz 1 SGB 10",
            "§ 116 I 1 des Zehnten Buches Sozialgesetzbuch",
        ),
        ("Art. 3 Abs. 1 der Verordnung (EG) Nr. 1346/2000", "Art 3 Abs 1 EGV 1346/2000"),
        ("Art. 8 der Richtlinie 2008/94/EG", "Art. 8 RL 2008/94", "Art 8 EGRL 94/2008"),
        ("Art. 6 der Verordnung (EU) 2016/679", "Art. 6 DS-GVO", "Art. 6 der Datenschutz-Grundverordnung"),
        ("Art. 2 der Richtlinie (EU) 2015/2302", "Art 2 EURL 2015/2302"),
        ("§ 26 Nr. 8 EGZPO", "§ 26 Nr 8 ZPOEG"),
        ("§ 242 BGB", "§ 242 des Bürgerlichen Gesetzbuchs", "§ 242 Bürgerliches Gesetzbuch"),
        ("§ 17 OWiG", "§ 17 des Gesetzes über Ordnungswidrigkeiten"),
        ("§ 8 KAG NRW", "§ 8 KAG NW"),
        ("§ 7 ThürKAG", "§ 7 KAG TH"),
        ("Art. 48 BayVwVfG", "Art. 48 des Bayerischen Verwaltungsverfahrensgesetzes"),
    ],
)
def test_the_names_of_one_law_give_one_norm(spellings):
    assert len({cited(spelling) for spelling in spellings} - {""}) == 1
    assert all(map(cited, spellings))


@pytest.mark.parametrize(
    "text",
    [
        "Fischer, StGB, 69. Aufl., § 266 Rn. 164",
        "Müller in Meier, § 266 StGB Rdn. 3",
        "BGHR StGB § 263 Abs. 1 Vermögensschaden 5",
        "SozR 4-2500 § 31 Nr 28",
        "§ 5 dieses Vertrags",
        "§ 5 der AGB",
        "§ 7 Haftung",
        "§ 9 HAFTUNG",
        "Anlage K 3 und Nr. 4 der Akte",
        "Art. " + ", ".join(map(str, range(1, 41))),
        " ".join(f"Artikel {number}" for number in range(1, 41)),
    ],
)
def test_no_statute_is_invented(text):
    assert find_citations(text) == []


@pytest.mark.parametrize(
    "text",
    ["Fischer, StGB, 69. Aufl., § 266 Rn. 164", "Fischer, aaO, § 266 Rn. 1", "MüKoStGB/Huber § 266 Rn. 2"],
)
def test_a_commentary_reference_is_a_hint_of_its_own(text):
    assert [norm.text for reference in find_commentary(text) for norm in reference.norms] == ["§ 266 StGB"]


def test_a_span_covers_the_citation_and_no_more():
    assert spans("Kläger & Co., § 242 BGB. Dann (§§ 1, 2 ZPO), 3 Tage") == ["§ 242 BGB", "§§ 1, 2 ZPO"]


def test_a_law_cited_in_full_is_one_span():
    citation = "Art. 1 Nr. 2 des Gesetzes zur Pflege der Gärten vom 1. April 2019 (BGBl. I S. 12)"
    assert spans(f"Seit {citation} gilt das.") == [citation]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("§ 133 Abs. 1 InsO greift, § 5 ZPO nicht.\nDaher gilt § 133 Abs. 2 hier.", "§ 133 Abs. 2 InsO"),
        ("§ 5 BGB passt nicht. Die Insolvenzordnung regelt es; nach deren § 17 gilt es.", "§ 17 InsO"),
        ("§ 823 BGB greift. Auch § 826 ist erfüllt.", "§ 826 BGB"),
        ("§ 263 StGB greift. Auch § 826 ist erfüllt.", "§ 263 StGB"),
        ("§ 823 BGB greift trotz § 5 des Vertrags, denn § 5 ist unklar.", "§ 823 BGB"),
        ("§ 7 BGB greift.\n§ 7 Haftung\nDer Mieter haftet.", "§ 7 BGB"),
    ],
)
def test_a_law_left_out_is_taken_from_the_context(text, last):
    assert cited(text).split("; ")[-1] == last


def test_a_contracts_bare_sections_are_its_own():
    text = "Es gilt § 536 BGB; § 5 und § 2 EVB-IT bleiben unberührt. Auch § 536 Abs. 2 gilt."
    assert cited(text, implicit_laws=False) == "§ 536 BGB"


@pytest.mark.parametrize("name", ["InsolvRL", "der Richtlinie", "der Schutzrichtlinie"])
def test_a_short_name_that_the_document_defines_stands_for_its_law(name):
    text = (
        f"Die Richtlinie 2008/94/EG des Rates (im Folgenden: {name.split()[-1]}) gilt.\nArt. 8 {name} greift."
    )
    assert cited(text) == "Art. 8 EGRL 94/2008"
