from typing import Any

from django.core.management.base import CommandError, CommandParser

from corpus.deviations.checking.check import Checked
from corpus.deviations.checking.findings import Deviation
from corpus.deviations.checking.redline import as_text, redline_of
from corpus.deviations.standards import Standard, standard_of, with_accepted
from corpus.management.base import JuverCommand, collection_named
from corpus.models import Collection
from corpus.passages.models import MiningSettings
from corpus.reading.document import ParsedDocument


class Command(JuverCommand):
    help = "Check documents against the standard text of a collection. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or a ZIP")
        parser.add_argument(
            "--collection",
            metavar="NAME",
            help="default: the one that a row names, else the one that fits best",
        )

    def handle(self, *, paths: list[str], collection: str | None, **options: Any) -> None:
        with_standard = MiningSettings.objects.exclude(stamp=None).values("collection")
        self.collections = list(Collection.objects.kept().filter(pk__in=with_standard))
        self.loaded: dict[Collection, Standard | None] = {}
        if collection and collection_named(collection) not in self.collections:
            raise CommandError(f"{collection!r} has not been mined yet. Run `juver mine` first.")
        if not self.collections:
            raise CommandError("No collection has been mined yet. Run `juver mine` first.")
        for document in self.documents(paths):
            standard, checked = self.check_against(collection or document.collection, document)
            deviations = with_accepted(standard.collection, checked.deviations)
            row = {"id": document.id, "source": document.source, "collection": standard.collection.name}
            self.answer(
                row | {"deviations": [found.as_json() for found in deviations]}, _for_people(row, deviations)
            )

    def check_against(self, name: str, document: ParsedDocument) -> tuple[Standard, Checked]:
        """The collection of that name, or else the one whose standard covers the most of the text."""
        collections = [each for each in self.collections if each.name == name] or self.collections
        for needed in set(collections) - set(self.loaded):
            self.loaded[needed] = standard_of(needed)
        standards = filter(None, map(self.loaded.get, collections))
        results = [(standard, standard.check(document.body, document.metadata)) for standard in standards]
        return max(results, key=lambda result: result[1].covered)


def _for_people(row: dict[str, str], deviations: list[Deviation]) -> str:
    material = [deviation for deviation in deviations if deviation.is_material]
    minor = len(deviations) - len(material)
    lines = [f"{row['id']}: {len(material)} material, {minor} minor ({row['collection']})"]
    for deviation in material:
        lines.append(f"  {deviation.reason.label}. {' '.join(map(str, deviation.evidence))}")
        lines.append(f"    {as_text(redline_of(deviation))}")
    return "\n".join(lines)
