"""Times the search page on a synthetic index: `python -m benchmarks.search [DECISIONS]`.

Some real decisions are stored. Older copies of them fill the index, with their metadata, norms and
frequent words but no text, which takes seconds where an import takes many minutes. Runs on PostgreSQL
under `.ci/with-postgres`; there times are on the clock, and on SQLite CPU times.
"""

import argparse
import datetime
import time
from collections import defaultdict
from copy import copy
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import scale_data
from benchmarks.scale import show
from tests.installation import Installation

REAL, SEARCHES = 500, 200
OPERATORS = [
    "Betrug oder Untreue",
    "§ 263 StGB nicht § 266 StGB",
    "§§ 263 bis 300 StGB",
    "Revision nicht Betrug",
]


def fill(size: int) -> None:
    from django.db import transaction

    from chains.records.rules import searchable
    from chains.search import index
    from chains.search.indexed import Stems, stems_to_index
    from chains.search.models import ChainNorm, Entry
    from chains.search.words import stemmed
    from corpus.models import Document

    asked = set(stemmed(" ".join(scale_data.WORDS)))
    for original in list(Document.objects.select_related("content")):
        stems = stems_to_index("", original.metadata, original.content.body, searchable({}))
        words = " ".join({stem for stem in stems.text.split() if stem in asked or stem.isdigit()})
        copies = [_copy(original, number) for number in range(1, size // REAL)]
        norms = list(ChainNorm.objects.filter(document=original).values("place", "law", "steps", "text"))
        with transaction.atomic():
            Document.objects.bulk_create(copies)
            index.index_documents(dict.fromkeys(copies, Stems(words, stems.gist)))
            Entry.objects.filter(document__in=copies).update(status=Entry.objects.get(pk=original.pk).status)
            ChainNorm.objects.bulk_create(ChainNorm(document=each, **row) for each in copies for row in norms)


def _copy(original: Any, number: int) -> Any:
    """So old that a page lists the real ones."""
    document = copy(original)
    document.pk, document.fingerprint = None, f"{original.pk}/{number}"
    document.date, document.docket_key = datetime.date(1950 + number % 40, 1, 1), document.fingerprint
    document._state.adding = True
    return document


def time_searches() -> None:
    from django.db import connection
    from django.test import Client

    from corpus.models import Content, User

    real = Content.objects.values("text", "structure").first()
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get_or_create(username="reader")[0])
    connection.cursor().execute("ANALYZE")
    queries = list(islice(scale_data.queries(), SEARCHES))
    kinds = ["norm", "words", "norm and word", "docket number"]
    typed = [(kinds[at % len(kinds)], query) for at, query in enumerate(queries)]
    typed += [("operators and ranges", query) for query in OPERATORS * 5]
    _give_texts([query for _, query in typed], real)
    client.get("/search/")  # imports
    times, clock = defaultdict(list), time.process_time if connection.vendor == "sqlite" else time.monotonic
    for kind, query in typed:
        start = clock()
        assert client.get("/search/", {"q": query}).status_code == 200, query
        seconds = clock() - start
        times[kind].append(seconds)
        times["all"].append(seconds)
    show(times)


def _give_texts(queries: list[str], real: Any) -> None:
    """A copy that does get listed needs one."""
    from chains.search.finding import Search
    from chains.search.views import PAGE_SIZE
    from corpus.models import Collection, Content

    for query in queries:
        listed = Search.asked({"q": query}, Collection.objects.all()).keys[:PAGE_SIZE]
        Content.objects.bulk_create(
            (Content(document_id=key, **real) for key in listed), ignore_conflicts=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decisions", type=int, nargs="?", default=50_000)
    parser.add_argument("--home", type=Path, help="keep the installation here, for the next run")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        installation = Installation(options.home or Path(folder, "home"))
        installation.adopt()
        from corpus.models import Document

        if not Document.objects.exists():
            rows = scale_data.write(Path(folder, "rows.jsonl"), scale_data.decisions(0, REAL))
            installation.run("ingest", rows, "--collection", scale_data.ARCHIVE)
            fill(options.decisions)
        time_searches()


if __name__ == "__main__":
    main()
