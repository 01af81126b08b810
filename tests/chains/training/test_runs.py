"""What a training run learns from, and when its model goes live."""

from dataclasses import replace

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.utils import timezone

from chains.methods.linear import Linear
from chains.models import Chain, Suggestion
from chains.review import reviewing
from chains.training import live, runs, versions
from chains.training.dataset import Examples, load_dataset
from chains.training.live import live_model
from chains.training.models import Version
from chains.training.runs import train
from corpus.models import Collection, Document
from corpus.text.messages import Refusal
from corpus.text.progress import silent
from tests.chains.methods.decisions import COSTS, FRAUD, TORT, example
from tests.chains.training.rows import CORPUS, HELD, NONSENSE, REST, command, json_command, make_live, row


def examples():
    return list(Examples(load_dataset(silent)))


def test_only_printed_and_approved_chains_of_kept_real_decisions_are_learned(store, editor, run_jobs):
    printed, approved, _, trashed, _, reference = store(
        row(0),
        row(1, chain=""),
        row(2, chain=""),
        row(3),
        row(4, kind="contract"),
        row(5, text="", title="Haftung für Zäune"),
    )
    store(row(6), into=Collection.objects.create(name="Beispiel", is_sample=True))
    Document.objects.filter(pk=trashed.pk).update(deleted_at=timezone.now())
    run_jobs()
    reviewing.approve(approved.chain, editor, reviewing.WorkingCopy(0, (FRAUD,), suggested=(FRAUD, COSTS)))
    learned = examples()
    assert [found.key for found in learned] == [printed.pk, approved.pk, reference.pk]
    assert (learned[1].chain, learned[1].rejected) == ((FRAUD,), (COSTS,))
    assert (learned[2].title, learned[2].case.body.text) == ("Haftung für Zäune", "")


def test_a_decision_stored_twice_is_learned_once_with_its_approved_chain(store, editor):
    [first] = store(row(0))
    store(row(0, id="copy"), into=Collection.objects.create(name="Archiv"))
    reviewing.approve(first.chain, editor, reviewing.WorkingCopy(0, (TORT,)))
    assert [(found.key, found.chain) for found in examples()] == [(first.pk, (TORT,))]


def test_without_any_usable_chain_the_command_says_why(store):
    store(row(0, chain=""))
    with pytest.raises(CommandError, match="nothing to learn from"):
        command("train")
    assert not Version.objects.exists()


def test_the_ranker_learns_the_corpus_goes_live_and_suggests_anew(store, run_jobs):
    *_, waiting = store(*CORPUS, row(150, chain=""))
    [result] = json_command("train")
    run_jobs()
    assert (result["verdict"], result["live"], result["held_out"]) == ("untested", True, 4)
    assert result["f1"] >= result["rival_f1"]
    assert Suggestion.objects.get(pk=waiting.pk).model == live_model().name == result["model"]


def test_a_model_that_does_worse_on_held_out_decisions_does_not_go_live(store):
    store(*CORPUS, *(row(number) for number in HELD[4:20]))
    good = make_live("linear")
    store(*(row(number, chain=NONSENSE) for number in REST[12:72]))
    assert "needs clearly more edits" in command("train")
    assert live_model().name == live_model("linear").name == str(good)


def test_a_refused_version_has_learned_every_approval(store, editor):
    documents = store(*CORPUS)
    make_live("linear")
    reviewing.approve(documents[-1].chain, editor, reviewing.WorkingCopy(0, documents[-1].printed_chain))
    store(*(row(number, chain=NONSENSE) for number in REST[12:100]))
    [result] = json_command("train")
    assert (result["verdict"], result["live"], result["learned"]["approved"]) == ("worse", False, 1)


def test_with_nothing_held_out_a_model_must_still_be_no_worse_on_the_decisions_at_hand(store):
    store(*(row(number) for number in REST[:9]))
    good = make_live("rules")
    [result] = json_command("train", "--option", "threshold=1000")
    assert (result["held_out"], result["verdict"], live_model().version) == (0, "worse", good)


def test_a_model_learns_the_held_out_decisions_after_its_test_and_can_still_be_tested_again(store):
    store(*CORPUS, *(row(number) for number in HELD[4:20]))
    make_live("linear")
    [result] = json_command("train")
    assert (result["verdict"], result["held_out"], result["learned"]["gold"]) == ("passed", 20, 32)
    case, model = replace(example(HELD[0]).case, court="BGH"), live_model()
    assert model.method.suggest([case])[0].remembered
    assert not model.for_testing().suggest([case])[0].remembered


