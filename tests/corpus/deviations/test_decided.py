"""What editors decided stays on its own sentence, and hides nothing else."""

from dataclasses import replace

import pytest
from django.urls import reverse

from corpus.deviations.checking.results import Checked
from corpus.deviations.models import Check, Finding, LearnedFamilies
from corpus.deviations.standards import Standard
from corpus.ingest.corrections import correct_text
from corpus.models import Document
from corpus.passages import curating
from corpus.passages.models import Passage, Sentence
from corpus.passages.runs import mine_collection
from corpus.trash import deletion
from tests.corpus.deviations.test_assessing import LONGER, row, work_list
from tests.corpus.passages.leases import FORM, KEYS, NOTICE, PETS, RETURN


@pytest.fixture
def mined(store, collection, run_jobs):
    documents = store(*map(row, range(8)))
    mine_collection(collection)
    run_jobs()
    return documents


@pytest.fixture
def prescribe(editor, collection, run_jobs):
    def prescribe(text):
        collection.house_clauses.all().delete()
        editor.client.post(
            reverse("passages:new-clause", args=[collection.pk]), {"name": "Muster", "text": text}
        )
        run_jobs()

    return prescribe


def draft(store, *replacements):
    return store(row(20, "555 Euro", "555 Euro", *replacements))[0]


def tab(user, document):
    return user.client.get(reverse("deviations:document", args=[document.pk]))


def states(user, document):
    return {entry.deviation.standard: entry.state for entry in tab(user, document).context["entries"]}


def decide(user, document, standard, state, note=""):
    [key] = (e.key for e in tab(user, document).context["entries"] if e.deviation.standard == standard)
    user.client.post(
        reverse("deviations:assess", args=[document.pk]), {"key": key, "state": state, "note": note}
    )


def test_accepting_a_dropped_sentence_does_not_accept_its_dropped_neighbour(editor, mined, store):
    document = draft(store, f"{FORM}\n{RETURN}\n", "")
    decide(editor, document, FORM, "accepted")
    assert states(editor, document) == {FORM: "accepted", RETURN: "open"}


def test_a_flag_on_a_dropped_sentence_stays_with_it(editor, store, prescribe):
    document = draft(store, f"{FORM}\n{RETURN}\n", "")
    prescribe(f"{NOTICE} {FORM} {RETURN} {KEYS}")
    decide(editor, document, RETURN, "confirmed")
    prescribe(f"{NOTICE} {RETURN} {FORM} {KEYS}")
    at = document.content.text.index("Hausmeister")
    correct_text(document, 0, at, at + len("Hausmeister"), "Hauswart")
    assert {RETURN: "confirmed", FORM: "open"}.items() <= states(editor, document).items()


def test_a_flag_that_is_no_longer_found_can_be_cleared(editor, collection, mined, store):
    document = draft(store, *LONGER)
    decide(editor, document, NOTICE, "confirmed")
    at = document.content.text.index("sechs")
    correct_text(document, 0, at, at + 5, "drei")
    page = tab(editor, document)
    assert "Clear the flag" in page.text
    fields = {"key": page.context["earlier"][0].key, "state": "open", "seen": "confirmed"}
    editor.client.post(reverse("deviations:assess", args=[document.pk]), fields)
    assert not tab(editor, document).context["earlier"]
    assert (
        "No longer found"
        not in editor.client.get(reverse("deviations:list", args=[collection.pk]) + "?state=confirmed").text
    )


@pytest.mark.parametrize(
    ("before", "after"), [("accepted", "open"), ("dismissed", "open"), ("confirmed",) * 2]
)
def test_an_earlier_assessment_does_not_hide_the_breach_of_a_later_house_clause(
    editor, mined, store, prescribe, before, after
):
    document = draft(store, *LONGER)
    decide(editor, document, NOTICE, before)
    prescribe(NOTICE)
    assert states(editor, document) == {NOTICE: after}


