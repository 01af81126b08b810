from typing import Any

from django.core.management.base import CommandParser

from corpus.management.base import JuverCommand
from corpus.reading.sources import expand_paths
from corpus.statutes.importing import import_statutes
from corpus.statutes.models import StatuteVersion


class Command(JuverCommand):
    help = "Import laws in the XML of gesetze-im-internet.de. Without a path, list the imported ones."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="*", metavar="PATH", help="a file, a folder or a ZIP")

    def handle(self, *, paths: list[str], **_: Any) -> None:
        laws = StatuteVersion.objects.current()
        if paths:
            stored = import_statutes(expand_paths(paths), self.report, self.progress)
            counts = {"stored": stored, "laws": laws.count(), "failed": self.failures}
            self.answer(
                counts, "{stored} new or changed, {laws} laws in all, {failed} failed.".format(**counts)
            )
            return
        for row in laws.values("law", "title", "status"):
            self.answer(dict(row), "{law}: {title}".format(**row))
