import pytest

from chains.methods.contract import Case, Training
from chains.methods.rules import Rules
from corpus.norms.norm import Norm, Part
from tests.chains.methods.decisions import COSTS, FRAUD, TORT, body

WHOLE, SECOND = Norm("BGB", "823"), Norm("BGB", "823", "2")
EVEN = {"tenor": "1", "facts": "1", "reasons": "1", "threshold": "2"}


def chain(decision, **options):
    [suggestion] = Rules.train([], Training(EVEN | options)).suggest([Case(decision)])
    return [candidate.norm for candidate in suggestion.norms]


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        ([], []),
        ([TORT], []),
        ([TORT, COSTS, TORT], [TORT]),
        ([WHOLE, WHOLE], [WHOLE]),
        ([WHOLE, WHOLE, TORT], [TORT]),
        ([TORT, SECOND, SECOND], [SECOND]),
        ([TORT, Norm("BGB", "823", "1", (Part("Satz", "1"),), version="aF")], [TORT]),
        ([TORT, TORT, FRAUD, FRAUD, FRAUD], [FRAUD, TORT]),
        ([Norm("", "5"), Norm("", "5"), Norm("BGB"), Norm("BGB")], []),
    ],
)
def test_a_section_cited_often_enough_enters_the_chain_in_its_most_cited_subsection(cited, expected):
    assert chain(body(cited)) == expected


def test_section_weights_and_the_threshold_decide_what_is_often_enough():
    decision = body(reasons=[TORT], facts=[FRAUD, FRAUD], tenor=[COSTS])
    assert chain(decision) == [FRAUD]
    assert chain(decision, facts="0,5", reasons="2") == [TORT]
    assert chain(decision, tenor="3", threshold="3") == [COSTS]


def test_untrained_rules_point_to_the_citations_and_rank_what_they_leave_out():
    decision = body([TORT, COSTS, TORT])
    [suggestion] = Rules.starter().suggest([Case(decision)])
    assert [candidate.norm for candidate in suggestion.candidates] == [TORT, COSTS]
    assert [decision.text[start:end] for start, end in suggestion.norms[0].evidence.passages] == [
        TORT.text
    ] * 2
