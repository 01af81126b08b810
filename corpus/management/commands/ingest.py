from functools import partial
from typing import Any

from django.core.management.base import CommandParser

from corpus.ingest import annotating
from corpus.ingest.intake import ingest
from corpus.management.base import JuverCommand, collection_named
from corpus.reading.sources import expand_paths


class Command(JuverCommand):
    help = "Store documents in a collection. Returns when they are searchable."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or a ZIP")
        parser.add_argument("--collection", required=True, metavar="NAME", help="created if it is new")
        parser.add_argument(
            "--annotate",
            action="store_true",
            help="also suggest chains and fields and check for deviations, which a server does otherwise",
        )

    def handle(self, *, paths: list[str], collection: str, annotate: bool, **_: Any) -> None:
        target = collection_named(collection.strip(), create=True)
        then = partial(annotating.annotate, progress=self.progress) if annotate else None
        intake = ingest(expand_paths(paths), target, self.report, self.progress, then)
        counts = {
            "stored": intake.stored,
            "known": intake.known,
            "deleted": intake.deleted,
            "attached": intake.attached,
            "failed": self.failures,
        }
        summary = (
            "{stored} stored, {known} already there, {attached} rows of a list applied, {failed} failed."
        )
        if intake.deleted:
            summary += " {deleted} were deleted earlier, and stay deleted."
        self.answer({"collection": target.name, **counts}, f"{target}: {summary.format(**counts)}")
