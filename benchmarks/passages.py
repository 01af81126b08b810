"""Passages: `python -m benchmarks.passages pages`, `… trash` and `… dense`. Times are CPU times.

pages  The server's time for the pages of `treaties`.
trash  Trashing a mined decision of `bgh-criminal`, with all the background work that this starts.
dense  Making and drawing a graph in which 41 sentences follow each other in nearly every order.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from corpus.passages.mining import drawing
from corpus.passages.mining.assembly import assemble
from corpus.passages.mining.standard import Form, StandardSentence, Use, Wording
from tests.installation import Installation
from tools.data import DATA

DENSE_SENTENCES, DENSE_EDGES = 41, 1600


def cpu_seconds(work: Callable[[], Any]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def mined(installation: Installation, corpus: str) -> Any:
    from corpus.models import Collection
    from corpus.passages.runs import mine_collection

    if not Collection.objects.filter(name=corpus).exists():
        installation.run("ingest", DATA / f"passages/{corpus}.jsonl.gz", "--collection", corpus)
    collection = Collection.objects.get(name=corpus)
    if not collection.minings.exists():
        mine_collection(collection)
    return collection


def run_jobs(collection: Any, *tasks: str) -> None:
    """Those of the collection; of these tasks only, where some are named."""
    from corpus.jobs import runner

    jobs = collection.jobs.unfinished().order_by("pk")
    while job := (jobs.filter(task__in=tasks) if tasks else jobs).first():
        runner.run(job.pk)


def pages(installation: Installation) -> None:
    from django.test import Client

    from corpus.models import User
    from corpus.passages.models import Passage

    collection, client = mined(installation, "treaties"), Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get_or_create(username="reader")[0])

    def visit(url: str) -> None:
        assert client.get(url).status_code == 200, url

    def report(name: str, urls: list[str]) -> None:
        times = [1000 * cpu_seconds(partial(visit, url)) for url in urls]
        print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")

    print(
        f"job that draws the large graphs: {cpu_seconds(partial(run_jobs, collection, 'draw-graphs')):.1f} s"
    )
    urls = [passage.get_absolute_url() for passage in Passage.objects.of(collection).order_by("-size", "key")]
    visit(urls[-1] + "?view=ids")  # imports
    listing = f"/collections/{collection.pk}/passages/"
    report("graph, first visit", urls)
    report("reading view", [url + "?view=reading" for url in urls[:30]])
    report("sentence", [f"{listing}sentences/{number}/" for number in range(1, 31)])
    report("passage list", [listing] * 5)


def trash(installation: Installation) -> None:
    from corpus.models import User
    from corpus.trash import deletion

    collection, user = mined(installation, "bgh-criminal"), User.objects.get_or_create(username="editor")[0]
    run_jobs(collection)
    for document in random.Random(0).sample(list(collection.documents.kept().order_by("pk")), 5):
        request = cpu_seconds(partial(deletion.delete, document, user))
        passages = cpu_seconds(partial(run_jobs, collection, "withdraw-trashed"))
        rest = cpu_seconds(partial(run_jobs, collection))
        print(f"{document}: request {request:.2f} s, passages {passages:.2f} s, findings {rest:.2f} s")


def dense(_: Installation) -> None:
    draw = random.Random(0)
    ids = range(1, DENSE_SENTENCES + 1)
    links = draw.sample(list(permutations(ids, 2)), DENSE_EDGES)
    uses: dict[int, list[Use]] = {id: [] for id in ids}
    for document, link in enumerate(link for link in links for _ in range(draw.randint(3, 12))):
        for position, id in enumerate(link):
            uses[id].append(Use(document, position, 0, 0, False))
    text = "Der Mieter hat die Pflicht Nummer {} unverzüglich und auf eigene Kosten zu erfüllen."
    sentences = {
        id: StandardSentence(id, (Form((), (Wording(text.format(id), (), tuple(uses[id])),)),)) for id in ids
    }
    start = time.process_time()
    graph = assemble(links, sentences)
    print(f"graph, with {graph.removed_edges} edges removed: {time.process_time() - start:.2f} s")
    for view in ("text", "ids"):
        start = time.process_time()
        element = drawing.for_page(drawing.render(drawing.lay_out(drawing.to_dot(graph, view)), "svg"), graph)
        print(f"view {view}: {time.process_time() - start:.2f} s, {len(element) // 1000} kB")


def main() -> None:
    parts = {"pages": pages, "trash": trash, "dense": dense}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--home", type=Path, help="keep the installation here, for the next run")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        installation = Installation(options.home or Path(folder, "home"))
        installation.adopt()
        parts[options.part](installation)


if __name__ == "__main__":
    main()
