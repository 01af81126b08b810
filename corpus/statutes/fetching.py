"""Takes laws and decisions from a portal into the database, and remembers how far it got."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from io import BytesIO
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from django.utils import timezone

from corpus.ingest.intake import ingest
from corpus.models import Collection
from corpus.norms.laws import abbreviation_key, by_title, registered_under, title_key, without_year
from corpus.norms.query import canonical_law
from corpus.reading.document import Failure
from corpus.reading.sources import Source, expand
from corpus.statutes.importing import import_statutes, is_no_figure
from corpus.statutes.models import Download
from corpus.statutes.portal import Item, Portal
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress

FRESH_FOR = timedelta(days=7)  # a law that was fetched since is not asked for again
BATCH = 20  # of decisions; an interrupted run fetches at most these again

OnFailure = Callable[[Failure], None]


def fetch_statutes(portal: Portal, laws: Sequence[str], on_failure: OnFailure, progress: Progress) -> int:
    """Fetch these laws, or all where none is named. Gives the number that are new or changed."""
    items = portal.items()
    if laws:
        named = _by_name(items)
        if unlisted := sorted(law for law in laws if _key(law) not in named):
            raise Refusal(Message("The portal does not list %(laws)s.", {"laws": ", ".join(unlisted)}))
        items = [item for law in laws for item in named[_key(law)]]
    Download.objects.filter(collection=None, fetched_at__lt=timezone.now() - FRESH_FOR).delete()
    return _fetch(portal, items, None, import_statutes, 1, on_failure, progress)


def _by_name(items: list[Item]) -> dict[str, list[Item]]:
    """The portal lists titles only, which many laws share. A law's folder is often its abbreviation."""
    named: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        title = title_key(without_year(item.title))
        folder = PurePosixPath(urlsplit(item.url).path).parent.name
        names = (by_title(title), *registered_under(title), canonical_law(folder.replace("_", " ")))
        for key in set(map(_key, filter(None, names))):
            named[key].append(item)
    return named


def _key(law: str) -> str:
    return abbreviation_key(without_year(law))


def decisions_of(portal: Portal, court: str, since: int) -> list[Item]:
    items = portal.items()
    by_court = [item for item in items if item.court.casefold().partition(" ")[0] == court.casefold()]
    if not by_court:
        courts = ", ".join(sorted({item.court.partition(" ")[0] for item in items}))
        raise Refusal(
            Message(
                "The portal lists no court %(court)s, only %(courts)s.", {"court": court, "courts": courts}
            )
        )
    return [item for item in by_court if item.date[:4] >= f"{since:04}"]


def fetch_decisions(
    portal: Portal, items: list[Item], collection: Collection, on_failure: OnFailure, progress: Progress
) -> int:
    """Gives the number of decisions that are new to the collection."""

    def take(sources: list[Source | Failure], on_failure: OnFailure) -> int:
        return ingest(sources, collection, on_failure).stored

    return _fetch(portal, items, collection, take, BATCH, on_failure, progress)


def _fetch(
    portal: Portal,
    items: list[Item],
    collection: Collection | None,
    take: Callable[[list[Source | Failure], OnFailure], int],
    batch_size: int,
    on_failure: OnFailure,
    progress: Progress,
) -> int:
    """A file counts as done once it is stored without a failure."""
    done = set(Download.objects.filter(collection=collection).values_list("url", flat=True))
    urls = [url for url in dict.fromkeys(item.url for item in items) if url not in done]
    stored = 0
    for start in range(0, len(urls), batch_size):
        sources: dict[str, list[Source | Failure]] = {}
        try:
            for url in urls[start : start + batch_size]:
                sources[url] = list(_download(portal, url))
                progress(start + len(sources), len(urls))
        finally:  # what has arrived is kept, whatever stops the run
            failures: list[Failure] = []
            stored += take([source for files in sources.values() for source in files], failures.append)
            for failure in failures:
                on_failure(failure)
            whole = (url for url in sources if not any(f.source.startswith(_name(url)) for f in failures))
            Download.objects.bulk_create(Download(url=url, collection=collection) for url in whole)
    return stored


def _download(portal: Portal, url: str) -> Iterator[Source | Failure]:
    data = portal.get(url)
    if data is None:
        yield Failure(_name(url), Message("The portal lists this file, but no longer has it."))
    else:
        yield from filter(is_no_figure, expand(_name(url), BytesIO(data)))


def _name(url: str) -> str:
    return urlsplit(url).path.lstrip("/")
