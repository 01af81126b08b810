import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.reading import limits
from corpus.reading.analysis import analyse
from corpus.reading.document import Page, Span
from corpus.reading.parse import parse_text
from corpus.reading.raw import Block, RawDocument
from corpus.text.messages import Refusal
from tests.corpus.reading.files import DECISION, chain, margins, pieces, section_names, sections

COVER_PAGE = """BUNDESGERICHTSHOF
BESCHLUSS
4 StR 999/20
vom 11. Mai 2021
Nachschlagewerk: ja
BGHSt: nein
StGB § 266 Abs. 1; StPO § 261
Wer fremdes Geld nur zählt, betreut es nicht im Sinne des § 266 StGB.
BGH, Beschluss vom 11. Mai 2021 - 4 StR 999/20 - LG Musterstadt
in der Strafsache
Der 4. Strafsenat des Bundesgerichtshofs hat am 11. Mai 2021 gemäß § 349 Abs. 2 StPO beschlossen:
Die Revision wird verworfen.
G r ü n d e :
Das Urteil hält stand."""

WRAPPED = """Gründe
1
Der Angeklagte wendet sich mit seiner Revision gegen das Urteil des Landge-
richts, das ihn verurteilt hat. Die zuständige Kammer entscheidet in Straf-
und Bußgeldsachen und hat ihre Zuständigkeit in dieser Sache nach dem klaren

- 2 -

Wortlaut der Geschäftsverteilung zu Recht angenommen, wie sich aus § 21e Abs.
1 GVG ergibt.
2
Die Rüge bleibt ohne Erfolg."""


def test_a_cover_page_gives_chain_and_headnote_as_editorial_sections():
    document = parse_text(COVER_PAGE)
    assert section_names(document) == ["Rubrum", "Normenkette", "Leitsatz", "Rubrum", "Tenor", "Gründe"]
    assert chain(document) == ["§ 266 Abs. 1 StGB", "§ 261 StPO"]
    assert (
        document.metadata.headnote == "Wer fremdes Geld nur zählt, betreut es nicht im Sinne des § 266 StGB."
    )
    assert (document.metadata.docket, document.metadata.date) == ("4 StR 999/20", datetime.date(2021, 5, 11))
    assert dict(sections(document.body))["Tenor"] == "Die Revision wird verworfen."


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Tenor:\nA gilt.\nTATBESTAND\nB war.\nEntscheidungsgründe\nC folgt.", "Tenor Tatbestand Gründe"),
        ("Tenor\nEr hat die Kosten zu tragen. Gründe:\nDas folgt.", "Tenor Gründe"),
        ("Tenor\nVerworfen.\nErgänzend bemerkt der Senat:\nDas folgt.", "Tenor Gründe"),
        (
            "Tenor\nVerworfen.\nGründe\nEs hieß:\nTenor: Er zahlt.\nLeitsatz:\nNein.",
            "Tenor Gründe",
        ),
        ("Das Gericht hat für Recht erkannt:\nEr zahlt.\nTatbestand\nEr lieh.", "Rubrum Tenor Tatbestand"),
        ("Es erlässt am 1. Mai 2020\nFolgendes\nUrteil:\nEr zahlt.\nGründe\nSo.", "Rubrum Tenor Gründe"),
        (
            "Titel:\nMiete\nNormen: § 535 BGB\nSchlagworte: Zins\nTenor: Er zahlt.",
            "Titel Normenkette Schlagworte Tenor",
        ),
        (
            "In der Rechtssache C-1/20\nfolgendes\nUrteil\nSo war es.\nAus diesen Gründen hat\nJa.",
            "Rubrum Gründe Tenor",
        ),
        ("Es hat fur Recht erkannt‘\nEr zahlt.\nEntscheidungsqründe;\nSo.", "Rubrum Tenor Gründe"),
        ("Es hat beschlossen’\nEr zahlt.\nGründe zu 2.\nSo.", "Rubrum Tenor Gründe"),
        ("Tatbestand\nEr lieh.\nEntscheldunasqründe:\nSo.", "Tatbestand Gründe"),
        ("Tatbestand\nEr lieh.\nEnts ch eidunqsaründe\nSo.", "Tatbestand Gründe"),
        ("Tatbestand\nEr nannte:\nEntschuldigungsgründe\nScheidungsgründe\nSo.", "Tatbestand"),
        ("Es hat beschlossen:\nEr zahlt.\nI.\nEr lieh.\nII.\nSo.", "Rubrum Tenor Gründe"),
        ("Es hat beschlossen:\nI.\nEr zahlt.\nII.\nEr räumt.", "Rubrum Tenor"),
        ("§ 823 BGB", "Gründe"),
    ],
)
def test_a_decision_falls_into_its_sections(text, names):
    assert section_names(parse_text(text, "decision")) == names.split()