def test_a_assessment_from_an_earlier_version_finds_its_sentence(editor, collection, mined, store, run_jobs):
    """That version named a gap by its neighbours, and had a finding for each sentence of a dropped clause."""
    document = draft(store, f"{FORM}\n", "", "§ 3 Hausordnung\n", "", f"{PETS}\n", "")
    [gap] = (e.deviation for e in tab(editor, document).context["entries"] if e.deviation.standard == FORM)
    document.findings.all().delete()
    old = replace(gap, wording="0ld", basis=None)
    document.findings.create(key="a1-1", reason=old.reason, score=1, wording="0ld", deviation=old)
    document.assessments.create(key="a1-1", state="accepted").notes.create(text="So verhandelt")
    collection.accepted_variants.create(wording="0ld")
    Check.objects.all().delete()
    [entry] = (e for e in tab(editor, document).context["entries"] if e.deviation.standard == FORM)
    assert (entry.state, [note.text for note in entry.notes]) == ("accepted", ["So verhandelt"])


def test_a_hidden_passage_raises_nothing_for_a_sentence_that_it_shares(editor, collection, mined, store):
    [shared] = (row.number for row in Sentence.objects.all() if row.text == FORM)
    shown, hidden = curating.split(Passage.objects.get(words__contains="geräumt"), shared)
    curating.hide(hidden, True)
    change = (FORM, FORM.replace("schriftlich", "mündlich"))
    assert shown.graph.links
    assert FORM in states(editor, draft(store, *change))
    only_in_the_hidden_one = store(row(21, f"{NOTICE}\n", "", *change))[0]
    assert FORM not in states(editor, only_in_the_hidden_one)


def test_a_chosen_reference_wording_is_the_standard_that_is_shown(editor, collection, store):
    store(*map(row, range(7)), row(7, *LONGER))
    mine_collection(collection)
    [sentence] = (row for row in Sentence.objects.all() if row.text == NOTICE)
    sentence.reference = collection.reference_wordings.create(anchor=[], text=NOTICE.replace(*LONGER))
    sentence.save()
    assert states(editor, draft(store, *LONGER)) == {}
    assert states(editor, store(row(21, "drei Monaten", "neun Monaten"))[0]) == {
        NOTICE.replace(*LONGER): "open"
    }


@pytest.fixture
def checked(monkeypatch):
    """The documents that are checked from now on."""
    ids, check = [], Standard.check_stored

    def noting(standard, document) -> Checked:
        ids.append(document.identifier)
        return check(standard, document)

    monkeypatch.setattr(Standard, "check_stored", noting)
    return ids


def test_a_house_clause_rechecks_only_documents_that_have_its_words(
    editor, collection, mined, store, prescribe, checked
):
    garden = "Den Garten pflegt ein Fachbetrieb zweimal im Jahr auf Rechnung aller Bewohner."
    tab(editor, draft(store, KEYS, f"{KEYS} {garden}"))
    checked.clear()
    prescribe(garden.replace("zweimal", "viermal"))
    assert checked == ["lease-20"]
    prescribe("Fahrräder gehören in den Keller.")
    assert checked == ["lease-20"] * 2
    assert work_list(editor, collection) == [("lease-20", "sentence-added")]


def test_a_assessment_checks_nothing_anew(editor, mined, store, checked):
    document = draft(store, *LONGER)
    decide(editor, document, NOTICE, "dismissed")
    assert (checked, states(editor, document)) == (["lease-20"], {NOTICE: "dismissed"})


def test_a_purged_contract_is_quoted_nowhere(editor, admin, mined, store, run_jobs):
    tab(editor, store(row(20, "555 Euro", "9 Euro"))[0])

    def stored():
        return str([*Finding.objects.values(), *LearnedFamilies.objects.values()])

    assert "from %(least)s" in stored()
    assert "500 Euro" in stored()
    deletion.delete(mined[0], editor)
    deletion.purge_now(Document.objects.get(pk=mined[0].pk), admin)
    run_jobs()
    assert "510 Euro" in stored()
    assert "500 Euro" not in stored()
