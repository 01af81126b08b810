from typing import Any

from django.core.management.base import CommandError, CommandParser

from corpus.management.base import JuverCommand, collection_named
from corpus.passages.models import MiningSettings
from corpus.passages.runs import mine_collection

SUMMARY = (
    "{graphs} passages from {patterns} patterns in {documents} documents "
    "(support {support}; {duplicates} duplicates counted once)."
)


class Command(JuverCommand):
    help = "Find the standardized passages of a collection."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("collection")
        parser.add_argument(
            "--min-support",
            type=int,
            metavar="N",
            help="in how many documents a passage must stand; kept as the collection's setting",
        )

    def handle(self, *, collection: str, min_support: int | None, **options: Any) -> None:
        found = collection_named(collection)
        if min_support is not None:
            if not 2 <= min_support <= 30_000:
                raise CommandError("--min-support must be between 2 and 30000.")
            MiningSettings.objects.update_or_create(collection=found, defaults={"support": min_support})
        statistics = mine_collection(found, self.progress).statistics
        self.answer(statistics, SUMMARY.format(**statistics))
