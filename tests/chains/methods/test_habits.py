"""Which corrections make a habit, and what a habit does to a chain."""

from dataclasses import replace

import pytest

from chains.methods.habits.fields import field_of
from chains.methods.habits.following import follow
from chains.methods.habits.habit import Habit, Rule
from chains.methods.habits.learning import Observation, learn
from corpus.norms.notation import parse_chain


def chain(text):
    return tuple(parse_chain(text))


def seen(times, suggested, given, field="criminal"):
    return [Observation(field, chain(suggested), chain(given)) for _ in range(times)]


def removed(times, field="criminal"):
    return seen(times, "§ 263 StGB, § 154 Abs. 2 StPO", "§ 263 StGB", field)


def kept(times, field="criminal"):
    return seen(times, "§ 154 Abs. 2 StPO", "§ 154 Abs. 2 StPO", field)


def outranking(observations):
    return [replace(each, rank=1) for each in observations]


def told(observations, decided=None):
    return [f"{h.rule.sentence} {h.rule.field or 'all'}: {h.evidence}" for h in learn(observations, decided)]


NEVER = Rule("never", *chain("§ 154 StPO"), field="criminal")


@pytest.mark.parametrize(
    ("observations", "expected"),
    [
        (removed(1), None),
        (removed(4), None),
        (removed(5), "criminal: Removed in 5 of 5"),
        (removed(5) + kept(1), "criminal: Removed in 5 of 6"),
        (removed(5) + kept(2), None),
        (removed(50) + kept(2), "criminal: Removed in 18 of 20"),
        (removed(50) + kept(3), None),
        ((removed(2) + kept(1)) * 9, None),
        ((removed(1) + kept(1)) * 3 + removed(4), None),
        ((removed(1) + kept(1)) * 4 + removed(5), "criminal: Removed in 5 of 5"),
        (outranking(removed(5)) + (removed(1) + kept(2)) * 50, "criminal: Removed in 5 of 5"),
        (kept(50) + outranking(removed(2) + kept(1) + removed(3)), "criminal: Removed in 5 of 6"),
        (outranking(kept(3)) + removed(50), None),
        (removed(4) + removed(1, ""), "criminal: Removed in 5 of 5"),
        (
            seen(5, "§ 263 StGB", "§ 22 StGB, § 23 StGB, § 263 StGB") + seen(2, "§ 263 StGB", "§ 263 StGB"),
            None,
        ),
        (kept(3) + removed(8), "criminal: Removed in 8 of 8"),
        (kept(3) + removed(8) + kept(1), "criminal: Removed in 8 of 9"),
        (removed(3) + removed(2, "tax"), "all: Removed in 5 of 5"),
        (removed(5) + kept(4, "tax"), "criminal: Removed in 5 of 5"),
    ],
)
def test_repeated_removals_make_a_habit_and_contrary_chains_weaken_it(observations, expected):
    assert told(observations) == ([f"Never suggest § 154 StPO. {expected}"] if expected else [])


@pytest.mark.parametrize(
    ("suggested", "given", "sentence"),
    [
        ("§ 55 Abs. 1 StGB", "§ 54 StGB, § 55 Abs. 1 StGB", "Always add § 54 StGB beside § 55 StGB."),
        ("§ 263 Abs. 1 StGB, § 263 Abs. 3 StGB", "§ 263 StGB", "Give § 263 StGB without its finer parts."),
        ("§ 73 Abs. 1 Satz 1 StGB", "§ 73 Abs. 1 StGB", "Give § 73 Abs. 1 StGB without its finer parts."),
        ("§ 55 StGB", "§ 55 Abs. 1 StGB", "Always name the part: § 55 Abs. 1 StGB."),
        ("§ 349 Abs. 2 StPO, § 349 Abs. 4 StPO", "§ 349 Abs. 4 StPO", "Never suggest § 349 Abs. 2 StPO."),
    ],
)
def test_each_kind_of_correction_is_learned_and_then_made(suggested, given, sentence):
    [habit] = learn(seen(5, suggested, given))
    assert str(habit.rule.sentence) == sentence
    assert follow(chain(suggested), "criminal", [habit]) == (chain(given), (habit,))
    assert follow(chain(given), "criminal", [habit]) == (chain(given), ())
    assert follow(chain(suggested), "tax", [habit]).norms == chain(suggested)


def test_a_house_that_never_goes_below_the_absatz_is_followed_for_every_norm():
    habits = learn([seen(1, f"§ {n} Abs. 1 Satz 2 StGB", f"§ {n} Abs. 1 StGB")[0] for n in range(1, 11)])
    assert follow(chain("§ 73 Abs. 2 Nr. 1 StGB aF"), "criminal", habits).norms == chain(
        "§ 73 Abs. 2 StGB aF"
    )


def test_that_does_not_hide_a_norm_which_the_house_gives_more_coarsely_still():
    others = seen(5, "§ 73 Abs. 1 Satz 2 StGB", "§ 73 Abs. 1 StGB")
    both = seen(5, "§ 73 Abs. 1 Satz 2 StGB, § 263 Abs. 3 StGB", "§ 73 Abs. 1 StGB, § 263 StGB")
    assert told(others + both) == [
        "Give no norm more finely than its Absatz. criminal: Changed to this in 10 of 10",
        "Give § 263 StGB without its finer parts. criminal: Changed to this in 5 of 5",
    ]


def test_a_norm_is_added_beside_the_one_that_explains_it_best():
    fraud = seen(5, "§ 55 StGB, § 263 StGB", "§ 54 StGB, § 55 StGB, § 263 StGB")
    habits = told(fraud + seen(1, "§ 55 StGB", "§ 54 StGB, § 55 StGB"))
    assert habits == ["Always add § 54 StGB beside § 55 StGB. criminal: Added in 6 of 6"]


def test_what_an_editor_decided_stands_whatever_the_chains_say():
    assert not learn(removed(9) + removed(9, "tax"), {Rule("never", NEVER.norm): "ended"})
    assert not learn(removed(9) + removed(2, "tax"), {NEVER: "ended"})
    assert told(removed(1) + kept(9), {NEVER: "confirmed"}) == [
        "Never suggest § 154 StPO. criminal: Removed in 1 of 10"
    ]


def test_a_norm_that_is_never_wanted_is_not_added_and_brings_none_along():
    costs, fraud, theft = chain("§ 154 StPO, § 263 StGB, § 242 StGB")
    habits = [Habit(NEVER), Habit(Rule("beside", costs, fraud)), Habit(Rule("beside", theft, costs))]
    assert follow((costs, fraud), "criminal", habits).norms == (fraud,)


@pytest.mark.parametrize(
    ("court", "docket", "field"),
    [
        ("BGH", "1 StR 12/20", "criminal"),
        ("OLG Hamm", "III-1 RVs 3/21", "criminal"),
        ("BGH", "IX ZR 1/19", "civil"),
        ("Amtsgericht Köln", "201 C 5/20", "civil"),
        ("BVerwG", "3 B 126.05", "administrative"),
        ("FG Münster", "1 K 12/20", "tax"),
        ("LAG Hamm", "5 Sa 1/20", "labour"),
        ("LSG Bayern", "L 7 AS 1/20", "social"),
        ("BVerfG", "2 BvR 1/20", "constitutional"),
        ("", "", ""),
    ],
)
def test_court_and_docket_number_tell_the_field(court, docket, field):
    assert field_of(court, docket) == field
