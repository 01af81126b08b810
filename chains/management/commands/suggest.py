from itertools import islice
from typing import Any

from django.core.management.base import CommandParser

from chains.methods.contract import Case
from chains.suggestions.answering import BATCH, suggest_json
from chains.training.live import live_model
from chains.training.scopes import default_scope, scope_of
from corpus.management.base import JuverCommand, collection_named
from corpus.models import Collection


class Command(JuverCommand):
    help = "Suggest norm chains. Stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or a ZIP")
        parser.add_argument("--method", metavar="NAME", help="default: that of the live model")
        parser.add_argument(
            "--collection", metavar="NAME", help="also use what this restricted one has taught"
        )

    def handle(self, *, paths: list[str], method: str | None, collection: str | None, **_: Any) -> None:
        scope = (
            scope_of(collection_named(collection)) if collection else default_scope(Collection.objects.kept())
        )
        live_model(method, scope)  # refuses before any file is read
        documents = self.documents(paths)
        while batch := list(islice(documents, BATCH)):
            cases = [Case.of(document.body, document.metadata) for document in batch]
            for document, row in zip(batch, suggest_json(cases, scope, method), strict=True):
                self.answer(
                    {"id": document.id, "source": document.source} | row, f"{document.id}: {_summary(row)}"
                )


def _summary(row: dict[str, Any]) -> str:
    chain = ", ".join(f"{norm['text']} ({norm['score']:.0%})" for norm in row["norms"])
    caveat = " [no prediction: the model learned from this decision]" if row["remembered"] else ""
    return (
        (chain or "no suggestion") + caveat + "".join(f" [habit: {habit['text']}]" for habit in row["habits"])
    )
