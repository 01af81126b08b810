"""A document that is removed for good takes along the models that learned its words."""

from django.db import transaction

from chains.training import archives, live, schedule, versions
from chains.training.models import Setup, Version
from corpus.events import DocumentsPurging, receiver


@receiver(DocumentsPurging)
@transaction.atomic
def on_purging(event: DocumentsPurging) -> None:
    setup, purged = Setup.locked(), {document.pk for document in event.documents}
    knowing = [
        version for version in Version.objects.filter(erased="") if not purged.isdisjoint(version.learned)
    ]
    versions.erase(knowing, Version.Erased.PURGE)
    for method in {version.method for version in knowing}:
        archives.delete_checkpoints(method)
    if setup.live and setup.live in knowing:
        schedule.retrain_later(setup)
        earlier = live.sound_versions(setup.method).filter(pk__lt=setup.live.pk)
        versions.switch(setup, earlier.first(), None)
