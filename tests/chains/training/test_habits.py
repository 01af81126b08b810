"""Habits in use: from approvals and printed chains to open decisions, the page, the command and the API."""

import json

import pytest
from django.urls import reverse

from chains.methods.rules import Rules
from chains.models import Chain, Review, Suggestion
from chains.review import reviewing
from chains.suggestions.suggesting import current_suggestion
from corpus.events import DocumentCorrected
from corpus.models import Document
from tests.chains.methods.decisions import COSTS, TORT
from tests.chains.training.rows import api, command, json_command, make_live, torts, without_costs

PAGE = "/training/habits/"


@pytest.fixture(autouse=True)
def suggesting_costs(db):
    make_live("rules", threshold="1")


@pytest.fixture
def waiting(store, editor, run_jobs):
    """An open decision, after the costs were removed from five like it."""
    *corrected, waiting = store(*torts(6))
    run_jobs()
    without_costs(corrected, editor)
    return waiting


def suggested(document):
    return Suggestion.objects.get(pk=document.pk).norms


def decide(user, status):
    page = user.client.get(PAGE).context
    [row] = page["active"] + page["ended"]
    user.client.post(reverse("training:decide-habit"), {"rule": row["token"], "status": status})


def test_five_removals_reach_open_decisions_without_asking_the_model(waiting, editor, run_jobs, monkeypatch):
    monkeypatch.setattr(Rules, "suggest", lambda *arguments: pytest.fail("It was asked."))
    assert suggested(waiting) == (TORT, COSTS)
    run_jobs()
    assert suggested(waiting) == (TORT,)
    assert "Removed in 5 of 5" in editor.client.get(PAGE).text


def test_the_opened_decision_does_not_wait_for_a_worker_and_says_why(waiting, editor):
    answer = api(editor).get(f"/api/documents/{waiting.pk}/suggestion").json()
    assert [norm["text"] for norm in answer["norms"]] == [TORT.text]
    assert [(h["text"], h["supporting"]) for h in answer["habits"]] == [("Never suggest § 91 ZPO.", 5)]


def test_a_decision_in_the_trash_is_no_evidence(waiting, editor, run_jobs):
    run_jobs()
    editor.client.post(reverse("corpus:delete-document", args=[waiting.pk - 1]))
    run_jobs()
    assert suggested(waiting) == (TORT, COSTS)
    editor.client.post(reverse("corpus:restore-document", args=[waiting.pk - 1]))
    run_jobs()
    assert suggested(waiting) == (TORT,)


def test_an_archive_that_arrives_later_does_not_undo_the_corrections(waiting, store, run_jobs):
    store(*(row | {"chain": f"{TORT}, {COSTS}"} for row in torts(10)[6:]))
    run_jobs()
    assert suggested(waiting) == (TORT,)


def test_a_correction_still_counts_after_its_decision_was_edited(waiting, run_jobs):
    DocumentCorrected(Document.objects.get(pk=waiting.pk - 1)).publish()
    run_jobs()
    assert suggested(waiting) == (TORT,)


def test_an_undone_approval_takes_its_habit_along(waiting, editor, run_jobs):
    run_jobs()
    chain = reviewing.chain_for(editor, waiting.pk - 1)
    reviewing.undo_approval(chain, editor, chain.reviews.get().pk)
    run_jobs()
    assert suggested(waiting) == (TORT, COSTS)


def test_an_editor_ends_a_habit_and_takes_it_up_again(waiting, editor, run_jobs):
    for status, expected in (("ended", (TORT, COSTS)), ("", (TORT,)), ("confirmed", (TORT,))):
        decide(editor, status)
        run_jobs()
        assert suggested(waiting) == expected


def test_printed_chains_make_habits_in_training_even_without_a_worker(store, tmp_path):
    *printed, other = torts(6)
    store(*(row | {"chain": TORT.text} for row in printed))
    command("train")
    (path := tmp_path / "new.jsonl").write_text(json.dumps(other))
    [answer] = json_command("suggest", path)
    assert ([norm["text"] for norm in answer["norms"]], len(answer["habits"])) == ([TORT.text], 1)
    assert "[habit: Never suggest § 91 ZPO.]" in command("suggest", path)


def test_a_written_habit_acts_at_once_and_a_bad_one_is_explained(store, editor, run_jobs):
    [document] = store(*torts(1))
    run_jobs()
    url, habit = reverse("training:write-habit"), {"kind": "beside", "norm": "BGB § 249"}
    assert "Give another norm" in editor.client.post(url, habit).text
    assert "Give one norm" in editor.client.post(url, habit | {"anchor": "Kosten"}).text
    for _ in range(2):
        editor.client.post(url, habit | {"anchor": "§ 823 BGB"})
    run_jobs()
    assert [norm.text for norm in suggested(document)] == ["§ 249 BGB", TORT.text, COSTS.text]
    assert len(editor.client.get(PAGE).context["active"]) == 1


def test_the_length_of_chains_changes_without_training_and_changes_back(store, admin, run_jobs):
    [document] = store(*torts(1))
    run_jobs()
    for length, expected in (("shorter", (TORT,)), ("usual", (TORT, COSTS))):
        admin.client.post(reverse("training:preferences"), {"length": length})
        run_jobs()
        assert suggested(document) == expected


@pytest.mark.parametrize(("seen", "rejected"), [("", ()), (f"{TORT}, {COSTS}", (COSTS,))])
def test_an_approval_through_the_api_rejects_only_what_the_client_says_it_saw(store, editor, seen, rejected):
    [document] = store(*torts(1))
    approval = {"revision": 0, "chain": TORT.text, "suggested": seen}
    api(editor).post(f"/api/documents/{document.pk}/approval", approval, "application/json")
    assert (Chain.objects.get().rejected, bool(Review.objects.get().model)) == (rejected, bool(seen))


def test_an_approved_chain_keeps_the_suggestion_that_it_was_approved_against(waiting, editor, run_jobs):
    run_jobs()
    assert current_suggestion(reviewing.chain_for(editor, waiting.pk - 1)).norms == (TORT, COSTS)
