"""What a restricted collection teaches is used there, and shows nowhere else."""

import pytest
from django.urls import reverse

from chains.models import Suggestion
from chains.review import reviewing
from chains.search.models import ChainNorm
from chains.suggestions.suggesting import current_suggestion
from chains.training.live import live_model
from tests.chains.methods.decisions import COSTS, TORT
from tests.chains.training.rows import (
    CORPUS,
    HELD,
    NONSENSE,
    REST,
    api,
    command,
    make_live,
    row,
    torts,
    without_costs,
)

SECRETS = [row(number, chain=NONSENSE) for number in REST[20:40]]


def test_an_outsider_who_uploads_a_restricted_decision_learns_nothing_of_it(
    store, restricted, outsider, run_jobs
):
    store(*CORPUS)
    store(*SECRETS, into=restricted)
    version = make_live("linear")
    [outside] = store(SECRETS[0] | {"chain": ""})
    [inside] = store(SECRETS[0] | {"chain": "", "id": "again"}, into=restricted)
    run_jobs()
    answer = api(outsider).get(f"/api/documents/{outside.pk}/suggestion")
    assert (answer.json()["model"], answer.json()["remembered"]) == (str(version), False)
    assert "BJagdG" not in answer.text
    own = Suggestion.objects.get(pk=inside.pk)
    assert own.remembered
    assert NONSENSE in [norm.text for norm in own.norms]
    store(row(HELD[30]))
    command("evaluate", "--method", "linear", "--method", "mlp", "--json")
    for model in (version, "mlp"):
        assert "BJagdG" not in outsider.client.get(reverse("training:evaluation"), {"model": str(model)}).text


def test_a_house_with_only_a_restricted_collection_gets_its_model(
    store, collection, restricted, editor, outsider
):
    collection.delete()
    store(*SECRETS, into=restricted)
    version = make_live("linear")

    def suggest(user, **more):
        return api(user).post("/api/suggest", {"text": SECRETS[0]["text"], **more}, "application/json")

    assert [suggest(user).json()["model"] for user in (editor, outsider)] == [str(version), "ranker-starter"]
    assert [suggest(user, collection=restricted.pk).status_code for user in (editor, outsider)] == [200, 404]
    assert editor.client.get(reverse("training:overview")).context["model"].name == str(version)


@pytest.mark.parametrize("is_approved", [False, True])
def test_restricting_a_collection_takes_it_out_of_all_other_suggestions(
    store, collection, admin, run_jobs, is_approved
):
    store(*SECRETS)
    [outside] = store(SECRETS[0] | {"chain": ""}, into=type(collection).objects.create(name="Offen"))
    version = make_live("linear")
    run_jobs()
    assert Suggestion.objects.get(pk=outside.pk).remembered
    if is_approved:
        without_costs([outside], admin)
    settings = {"name": collection.name, "restricted": "on", "members": [admin.pk]}
    admin.client.post(reverse("corpus:collection-settings", args=[collection.pk]), settings)
    assert (live_model().name, live_model(scope=collection.pk).name) == ("ranker-starter", str(version))
    assert not Suggestion.objects.filter(pk=outside.pk, remembered=True).exists()
    assert not ChainNorm.objects.filter(document=outside.pk, text=NONSENSE).exists()
    suggestion = current_suggestion(reviewing.chain_for(admin, outside.pk)) if is_approved else None
    run_jobs()
    suggestion = suggestion or Suggestion.objects.get(pk=outside.pk)
    assert (suggestion.model, suggestion.remembered) == ("ranker-starter", False)
    assert live_model(scope=collection.pk).version.pk > version.pk


def test_the_habits_of_a_restricted_collection_hold_and_show_only_there(
    store, restricted, editor, outsider, run_jobs
):
    make_live("rules", threshold="1")
    *corrected, inside = store(*torts(6), into=restricted)
    [outside] = store(*torts(1))
    run_jobs()
    without_costs(corrected, editor)
    page = f"{reverse('training:habits')}?scope={restricted.pk}"
    editor.client.post(page.replace("?", "write/?"), {"kind": "coarse", "norm": NONSENSE})
    run_jobs()
    assert [Suggestion.objects.get(pk=each.pk).norms for each in (inside, outside)] == [
        (TORT,),
        (TORT, COSTS),
    ]
    assert len(editor.client.get(page).context["active"]) == 2
    assert outsider.client.get(page).status_code == 404
    general = outsider.client.get(reverse("training:habits"))
    assert not general.context["active"]
    assert restricted.name not in general.text


def test_the_rest_of_the_house_does_not_undo_the_corrections_in_a_restricted_collection(
    store, restricted, editor, run_jobs
):
    make_live("rules", threshold="1")
    *corrected, inside = store(*torts(6), into=restricted)
    others = store(*torts(9)[6:])
    run_jobs()
    without_costs(corrected, editor)
    for document in others:
        reviewing.approve(document.chain, editor, reviewing.WorkingCopy(0, (TORT, COSTS)))
    run_jobs()
    assert Suggestion.objects.get(pk=inside.pk).norms == (TORT,)
