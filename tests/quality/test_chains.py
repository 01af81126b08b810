"""F1 of suggested chains at the levels of law, section and subsection.

The starter has learned `train` and `dev`. So predictions are measured on `more-courts`, without the
few decisions there that the starter reports as remembered.
"""

import pytest

from tools.data import rows


@pytest.fixture
def below(scorer):
    """The levels whose F1 is under its floor."""

    def below(gold, answers, **floors):
        figures = scorer("score_chains").score(gold, {answer["id"]: answer for answer in answers})
        return {level: figures[level] for level, floor in floors.items() if figures[level] < floor}

    return below


def predictions(juver, model):
    """The scorable decisions of `more-courts` that are new to the live model, and its answers."""
    gold = [row for row in rows("verdicts/more-courts") if "gold" in row]
    answers = juver("suggest", gold)
    assert {answer["model"] for answer in answers} == {model}
    remembered = {answer["id"] for answer in answers if answer["remembered"]}
    unseen = [row for row in gold if row["id"] not in remembered]
    assert len(unseen) == 48, "The floors were measured on other decisions."
    return unseen, answers


def test_the_starter_predicts_the_chains_of_decisions_that_it_never_saw(juver, below):
    assert below(*predictions(juver, "ranker-starter"), law=0.78, section=0.625, subsection=0.57) == {}


def test_a_model_trained_on_other_decisions_of_those_courts_predicts_as_well(juver, below):
    """It learns the printed chains of the rows that the scorer has no `gold` for."""
    juver("ingest", [row for row in rows("verdicts/more-courts") if "gold" not in row], "--collection", "Own")
    juver("train")
    assert below(*predictions(juver, "ranker-1"), law=0.78, section=0.625, subsection=0.57) == {}


def test_the_starter_still_answers_bgh_decisions_that_it_learned(juver, below):
    """No prediction, so the figures flatter it. They fall when reading or ranking breaks for the BGH."""
    gold = rows("verdicts/dev")[::4]
    assert below(gold, juver("suggest", gold), law=0.865, section=0.715, subsection=0.61) == {}


def test_the_rules_which_learn_nothing_keep_their_level(juver, below):
    gold = rows("verdicts/dev")[::4]
    answers = juver("suggest", gold, "--method", "rules")
    assert below(gold, answers, law=0.705, section=0.52, subsection=0.425) == {}
