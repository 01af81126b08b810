"""Keeps habits in step with the chains, and suggestions in step with the habits."""

from chains.events import ChainsChanged
from chains.suggestions import storing
from chains.suggestions.answering import BATCH
from chains.suggestions.suggesting import follow_habits_later, suggest_backlog_later
from chains.training import habits, live
from chains.training.backlog import backlog
from corpus.events import (
    AccessChanged,
    DocumentCorrected,
    DocumentsPurging,
    PartImported,
    TrashChanged,
    receiver,
)
from corpus.models import Collection


@receiver(ChainsChanged)
def on_chains_changed(event: ChainsChanged) -> None:
    if any(chain.revision for chain in event.chains):  # else they only got new suggestions
        habits.recount()


@receiver(DocumentCorrected)
def on_corrected(event: DocumentCorrected) -> None:
    habits.recount()


@receiver(TrashChanged)
def on_trash_changed(event: TrashChanged) -> None:
    habits.recount()


@receiver(DocumentsPurging)
def on_purging(event: DocumentsPurging) -> None:
    habits.recount()


@receiver(AccessChanged)
def on_access_changed(event: AccessChanged) -> None:
    storing.withdraw_barred()
    live.live_model()  # which asks for a new one if this one may no longer answer
    habits.recount()
    suggest_backlog_later()


@receiver(habits.HabitsOutdated)
def on_habits_outdated(event: habits.HabitsOutdated) -> None:
    follow_habits_later()


@receiver(habits.PrintedChainsWanted)
def on_printed_chains_wanted(event: habits.PrintedChainsWanted) -> None:
    _suggest(event.keys)


@receiver(PartImported)
def on_part_imported(event: PartImported) -> None:
    waiting = backlog(Collection.objects.kept().filter(pk=event.collection.pk)).filter(pk__in=event.keys)
    _suggest(list(waiting.values_list("pk", flat=True)))


def _suggest(keys: list[int]) -> None:
    for start in range(0, len(keys), BATCH):
        storing.suggest(keys[start : start + BATCH])
