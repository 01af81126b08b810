import pytest

from corpus.deviations.checking.decisions import Formulae
from corpus.deviations.checking.standard import ReferenceSentence
from corpus.reading.parse import parse_text
from tests.corpus.deviations.checking.standards import material
from tests.corpus.deviations.families import TOWNS, edited

DISMISSAL = (
    "Die Revision des Angeklagten gegen das Urteil des Landgerichts {} vom {}. Mai 2020 wird nach "
    "§ 349 Abs. 2 StPO verworfen, weil sie keinen Rechtsfehler zu seinem Nachteil aufdeckt."
)
BY_THE_PROSECUTION = (
    "Die Revision der Staatsanwaltschaft gegen das Urteil des Landgerichts {} bleibt ohne Erfolg."
)
COSTS = "Der Beschwerdeführer hat die Kosten des Rechtsmittels zu tragen."
DECISION = f"Tenor\n{DISMISSAL.format('Kiel', 30)}\n{COSTS}"


def check(text):
    sentences = [
        ReferenceSentence({formula.format(town, n + 1): frozenset([n + 1]) for n, town in enumerate(TOWNS)})
        for formula in (DISMISSAL, BY_THE_PROSECUTION)
    ]
    formulae = Formulae([*sentences, ReferenceSentence({COSTS: frozenset(range(1, 11))})])
    return formulae.check(parse_text(text, "decision").body, frozenset())


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("keinen Rechtsfehler", "einen Rechtsfehler", "negation"),
        ("Rechtsmittels zu", "Rechtsmittels nicht zu", "negation"),
        ("Nachteil", "Vorteil", "opposite"),
        ("§ 349 Abs. 2", "§ 394 Abs. 2", "norm"),
    ],
)
def test_a_slip_in_a_formula_is_raised(old, new, reason):
    assert [found.reason for found in material(check(edited(DECISION, old, new)))] == [reason]


@pytest.mark.parametrize(
    "edit",
    [
        (),
        ("verworfen,", "mit der Maßgabe verworfen, dass die Einziehung entfällt,"),
        ("des Rechtsmittels", "seines Rechtsmittels und die Auslagen"),
        (" nach § 349 Abs. 2 StPO", ""),
        ("des Angeklagten", "der Staatsanwaltschaft"),
        (COSTS, "Von einer Entscheidung über die Kosten wird abgesehen."),
    ],
)
def test_a_formula_that_is_fitted_to_the_case_is_not(edit):
    checked = check(edited(DECISION, *edit))
    assert material(checked) == []
    assert "only slips" in str(checked.summary.limit)
