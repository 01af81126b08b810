from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from chains.models import Chain, Suggestion
from chains.review.queue import take_next
from chains.suggestions import suggesting
from corpus.jobs import runner
from corpus.models import User


def listed(user, **query):
    return [row.chain.pk for row in user.client.get(reverse("chains:queue"), query).context["rows"]]


def next_for(user, query=""):
    url = user.client.post(f"{reverse('chains:next')}?{query}").url
    return int(url.split("/")[2]) if url.startswith("/documents/") else None


def test_two_editors_who_press_next_get_different_decisions(editor, colleague, admin, decide):
    first, second = decide(), decide()
    assert [next_for(editor), next_for(colleague), next_for(admin)] == [first.pk, second.pk, None]


def test_a_decision_that_was_left_open_comes_free_unless_it_has_a_draft(editor, colleague, decide, tab):
    drafted, abandoned = decide(), decide()
    tab(editor, drafted).edit("add", typed="§ 1 BGB")
    Chain.objects.update(claimed_by=editor, claimed_until=timezone.now() - timedelta(seconds=1))
    assert (next_for(colleague), next_for(editor)) == (abandoned.pk, drafted.pk)


def test_assigned_decisions_go_to_their_editor_first_and_to_no_one_else(editor, colleague, decide):
    free, assigned = decide(), decide()
    editor.client.post(reverse("chains:assign"), {"to": colleague.pk, "chosen": [assigned.pk]})
    assert (next_for(colleague), next_for(editor)) == (assigned.pk, free.pk)
    assert listed(editor, assignee=colleague.pk) == [assigned.pk]


def test_no_one_assigns_or_is_assigned_what_they_may_not_see(editor, outsider, decide):
    document = decide()
    editor.client.post(reverse("chains:assign"), {"to": outsider.pk, "all": ""})
    outsider.client.post(reverse("chains:assign"), {"to": editor.pk, "chosen": [document.pk]})
    assert Chain.objects.get().assignee is None
    assert (listed(outsider), next_for(outsider)) == ([], None)


def test_a_skipped_decision_does_not_come_back_and_is_free_for_others(editor, colleague, decide, tab):
    first, second = decide(), decide()
    next_for(editor)
    assert str(second.pk) in tab(editor, first).conclude("skip")["HX-Redirect"]
    assert tab(editor, second).conclude()["HX-Redirect"].startswith("/queue/")
    assert next_for(colleague) == first.pk


def test_a_second_look_is_someone_elses(editor, colleague, decide, tab):
    document = decide()
    tab(editor, document).conclude("second-look")
    assert (next_for(editor), next_for(colleague)) == (None, document.pk)


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ({}, [0, 1]),
        ({"order": "newest"}, [1, 0]),
        ({"court": "bgh"}, [1]),
        ({"since": "2020-01-01"}, [0]),
        ({"until": "2020-01-01"}, [1]),
        ({"state": "approved"}, [2]),
        ({"since": "yesterday"}, []),
    ],
)
def test_the_queue_is_filtered(editor, decide, tab, query, wanted):
    documents = [decide(), decide(court="BGH", date="2019-05-06"), decide()]
    decide(text="", title="Ohne Text", chain="§ 1 BGB")
    tab(editor, documents[2]).conclude()
    assert listed(editor, **query) == [documents[index].pk for index in wanted]


def test_next_follows_the_list_that_the_editor_started_from(editor, decide, tab):
    _, first, _, second = decide(), decide(court="BGH"), decide(), decide(court="BGH")
    assert next_for(editor, "court=BGH") == first.pk
    assert tab(editor, first).conclude()["HX-Redirect"] == second.get_absolute_url()


def test_the_backlog_is_suggested_in_the_background_and_ordered_by_doubt(editor, decide, run_jobs):
    right, faulty = decide(chain="§ 263 StGB"), decide(chain="§ 9 BeurkG")
    vague = decide(text="Tenor\nDie Beschwerde wird verworfen.\nGründe\nSie ist verspätet.")
    run_jobs()
    assert listed(editor, order="disagreement")[:2] == [faulty.pk, right.pk]
    assert listed(editor, order="confidence")[0] == vague.pk


def test_a_decision_without_a_suggestion_goes_before_those_with_an_older_one(decide, run_jobs, monkeypatch):
    decide()
    run_jobs()
    Suggestion.objects.update(asked="an earlier model")
    new = decide(chain="§ 263 StGB")
    monkeypatch.setattr(suggesting, "BATCH", 1)
    monkeypatch.setattr(suggesting, "BATCHES_A_JOB", 1)
    runner.run_next(slow=True)
    assert Suggestion.objects.exclude(asked="an earlier model").get().pk == new.pk


@pytest.mark.parametrize("view", ["chains:queue", "home"])
def test_queries_do_not_grow_with_the_list(editor, decide, run_jobs, view):
    counts = []
    for _ in range(2):
        for _ in range(4):
            decide()
        run_jobs()
        Chain.objects.update(assignee=editor)
        with CaptureQueriesContext(connection) as queries:
            editor.client.get(reverse(view))
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("change", [{"is_active": False}, {"role": "reader"}, {}])
def test_what_is_assigned_to_someone_who_can_no_longer_do_it_goes_to_others(
    editor, colleague, collection, decide, change
):
    document = decide()
    Chain.objects.update(assignee=colleague)
    assert take_next(Chain.objects.all(), editor) is None
    if change:
        User.objects.filter(pk=colleague.pk).update(**change)
    else:
        collection.members.remove(colleague)
    assert take_next(Chain.objects.all(), editor) == document.pk


def test_a_look_at_the_queue_writes_nothing_and_still_sets_the_list_to_follow(editor, decide, tab):
    opened, _, wanted = decide(), decide(), decide(court="BGH")
    with CaptureQueriesContext(connection) as queries:
        listed(editor, court="BGH")
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "DECLARE"}  # the latter for a cursor
    assert tab(editor, opened).conclude()["HX-Redirect"] == wanted.get_absolute_url()


def test_a_decision_without_a_date_is_marked(editor, decide):
    sure, unsure = decide(), decide(date=None)
    text = editor.client.get(reverse("chains:queue")).text
    assert [reverse("corpus:details", args=[each.pk]) in text for each in (sure, unsure)] == [False, True]
