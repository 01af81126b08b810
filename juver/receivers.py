"""Carries a purge on to the safety copies."""

from corpus.events import PurgeFinished, receiver


@receiver(PurgeFinished)
def on_purged(event: PurgeFinished) -> None:
    from juver.backup.purging import drop_copies_with_purged_text

    drop_copies_with_purged_text()
