"""The standard sentences of the Gründe, and what is left out of a decision's passages."""

import pytest
from django.urls import reverse

from corpus.passages.mining.sequences import SequenceItem
from corpus.passages.mining.signatures import is_signature
from corpus.passages.models import Passage, Proposition
from corpus.passages.runs import mine_collection
from corpus.trash import deletion
from tests.corpus.passages.leases import NAMES, TOWNS

RULE = "Ein Mangel ist jede nachteilige Abweichung des tatsächlichen vom geschuldeten Zustand"
COSTS = "Die Entscheidung über die Kosten folgt aus § 97 Abs. 1 ZPO."


@pytest.fixture
def decisions(store, collection):
    rows = [
        {
            "id": f"decision-{n}",
            "kind": "decision",
            "court": "LG Aurich",
            "docket": f"1 S {n + 1}/20",
            "date": f"{2010 + (n + 4) % 6}-05-01",
            "text": f"Gründe\nEs geht um {NAMES[n]} aus {TOWNS[n]}.\n"
            f"Nach § 536 Abs. 1 BGB kann {NAMES[n]} mindern. {RULE} (vgl. BGHZ {n + 1}, 1).\n"
            f"{COSTS}\nAmsel Bussard von Fink\nDrossel Elster",
        }
        for n in range(6)
    ]
    documents = store(*rows)
    mine_collection(collection)
    return documents


def listed(user, collection, **filters):
    return list(
        user.client.get(reverse("passages:propositions", args=[collection.pk]), filters).context["page"]
    )


def test_a_sentence_is_listed_with_its_norms_and_its_earliest_decision(reader, collection, decisions):
    rule, costs = listed(reader, collection)
    assert (rule.text[:30], rule.is_formula, rule.documents) == (RULE[:30], False, 6)
    assert (list(map(str, rule.norms)), rule.earliest) == (["§ 536 Abs. 1 BGB"], decisions[2])
    assert (costs.text, costs.is_formula, list(map(str, costs.norms))) == (COSTS, True, ["§ 97 Abs. 1 ZPO"])
    assert listed(reader, collection, kind="law") == listed(reader, collection, q="536 mangel") == [rule]


def test_the_earliest_decision_is_never_a_trashed_one(editor, collection, decisions, run_jobs):
    deletion.delete(decisions[2], editor)
    assert "1 S 3/20" not in editor.client.get(reverse("passages:propositions", args=[collection.pk])).text
    run_jobs()
    assert set(Proposition.objects.values_list("earliest", "documents")) == {(decisions[3].pk, 5)}


def test_signatures_make_no_passage(decisions):
    assert not Passage.objects.filter(words__contains="drossel elster").exists()


@pytest.mark.parametrize(
    ("text", "section", "expected"),
    [
        ("Amsel Fink-Gimpel von der Elster", "Gründe", True),
        ("Prof. Dr. Habicht", "Tenor", True),
        ("RiBGH Dr. Fink ist im Urlaub und daher gehindert zu unterschreiben.", "Gründe", True),
        ("Richterin am BGH Amsel ist wegen Urlaubs an der Unterschrift gehindert.", "Gründe", True),
        ("Vorinstanz: Landgericht Aurich, 01.02.2020 - 1 KLs 2/19", "Gründe", True),
        ("Gründe", "Gründe", False),
        ("Von Rechts wegen", "Tenor", False),
        ("Der Kläger war gehindert zu unterschreiben.", "Gründe", False),
        ("Allgemeine Pflichten", "Allgemeine Pflichten", False),
    ],
)
def test_a_signature_is_told_from_text(text, section, expected):
    assert is_signature(SequenceItem(text, 0, len(text), False, section)) == expected
