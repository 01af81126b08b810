import pytest
from hypothesis import given
from hypothesis import strategies as st

from chains.methods import metrics
from chains.methods.metrics import Outcome
from corpus.norms.norm import Norm

TORT, DAMAGES, PROOF = Norm("BGB", "823", "1"), Norm("BGB", "249"), Norm("ZPO", "286")
norms = st.builds(Norm, st.sampled_from(["BGB", "ZPO"]), st.sampled_from("123"), st.sampled_from(["", "1"]))
chains = st.lists(norms, min_size=1, max_size=6)


@pytest.mark.parametrize(
    ("level", "expected"), [("law", (1, 1 / 2)), ("section", (1 / 2, 1 / 2)), ("subsection", (0, 0))]
)
def test_a_chain_matches_exactly_at_each_level(level, expected):
    assert metrics.chain_score([TORT, PROOF], [Norm("BGB", "823", "2"), DAMAGES], level) == expected


def test_a_law_without_a_section_counts_at_law_level_only():
    assert metrics.chain_score([TORT], [Norm("BGB")], "law").f1 == 1
    assert metrics.chain_score([TORT], [TORT, Norm("ZPO")], "section").f1 == 1
    assert metrics.mean_score([Outcome([Norm("BGB")], []), Outcome([TORT], [TORT])]).f1 == 1


def test_f1_is_the_harmonic_mean_of_the_averages_not_the_average_f1():
    score = metrics.mean_score([Outcome([TORT], [TORT, PROOF]), Outcome([TORT, PROOF], [TORT])])
    assert (*score, score.f1) == (0.75, 0.75, 0.75)


def test_a_decision_without_a_suggestion_scores_zero():
    assert metrics.mean_score([Outcome([TORT], []), Outcome([TORT], [TORT])]).f1 == 0.5


def test_r_precision_forgives_a_chain_longer_than_k_and_recall_does_not():
    outcomes = [Outcome([TORT, DAMAGES, PROOF], [], [TORT, Norm("BGB", "823", "2"), PROOF, DAMAGES])]
    assert metrics.r_precision_at(outcomes, 2) == 1
    assert metrics.recall_at(outcomes, 2) == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("shown", "error"),
    [
        ([(0.8, True)] * 4 + [(0.8, False)], 0),
        ([(1.0, False), (0.0, True)], 1),
        ([(0.9, True), (0.9, False), (0.2, False), (0.2, False)], 0.3),
        ([], 0),
    ],
)
def test_calibration_error_weighs_each_bin_by_its_size(shown, error):
    assert metrics.calibration_error(shown) == pytest.approx(error)


@given(chains, chains, st.sampled_from(metrics.LEVELS))
def test_swapping_gold_and_suggestion_swaps_precision_and_recall(one, other, level):
    assert metrics.chain_score(one, other, level) == metrics.chain_score(other, one, level)[::-1]
    assert metrics.chain_score(one, one[::-1] * 2, level).f1 == 1
