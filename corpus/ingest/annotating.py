"""For a command: the work that follows an import, on all cores and without a server."""

import django

from corpus import events
from corpus.ingest.parts import PART_SOURCES
from corpus.jobs import write_priority
from corpus.models import Collection
from corpus.reading.cores import on_all_cores
from corpus.text.progress import Progress, silent


def annotate(collection: Collection, progress: Progress = silent) -> None:
    """It goes over the whole collection, and so also catches up on an import that was cut short."""
    keys = list(collection.documents.kept().order_by("pk").values_list("pk", flat=True))
    parts = [
        (collection.pk, keys[start : start + PART_SOURCES]) for start in range(0, len(keys), PART_SOURCES)
    ]
    results = (
        on_all_cores(_annotate_part, parts, django.setup) if len(parts) > 1 else map(_annotate_part, parts)
    )
    for number, _ in enumerate(results, 1):
        progress(min(number * PART_SOURCES, len(keys)), len(keys))


def _annotate_part(part: tuple[int, list[int]]) -> None:
    collection, keys = part
    with write_priority.giving_way():
        events.PartImported(Collection.objects.get(pk=collection), keys).publish()