def test_a_decision_that_the_live_model_has_learned_is_no_test(store):
    store(row(HELD[0]))
    make_live("linear")
    store(*(row(number) for number in REST[:6]))
    told = command("train")
    assert "is live, but untested" in told


def test_parallel_decisions_are_held_out_together_and_count_once_in_the_test(store):
    store(*CORPUS, *(row(HELD[0], id=f"parallel-{n}", docket=f"2 O {n}/19") for n in range(5)))
    assert sum(row.is_held_out for row in load_dataset(silent)) == 9
    assert json_command("train", "--method", "linear")[0]["held_out"] == 4


def test_nothing_is_held_out_that_the_starter_remembers(store, monkeypatch):
    store(*CORPUS)
    knowing = train("linear", {})
    monkeypatch.setattr(live, "starter", lambda method: live.LiveModel("ranker-starter", live.load(knowing)))
    version = train("ranker", {})
    assert (version.results.count(), version.has_validation_model, len(version.learned)) == (
        0,
        False,
        len(CORPUS),
    )


def test_another_method_becomes_selectable_but_not_live(store):
    store(*CORPUS)
    with pytest.raises(Refusal, match="juver train --method linear"):
        live_model("linear")
    [result] = json_command("train", "--method", "linear", "--option", "classifier=svm")
    assert (live_model().name, live_model("linear").name) == ("ranker-starter", result["model"])
    assert json_command("train", "--method", "linear")[0]["options"] == {"classifier": "svm"}


def test_rules_answer_untrained_and_are_tuned_without_any_document(db):
    assert live_model("rules").name == "rules-starter"
    command("train", "--method", "rules", "--option", "threshold=1")
    [suggestion] = live_model("rules").method.suggest([example(0).case])
    assert [candidate.norm for candidate in suggestion.norms] == [TORT, COSTS]


def during_training(monkeypatch, happen):
    fit = Linear.fit

    def interrupted(*arguments):
        happen()
        return fit(*arguments)

    monkeypatch.setattr(Linear, "fit", interrupted)


def test_the_previous_model_answers_while_training_runs(store, editor, monkeypatch):
    *_, waiting = store(*CORPUS, row(150, chain=""))
    previous, statuses = make_live("linear"), []
    during_training(
        monkeypatch, lambda: statuses.append(editor.client.get(waiting.get_absolute_url()).status_code)
    )
    train("linear", {})
    assert statuses == [200, 200]
    assert Suggestion.objects.get(pk=waiting.pk).model == str(previous)


def test_an_admins_choice_during_a_run_stands(store, monkeypatch):
    store(*CORPUS)
    make_live("linear")
    during_training(monkeypatch, lambda: versions.activate(None, None))
    assert "another version was made live meanwhile" in command("train")
    assert live_model().name == "ranker-starter"


def test_after_a_killed_run_the_next_one_starts_and_clears_its_files(store, monkeypatch):
    store(*CORPUS)
    previous = make_live("linear")
    monkeypatch.setattr(runs, "_finish", lambda *arguments: exit())
    with pytest.raises(SystemExit):
        train("linear", {})
    monkeypatch.undo()
    killed = Version.objects.first()
    assert default_storage.exists(killed.file)
    assert live_model().name == str(previous)
    following = train("linear", {})
    assert live_model().name == str(following)
    assert not default_storage.exists(killed.file)


def test_a_removed_norm_stays_removed_and_other_approved_chains_stay_as_they_are(store, editor, run_jobs):
    one, other, *_ = store(*CORPUS)
    reviewing.approve(one.chain, editor, reviewing.WorkingCopy(0, (COSTS,), suggested=(TORT, COSTS)))
    reviewing.approve(other.chain, editor, reviewing.WorkingCopy(0, (TORT, FRAUD)))
    make_live("linear")
    run_jobs()
    assert [Chain.objects.get(pk=document.pk).norms for document in (one, other)] == [(COSTS,), (TORT, FRAUD)]


def test_two_courts_with_one_docket_number_and_date_are_both_learned(store):
    store(row(0, court="VG Köln", docket="1 K 12/20"), row(1, court="FG Münster", docket="1 K 12/20"))
    assert [found.case.court for found in examples()] == ["VG Köln", "FG Münster"]
    precedents = live.load(train("ranker", {})).method.precedents
    assert len(precedents) == len(live.starter("ranker").method.method.precedents) + 2
