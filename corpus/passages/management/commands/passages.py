from textwrap import shorten
from typing import Any

from django.core.management.base import CommandError, CommandParser

from corpus.management.base import JuverCommand, collection_named
from corpus.passages.listing import passages_json
from corpus.passages.models import Mining


class Command(JuverCommand):
    help = "List the standardized passages of a collection."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("collection")

    def handle(self, *, collection: str, **options: Any) -> None:
        found = collection_named(collection)
        if not Mining.current(found) and not found.house_clauses.exists():
            raise CommandError(f"{collection!r} has not been mined yet. Run `juver mine` first.")
        for passage in passages_json(found):
            self.answer(passage, _for_people(passage))


def _for_people(passage: dict[str, Any]) -> str:
    lines = [f"{passage['id']}  {passage['documents']} documents  {passage['name']}".rstrip()]
    lines += (
        f"  [{n['id']}] {n['count']}× {shorten(n['text'], 100, placeholder=' …')}" for n in passage["nodes"]
    )
    lines += (f"  removed: {e['from']} → {e['to']} ({e['count']}×)" for e in passage["edges"] if e["removed"])
    return "\n".join(lines) + "\n\n"