def test_an_excerpt_has_no_chain_and_no_metadata_from_the_decisions_that_it_cites():
    document = parse_text("Gründe\nBGH, Urteil vom 3. Mai 2010 - 1 StR 1/10\n§ 263 StGB")
    assert (document.chain, document.metadata.docket) == ((), "")


def test_wrapped_text_becomes_clean_sentences_with_margin_numbers():
    body = parse_text(WRAPPED).body
    first, second = pieces(body, body.sentences)[1:3]
    assert first.endswith("das Urteil des Landgerichts, das ihn verurteilt hat.")
    assert "in Straf- und Bußgeldsachen" in second
    assert "dem klaren Wortlaut" in second
    assert second.endswith("§ 21e Abs. 1 GVG ergibt.")
    assert margins(body) == {1: f"{first} {second}", 2: "Die Rüge bleibt ohne Erfolg."}


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Gründe\n1 Die Klage ist zulässig.\n2 1. Sie ist begründet.", [1, 2]),
        ("17\nDie Klage ist zulässig.\n18\nSie ist begründet.", [17, 18]),
        ("Gründe\n1 StR 505/16 ist anhängig.\n2 Monate vergingen.", []),
        ("Gründe\n1 Das folgt aus § 349 Abs.\n2 StPO.\n2 So ist es.\n3 Auch so.", [1, 2, 3]),
        ("{0}\n2\n{0}\n3\nendet.".format("der Satz läuft weit über das Ende dieser Seite hinaus und"), []),
        ("Gründe\nEr zahlte im Jahr\n2019\nNichts folgte.", []),
    ],
)
def test_only_numbers_that_count_up_are_margin_numbers(text, numbers):
    assert list(margins(parse_text(text).body)) == numbers


def test_an_enumerator_left_at_the_end_of_a_paragraph_becomes_a_heading():
    body = parse_text("Gründe\nSie ist unbegründet (§ 349 Abs. 2 StPO). I.\nEr traf den Zeugen A.").body
    assert pieces(body, body.headings) == ["Gründe", "I."]


def test_misread_section_signs_in_a_text_are_repaired_and_shown():
    body = parse_text("Er wird nach $$ 63, 64 StGB für 8 Monate untergebracht und zahlt $ 500.").body
    assert body.text == "Er wird nach §§ 63, 64 StGB für 8 Monate untergebracht und zahlt $ 500."
    assert [repair.read_as for repair in body.repairs] == ["$$"]


def test_a_contract_is_divided_by_its_headings_and_cites_no_statute_in_them():
    document = parse_text(
        "Mietvertrag\nDie Vertragsparteien vereinbaren dies.\n§ 1 Miete\n"
        "1. Der Mieter zahlt:\na) Strom\nb) Wasser\n"
        "Es gilt § 5 dieses Vertrags.\n§ 7\nHaftung\nEs gilt § 276 BGB.\nSchlussbestimmungen\nDas ist alles."
    )
    assert (document.kind, document.metadata.title) == ("contract", "Mietvertrag")
    assert section_names(document) == ["Mietvertrag", "§ 1 Miete", "§ 7 Haftung", "Schlussbestimmungen"]
    assert pieces(document.body, document.body.citations) == ["§ 276 BGB"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("§ 7 Haftung", "contract"),
        ("Für jede Bestellung gelten diese Geschäftsbedingungen.", "contract"),
        ("§ 7 KSchG gilt auch für den Arbeitsvertrag.", "decision"),
        ("Die Klägerin meint, der Kunde habe die AGB vereinbart. Die Beklagte bestreitet es.", "decision"),
    ],
)
def test_the_words_of_a_text_tell_its_kind(text, kind):
    assert parse_text(text).kind == kind


