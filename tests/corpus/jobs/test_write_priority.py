from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from corpus.jobs import locks, runner, write_priority
from corpus.jobs.tasks import task
from corpus.models import Collection
from corpus.text.messages import Message

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has many writers"),
    pytest.mark.django_db(transaction=True),
]


@task("test-create-collection")
def create_collection(job):
    Collection.objects.create(name=f"By job {job.pk}")


def job():
    runner.run(runner.enqueue(create_collection, Message("Work")).pk)


def command():
    call_command("password", "erika", stdout=StringIO())


def is_saving():
    with locks.exclusive(write_priority.LOCK, wait=False) as is_free:
        return not is_free


def test_a_request_holds_up_background_work_from_its_first_write_to_its_end():
    with write_priority.going_first():
        Collection.objects.count()
        assert not is_saving()
        Collection.objects.create(name="Mietrecht")
        assert is_saving()
    assert not is_saving()


@pytest.mark.parametrize("work", [job, command])
def test_background_work_waits_for_an_editors_save_but_not_for_ever(monkeypatch, editor, work):
    pauses = []
    monkeypatch.setattr(write_priority, "LONGEST_WAIT", 0.02)
    monkeypatch.setattr(write_priority.time, "sleep", pauses.append)
    work()
    assert not pauses
    with locks.shared(write_priority.LOCK):
        work()
    assert pauses
