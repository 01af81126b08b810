"""Edits a chain, and F1 of suggested chains at the levels of law, section and subsection.

The starter has learned every decision of the data set that has a chain. Its own chain is left out when one
is answered, but the figures flatter it. So real predictions are measured with a small starter built here.
"""

import pytest

from chains.methods.ranker.pretraining import pretrain
from tools.data import rows
from tools.examples import examples


def misses(figures, edits, **floors):
    """The figures that are worse than their bounds."""
    below = {level: figures[level] for level, floor in floors.items() if figures[level] < floor}
    return below | ({"edits": figures["edits"]} if figures["edits"] > edits else {})


@pytest.fixture
def score(scorer):
    return lambda gold, answers: scorer("score_chains").score(gold, {row["id"]: row for row in answers})


def test_a_small_starter_predicts_the_chains_of_decisions_that_it_never_saw(score):
    ranker = pretrain(examples("verdicts/train")[::6], provisions=[])
    suggestions = ranker.suggest([example.case for example in examples("verdicts/dev")[::2]])
    gold = rows("verdicts/dev")[::2]
    answers = [
        {"id": row["id"], "norms": [candidate.norm.as_json() for candidate in suggestion.norms]}
        for row, suggestion in zip(gold, suggestions, strict=True)
    ]
    figures = score(gold, answers)
    assert misses(figures, edits=2.5, law=0.81, section=0.63, subsection=0.51) == {}


def test_the_starter_still_answers_bgh_decisions_that_it_learned(juver, score):
    gold = [row for row in rows("verdicts/dev") if row["court"] == "BGH"][::4]
    assert (
        misses(score(gold, juver("suggest", gold)), edits=1.97, law=0.855, section=0.69, subsection=0.585)
        == {}
    )


@pytest.mark.parametrize("model", ["ranker-starter", "ranker-1"])
def test_decisions_of_other_courts_are_answered_as_well_after_training_on_more(juver, score, model):
    """The model learns the printed chains of the rows that the scorer has no `gold` for."""
    decisions = rows("verdicts/more-courts")
    if model == "ranker-1":
        juver("ingest", [row for row in decisions if "gold" not in row], "--collection", "Own")
        juver("train")
    gold = [row for row in decisions if "gold" in row]
    answers = juver("suggest", gold)
    assert {answer["model"] for answer in answers} == {model}
    assert misses(score(gold, answers), edits=2.5, law=0.8, section=0.71, subsection=0.655) == {}


def test_the_rules_which_learn_nothing_keep_their_level(juver, score):
    gold = rows("verdicts/dev")[::4]
    figures = score(gold, juver("suggest", gold, "--method", "rules"))
    assert misses(figures, edits=3.55, law=0.705, section=0.52, subsection=0.425) == {}
