from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from chains.export.exporting import FORMATS, export_search
from chains.search.finding import Search
from chains.search.query import Order, Query
from corpus.management.base import JuverCommand, collection_named
from corpus.models import Collection
from corpus.norms.notation import STYLES


class Command(JuverCommand):
    help = "Write a collection with its chains to a file. Chains that no one has approved are marked."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="COLLECTION")
        parser.add_argument("--format", required=True, choices=FORMATS, help="xml and legaldocml give a ZIP")
        parser.add_argument("--output", required=True, type=Path, metavar="FILE")
        parser.add_argument("--style", choices=STYLES, default="plain", help="house style in csv and xlsx")

    def handle(self, *, name: str, format: str, output: Path, style: str, **_: Any) -> None:
        search = Search(Query(order=Order.OLDEST), Collection.objects.filter(pk=collection_named(name).pk))
        output = output.resolve()
        if output.exists() and not output.is_file():
            raise CommandError(f"Cannot write {output}: it is no file.")
        beside = output.parent / f"{output.name}.part"
        try:
            with beside.open("wb") as file:
                for done, chunk in enumerate(export_search(search, format, style, user=None).chunks):
                    file.write(chunk)
                    self.progress(min(done, len(search.keys)), len(search.keys))
            beside.replace(output)
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from error
        finally:
            beside.unlink(missing_ok=True)
        row = {"output": str(output), "documents": len(search.keys)}
        self.answer(row, f"Wrote {len(search.keys)} documents to {output}.")
