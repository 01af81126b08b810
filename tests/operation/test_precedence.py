from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from corpus import jobs, locks, precedence
from corpus.messages import Message
from corpus.models import Collection

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has many writers"),
    pytest.mark.django_db(transaction=True),
]


def founding(job):
    Collection.objects.create(name=f"By job {job.pk}")


def job():
    jobs.run(jobs.enqueue(founding, Message("Work")).pk)


def command():
    call_command("password", "erika", stdout=StringIO())


def is_saving():
    with locks.exclusive(precedence.LOCK, wait=False) as is_free:
        return not is_free


def test_a_request_holds_up_background_work_from_its_first_write_to_its_end():
    with precedence.going_first():
        Collection.objects.count()
        assert not is_saving()
        Collection.objects.create(name="Mietrecht")
        assert is_saving()
    assert not is_saving()


@pytest.mark.parametrize("work", [job, command])
def test_background_work_waits_for_an_editors_save_but_not_for_ever(monkeypatch, editor, work):
    pauses = []
    monkeypatch.setattr(precedence, "LONGEST_WAIT", 0.02)
    monkeypatch.setattr(precedence.time, "sleep", pauses.append)
    work()
    assert not pauses
    with locks.shared(precedence.LOCK):
        work()
    assert pauses