def test_pages_and_marks_of_blocks_become_offsets_into_the_text():
    blocks = (Block("Eins zwei.", page=0, page_breaks=(5,)), Block("Drei.", page=3, doubtful=(Span(0, 4),)))
    body = analyse(
        RawDocument("pdf", blocks, scanned=(False,) * 3 + (True,) * 2), id="", source="", fingerprint=""
    ).body
    assert pieces(body, body.pages) == ["Eins ", "zwei.\n", "", "Drei.", ""]
    assert body.pages[3] == Page(11, 16, scanned=True)
    assert pieces(body, body.doubtful) == ["Drei"]


def test_a_text_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_CHARACTERS", 20)
    with pytest.raises(Refusal, match="longer than the limit"):
        parse_text(DECISION)


@given(
    st.lists(
        st.sampled_from([*COVER_PAGE.split("\n"), *WRAPPED.split("\n"), "§ 1 Miete", "\x00\ud800", "a)"])
    ),
    st.sampled_from(["decision", "contract"]),
)
def test_sections_cover_the_whole_text_in_order(lines, kind):
    body = parse_text("\n".join([*lines, "Ende."]), kind).body
    assert "\n".join(pieces(body, body.sections)) == body.text
    assert body.text.replace("\n", " ").isprintable()


RULE = "Die Frist des § 626 Abs. 2 BGB beginnt mit der Kenntnis des Arbeitgebers von den Tatsachen."


@pytest.mark.parametrize("cover", [f"BGB § 626\n{RULE}", f"{RULE}\nBGB § 626"])
def test_a_sentence_beside_a_printed_chain_is_its_leitsatz(cover):
    document = parse_text(f"BUNDESARBEITSGERICHT\n{cover}\nUrteil vom 1. Februar 2024\nGründe\nSo ist es.")
    assert document.metadata.headnote == RULE


@pytest.mark.parametrize(
    ("rule", "citation"),
    [
        (RULE, "BGH, Beschluss vom 11. Mai 2021 - 4 StR 999/20 -\n"),
        ("Zur Frist.", "BGH, Urt. v. 11. Mai 2021 - 4 StR 999/20 -\n"),
        (f"1. {RULE}\n2. Zum Beginn der Frist", "BGH, Urteil vom 11. Mai 2021 - 4 StR 999/20 -\n"),
        (RULE, ""),
        ("", "wegen Beihilfe zum Betrug in einem besonders schweren Fall der Untreue u.a.\n"),
    ],
)
def test_a_cover_sheet_needs_no_chain_for_its_leitsatz(rule, citation):
    labels = "Nachschlagewerk: ja\nBGHSt: nein\nVeröffentlichung: nein\n________"
    document = parse_text(f"{labels}\n{rule}\n{citation}in der Strafsache\nGründe\nSo ist es.")
    assert document.metadata.headnote == rule


def test_a_clause_named_gruende_makes_no_decision_of_a_contract():
    text = "Aufhebungsvertrag\n1. Gründe\nDie Vertragsparteien vereinbaren es.\n2. Form\nDieser Vertrag gilt."
    assert parse_text(text).kind == "contract"


def test_the_numbers_of_a_pasted_table_stay_in_the_text():
    text = "§ 4 Vergütung\nSie beträgt im Jahr:\n1\n3.000 EUR\n2\n3.200 EUR"
    assert parse_text(text, "contract").body.text == text


@pytest.mark.parametrize("label", ["Randnummer\n{}\n", "Randnummer {}\n\n", "Randnummer{} ", "Randnummer{}"])
def test_the_portals_labelled_margin_numbers_leave_the_text(label):
    body = parse_text(f"Gründe\n{label.format(7)}Es gilt.\n{label.format(8)}Siehe Randnummer 3.").body
    assert margins(body) == {7: "Es gilt.", 8: "Siehe Randnummer 3."}
    assert body.text == "Gründe\nEs gilt.\nSiehe Randnummer 3."


def test_a_portals_margin_numbers_are_found_where_copying_lost_the_line_breaks():
    text = "Gründe\nRandnummer 1 Er klagt. Randnummer 2 Er irrt (BGH, Randnummer 3). Randnummer 3 Er zahlt."
    body = parse_text(text).body
    assert body.text == "Gründe\nEr klagt.\nEr irrt (BGH, Randnummer 3).\nEr zahlt."
    assert [number for number, _ in body.margin_numbers] == [1, 2, 3]
