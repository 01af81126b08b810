from typing import Any

from django.core.management.base import CommandError, CommandParser

from corpus.management.base import JuverCommand, collection_named
from corpus.norms.query import canonical_law
from corpus.statutes import portal
from corpus.statutes.fetching import decisions_of, fetch_decisions, fetch_statutes


class Command(JuverCommand):
    help = (
        "Download laws from gesetze-im-internet.de or decisions from rechtsprechung-im-internet.de,"
        " one a second. An interrupted run goes on where it stopped."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("what", choices=["statutes", "decisions"])
        parser.add_argument("laws", nargs="*", metavar="LAW", help="statutes: only these, such as BGB ZPO")
        parser.add_argument("--court", help="decisions: such as BFH")
        parser.add_argument("--since", type=int, default=0, metavar="YEAR", help="decisions: the first year")
        parser.add_argument("--collection", metavar="NAME", help="decisions: by default the court's name")
        parser.add_argument("--contents", metavar="URL", help="a mirror's table of contents")

    def handle(self, *, what: str, laws: list[str], contents: str | None, **options: Any) -> None:
        if what == "statutes":
            source = portal.Portal(contents or portal.STATUTES)
            stored = fetch_statutes(source, [canonical_law(law) for law in laws], self.report, self.progress)
        elif court := options["court"]:
            source = portal.Portal(contents or portal.DECISIONS)
            items = decisions_of(source, court, options["since"])
            collection = collection_named((options["collection"] or court).strip(), create=True)
            stored = fetch_decisions(source, items, collection, self.report, self.progress)
        else:
            raise CommandError("Name the court, as in --court BFH.")
        self.answer({"stored": stored, "failed": self.failures}, f"{stored} stored, {self.failures} failed.")
