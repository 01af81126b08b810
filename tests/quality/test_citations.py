from tools.data import rows


def test_statute_citations_are_found_in_the_federal_courts_sentences(juver, scorer):
    """Character-level F1 of the spans, on every fourth sentence."""
    gold = rows("citations")[::4]
    assert scorer("score_citations").score(gold, juver("parse", gold)) >= 0.975
