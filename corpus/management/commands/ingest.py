from typing import Any

from django.core.management.base import CommandParser

from corpus.ingest.intake import ingest
from corpus.management.base import JuverCommand, collection_named
from corpus.reading.sources import expand_paths


class Command(JuverCommand):
    help = "Store documents in a collection. Returns when they are searchable."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or a ZIP")
        parser.add_argument("--collection", required=True, metavar="NAME", help="created if it is new")

    def handle(self, *, paths: list[str], collection: str, **_: Any) -> None:
        target = collection_named(collection.strip(), create=True)
        intake = ingest(expand_paths(paths), target, self.report, self.progress)
        counts = {
            "stored": intake.stored,
            "known": intake.known,
            "deleted": intake.deleted,
            "attached": intake.attached,
            "failed": self.failures,
        }
        summary = "{stored} stored, {known} already there, {attached} chains attached, {failed} failed."
        if intake.deleted:
            summary += " {deleted} were deleted earlier, and stay deleted."
        self.answer({"collection": target.name, **counts}, f"{target}: {summary.format(**counts)}")
