import pytest

from corpus.norms.citations import find_citations, find_commentary
from corpus.norms.notation import STYLES, format_chain, parse_chain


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
        ("§ 5 BV, Anlage 2 zur BV, aber Art. 118 BV", "Art. 118 BayVerf"),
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
        ("§§ 1 bis 900 BGB", "§§ 1 bis 900 BGB"),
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
        ("§ 53ca Abs. 1 KWG", "§ 53ca Abs. 1 KWG"),
        ("§ 309 Nr. 7a und b BGB", "§ 309 Nr. 7 Buchst. a BGB; § 309 Nr. 7 Buchst. b BGB"),
        ("§ 43 [7] GmbHG und § 43 Abs. 2 [8] GmbHG", "§ 43 GmbHG; § 43 Abs. 2 GmbHG"),
        ("§ 3 Nr. 26a EStG", "§ 3 Nr. 26a EStG"),
        ("§§ 823 Abs. 1, 2 BGB", "§ 823 Abs. 1 BGB; § 823 Abs. 2 BGB"),
        ("§§ 3 Abs. 1, 4, 9 BUrlG", "§ 3 Abs. 1 BUrlG; § 4 BUrlG; § 9 BUrlG"),
        ("§§ 2 Abs. 1, 3 UIG, denn § 2 Abs. 3 UIG", "§ 2 Abs. 1 UIG; § 2 Abs. 3 UIG; § 2 Abs. 3 UIG"),
        ("§§ 2 Abs. 1, 3 UIG, denn § 3 UIG", "§ 2 Abs. 1 UIG; § 3 UIG; § 3 UIG"),
        ("§ 7 des deutschen Umwandlungssteuergesetzes", "§ 7 UmwStG"),
        ("§ 7 des damals geltenden Ausländergesetzes", "§ 7 AuslG aF"),
        ("§ 2 des am 1. Januar 2005 in Kraft getretenen SGB II", "§ 2 SGB II"),
        ("§ 3 des Berliner IFG, § 4 des hessischen Schulgesetzes", "§ 3 IFG BE; § 4 SchulG HE"),
    ],
)
def test_a_citation_gives_each_of_its_norms(text, norms):
    assert cited(text) == norms


@pytest.mark.parametrize(
    ("text", "norms"),
    [
        ("Nr. 9.1 und 9.2 der Anlage 4 zur FeV", "Anl. 4 Nr. 9.1 FeV; Anl. 4 Nr. 9.2 FeV"),
        ("Nr. 3104 der Anlage 1 zu § 2 Abs. 2 RVG", "Nr. 3104 VV RVG; § 2 Abs. 2 RVG"),
        ("Teil D Nr 1 der Anlage zu § 2 VersMedV", "Anl. Teil D Nr. 1 VersMedV; § 2 VersMedV"),
        ("§ 12 i.V.m. Nr. 34 der Anlage 2 zum UStG", "§ 12 UStG; Anl. 2 Nr. 34 UStG"),
        (
            "§ 41 StVO i.V.m. Zeichen 274 der Anlage 2, § 24 StVG",
            "§ 41 StVO; Anl. 2 Zeichen 274 StVO; § 24 StVG",
        ),
        ("Nr. 6.1 Satz 1 TA Lärm und Nr. 5.4.7 der TA Luft", "Nr. 6.1 Satz 1 TA Lärm; Nr. 5.4.7 TA Luft"),
        ("Ziff. 7.1 AHB, Ziffer 5.2.1 AUB 2008", "Nr. 7.1 AHB; Nr. 5.2.1 AUB 2008"),
        ("A.2.2.1 AKB 2015, Nr. 19 Abs. 2 AGB-Banken", "Nr. A.2.2.1 AKB 2015; Nr. 19 Abs. 2 AGB-Banken"),
        ("R 4.2 Abs. 1 EStR 2012 und H 15.6 EStH", "R 4.2 Abs. 1 EStR 2012; H 15.6 EStH"),
        ("Abschn. 15.2 UStAE, AEAO zu § 122 Nr. 1.7", "Abschn. 15.2 UStAE; § 122 Nr. 1.7 AEAO"),
        ("R B 11.2 ErbStR, Abschn. 3a.2 UStAE", "R B 11.2 ErbStR; Abschn. 3a.2 UStAE"),
        (
            "Ziffer 6.1 c) der TA-Lärm, § 4 (1) a ARB 94",
            "Nr. 6.1 Buchst. c TA Lärm; § 4 Abs. 1 Buchst. a ARB 94",
        ),
        ("Nr. 7.1 Spalte 2 des Anhangs der 4. BImSchV", "Anh. Nr. 7.1 Spalte 2 4. BImSchV"),
        ("§ 4 Nr. 9a UStG", "§ 4 Nr. 9 Buchst. a UStG"),
        ("Präambel des Grundgesetzes", "Präambel GG"),
        ("§ 12 TV-Ärzte Hessen, § 33 TV DRV KBS", "§ 12 TV-Ärzte Hessen; § 33 TV DRV KBS"),
        ("nach § 4 MTV Anspruch auf Urlaub", "§ 4 MTV"),
        ("§ 22 SGB II in der bis zum 31.12.2022 geltenden Fassung", "§ 22 SGB II aF"),
        ("§ 4 EStG in der im Streitjahr geltenden Fassung", "§ 4 EStG aF"),
        ("§ 4 EStG i.d.F. des Gesetzes zur Senkung der Steuersätze", "§ 4 EStG aF"),
        ("§ 7 BetrAVG in der seit dem 1. Januar 2018 geltenden Fassung", "§ 7 BetrAVG nF"),
        ("§ 61 BeamtVG (idF des Gesetzes vom 14. November 2011)", "§ 61 BeamtVG vom 14.11.2011"),
        ("§ 246 HGB i. d. F. des BilMoG", "§ 246 HGB idF BilMoG"),
        ("§ 1 BGB in der jeweils geltenden Fassung", "§ 1 BGB"),
        ("§ 1 BGB in der Fassung der Bekanntmachung vom 2. Januar 2002", "§ 1 BGB"),
    ],
)
def test_annexes_rules_and_versions_are_read_and_can_be_printed(text, norms):
    assert cited(text) == norms
    chain = tuple(norm for citation in find_citations(text) for norm in citation.norms)
    assert {parse_chain(format_chain(chain, style)) for style in STYLES} == {chain}


