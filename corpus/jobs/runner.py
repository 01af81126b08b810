"""Background work. django-q2 delivers it, often more than once; a lock lets it run once at a time.

The lock stands in for a heartbeat: it is free the moment that its worker dies, and never before,
however long the work keeps its process or the database busy.
"""

import json
import logging
from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.utils import timezone
from django_q.models import OrmQ
from django_q.models import Task as Delivery
from django_q.tasks import async_task

from corpus.jobs import write_priority
from corpus.jobs.locks import exclusive
from corpus.jobs.tasks import TASKS, Task
from corpus.models import Collection, Job, User
from corpus.storage.disk_full import DISK_FULL, is_disk_full
from corpus.text.messages import Message, Refusal

MAX_ATTEMPTS = 5  # in a row that got no further than the ones before
TIME_LIMIT = timedelta(days=2)
KEPT_FOR = timedelta(days=30)
QUEUES = {False: "quick", True: "slow"}
UNEXPECTED = Message("An unexpected error stopped this work. The log has details.")

logger = logging.getLogger(__name__)


class _PartsUnfinished(Exception):
    pass


@transaction.atomic
def enqueue(
    task: Task,
    title: Message,
    *,
    slow: bool = False,
    rank: int = 0,
    collection: Collection | None = None,
    user: User | None = None,
    **arguments: Any,
) -> Job:
    """Have the task run, unless the very same job is waiting already."""
    what = {"task": task.name, "arguments": arguments, "collection": collection}
    job = Job.objects.select_for_update().filter(state=Job.State.WAITING, **what).first()
    if job is None:
        job = Job.objects.create(title=title, slow=slow, rank=rank, user=user, **what)
        _send(job)
    return job


@transaction.atomic
def add_part(job: Job, task: Task, number: int, size: int, **arguments: Any) -> None:
    """Hand `size` of the job's work to any worker. After the last part, the job sets its `total`.

    Parts rank by their number, so other jobs go first, and a short job's parts pass a long one's.
    """
    same = {name: getattr(job, name) for name in ("title", "slow", "collection_id", "user_id")}
    _send(job.parts.create(task=task.name, arguments=arguments, rank=number + 1, total=size, **same))


def await_parts(job: Job) -> None:
    """Returns if all have finished, well or not. Else the task ends here, and runs again when they have."""
    if job.parts.unfinished().exists():
        raise _PartsUnfinished


def run_next(slow: bool) -> None:
    """What a message asks for. Messages come in no order, so one for its own job could wait for ever."""
    for pk in Job.objects.due().filter(slow=slow).values_list("pk", flat=True):
        if run(pk):
            return


def run(pk: int) -> bool:
    """Do the job, unless it is finished or the same work is under way. Says whether it ran."""
    due = Job.objects.due().filter(pk=pk)
    if job := due.first():
        with _lock(job) as is_ours, write_priority.giving_way():
            if is_ours and (job := due.first()):
                state, outcome = _attempt(job)
                if state != Job.State.RUNNING:
                    _finish(job, state, outcome)
                return True
    return False


def redeliver() -> None:
    """When a queue runs dry, refill it with the jobs that lost their worker or had to stand back."""
    for slow, queue in QUEUES.items():
        if not OrmQ.objects.filter(key=queue).exists():
            for job in Job.objects.due().filter(slow=slow):
                with _lock(job) as is_idle:
                    pass
                if is_idle:
                    _send(job)


def clear_old() -> None:
    before = timezone.now() - KEPT_FOR
    Job.objects.filter(finished_at__lt=before, uploads=None).delete()
    Delivery.objects.filter(stopped__lt=before).delete()


@transaction.atomic
def _finish(job: Job, state: Job.State, outcome: Message | None) -> None:
    if job.parent_id:  # first, so that parts which end together take turns
        Job.objects.filter(pk=job.parent_id).update(done=F("done") + job.total)
    Job.objects.filter(pk=job.pk).update(state=state, outcome=outcome, finished_at=timezone.now())
    # Until the parent knows its total, it is still adding parts.
    if job.parent_id and (parent := Job.objects.due().filter(pk=job.parent_id, total__gt=0).first()):
        Job.objects.unfinished().filter(pk=parent.pk).update(state=Job.State.WAITING)
        _send(parent)
    if state == Job.State.DONE:
        job.parts.all().delete()


def _send(job: Job) -> None:
    timeout = int(TIME_LIMIT.total_seconds())
    async_task(run_next, job.slow, cluster=QUEUES[job.slow], timeout=timeout)


def _lock(job: Job) -> AbstractContextManager[bool]:
    return exclusive(json.dumps([job.task, job.collection_id, job.arguments], sort_keys=True), wait=False)


def _attempt(job: Job) -> tuple[Job.State, Message | None]:
    attempts = 0 if job.done > job.furthest else job.attempts
    if attempts >= MAX_ATTEMPTS:
        return Job.State.FAILED, Message(
            "This work was cut short %(count)s times and is given up. The log has details.",
            {"count": attempts},
        )
    Job.objects.filter(pk=job.pk).update(
        state=Job.State.RUNNING, attempts=attempts + 1, furthest=max(job.done, job.furthest)
    )
    job.refresh_from_db()
    try:
        return Job.State.DONE, TASKS[job.task].function(job, **job.arguments)
    except _PartsUnfinished:
        return Job.State.RUNNING, None
    except Refusal as refusal:
        return Job.State.FAILED, refusal.message
    except Exception as error:
        if is_disk_full(error):
            return Job.State.FAILED, DISK_FULL
        logger.exception("Job %s (%s) failed", job.pk, job.task)
        if isinstance(error, OperationalError | InterfaceError):  # a deadlock, or the database restarts
            return Job.State.RUNNING, None  # as after a crash
        return Job.State.FAILED, UNEXPECTED
