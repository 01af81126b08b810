"""Stored versions: damage, rollback, old files and purged documents."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import reverse

from chains.methods.ranker import model
from chains.methods.ranker.model import Ranker
from chains.training import live, runs, versions
from chains.training.live import live_model
from chains.training.models import Version
from chains.training.runs import train
from chains.training.scopes import OPEN
from corpus import events
from corpus.models import AuditEntry
from corpus.text.messages import Refusal
from tests.chains.training.rows import CORPUS, REST, make_live, row


def damage(version):
    with default_storage.open(version.file) as file:
        whole = file.read()
    default_storage.delete(version.file)
    default_storage.save(version.file, ContentFile(whole[: len(whole) // 2]))
    live._fetch.cache_clear()
    return whole


def test_with_an_unreadable_file_the_starter_suggests_and_the_page_says_so(store, editor):
    store(*CORPUS)
    version = make_live("linear")
    damage(version)
    assert live_model().name == "ranker-starter"
    assert (
        f"The file of model {version} cannot be read" in editor.client.get(reverse("training:overview")).text
    )
    with pytest.raises(Refusal, match="cannot be read"):
        live_model("linear")


def test_a_file_that_comes_back_is_used_again(db, monkeypatch):
    version = make_live("rules")
    whole = damage(version)
    assert live_model().trouble
    default_storage.delete(version.file)
    default_storage.save(version.file, ContentFile(whole))
    monkeypatch.setattr(live, "RETRY_AFTER", live.RETRY_AFTER * 0)
    assert live_model().name == str(version)
    assert Version.objects.get().unreadable_at is None


def test_an_unreadable_version_cannot_be_made_live_even_by_a_process_that_once_read_it(admin):
    version = train("rules", {})
    assert live_model("rules").version == version
    default_storage.delete(version.file)
    assert admin.client.post(reverse("training:activate", args=[version.pk])).status_code == 422
    assert live_model().trouble is None


def test_a_loaded_model_costs_two_queries_and_is_not_read_again(db, django_assert_num_queries):
    make_live("rules")
    loaded = live_model().method
    with django_assert_num_queries(2):
        assert live_model().method is loaded


def test_requests_that_come_at_once_share_one_copy_of_a_new_model(store):
    store(row(REST[0]))
    version = train("ranker", {})
    with ThreadPoolExecutor(3) as threads:
        first, *others = threads.map(live.load, [version] * 3)
    assert first
    assert all(other is first for other in others)


def test_an_admin_rolls_back_to_any_version_or_the_starter_and_that_is_logged(admin):
    earlier = make_live("rules")
    make_live("rules", threshold="3")
    admin.client.post(reverse("training:activate", args=[earlier.pk]))
    assert live_model().name == str(earlier)
    admin.client.post(reverse("training:activate-starter"))
    assert live_model().name == "ranker-starter"
    logged = AuditEntry.objects.filter(user=admin, action=AuditEntry.Action.MODEL).order_by("pk")
    assert [entry.subject for entry in logged] == [str(earlier), "ranker-starter"]


def test_old_files_are_removed_but_never_the_live_one(db, monkeypatch):
    monkeypatch.setattr(versions, "KEPT", 2)
    made = [train("rules", {}) for _ in range(2)]
    versions.activate(made[0], None)
    monkeypatch.setattr(versions, "switch", lambda *arguments: None)
    made += [train("rules", {}) for _ in range(2)]
    assert [default_storage.exists(version.file) for version in made] == [True, False, True, True]
    with pytest.raises(Refusal, match="has been removed"):
        versions.activate(Version.objects.get(pk=made[1].pk), None)


def purge(document):
    events.DocumentsPurging([document]).publish()
    document.delete()


def test_purging_a_document_erases_the_models_that_learned_it_and_trains_anew(store, run_jobs):
    store(row(REST[0]))
    clean = train("ranker", {})
    [secret] = store(row(REST[1]))
    knowing, counting = train("ranker", {}), train("linear", {})
    purge(secret)
    assert [default_storage.exists(version.file) for version in (clean, knowing, counting)] == [
        True,
        False,
        True,
    ]
    assert live_model().name == str(clean)
    run_jobs()
    assert live_model().version.pk > counting.pk


def test_a_model_whose_document_is_purged_while_it_trains_is_never_kept(store, monkeypatch):
    [secret] = store(row(REST[0]))
    monkeypatch.setattr(Ranker, "train", lambda *arguments: purge(secret) or Ranker.starter())
    with pytest.raises(Refusal, match="removed for good"):
        train("ranker", {})
    assert not default_storage.exists(Version.objects.get().file)
    assert live_model().name == "ranker-starter"


def test_nor_is_its_validation_model_that_was_stored_after_the_purge(store, monkeypatch):
    secret, *_ = store(*CORPUS)
    monkeypatch.setattr(runs, "_validation", lambda run: purge(secret) or Version.Validation.PASSED)
    with pytest.raises(Refusal, match="removed for good"):
        train("ranker", {})
    assert not default_storage.exists(Version.objects.get().validation_model_file(OPEN))


def test_if_that_run_is_killed_the_next_one_removes_its_file(store, monkeypatch):
    secret, _ = store(row(REST[0]), row(REST[1]))
    monkeypatch.setattr(Ranker, "train", lambda *arguments: purge(secret) or Ranker.starter())
    monkeypatch.setattr(runs, "_finish", lambda *arguments: exit())
    monkeypatch.setattr(runs._Run, "_compare", lambda *arguments: None)
    with pytest.raises(SystemExit):
        train("ranker", {})
    monkeypatch.undo()
    killed = Version.objects.get()
    train("ranker", {})
    assert not default_storage.exists(killed.file)


def test_a_ranker_of_an_older_format_is_retrained_unasked_while_the_starter_answers(
    store, run_jobs, monkeypatch
):
    store(row(REST[0]))
    run_jobs()
    with monkeypatch.context() as older:
        older.setattr(model, "FORMAT", model.FORMAT - 1)
        outdated = train("ranker", {})
    assert [live_model().name for _ in range(2)] == ["ranker-starter"] * 2
    run_jobs()
    assert live_model().version.pk > outdated.pk
    assert Version.objects.count() == 2