@pytest.mark.parametrize(
    ("court", "text", "norms"),
    [
        ("VG Köln", "§ 8 KAG, § 48 VwVfG, § 3 IFG", "§ 8 KAG NW; § 48 VwVfG; § 3 IFG"),
        ("VG München", "Art. 11 PAG, § 5 GO", "Art. 11 BayPAG; § 5 GO"),
        ("VG Frankfurt (Oder)", "§ 8 des Kommunalabgabengesetzes", "§ 8 KAG BB"),
        ("Sächsisches Oberverwaltungsgericht", "§ 8 KAG, § 8 KAG NRW", "§ 8 SächsKAG; § 8 KAG NW"),
        ("OLG Hamm", "Art. 17 WG", "Art. 17 WG"),
        ("BAG Erfurt", "§ 8 KAG", "§ 8 KAG"),
        ("AG Nirgendwo", "§ 8 KAG", "§ 8 KAG"),
        ("OVG Berlin-Brandenburg", "§ 8 KAG", "§ 8 KAG"),
        ("OVG Berlin-Brandenburg", "§ 8 KAG, § 3 BbgBO", "§ 8 KAG BB; § 3 BauO BB"),
        ("BVerwG", "§ 8 KAG NRW und § 6 KAG", "§ 8 KAG NW; § 6 KAG NW"),
        ("VG Köln", "Die Geschäftsordnung des Rates (GO) gilt, also § 5 GO.", "§ 5 GO"),
        ("VG Köln", "Das hessische Schulgesetz (SchulG) gilt, also § 5 SchulG.", "§ 5 SchulG HE"),
        ("VG Berlin", "Das Land Berlin nennt das Informationsfreiheitsgesetz (IFG). § 6 IFG", "§ 6 IFG"),
        (
            "VG Berlin",
            "§ 3 des Berliner Informationsfreiheitsgesetzes (IFG). § 6 IFG, nicht § 1 IFG des Bundes",
            "§ 3 IFG BE; § 6 IFG BE; § 1 IFG",
        ),
    ],
)
def test_a_lands_law_takes_its_land_from_the_definition_or_the_court(court, text, norms):
    assert cited(text, court=court) == norms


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
        ("§ 3 der 12. BImSchV", "§ 3 StörfallV", "§ 3 der Störfall-Verordnung"),
        (
            "§ 4 MTV Einzelhandel NRW",
            "§ 4 des Manteltarifvertrags für den Einzelhandel in Nordrhein-Westfalen",
        ),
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
        "§ 5 des österreichischen Umsatzsteuergesetzes",
        "Anlage 2 zur BV Duldung",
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


