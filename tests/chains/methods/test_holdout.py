from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chains.methods import holdout
from chains.methods.contract import Case
from chains.methods.fingerprints import Fingerprint, FingerprintIndex
from chains.methods.holdout import held_out
from corpus.reading.document import Body
from tests.chains.methods.decisions import DAY, FRAUD, TORT, body, example

FINGERPRINTS = [Fingerprint.of(example(number).case) for number in range(300)]
LONG = Case(body([TORT] * 8, story="um den Zaun"), date=DAY, docket="VI ZR 12/19")


@pytest.mark.parametrize(
    ("case", "is_known"),
    [
        (Case(body([FRAUD], story="vom Scanner verlesen"), "BGH", date=DAY, docket="vi zr  12/19"), True),
        (Case(Body(), date=DAY, docket="VI ZR 12/19"), True),
        (Case(body([TORT] * 8, story="um  den\N{SOFT HYPHEN} ZAUN")), True),
        (Case(body([TORT] * 6 + [FRAUD] * 2, story="um den Zaun")), True),
        (Case(body([TORT] * 4 + [FRAUD] * 4, story="um den Zaun")), False),
        (Case(body([FRAUD]), date=DAY.replace(year=2021), docket="VI ZR 12/19"), False),
        (Case(Body()), False),
    ],
)
def test_a_decision_is_known_again_by_its_id_or_by_its_wording(case, is_known):
    assert (case in FingerprintIndex([Fingerprint.of(LONG), Fingerprint.of(Case(Body()))])) == is_known


def test_about_one_decision_in_five_is_held_out():
    assert 45 <= len(held_out(FINGERPRINTS)) <= 75


@given(st.integers(0, len(FINGERPRINTS)))
def test_more_decisions_never_change_which_of_the_earlier_ones_are_held_out(size):
    assert set(held_out(FINGERPRINTS[:size])) == {
        position for position in held_out(FINGERPRINTS) if position < size
    }


def test_a_large_corpus_holds_out_no_more_than_the_limit_and_none_that_it_had_learned(monkeypatch):
    monkeypatch.setattr(holdout, "MAX_HELD_OUT", 20)
    assert len(held_out(FINGERPRINTS)) == 20
    assert {position for position in held_out(FINGERPRINTS) if position < 150} <= set(
        held_out(FINGERPRINTS[:150])
    )


def test_other_files_and_the_reference_entry_of_a_decision_are_held_out_with_it():
    cases = [example(number).case for number in range(40)]
    without_docket = [Case(case.body) for case in cases]
    references = [replace(case, body=Body()) for case in cases]
    held = held_out(FINGERPRINTS[:40])
    everything = held_out([Fingerprint.of(case) for case in cases + without_docket + references])
    assert everything == {position + copy: position for position in held for copy in (0, 40, 80)} != {}
    assert not held_out([Fingerprint.of(case) for case in references])


def test_two_courts_with_one_docket_number_and_date_are_neither_remembered_nor_held_out_as_one(monkeypatch):
    monkeypatch.setattr(holdout, "HELD_OUT_SHARE", 1)
    cologne = Case(body([TORT]), "VG Köln", date=DAY, docket="1 K 12/20")
    munster = Case(body([FRAUD]), "FG Münster", date=DAY, docket="1 K 12/20")
    index = FingerprintIndex([Fingerprint.of(cologne)])
    assert munster not in index
    assert replace(munster, court="Verwaltungsgericht Köln") in index
    assert held_out([Fingerprint.of(cologne), Fingerprint.of(munster)]) == {0: 0, 1: 1}
