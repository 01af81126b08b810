from itertools import islice
from typing import Any

from django.core.management.base import CommandParser

from chains.methods.contract import Case, SuggestedChain
from chains.suggestions.suggesting import BATCH, candidate_json
from chains.training.live import live_model
from corpus.management.base import JuverCommand


class Command(JuverCommand):
    help = "Suggest norm chains. Stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or a ZIP")
        parser.add_argument("--method", metavar="NAME", help="default: that of the live model")

    def handle(self, *, paths: list[str], method: str | None, **_: Any) -> None:
        model = live_model(method)
        documents = self.documents(paths)
        while batch := list(islice(documents, BATCH)):
            suggestions = model.method.suggest(
                [Case.of(document.body, document.metadata) for document in batch]
            )
            for document, suggestion in zip(batch, suggestions, strict=True):
                row = {
                    "id": document.id,
                    "source": document.source,
                    "model": model.name,
                    "remembered": suggestion.remembered,
                    "norms": [candidate_json(candidate) for candidate in suggestion.norms],
                    "candidates": [candidate_json(candidate) for candidate in suggestion.candidates],
                }
                self.answer(row, f"{document.id}: {_summary(suggestion)}")


def _summary(suggestion: SuggestedChain) -> str:
    chain = ", ".join(f"{candidate.norm} ({candidate.score:.0%})" for candidate in suggestion.norms)
    caveat = " [no prediction: the model learned from this decision]" if suggestion.remembered else ""
    return (chain or "no suggestion") + caveat
