"""The open decisions that the live model has not been asked about, and how long that will take."""

from math import ceil
from typing import NamedTuple

from django.db.models import Q, QuerySet

from chains.models import Chain
from chains.training.live import live_name
from chains.training.models import TrainingConfig
from chains.training.scopes import by_scope
from corpus.models import Job
from corpus.models.collections import CollectionQuerySet

TASK = "suggest"


class BacklogProgress(NamedTuple):
    done: int
    total: int
    minutes_left: int | None

    @property
    def left(self) -> int:
        return self.total - self.done


def open_chains(collections: CollectionQuerySet) -> QuerySet[Chain]:
    """An approved chain keeps the suggestion that it was approved against."""
    return Chain.objects.within(collections).exclude(state__in=[Chain.State.REFERENCE, Chain.State.APPROVED])


def backlog(collections: CollectionQuerySet) -> QuerySet[Chain]:
    config, answered = TrainingConfig.current(), Q(pk__in=[])
    for scope, keys in by_scope(collections).items():
        answered |= Q(collection__in=keys, suggestion__asked=live_name(config, scope))
    return open_chains(collections).filter(Q(suggestion=None) | ~answered)


def backlog_progress(collections: CollectionQuerySet) -> BacklogProgress | None:
    """While workers are at it. It counts the reader's collections only, and so does the time."""
    jobs = Job.objects.unfinished().filter(task=TASK)
    if not jobs.exists() or not (left := backlog(collections).count()):
        return None
    total, seconds = open_chains(collections).count(), TrainingConfig.current().seconds_a_suggestion
    workers = max(jobs.filter(state=Job.State.RUNNING).count(), 1)
    return BacklogProgress(total - left, total, ceil(left * seconds / workers / 60) if seconds else None)