@pytest.mark.parametrize(
    ("text", "norms"),
    [
        ("§ 3 nds. SOG, § 4 sächs. KAG, § 5 Berliner IFG", "§ 3 SOG ND; § 4 SächsKAG; § 5 IFG BE"),
        ("§ 4 deutsches Umwandlungsgesetz, § 2 des sog. Mindestlohngesetzes", "§ 4 UmwG; § 2 MiLoG"),
        ("§ 5 österreichisches Aktiengesetz", ""),
        ("§ 4 Abs. 1 Nr. 6 Abs. 3 AHB", "§ 4 Abs. 1 Nr. 6 Abs. 3 AHB"),
        ("§ 43⁷ GmbHG, § 823¹² Abs. 1² BGB", "§ 43 GmbHG; § 823 Abs. 1 BGB"),
        ("TA Lärm Nr. 6.1 (EStH H 4.2), R 6.3 EStR", "Nr. 6.1 TA Lärm; H 4.2 EStH; R 6.3 EStR"),
        ("§ 2 SportanlagenlärmschutzV, § 3 der 12. BImSchVO", "§ 2 18. BImSchV; § 3 12. BImSchV"),
        ("§ 4 KSchG i.d. bis 2003 geltenden Fassung", "§ 4 KSchG aF"),
        ("§ 3 UStG in der bis zum 31. Dez. 2009 geltenden Fassung", "§ 3 UStG aF"),
        ("§ 312 BGB in der bei Vertragsschluss geltenden Fassung", "§ 312 BGB aF"),
        ("§ 6 AO in alter Fassung, § 1 BGB in der geltenden Fassung", "§ 6 AO aF; § 1 BGB"),
        ("§ 15 des Manteltarifvertrags für die chemische Industrie", "§ 15 MTV Chemische Industrie"),
        ("§ 7 MTV für den Einzelhandel in Hessen", "§ 7 MTV Einzelhandel Hessen"),
        (
            "§ 3 TV Sonderzahlung, § 9 MTV Brauereien Bayern",
            "§ 3 TV Sonderzahlung; § 9 MTV Brauereien Bayern",
        ),
        ("Der Manteltarifvertrag für den Großhandel NRW (MTV) gilt, so § 2 MTV.", "§ 2 MTV Großhandel NRW"),
    ],
)
def test_other_ways_to_name_a_law_or_its_version(text, norms):
    assert cited(text) == norms


def test_a_bavarian_court_cites_its_own_law_by_article():
    text = "Art. 48 VwVfG, § 48 VwVfG, Anlage 1 UVPG"
    assert cited(text, court="VG Augsburg") == "Art. 48 BayVwVfG; § 48 VwVfG; Anl. 1 UVPG"
    assert cited(text, court="VG Köln") == "Art. 48 VwVfG; § 48 VwVfG; Anl. 1 UVPG"
    assert cited("Art. 5 KAG, § 8 KAG", court="VG Köln") == "Art. 5 KAG; § 8 KAG NW"


@pytest.mark.parametrize(
    ("text", "norms"),
    [
        ("§ 1 BGB. Nach § 5 in der bis 2007 geltenden Fassung des VVG gilt es.", "§ 1 BGB; § 5 VVG aF"),
        ("§ 6 Abs. 3 in der alten Fassung des Versicherungsvertragsgesetzes", "§ 6 Abs. 3 VVG aF"),
        ("§ 252 HGB und § 253 in der Fassung des BilMoG", "§ 252 HGB; § 253 HGB"),
        (
            "A 15.2 Abs. 2 Nr. 1 UStAE, A 192 UStR 2008",
            "Abschn. 15.2 Abs. 2 Nr. 1 UStAE; Abschn. 192 UStR 2008",
        ),
        ("R 21 der Einkommensteuer-Richtlinien", "R 21 EStR"),
        ("eine BK 2108 oder BK-Nr. 4103, nicht 7 BK 2108/19", "Anl. 1 Nr. 2108 BKV; Anl. 1 Nr. 4103 BKV"),
        ("BK Nr. 2108 der Anlage 1 zur BKV", "Anl. 1 Nr. 2108 BKV"),
        ("§ 3 der Zwölften BImSchV, § 2 der sechsundzwanzigsten BImSchV", "§ 3 12. BImSchV; § 2 26. BImSchV"),
    ],
)
def test_a_law_that_is_abridged_or_named_late(text, norms):
    assert cited(text) == norms
