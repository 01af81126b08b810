import time
from datetime import datetime, timedelta
from math import ceil
from typing import Self, cast

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corpus.models.collections import Collection
from corpus.models.fields import MessageField
from corpus.models.users import User

PARTS_TIMED = 30


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> Self:
        return self.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])

    def due(self) -> Self:
        """In the order in which workers take them. A job with parts waits until those have finished."""
        parts = Job.objects.unfinished().filter(parent=OuterRef("pk"))
        return self.unfinished().exclude(Exists(parts)).order_by("rank", "pk")

    def visible_to(self, user: User) -> Self:
        """Without parts: their job speaks for them."""
        is_visible = Q(collection=None) | Q(collection__in=Collection.objects.visible_to(user))
        return self.filter(is_visible, parent=None)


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
    rank = models.PositiveIntegerField(db_default=0, default=0)  # lower ones go first, however late they come
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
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

    @property
    def minutes_left(self) -> int | None:
        """Of a job with parts, at the pace of the latest ones. So a pause is soon forgotten."""
        finished = self.parts.exclude(finished_at=None).order_by("-finished_at")
        latest = list(finished.values_list("finished_at", "total", "created_at")[:PARTS_TIMED])
        if not latest or self.done >= self.total:
            return None
        since = latest.pop()[0] if len(latest) == PARTS_TIMED else min(created for *_, created in latest)
        pace = (timezone.now() - cast(datetime, since)) / sum(total for _, total, _ in latest)
        return ceil(pace * (self.total - self.done) / timedelta(minutes=1))

    def report(self, done: int, total: int) -> None:
        """Note progress, as often as the work likes."""
        if done == total or time.monotonic() - self._reported_at > 0.5:
            self._reported_at = time.monotonic()
            Job.objects.filter(pk=self.pk).update(done=done, total=total)
