"""Deviations: `python -m benchmarks.deviations edits`, `… held-out [SEED]` and `… pages`.

edits     The scorer's figures for the scripted edits, through `ingest`, `mine` and `deviations`.
held-out  Mines without 50 treaties and 200 decisions, times their checks, and prints the top 50 findings.
pages     How long the pages of the mined treaties take, and a graph of 230 sentences.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from corpus.deviations.checking.canon import Canon

from benchmarks.mining import CORPORA, bodies, juver
from corpus.deviations.checking.check import Checker
from corpus.deviations.checking.redline import as_text, redline_of
from corpus.passages.mining.mine import mine
from corpus.passages.mining.options import Options
from corpus.passages.mining.sources import MiningDocument
from tools.data import DATA, SCORERS

HELD_OUT = {"treaties": 50, "bgh-criminal": 200}


def ingest_and_mine(home: str, corpus: str) -> None:
    juver(home, "ingest", str(DATA / f"passages/{corpus}.jsonl.gz"), "--collection", corpus)
    output, _, cpu, _ = juver(home, "mine", corpus)
    print(f"{corpus}: {output.strip()} {cpu:.1f} CPU s")


def edits() -> None:
    cases = str(DATA / "passages/edits.jsonl.gz")
    with tempfile.TemporaryDirectory() as home:
        for corpus in CORPORA:
            ingest_and_mine(home, corpus)
        checked = Path(home, "checked.jsonl")
        checked.write_text(juver(home, "deviations", "--json", cases)[0])
        sys.stdout.flush()
        subprocess.run([sys.executable, SCORERS / "score_edits.py", cases, checked], check=True)


def cpu_ms(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return work(), 1000 * (time.process_time() - start)


def held_out(seed: str = "13") -> None:
    findings, all_times = [], []
    for corpus, count in HELD_OUT.items():
        sources = [MiningDocument(number, body) for number, body in enumerate(bodies(corpus), 1)]
        random.Random(int(seed)).shuffle(sources)
        mined = mine(sources[count:], Options())
        links = [link for graph in mined.graphs for link in graph.links]
        checker = Checker(Canon(mined.sentences.values(), links, mined.statistics.support))
        results, times = zip(*(cpu_ms(partial(checker.check, s.body)) for s in sources[:count]), strict=True)
        material = [found for result in results for found in result.deviations if found.is_material]
        median = statistics.median(times)
        print(f"{corpus}: median {median:.0f} ms, {len(material) / count:.1f} material a document")
        findings += [(corpus, found) for found in material]
        all_times += times
    print(f"both: median {statistics.median(all_times):.0f} ms")
    findings.sort(key=lambda finding: -finding[1].score)
    for rank, (corpus, found) in enumerate(findings[:50], 1):
        print(f"{rank}. {corpus}, {found.reason}: {found.evidence[0]}\n   {as_text(redline_of(found))}")


def pages() -> None:
    with tempfile.TemporaryDirectory() as home:
        ingest_and_mine(home, "treaties")
        os.environ.update(JUVER_HOME=home, DJANGO_SETTINGS_MODULE="juver.settings")
        import django

        django.setup()
        _time_pages()


def _time_pages() -> None:
    from django.test import Client

    from corpus.jobs import runner
    from corpus.models import Collection, Job, User
    from corpus.passages import curating, drawings
    from corpus.passages.models import Passage

    collection, client = Collection.objects.get(), Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_user("reader"))

    def report(name: str, urls: list[str]) -> None:
        responses, times = zip(*(cpu_ms(partial(client.get, url)) for url in urls), strict=True)
        assert all(response.status_code == 200 for response in responses)
        print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")

    def run_jobs(name: str) -> None:
        waiting = Job.objects.filter(state="waiting", task__in=["mine", "draw-graphs", "check-deviations"])
        print(f"{name}: {cpu_ms(lambda: [runner.run(job.pk) for job in waiting])[1] / 1000:.1f} s")

    run_jobs("jobs that draw large graphs and check all documents")
    passages = list(Passage.objects.of(collection).order_by("-size", "key"))
    client.get(passages[-1].get_absolute_url() + "?view=ids")  # imports
    urls = [passage.get_absolute_url() for passage in passages]
    report("graph page, first visit", urls)
    report("reading view", [url + "?view=reading" for url in urls[:30]])
    report("sentence", [f"/collections/1/passages/sentences/{number}/" for number in range(1, 31)])
    report("passage list", ["/collections/1/passages/"] * 5)
    report("work list", ["/collections/1/deviations/"] * 5)
    report("document", [f"/documents/{pk}/deviations/" for pk in range(1, 355, 7)])

    ends = next(
        end
        for end in range(2, len(passages))
        if len({n.id for p in passages[:end] for n in p.graph.nodes}) >= 230
    )
    large = curating.merge(passages[:ends])
    drawings.draw_large_later(collection)
    run_jobs(f"job that draws both views of {large.size} sentences")
    report("its page", [large.get_absolute_url()] * 5)


if __name__ == "__main__":
    name, *arguments = sys.argv[1:] or [""]
    parts: dict[str, Callable[..., None]] = {"edits": edits, "held-out": held_out, "pages": pages}
    parts.get(name, lambda *_: sys.exit(__doc__))(*arguments)
