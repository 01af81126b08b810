from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chains.methods import holdout
from chains.methods.contract import Case
from chains.methods.holdout import held_out
from chains.methods.memory import Mark, Memory
from corpus.reading.document import Body
from tests.chains.methods.decisions import DAY, FRAUD, TORT, body, example

MARKS = [Mark.of(example(number).case) for number in range(300)]
LONG = Case(body([TORT] * 8, story="um den Zaun"), date=DAY, docket="VI ZR 12/19")


@pytest.mark.parametrize(
    ("case", "is_known"),
    [
        (Case(body([FRAUD], story="vom Scanner verlesen"), date=DAY, docket="vi zr  12/19"), True),
        (Case(Body(), date=DAY, docket="VI ZR 12/19"), True),
        (Case(body([TORT] * 8, story="um  den\N{SOFT HYPHEN} ZAUN")), True),
        (Case(body([TORT] * 6 + [FRAUD] * 2, story="um den Zaun")), True),
        (Case(body([TORT] * 4 + [FRAUD] * 4, story="um den Zaun")), False),
        (Case(body([FRAUD]), date=DAY.replace(year=2021), docket="VI ZR 12/19"), False),
        (Case(Body()), False),
    ],
)
def test_a_decision_is_known_again_by_docket_and_date_or_by_its_wording(case, is_known):
    assert (case in Memory([Mark.of(LONG), Mark.of(Case(Body()))])) == is_known


def test_about_one_decision_in_five_is_held_out():
    assert 45 <= len(held_out(MARKS)) <= 75


@given(st.integers(0, len(MARKS)))
def test_more_decisions_never_change_which_of_the_earlier_ones_are_held_out(size):
    assert set(held_out(MARKS[:size])) == {position for position in held_out(MARKS) if position < size}


def test_a_large_corpus_holds_out_no_more_than_the_limit_and_none_that_it_had_learned(monkeypatch):
    monkeypatch.setattr(holdout, "MOST", 20)
    assert len(held_out(MARKS)) == 20
    assert {position for position in held_out(MARKS) if position < 150} <= set(held_out(MARKS[:150]))


def test_other_files_and_the_reference_entry_of_a_decision_are_held_out_with_it():
    cases = [example(number).case for number in range(40)]
    without_docket = [Case(case.body) for case in cases]
    references = [replace(case, body=Body()) for case in cases]
    held = held_out(MARKS[:40])
    everything = held_out([Mark.of(case) for case in cases + without_docket + references])
    assert everything == {position + copy: position for position in held for copy in (0, 40, 80)} != {}
    assert not held_out([Mark.of(case) for case in references])
