"""What the commands have in common: JSON lines, progress, and bad files that do not stop the rest."""

import json
import sys
import time
from collections.abc import Iterable, Iterator
from math import ceil
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from corpus.jobs import write_priority
from corpus.models import Collection
from corpus.reading.document import Failure, ParsedDocument
from corpus.text.messages import Message, Refusal


class JuverCommand(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }
    failures = 0
    _reported_at = 0.0
    _total = 0
    _began = (0.0, 0)  # when this total was first reported, and how much of it was done

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")
        return parser

    def execute(self, *args: Any, **options: Any) -> None:
        self.as_json = options["json"]
        try:
            with write_priority.giving_way():
                super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal.message)) from refusal
        if self.failures:
            raise CommandError(f"{self.failures} could not be read.")

    def answer(self, row: dict[str, Any], for_people: str) -> None:
        self.stdout.write(json.dumps(row, ensure_ascii=False, default=str) if self.as_json else for_people)

    def progress(self, done: int, total: int) -> None:
        now = time.monotonic()
        if total != self._total:  # another step of the work
            self._total, self._began = total, (now, done)
        if sys.stderr.isatty() and now - self._reported_at > 0.2:
            self._reported_at, line = now, f"{done}/{total}" if total else str(done)
            if total > done > self._began[1]:
                seconds = (now - self._began[0]) / (done - self._began[1]) * (total - done)
                line += f", about {ceil(seconds / 60)} min left"
            self.stderr.write(f"{line:40}", style_func=str, ending="\r")

    def report(self, failure: Failure) -> None:
        self.failures += 1
        self.stderr.write(f"{failure.source}: {failure.cause}")

    def documents(self, paths: Iterable[str]) -> Iterator[ParsedDocument]:
        """The documents in files, folders and ZIPs, read on all cores."""
        from corpus.reading.batch import read_all
        from corpus.reading.sources import expand_paths

        for _, result in read_all(expand_paths(paths)):
            if isinstance(result, Failure):
                self.report(result)
            elif documents := [part for part in result if isinstance(part, ParsedDocument)]:
                yield from documents
            elif result:
                self.report(
                    Failure(result[0].source, Message("This is a list of chains, for `juver ingest`."))
                )


def collection_named(name: str, *, create: bool = False) -> Collection:
    collections = Collection.objects.kept()
    if collections.filter(name=name).count() > 1:  # a guess might put unpublished documents in the open
        raise CommandError(f"Several collections are named {name!r}. Rename one in its settings.")
    if create:
        return collections.get_or_create(name=name)[0]
    if found := collections.filter(name=name).first():
        return found
    names = ", ".join(collections.values_list("name", flat=True)) or "none"
    raise CommandError(f"There is no collection named {name!r}. Collections: {names}.")
