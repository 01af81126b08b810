"""The kinds of background work. Jobs store a task's name: its function may move, but the name stays."""

from collections.abc import Callable
from dataclasses import dataclass

from corpus.models import Collection, Job
from corpus.models.jobs import JobQuerySet
from corpus.text.messages import Message

TaskFunction = Callable[..., Message | None]


@dataclass(frozen=True)
class Task:
    name: str
    function: TaskFunction

    def jobs(self) -> JobQuerySet:
        """The oldest first."""
        return Job.objects.filter(task=self.name).order_by("pk")

    def pending(self, collection: Collection) -> Job | None:
        """The collection's latest job, while it waits or runs, and where it failed."""
        last = self.jobs().filter(collection=collection).last()
        return last if last and last.state != Job.State.DONE else None


TASKS: dict[str, Task] = {}


def task(name: str) -> Callable[[TaskFunction], Task]:
    """Declare `function(job, **arguments)` as a task. `juver/tasks.py` must import its module.

    After a crash it runs again from its start, so it must be idempotent. What it returns is shown
    as the job's outcome; so is the cause of a `Refusal` that it raises.
    """

    def register(function: TaskFunction) -> Task:
        if name in TASKS:
            raise ValueError(f"Two tasks are named {name}.")
        TASKS[name] = Task(name, function)
        return TASKS[name]

    return register
