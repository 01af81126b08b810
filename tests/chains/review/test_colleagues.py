"""Who has a decision, and what the others are told of it."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from chains.models import Chain, Draft, Presence
from chains.review.colleagues import DRAFT_HOLD
from chains.review.queue import take_next
from corpus.norms.notation import parse_chain


def next_for(user):
    return take_next(Chain.objects.order_by("pk"), user)


def queue_of(user):
    return " ".join(user.client.get(reverse("chains:queue")).text.split())


def test_a_note_before_a_skip_reaches_colleagues_and_holds_nothing_up(editor, colleague, decide, tab):
    page = tab(editor, document := decide())
    page.note = "Az. prüfen\r\nSeite 2"
    page.conclude("skip")
    assert "Note by erika" in queue_of(colleague)
    assert next_for(colleague) == document.pk
    theirs = tab(colleague, document)
    assert "Az. prüfen Seite 2" in theirs.text
    theirs.conclude()
    note = Chain.objects.get().reviews.get(action="note")
    assert (note.user, note.note, Draft.objects.count()) == (editor, "Az. prüfen\nSeite 2", 0)
    assert "Az. prüfen" in theirs.reload().text


@pytest.mark.parametrize("way_back", [{"action": "undo"}, {"action": "add", "typed": "§ 263 StGB"}])
def test_a_change_that_was_taken_back_holds_nothing_up(editor, colleague, decide, tab, way_back):
    page = tab(editor, document := decide(chain="§ 263 StGB"))
    page.edit("remove", norm="§ 263 StGB")
    page.edit(**way_back)
    page.conclude("skip")
    assert (Chain.objects.get().state, next_for(colleague)) == ("new", document.pk)
    assert not editor.client.get("/").context["drafts"]


def test_a_draft_holds_its_decision_for_some_days_and_can_then_be_taken_up(editor, colleague, decide, tab):
    page = tab(editor, document := decide(chain="§ 263 StGB"))
    page.edit("add", typed="§ 266 StGB")
    page.conclude("skip")
    assert next_for(colleague) is None
    assert "Draft by erika" in queue_of(colleague)
    Draft.objects.update(saved_at=timezone.now() - DRAFT_HOLD)
    assert next_for(colleague) == document.pk
    theirs = tab(colleague, document)
    assert "§ 263 StGB, + § 266 StGB" in theirs.text
    theirs.edit("take-draft", draft=Draft.objects.get().pk)
    assert theirs.norms == page.norms


def test_two_who_open_one_decision_are_both_told_until_one_has_gone(editor, colleague, admin, decide, tab):
    url = reverse("chains:presence", args=[(document := decide()).pk])
    assert "Also working" not in tab(editor, document).text
    assert "Also working on this decision: erika" in tab(colleague, document).text
    assert "Also working on this decision: konrad" in editor.client.post(url).text
    assert "Opened by erika, konrad" in queue_of(admin)
    assert next_for(admin) is None
    colleague.client.post(url, {"leaving": ""})
    assert "konrad" not in editor.client.post(url).text
    Presence.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert next_for(admin) == document.pk


def test_a_decision_that_is_assigned_to_another_says_so(editor, colleague, decide, tab):
    document = decide()
    Chain.objects.update(assignee=colleague)
    assert "This decision is assigned to konrad." in tab(editor, document).text
    assert "is assigned to" not in tab(colleague, document).text
    assert "Assigned to konrad" in queue_of(editor)


def test_a_chain_that_was_handed_on_is_not_called_a_suggestion(editor, colleague, decide, tab):
    page = tab(editor, document := decide())
    page.edit("add", typed="§ 823 BGB")
    page.conclude("second-look")
    assert tab(colleague, document).page.xpath(
        "//*[@id='work']/header//*[contains(@class, 'badge')]/text()"
    ) == ["Handed on"]
    assert "§ 823 BGB" in queue_of(colleague)
    assert "Suggestion" not in queue_of(colleague)


@pytest.mark.parametrize(
    ("gold", "norms", "earlier", "has_changes"),
    [
        ("", "§ 1 BGB", [], False),
        ("", "§ 1 BGB", ["§ 1 BGB", ""], False),
        ("", "§ 2 BGB", ["§ 1 BGB"], True),
        ("§ 1 BGB", "§ 1 BGB", ["§ 1 BGB", "§ 2 BGB"], False),
        ("§ 1 BGB", "§ 2 BGB", [], True),
    ],
)
def test_the_upgrade_frees_what_empty_drafts_held(
    editor, colleague, decide, gold, norms, earlier, has_changes
):
    document = decide(chain=gold)
    steps = [[norm.as_json() for norm in parse_chain(chain)] for chain in earlier]
    Draft.objects.create(
        chain_id=document.pk, user=editor, revision=0, norms=parse_chain(norms), earlier=steps
    )
    Chain.objects.update(state="in_review")
    import_module("chains.migrations.0003_drafts_without_changes").mark_unchanged(apps, None)
    assert (Chain.objects.get().state, next_for(colleague)) == (
        ("in_review", None) if has_changes else ("new", document.pk)
    )
