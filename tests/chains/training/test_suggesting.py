"""Which stored suggestions a new model replaces."""

import pytest
from django.http import Http404

from chains.methods.ranker.model import Ranker
from chains.models import Chain, Suggestion
from chains.review import reviewing
from chains.suggestions.suggesting import current_suggestion
from tests.chains.methods.decisions import EQUALITY
from tests.chains.training.rows import REST, make_live, row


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
