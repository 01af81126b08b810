import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.passages.mining.mine import mine
from corpus.passages.mining.options import Options
from corpus.passages.mining.sources import MiningDocument
from corpus.passages.mining.templates import template
from corpus.passages.mining.tokens import tokenize
from corpus.reading.parse import parse_text
from tests.corpus.passages.leases import lease


@pytest.fixture(scope="module")
def varying():
    texts = [
        lease(n, *(("Wohnung ist nach", "Wohnung ist besenrein nach") if n < 3 else ())) for n in range(10)
    ]
    mined = mine(
        [MiningDocument(n, parse_text(text, "contract").body) for n, text in enumerate(texts, 1)], Options()
    )

    def varying(word):
        [sentence] = [sentence for sentence in mined.sentences.values() if word in sentence.text]
        parts = template(sentence, sentence.text)
        assert "".join(part.text for part in parts if not part.is_extra) == sentence.text
        return [part for part in parts if part.role != "fixed"]

    return varying


@pytest.mark.parametrize(
    ("word", "slots"),
    [
        ("Grundmiete", ["<amount>"]),
        ("Konto", ["<date>", "<name>"]),
        ("Gerichtsstand", ["<court>"]),
        ("Kleintieren", []),
    ],
)
def test_slots_are_typed(varying, word, slots):
    assert [part.slot for part in varying(word)] == slots


def test_optional_words_and_usual_values_are_counted(varying):
    optional, norm = varying("geräumt")
    assert (optional.role, optional.values) == ("optional", (("", 7), ("besenrein", 3)))
    assert (norm.slot, norm.values) == ("<norm>", (("§ 546 Abs. 1 BGB", 10),))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("fünfzehn (15) Tage", "15 Tagen"),
        ("Ueber fuenf Gebuehren dür- fen", "über 5 Gebühren dürfen"),
        ("neue Steuern", "neu Steuer"),
        ("hundertachtzig", "180"),
        ("einem Monat", "1 Monat"),
        ("1.500,00 €", "EUR 1500"),
        ("3. Dez. 2020", "03.12.2020"),
        ("§ 349 II StPO", "§ 349 Abs. 2 StPO"),
        ("die Käuferin", "der Käufer"),
        ("daß z. B. 5 v. H.", "dass zum Beispiel 5 %"),
        ("des Beschlusses", "der Beschluß"),
    ],
)
def test_two_spellings_give_the_same_terms(one, other):
    assert [token.term for token in tokenize(one)] == [token.term for token in tokenize(other)]


@given(st.text() | st.text("0123456789.,- €§()ABs.Maiٕ٣²½"))
def test_any_text_has_tokens_that_point_into_it(text):
    assert all(token.key and 0 <= token.start < token.end <= len(text) for token in tokenize(text))
