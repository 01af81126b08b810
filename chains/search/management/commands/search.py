from typing import Any

from django.core.management.base import CommandParser

from chains.search.finding import Search
from chains.search.loading import listed
from chains.search.query import Scope
from corpus.management.base import JuverCommand, collection_named
from corpus.models import Collection
from corpus.norms.notation import format_chain


class Command(JuverCommand):
    help = "Find documents by a norm in their chain, by words or by docket number."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("query", nargs="+", metavar="QUERY", help='such as "§ 548 BGB Verjährung"')
        parser.add_argument("--cited", action="store_true", help="also those that merely cite the norm")
        parser.add_argument("--collection", metavar="NAME", help="default: all")

    def handle(self, *, query: list[str], cited: bool, collection: str | None, **_: Any) -> None:
        parameters = {
            "q": " ".join(query),
            "scope": Scope.ALL if cited else Scope.CHAIN,
            "collection": collection and collection_named(collection).pk,
        }
        search = Search.asked(parameters, Collection.objects.kept())
        likely = []
        if search.query.norms and not cited and search.facet("scope")[Scope.LIKELY]:
            likely = Search.asked(parameters | {"scope": Scope.LIKELY}, Collection.objects.kept()).keys
        for item in listed(search.keys + likely):
            is_likely = search.stands(item.document.pk, Scope.LIKELY)
            chain = f": {format_chain(item.norms)} [{item.status}]" if item.norms else ""
            mark = " [likely, but not in the suggested chain]" * is_likely
            self.answer(item.as_json() | {"likely": is_likely}, f"{item.document}{chain}{mark}")
        if not search.keys and not likely:
            citing = search.facet("scope")[Scope.CITED]
            hint = f" in a chain; --cited gives the {citing} that cite it" if citing else ""
            self.stderr.write(f"Nothing found{hint}.", style_func=str)
