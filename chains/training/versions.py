"""Changing which version is live, and erasing versions."""

from collections.abc import Iterable

from django.db import transaction

from chains.events import ModelSwitched
from chains.training import archives, live
from chains.training.models import TrainingConfig, Version
from corpus.models import AuditEntry, User
from corpus.text.messages import Message, Refusal

KEPT = 10  # of each method, besides the live one


def activate(version: Version | None, user: User | None) -> None:
    """Make a version live, or with None the starter model."""
    if version and not version.erased and not live.reload(version):
        raise Refusal(live.unreadable(version))
    with transaction.atomic():
        config = TrainingConfig.locked()
        if version and not Version.objects.usable().filter(pk=version.pk).exists():
            raise Refusal(Message("Model %(name)s has been removed.", {"name": str(version)}))
        switch(config, version, user)


def switch(config: TrainingConfig, version: Version | None, user: User | None) -> None:
    """`config` is the locked row."""
    config.live = version
    config.save(update_fields=["live"])
    AuditEntry.record(user, AuditEntry.Action.MODEL, str(version or live.STARTER))
    ModelSwitched().publish()


def erase_old(config: TrainingConfig, newest: Version) -> None:
    """A version that failed its test never displaces one that an admin might return to."""
    older = Version.objects.usable().filter(method=newest.method).exclude(pk=config.live_id or 0)
    failed = older.filter(validation=Version.Validation.WORSE)
    erase([*older.exclude(pk__in=failed)[KEPT:], *failed[1:]], Version.Erased.OLD)


def erase_abandoned(method: str) -> None:
    """What runs left that never finished, even after a purge erased them. Only while none is under way."""
    unfinished = Version.objects.filter(method=method, validation=Version.Validation.UNFINISHED)
    erase(unfinished.exclude(erased=Version.Erased.OLD).defer("learned"), Version.Erased.OLD)


def erase(versions: Iterable[Version], why: Version.Erased) -> None:
    """Files go first: after a crash, the row is still there to say whose words they hold."""
    for version in versions:
        archives.delete(version)
        Version.objects.filter(pk=version.pk).update(erased=why, learned=[])
