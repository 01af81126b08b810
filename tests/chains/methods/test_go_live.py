import pytest

from chains.methods.go_live import ExtraEdits


@pytest.mark.parametrize(
    ("extra", "is_tested", "is_worse"),
    [
        (ExtraEdits([1, 1] + [0] * 11), False, False),  # two decisions among 13 are chance
        (ExtraEdits([1, -1] * 20 + [1] * 3), True, False),
        (ExtraEdits([1] * 5 + [0] * 20), True, True),
        (ExtraEdits([1] * 5 + [0] * 20, corrections=[-1] * 9), True, False),
        (ExtraEdits([2] * 25, corrections=[-1] * 25), True, True),  # learning by heart makes up for little
        (ExtraEdits([0] * 25, corrections=[1] * 9), True, True),
        (ExtraEdits(check=[1] * 5), False, True),
        (ExtraEdits(check=[1, -1, 0]), False, False),
    ],
)
def test_a_model_is_refused_only_for_more_edits_than_chance_explains(extra, is_tested, is_worse):
    assert (extra.is_tested, extra.is_worse) == (is_tested, is_worse)
