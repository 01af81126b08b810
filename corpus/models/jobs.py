import time
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from corpus.models.collections import Collection
from corpus.models.fields import MessageField
from corpus.models.users import User


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> Self:
        return self.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])

    def visible_to(self, user: User) -> Self:
        return self.filter(Q(collection=None) | Q(collection__in=Collection.objects.visible_to(user)))


class Job(models.Model):
    """A piece of background work. The job engine delivers it; this row says how it stands."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    task = models.CharField(max_length=200)  # its name in `corpus.jobs.tasks`
    arguments = models.JSONField(default=dict)
    slow = models.BooleanField(default=False)  # on a queue of its own, so that uploads never wait for it
    title = MessageField()
    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="jobs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    furthest = models.PositiveIntegerField(default=0)  # that an attempt got before it was cut short
    total = models.PositiveIntegerField(default=0)
    outcome = MessageField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()
    _reported_at = 0.0

    def __str__(self) -> str:
        return str(self.title)

    @property
    def is_finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)

    def report(self, done: int, total: int) -> None:
        """Note progress, as often as the work likes."""
        if done == total or time.monotonic() - self._reported_at > 0.5:
            self._reported_at = time.monotonic()
            Job.objects.filter(pk=self.pk).update(done=done, total=total)
