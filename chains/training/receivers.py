"""Replaces the live model when what it learned is purged or restricted, or its format is outdated."""

from django.db import transaction

from chains.events import ModelSwitched
from chains.methods.registry import DEFAULT
from chains.training import archives, live, schedule, versions
from chains.training.models import TrainingConfig, Version
from corpus.events import DocumentsPurging, receiver


@receiver(DocumentsPurging)
@transaction.atomic
def on_purging(event: DocumentsPurging) -> None:
    config, purged = TrainingConfig.locked(), {document.pk for document in event.documents}
    knowing = [
        version for version in Version.objects.filter(erased="") if not purged.isdisjoint(version.learned)
    ]
    versions.erase(knowing, Version.Erased.PURGE)
    for method in {version.method for version in knowing}:
        archives.delete_checkpoints(method)
    if config.live and config.live in knowing:
        schedule.retrain_later(config)
        earlier = live.accepted_versions(config.method).filter(pk__lt=config.live.pk)
        versions.switch(config, earlier.first(), None)


@receiver(live.ModelExposed)
def on_exposed(event: live.ModelExposed) -> None:
    ModelSwitched().publish()
    schedule.retrain_later(TrainingConfig.current())


@receiver(live.ModelOutdated)
@transaction.atomic
def on_outdated(event: live.ModelOutdated) -> None:
    """The starter becomes live, so the retraining is asked for once, however it ends."""
    config = TrainingConfig.locked()
    if config.live_id == event.version.pk and config.method == DEFAULT:
        schedule.retrain_later(config)
        versions.switch(config, None, None)
