import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.deviations.checking.canon import Canon
from corpus.deviations.checking.check import Checker
from corpus.deviations.checking.redline import as_text, redline, redline_of
from corpus.passages.mining.mine import mine
from corpus.passages.mining.options import Options
from corpus.passages.mining.sources import MiningDocument
from corpus.reading.parse import parse_text
from tests.corpus.passages.leases import FORM, KEYS, LIABILITY, NOTICE, RETURN, lease


def body(text):
    return parse_text(text, "contract").body


def checker_of(texts, **decisions):
    mined = mine([MiningDocument(number, body(text)) for number, text in enumerate(texts, 1)], Options())
    links = [link for graph in mined.graphs for link in graph.links]
    return Checker(Canon(mined.sentences.values(), links, mined.statistics.support, **decisions))


@pytest.fixture(scope="module")
def checker():
    return checker_of(
        lease(n, *(("an den Vermieter", "an die Hausverwaltung") if n < 8 else ())) for n in range(24)
    )


def material(checker, text, own=frozenset()):
    return [found for found in checker.check(body(text), own).deviations if found.is_material]


@pytest.mark.parametrize(
    ("old", "new", "kind", "reason"),
    [
        ("kann den Vertrag", "kann den Vertrag nicht", "changed", "negation"),
        ("haftet nicht für", "haftet für", "changed", "negation"),
        ("mit einer Frist", "mit keiner Frist", "changed", "negation"),
        ("haftet nicht für Schäden an", "haftet für Schäden an nicht", "changed", "negation"),
        ("Mieter kann", "Mieter muss", "changed", "modal"),
        ("mindestens", "höchstens", "changed", "opposite"),
        ("zulässig", "unzulässig", "changed", "opposite"),
        ("Kosten des Mieters", "Kosten des Vermieters", "changed", "opposite"),
        ("geräumt und mit", "geräumt oder mit", "changed", "opposite"),
        (
            LIABILITY,
            "Der Mieter haftet nicht für Schäden an eingebrachten Sachen des Vermieters.",
            "changed",
            "opposite",
        ),
        (
            "zulässig.",
            "zulässig, sofern alle übrigen Bewohner des Hauses vorher zugestimmt haben.",
            "changed",
            "proviso",
        ),
        ("zulässig.", "zulässig, es sei denn, sie stören.", "changed", "proviso"),
        ("ist schriftlich an", "ist an", "changed", "qualifier"),
        ("drei Monaten", "sechs Monaten", "changed", "deadline"),
        ("drei Monaten", "einem Monat", "changed", "deadline"),
        ("drei Monaten", "drei Wochen", "changed", "deadline"),
        ("§ 546 Abs. 1 BGB", "§ 546 Abs. 2 BGB", "changed", "norm"),
        ("Kleintieren", "Pferden", "changed", "term"),
        (RETURN, "Die Wohnung ist frisch gestrichen und mit neuem Teppich zurückzugeben.", "changed", None),
        (RETURN, "Eine Abnahme findet am letzten Werktag statt.", "changed", "sentence-replaced"),
        (FORM, f"{FORM} Eine E-Mail genügt dafür.", "inserted", "sentence-added"),
        (KEYS, f"{KEYS} Die Kaution verfällt in diesem Fall.", "inserted", "sentence-added"),
        (f"{RETURN}\n", "", "missing", "sentence-dropped"),
        (f"{KEYS}\n", "", "missing", "sentence-dropped"),
    ],
)
def test_a_change_of_meaning_is_material(checker, old, new, kind, reason):
    text = lease(31, old, new)
    [found] = material(checker, text)
    assert (found.kind, found.reason) == (kind, reason or found.reason)
    assert body(text).text[found.start : found.end] == found.text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("810 Euro", "1.234,50 €"),
        ("4. März 2024", "30.11.2031"),
        ("Hausverwaltung Kranich", "Hausverwaltung Zaunkönig"),
        ("Amtsgericht Gera", "Amtsgericht Kempten (Allgäu)"),
        (FORM, f"(2) {FORM}"),
        ("ersetzt, zum Beispiel", "ersetzt z. B."),
        ("Der Mieter kann", "Die Mieterin kann"),
        ("drei Monaten", "drei (3) Monaten"),
        ("§ 546 Abs. 1 BGB", "§ 546 I BGB"),
        ("Kündigung ist schriftlich", "Kiindigung ist schriftlieh"),
        ("haftet nicht", "haftet nicbt"),
        ("Monaten", "Monatne"),
        ("zurückzugeben", "zurück zu geben"),
        ("an den Vermieter", "an die Hausverwaltung"),
        (
            "kann den Vertrag mit einer Frist von mindestens drei Monaten",
            "kann mit einer Frist von mindestens drei Monaten den Vertrag",
        ),
        (f"{FORM}\nDie Wohnung", f"{FORM[:-1]}; die Wohnung"),
    ],
)
def test_a_change_of_form_is_not(checker, old, new):
    assert material(checker, lease(31, old, new)) == []


