import datetime
from collections import Counter
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone
from lxml import html

from chains.models import Chain, Review
from chains.review import reviewing
from chains.training import charts, evaluation
from chains.training.evaluation import evaluate
from chains.training.models import Version
from chains.training.runs import train
from chains.training.scores import scores_by_model
from chains.training.statistics import acceptance
from corpus.models import Collection
from tests.chains.methods.decisions import COSTS, TORT
from tests.chains.training.rows import CORPUS, HELD, REST, command, held_at, json_command, make_live, row

PAGE = "/training/evaluation/"
TORTS = held_at("BGH")


def test_the_command_compares_all_quick_methods_and_leaves_no_model_behind(store):
    store(*CORPUS)
    results = {result["model"]: result for result in json_command("evaluate")}
    assert list(results) == ["ranker-starter", "rules-starter", "mlp", "mlp-position", "linear"]
    assert {result["decisions"] for result in results.values()} == {4}
    assert results["linear"]["subsection"] == {"precision": 1, "recall": 1, "f1": 1}
    assert not Version.objects.exists()


def test_on_a_large_corpus_only_trained_or_named_methods_are_compared(store, monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_AD_HOC_TRAINING", 10)
    store(*CORPUS)
    trained = train("linear", {})
    assert "once they are trained: mlp, mlp-position." in str(evaluate())
    assert [row.model for row in scores_by_model(Collection.objects.all())][-1] == str(trained)
    assert [result["model"] for result in json_command("evaluate", "--method", "mlp")] == ["mlp"]


def test_scores_are_given_by_court_with_the_norms_missed_and_wrongly_added(store):
    store(row(TORTS[0]), row(held_at("OLG Köln")[-1], court="OLG Köln", chain="§ 91 ZPO"))
    [result] = json_command("evaluate", "--method", "rules")
    assert {court: scores["section"]["recall"] for court, scores in result["courts"].items()} == {
        "BGH": 0.5,
        "OLG Köln": 0,
    }
    assert (result["missed"], result["added"]) == ({"§ 249 BGB": 1, "§ 91 ZPO": 1}, {"§ 823 BGB": 1})
    assert (result["edits"], [group["edits"] for group in result["groups"].values()]) == (1.5, [1, 2])
    assert (result["rp@1"], result["rp@3"]) == (0.5, 0.75)
    assert "2 chains of 1.5 norms" in command("evaluate", "--method", "rules")


def test_a_model_is_not_scored_on_what_it_has_learned(store, editor):
    store(row(HELD[0]))
    make_live("linear")
    [result] = json_command("evaluate", "--method", "linear")
    assert (result["decisions"], result["remembered"]) == (0, 1)
    assert "it has learned every held-out decision" in editor.client.get(PAGE).text


def test_all_models_are_scored_on_the_same_decisions_where_enough_are_new_to_all(store):
    store(row(HELD[0]))
    make_live("linear")
    store(*(row(number) for number in HELD[1:11]))
    results = json_command("evaluate", "--method", "linear", "--method", "rules")
    assert [result["decisions"] for result in results] == [10, 10]


def test_without_held_out_decisions_the_command_says_what_is_needed(store):
    store(row(REST[0]))
    with pytest.raises(CommandError, match="No decision is held out yet"):
        command("evaluate")


def test_the_page_runs_an_evaluation_and_draws_it_without_inline_style_or_script(store, editor, run_jobs):
    assert "No scores yet" in editor.client.get(PAGE).text
    store(*CORPUS, row(held_at("<b>Amtsgericht</b>")[-1], court="<b>Amtsgericht</b>"))
    editor.client.post(reverse("training:evaluate"))
    run_jobs()
    page = html.fromstring(
        editor.client.get(PAGE, {"model": "rules-starter"}, HTTP_ACCEPT_LANGUAGE="de").text
    )
    assert "§ 249 BGB" in page.text_content()
    assert not page.xpath("//main//*[@style] | //main//script | //main//b")
    lengths = page.xpath("//main//rect/@width")
    assert lengths
    assert all(0 <= float(length.removesuffix("%")) <= 100 for length in lengths)


def test_an_outsider_sees_no_figure_or_norm_of_a_restricted_collection(store, editor, outsider, restricted):
    [secret] = store(
        row(held_at("Geheimgericht")[-1], court="Geheimgericht", chain="§ 1 BJagdG"), into=restricted
    )
    store(row(HELD[1]), into=Collection.objects.create(name="Offen"))
    reviewing.approve(
        secret.chain, editor, reviewing.WorkingCopy(0, secret.printed_chain, model="ranker-starter")
    )
    evaluate(["rules"])
    inside, outside = editor.client.get(PAGE), outsider.client.get(PAGE)
    for word in ("Geheimgericht", "BJagdG"):
        assert (word in inside.text, word in outside.text) == (True, False)
    assert [page.context["corpus"]["chains"] for page in (inside, outside)] == [2, 1]
    assert [len(page.context["acceptance"].periods) for page in (inside, outside)] == [1, 0]


def test_acceptance_counts_first_approvals_of_real_predictions_by_week(store, editor):
    early, corrected, unchanged, remembered = store(*(row(number, chain="") for number in range(4)))
    for document, suggested, memory in (
        (early, (COSTS,), False),
        (corrected, (TORT, COSTS), False),
        (corrected, (TORT,), False),
        (unchanged, (TORT,), False),
        (remembered, (TORT,), True),
    ):
        chain = Chain.objects.get(pk=document.pk)
        reviewing.approve(
            chain, editor, reviewing.WorkingCopy(chain.revision, (TORT,), "", suggested, "m", memory)
        )
    Review.objects.filter(chain=early.pk).update(created_at=timezone.now() - datetime.timedelta(weeks=5))
    unit, periods = acceptance(Collection.objects.all())
    assert unit == "week"
    assert [period[1:] for period in periods] == [(1, 0, 0), (2, 0.5, pytest.approx(6 / 7))]


def test_a_histogram_puts_each_value_in_one_column_and_the_largest_in_the_last():
    columns = charts.histogram(Counter({0: 1, 9: 2, 10: 4, 5000: 8}), [0, 10, 20], ["a", "b", "c"])
    assert [column.value for column in columns] == [3, 4, 8]


def test_scores_stored_by_position_are_migrated_to_the_same_figures(store):
    migration = import_module("chains.training.migrations.0003_scores_by_field")
    store(*CORPUS)
    evaluate(["rules"])
    before = scores_by_model(Collection.objects.all())
    migration.by_position(apps, None)
    migration.by_field(apps, None)
    assert scores_by_model(Collection.objects.all()) == before
