"""Keeps stored suggestions current: for one decision at once, or for all open ones in the background."""

import time
from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from chains.methods.habits.fields import field_of
from chains.methods.habits.following import follow
from chains.methods.preferences import Preferences
from chains.models import Chain, Suggestion
from chains.suggestions import storing
from chains.suggestions.answering import BATCH, HouseRules
from chains.training.backlog import TASK, backlog, open_chains
from chains.training.live import barred, live_model
from chains.training.models import TrainingConfig
from chains.training.scopes import by_scope, scope_of
from corpus.jobs import runner
from corpus.jobs.locks import exclusive
from corpus.jobs.tasks import task
from corpus.models import Collection, Document, Job, Upload
from corpus.text.messages import Message

# A long backlog is worked off in lanes: jobs that each take a few free batches and then queue again, so that
# other work gets its turn. Any worker can take a lane. The last is for the uploads' worker, and brief.
LANES = 5
BATCHES_A_JOB, BATCHES_A_QUICK_JOB = 10, 2


def current_suggestion(chain: Chain) -> Suggestion:
    """It never waits for the backlog. An approved chain keeps the suggestion that it was approved against."""
    scope, is_open = scope_of(chain.collection), chain.state != Chain.State.APPROVED
    stored = Suggestion.objects.filter(chain=chain).first()
    if stored is None or (
        stored.asked != live_model(scope=scope).name if is_open else stored.model in barred(scope)
    ):
        storing.suggest([chain.pk])
        # There is none if the text was corrected or purged meanwhile.
        if (stored := Suggestion.objects.filter(chain=chain).first()) is None:
            return current_suggestion(get_object_or_404(Chain, pk=chain.pk))
    rules = HouseRules.of(scope)
    current = storing.readjusted(stored, chain.document, rules)
    if not storing.differs(current, stored):
        stored.habits = current.habits
    elif is_open:
        storing.readjust([chain.pk], rules)
        return current
    return stored


def suggest_backlog_later(lane: int = 0) -> Job:
    arguments = {"lane": lane} if lane else {}
    title = Message("Suggesting chains")
    return runner.enqueue(
        suggest_backlog, title, slow=lane < LANES - 1, collection=None, user=None, **arguments
    )


@task(TASK)
def suggest_backlog(job: Job, lane: int = 0) -> None:
    collections, most = (
        Collection.objects.kept(),
        BATCH * (BATCHES_A_JOB if job.slow else BATCHES_A_QUICK_JOB),
    )
    total, left = open_chains(collections).count(), backlog(collections).count()
    if not lane and left > most:
        for other in range(1, LANES):
            suggest_backlog_later(other)
    started, done = time.monotonic(), 0
    for keys in _free_batches():
        job.report(total - left + done, total)
        storing.suggest(keys)
        if (done := done + len(keys)) >= most:
            break
    if done >= BATCH:
        TrainingConfig.objects.update(seconds_a_suggestion=(time.monotonic() - started) / done)
    if done and backlog(collections).exists():
        suggest_backlog_later(lane)


def _free_batches() -> Iterator[list[int]]:
    """Batches that no other worker has, each locked until the next is asked for.

    First the decisions without any suggestion, or each new model would put them behind the rest again.
    Of these, first those without a gold chain: they cannot be found by their chain until then.
    An upload that is still being read is left to its own parts, or to its end.
    """
    waiting = backlog(Collection.objects.kept()).alias(has_suggestion=Q(suggestion__isnull=False))
    waiting = waiting.exclude(document__in=Document.objects.filter(upload__in=Upload.objects.being_read()))
    first = waiting.order_by("has_suggestion", "origin", "pk")[: LANES * BATCHES_A_JOB * BATCH]
    batches = defaultdict(list)
    for key in first.values_list("pk", flat=True):
        batches[key // BATCH].append(key)
    for number, keys in batches.items():
        with exclusive(f"suggesting {number}", wait=False) as is_ours:
            if is_ours and (left := list(waiting.filter(pk__in=keys).values_list("pk", flat=True))):
                yield left


def follow_habits_later() -> Job:
    return runner.enqueue(follow_habits, Message("Applying the house’s habits"))


@task("follow-habits")
def follow_habits(job: Job) -> None:
    """Brings the stored suggestions in line with the habits and settings, where those have changed."""
    followed, now = TrainingConfig.current().followed, {}
    for scope, collections in by_scope(Collection.objects.kept()).items():
        rules = HouseRules.of(scope)
        now[str(scope)] = [*rules.digest, collections]
        if (before := followed.get(str(scope))) != now[str(scope)]:
            is_cut_anew = (before[0] if before else repr(Preferences())) != rules.digest[0]
            keys = _to_readjust(collections, rules, is_cut_anew)
            for start in range(0, len(keys), BATCH):
                job.report(start, len(keys))
                storing.readjust(keys[start : start + BATCH], rules)
    if now != followed:
        TrainingConfig.objects.update(followed=now)


def _to_readjust(collections: list[int], rules: HouseRules, is_cut_anew: bool) -> list[int]:
    """For habits the short columns tell, so only the suggestions that change are read in full."""
    chains = open_chains(Collection.objects.filter(pk__in=collections)).exclude(suggestion=None)
    if is_cut_anew:
        return list(chains.values_list("pk", flat=True))
    before_habits = Coalesce("suggestion__before_habits", "suggestion__norms")
    rows = chains.values_list("pk", "document__court", "document__docket", "suggestion__norms", before_habits)
    return [
        key
        for key, court, docket, norms, before in rows.iterator()
        if follow(before, field_of(court, docket), rules.habits).norms != norms
    ]