TERMS = """§ 1 Zahlung
Die Vergütung ist monatlich im Voraus zum dritten Werktag zu entrichten.
Der Kunde zahlt jede Rechnung innerhalb von 14 Tagen ab Zugang auf das genannte Konto.
§ 2 Haftung
Wir tragen die Gefahr des zufälligen Untergangs bis zur Übergabe der Ware.
Für Mängel gilt eine zweijährige Frist, für Bauwerke eine von fünf Jahren.
§ 3 Schluss
Es gilt deutsches Recht unter Ausschluss des UN-Kaufrechts.
Das Widerrufsrecht besteht auch bei Bestellungen im Juni."""
RISKS = TERMS[TERMS.index("§ 2") : TERMS.index("§ 3")]


@pytest.fixture(scope="module")
def terms():
    return checker_of(f"Auftrag {number}\n{TERMS}" for number in range(12))


@pytest.mark.parametrize(
    ("old", "new", "reasons"),
    [
        ("Wir tragen", "Sie tragen", "opposite"),
        ("bis zur Übergabe", "ab der Übergabe", "opposite"),
        ("ab Zugang", "vor Zugang", "opposite"),
        ("im Voraus", "nachträglich", "opposite"),
        ("Ausschluss", "Einschluss", "opposite"),
        ("besteht", "erlischt", "opposite"),
        ("monatlich", "jährlich", "deadline"),
        ("dritten", "zehnten", "deadline"),
        ("14 Tagen", "drei Wochen", "deadline deadline"),
        ("zweijährige", "dreijährige", "term"),
        ("Juni", "Juli", "term"),
        ("dritten", "3.", ""),
        ("14 Tagen", "zwei Wochen", ""),
        ("fünf Jahren", "60 Monaten", ""),
        ("innerhalb von", "binnen", ""),
        ("Der Kunde", "Der/die Kunde/Kundin", ""),
        (RISKS, "", "sentence-dropped sentence-dropped"),
        (RISKS, f"§ 1a Strafe\nBei jedem Verstoß sind 500 Euro verwirkt.\n{RISKS}", "sentence-added"),
    ],
)
def test_terms_of_business_are_judged_by_their_sense(terms, old, new, reasons):
    found = material(terms, TERMS.replace(old, new, 1))
    assert [j.reason for deviation in found for j in deviation.judgements if j.score] == reasons.split()


def test_sections_may_change_places_and_an_extract_may_end_after_any(terms):
    assert material(terms, f"{TERMS.replace(RISKS, '')}\n{RISKS}") == []
    assert material(terms, RISKS) == []


def test_swapped_sentences_are_reordered_and_neither_missing_nor_inserted(checker):
    found = checker.check(body(lease(31, f"{FORM}\n{RETURN}", f"{RETURN}\n{FORM}"))).deviations
    assert {deviation.kind for deviation in found} - {"changed"} == {"reordered"}
    assert not any(deviation.is_material for deviation in found)


def test_an_excerpt_may_lack_the_ends_of_its_passage(checker):
    assert material(checker, f"{FORM}\n{RETURN}") == []


def test_a_finding_says_what_the_documents_say_and_shows_the_words(checker):
    [found] = material(checker, lease(31, "Mieter kann", "Mieterin muss"))
    assert str(found.evidence[0]) == "24 of 24 documents say “Mieter kann den”."
    assert as_text(redline_of(found)).startswith("Der [-Mieter kann-] {+Mieterin muss+} den Vertrag")


def test_a_document_does_not_vouch_for_its_own_wording():
    negated = [lease(n, "kann den Vertrag", "kann den Vertrag nicht") for n in (1, 2)]
    checker = checker_of([*negated, *map(lease, range(3, 9))])
    assert material(checker, negated[0]) == []  # two others say it
    [found] = material(checker, negated[0], own=frozenset([1]))
    assert str(found.evidence[0]) == "6 of 7 documents do not say “nicht” here."


def test_an_odd_number_does_not_become_the_standard_where_no_two_wordings_are_alike():
    texts = [lease(n, "kündigen", f"zum {n}. Mai 2030 kündigen") for n in range(10, 18)]
    odd = lease(1, "drei Monaten kündigen", "2 Monaten zum 1. Mai 2030 kündigen")
    [found] = material(checker_of([odd, *texts]), odd, own=frozenset([1]))
    assert found.reason == "deadline"


def test_a_house_clause_prevails_over_the_majority():
    clause = [NOTICE.replace("drei", "sechs"), "Eine Begründung braucht niemand anzugeben.", FORM]
    found = material(checker_of(map(lease, range(8)), house_clauses=[clause]), lease(31))
    assert [(deviation.reason, deviation.standard) for deviation in found] == [
        ("deadline", clause[0]),
        ("sentence-dropped", clause[1]),
    ]


words = st.lists(st.sampled_from(["der", "Mieter", "nicht", "zahlt,", "<b>", "§ 5", "."])).map(" ".join)


@given(words, words)
def test_a_redline_holds_both_texts(standard, text):
    pieces = redline(standard, text)
    assert "".join(piece.text for piece in pieces if piece.role != "deleted") == text
    assert "".join(piece.text for piece in pieces if piece.role != "inserted").replace(
        " ", ""
    ) == standard.replace(" ", "")


@given(
    st.lists(
        st.sampled_from([*lease(1).splitlines(), "Nicht.", "§ 5 BGB", "Wenn nicht, dann doch."]), min_size=1
    )
)
def test_any_order_of_sentences_gives_deviations_that_point_into_the_text(checker, lines):
    parsed = body("\n".join(lines))
    for found in checker.check(parsed).deviations:
        assert parsed.text[found.start : found.end] == found.text
        assert found.evidence or not found.is_material
