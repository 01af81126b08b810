import pytest

from chains.search.cited_decisions import CitedDecision, around_decisions
from corpus.reading.metadata import find_metadata
from corpus.text.dockets import dockets_in


@pytest.mark.parametrize(
    "docket", ["C-123/20", "Au 5 K 18.1428", "StB 12/20", "IX ZR 12/20", "1 BvR 1234/19", "Vf. 17-VII-17"]
)
def test_reading_search_and_the_ranker_know_the_same_docket_numbers(docket):
    assert find_metadata(f"{docket}\nUrteil").docket == docket
    assert list(dockets_in(f"So auch – {docket} –, juris.")) == [(10, docket)]
    assert CitedDecision(docket.lower()) in around_decisions(docket.lower())


def test_a_date_or_an_amount_is_no_docket_number():
    assert not list(dockets_in("Am 12.03.2020 zahlte er 1.200 Euro für 2019/20."))
