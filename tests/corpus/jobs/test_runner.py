import errno
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from django_q.models import OrmQ

from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Job
from corpus.storage.disk_full import DISK_FULL, is_disk_full
from corpus.text.messages import Message, Refusal

pytestmark = pytest.mark.django_db

TITLE = Message("Work")
entered, released = threading.Event(), threading.Event()


class Killed(BaseException):
    """Leaves the job's row as `kill -9` does."""


@task("test-greeting")
def greeting(job):
    return Message("Hello")


@task("test-refusing")
def refusing(job):
    raise Refusal(Message("No"))


@task("test-filling_the_disk")
def filling_the_disk(job):
    try:
        raise OSError(errno.ENOSPC, "No space left on device")
    except OSError as error:
        raise RuntimeError from error


@task("test-dying")
def dying(job, step):
    job.report(job.furthest + step, 100)
    raise Killed


@task("test-losing_the_database")
def losing_the_database(job):
    if job.attempts == 1:
        raise OperationalError


@task("test-blocking")
def blocking(job):
    entered.set()
    assert released.wait(30)


def finished(job):
    runner.run(job.pk)
    job.refresh_from_db()
    return job


@pytest.mark.parametrize(
    ("work", "state", "outcome"),
    [
        (greeting, "done", Message("Hello")),
        (refusing, "failed", Message("No")),
        (filling_the_disk, "failed", DISK_FULL),
    ],
)
def test_a_job_ends_with_its_outcome_or_its_cause(work, state, outcome):
    job = finished(runner.enqueue(work, TITLE))
    assert (job.state, job.outcome) == (state, outcome)


def test_the_same_work_waits_only_once():
    assert runner.enqueue(greeting, TITLE) == runner.enqueue(greeting, TITLE)
    assert OrmQ.objects.count() == 1


def test_a_job_delivered_again_after_its_end_does_not_run_again():
    assert finished(finished(runner.enqueue(greeting, TITLE))).attempts == 1


def test_a_job_that_keeps_killing_its_worker_is_given_up():
    job = runner.enqueue(dying, TITLE, step=0)
    for _ in range(runner.MAX_ATTEMPTS):
        with pytest.raises(Killed):
            runner.run(job.pk)
    assert "cut short 5 times" in str(finished(job).outcome)


def test_a_job_that_gets_further_each_time_is_not_given_up():
    job = runner.enqueue(dying, TITLE, step=1)
    for _ in range(2 * runner.MAX_ATTEMPTS):
        with pytest.raises(Killed):
            runner.run(job.pk)


def test_a_job_that_lost_the_database_is_tried_again():
    job = runner.enqueue(losing_the_database, TITLE)
    assert [finished(job).state, finished(job).state] == ["running", "done"]


def test_a_full_database_is_known_for_a_full_disk():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.Error) as caught:
        database.executescript("PRAGMA max_page_count=2; CREATE TABLE large AS SELECT zeroblob(99999)")
    assert is_disk_full(caught.value)


def test_a_job_without_a_worker_is_sent_again_once():
    job = runner.enqueue(dying, TITLE, step=0, slow=True)
    with pytest.raises(Killed):
        runner.run(job.pk)
    OrmQ.objects.all().delete()
    runner.redeliver()
    runner.redeliver()
    assert [message.key for message in OrmQ.objects.all()] == ["slow"]


def test_jobs_run_in_the_order_of_their_queue_whichever_message_comes():
    for slow, work in [(False, filling_the_disk), (True, greeting), (True, refusing)]:
        runner.enqueue(work, TITLE, slow=slow)
    last = OrmQ.objects.last().task
    last["func"](*last["args"])
    assert list(Job.objects.order_by("pk").values_list("state", flat=True)) == ["waiting", "done", "waiting"]


@pytest.mark.django_db(transaction=True)
def test_the_same_work_never_runs_on_two_workers_at_once():
    first = runner.enqueue(blocking, TITLE)
    worker = threading.Thread(target=lambda: (runner.run(first.pk), connection.close()))
    worker.start()
    assert entered.wait(30)
    second = runner.enqueue(blocking, TITLE)
    OrmQ.objects.all().delete()
    runner.redeliver()
    meanwhile = finished(first).attempts, finished(second).state, OrmQ.objects.count()
    other = runner.enqueue(greeting, TITLE)
    runner.run_next(slow=False)
    released.set()
    worker.join()
    assert meanwhile == (1, "waiting", 0)
    assert Job.objects.get(pk=other.pk).state == "done"
    assert finished(second).state == "done"


def test_only_old_finished_jobs_are_cleared():
    old, recent = finished(runner.enqueue(greeting, TITLE)), finished(runner.enqueue(greeting, TITLE))
    waiting = runner.enqueue(greeting, TITLE)
    Job.objects.filter(pk=old.pk).update(finished_at=timezone.now() - runner.KEPT_FOR - timedelta(hours=1))
    runner.clear_old()
    assert set(Job.objects.all()) == {recent, waiting}
