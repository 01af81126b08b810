"""What is stored names its fields, and comes back as it was."""

import json

from corpus.deviations.checking.check import StandardText
from corpus.deviations.checking.findings import Deviation, Rating, Reason
from corpus.deviations.checking.results import Summary
from corpus.deviations.checking.standard import Family
from tests.corpus.deviations.checking.standards import body
from tests.corpus.deviations.families import HIRE, edited

DRAFT = edited(HIRE, "nicht privat", "privat")


def reordered(stored):
    """As a database may give it back."""
    return json.loads(json.dumps(stored, sort_keys=True))


def test_a_check_and_its_families_come_back_in_any_order_of_their_fields(signed):
    checked = signed.check(body(DRAFT), "contract")
    assert Summary.from_stored(reordered(checked.summary.as_stored())) == checked.summary
    assert [Deviation.from_stored(reordered(d.as_stored())) for d in checked.deviations] == checked.deviations
    families = [Family.from_json(reordered(each.as_json()), each.documents, {}) for each in signed.families]
    assert StandardText(families).check(body(DRAFT), "contract") == checked


def test_a_finding_that_was_stored_as_a_list_opens():
    row = ["changed", 3, 12, "Er haftet", "Er haftet nicht", 7, "ab", [["negation", None, 0.5, [9, 9]]]]
    ratings = (Rating(Reason.NEGATION, None, 0.5, (9, 9)),)
    assert Deviation.from_stored(row) == Deviation(*row[:7], ratings, None)
