import pytest

from corpus.deviations.checking.house import may_have_any
from tests.corpus.deviations.checking.standards import body, raised, standard_of
from tests.corpus.deviations.families import HIRE, edited, employment

FIRST = "Der Arbeitnehmer bewahrt über alle Betriebsgeheimnisse Stillschweigen."
SECOND = "Diese Pflicht besteht nach seinem Ausscheiden zwei Jahre fort."
THIRD = "Unterlagen gibt er am letzten Arbeitstag vollständig zurück."
CLAUSE = f"{FIRST} {SECOND} {THIRD}"
DRAFT = edited(HIRE, "9. Ausschlussfrist", f"9. Verschwiegenheit\n{CLAUSE}\n10. Ausschlussfrist")


@pytest.fixture(scope="module", params=[0, 8], ids=["alone", "with signed contracts"])
def standard(request):
    return standard_of(map(employment, range(request.param)), [CLAUSE])


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (f"{FIRST} ", "", "sentence-dropped"),
        (f" {THIRD}", "", "sentence-dropped"),
        (FIRST, "Geheimnisse darf jeder weitersagen.", "sentence-replaced"),
        (THIRD, f"{THIRD} Kopien kann er behalten.", "sentence-added"),
        (THIRD, f"{THIRD}\nKopien kann er behalten.", "sentence-added"),
        ("zwei Jahre", "zwei Monate", "deadline"),
    ],
)
def test_a_breach_is_raised_wherever_in_the_clause_it_stands(standard, old, new, reason):
    text = edited(DRAFT, old, new)
    assert [(found.reason, found.basis) for found in raised(standard, text)] == [(reason, "house clause")]
    assert may_have_any(standard.house_clauses, text)


def test_a_contract_that_keeps_to_it_or_lacks_it_raises_nothing(standard):
    assert raised(standard, DRAFT) == raised(standard, HIRE) == []
    assert not may_have_any(standard.house_clauses, HIRE)


def test_house_clauses_alone_give_no_all_clear():
    assert "Only the house clauses" in str(
        standard_of([], [CLAUSE]).check(body(DRAFT), "contract").summary.limit
    )


def test_it_prevails_over_the_majority_and_hides_no_dropped_sentence_after_it():
    standard = standard_of(map(employment, range(8)), ["Die ersten drei Monate gelten als Probezeit."])
    [breach] = raised(standard, HIRE)
    assert (breach.reason, breach.basis) == ("deadline", "house clause")
    notice = " Währenddessen kann jede Seite mit einer Frist von zwei Wochen kündigen."
    [found] = raised(standard, edited(HIRE, "sechs Monate", "drei Monate", notice, ""))
    assert (found.reason, found.standard) == ("sentence-dropped", notice.strip())
