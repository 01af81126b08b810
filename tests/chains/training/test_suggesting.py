"""Which stored suggestions a new model replaces."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.db import connections
from django.http import Http404
from django.urls import reverse

from chains.methods.ranker.model import Ranker
from chains.models import Chain, Suggestion
from chains.review import reviewing
from chains.suggestions import suggesting
from chains.suggestions.suggesting import current_suggestion
from chains.training import versions
from corpus.jobs import runner
from corpus.jobs.locks import exclusive
from tests.chains.methods.decisions import EQUALITY
from tests.chains.training.rows import CORPUS, REST, make_live, row


def test_a_correction_reaches_a_parallel_decision_that_still_waits(store, editor, run_jobs):
    corrected, parallel = store(row(REST[0], chain=""), row(REST[0], id="b", docket="2 O 1/19", chain=""))
    run_jobs()
    reviewing.approve(corrected.chain, editor, reviewing.WorkingCopy(0, (EQUALITY,)))
    version = make_live("linear")
    run_jobs()
    suggestion = Suggestion.objects.get(pk=parallel.pk)
    assert (suggestion.model, suggestion.norms, suggestion.remembered) == (str(version), (EQUALITY,), True)


def test_a_prediction_stays_beside_a_printed_chain_and_no_memory_is_computed(store, run_jobs, monkeypatch):
    store(row(REST[0]))
    run_jobs()
    version = make_live("ranker")
    monkeypatch.setattr(Ranker, "suggest", lambda *arguments: pytest.fail("It was asked."))
    run_jobs()
    suggestion = Suggestion.objects.get()
    assert (suggestion.model, suggestion.asked) == ("ranker-starter", str(version))


def test_a_decision_that_is_purged_while_it_opens_is_not_found(store):
    [document] = store(row(0))
    chain = Chain.objects.get()
    document.delete()
    with pytest.raises(Http404):
        current_suggestion(chain)


@pytest.mark.parametrize("earlier", ["starter", "trained"])
def test_going_back_brings_back_the_suggestions_beside_printed_chains(store, run_jobs, earlier):
    store(*CORPUS[:3])
    run_jobs()
    version = make_live("ranker") if earlier == "trained" else None
    run_jobs()
    before = list(Suggestion.objects.order_by("pk").values_list("model", "norms"))
    abandoned = make_live("rules", threshold="1")
    run_jobs()
    assert set(Suggestion.objects.values_list("model", flat=True)) == {str(abandoned)}
    versions.activate(version, None)
    run_jobs()
    assert list(Suggestion.objects.order_by("pk").values_list("model", "norms")) == before


def test_a_worker_passes_over_the_batch_that_another_has_and_the_page_tells_what_is_left(
    store, editor, run_jobs, monkeypatch
):
    monkeypatch.setattr(suggesting, "BATCH", 1)
    monkeypatch.setattr(suggesting, "BATCHES_A_JOB", 2)
    taken, *others = store(*(row(number, chain="") for number in range(5)))
    with ThreadPoolExecutor(1) as other:  # PostgreSQL grants a lock again to the connection that holds it
        held = ExitStack()
        held.callback(connections.close_all)
        other.submit(held.enter_context, exclusive(f"suggesting {taken.pk}")).result()
        runner.run_next(slow=True)
        other.submit(held.close).result()
    assert set(Suggestion.objects.values_list("pk", flat=True)) == {others[0].pk, others[1].pk}
    assert suggesting.suggest_backlog.jobs().unfinished().count() == suggesting.LANES
    progress = editor.client.get(reverse("training:backlog")).context["progress"]
    assert progress == (2, 5, 1)
    run_jobs()
    assert Suggestion.objects.count() == 5
    assert not editor.client.get(reverse("training:backlog")).text.strip()
