"""Carries a purge on to the safety copies."""

from corpus.events import PurgeFinished, SafetyCopiesWanted, receiver


@receiver(PurgeFinished)
def on_purged(event: PurgeFinished) -> None:
    from juver.backup.purging import drop_copies_with_purged_text

    drop_copies_with_purged_text()


@receiver(SafetyCopiesWanted)
def on_copies_wanted(event: SafetyCopiesWanted) -> None:
    from juver.backup.purging import dates_of_copies

    event.written_at.extend(dates_of_copies())
