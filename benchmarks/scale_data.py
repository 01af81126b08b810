"""Installations of any size: the 4,497 real decisions, repeated under new ids and docket numbers."""

import itertools
import json
import random
import resource
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from tests.installation import PASSWORD, Installation
from tools.data import DATA, rows

MINED, ARCHIVE = "Mined", "Archive"
MOST_MINED = 2500  # all different: mining takes repeats for copies
WORDS = """Betrug Revision Insolvenzverwalter Anfechtung Verjährung Kündigung Schadensersatz Vorsatz Urteil
    Einziehung Untreue Beweiswürdigung Zahlungsunfähigkeit Restschuldbefreiung Vermögensschaden""".split()  # noqa: SIM905


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the most that all its processes held at once

    def __str__(self) -> str:
        return f"{self.seconds:7.1f} s {self.cpu_seconds:7.1f} CPU s {self.megabytes:6.0f} MB"


@cache
def real_decisions() -> list[dict[str, Any]]:
    found = [*rows("passages/bgh-criminal"), *rows("verdicts/train"), *rows("verdicts/dev")]
    random.Random(0).shuffle(found)
    return found


def decisions(start: int, stop: int) -> Iterator[dict[str, Any]]:
    for number in range(start, stop):
        row = real_decisions()[number % len(real_decisions())]
        yield row | {
            "id": f"d{number}",
            "docket": f"{(row.get('docket') or 'I ZR').split()[0]} ZR {number}/20",
        }


def json_lines(rows: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    return (json.dumps(row, ensure_ascii=False).encode() + b"\n" for row in rows)


def write(path: Path, rows: Iterable[dict[str, Any]]) -> Path:
    with path.open("wb") as file:
        file.writelines(json_lines(rows))
    return path


def queries() -> Iterator[str]:
    """What editors search for, without end: norms, words, both, and docket numbers."""
    from corpus.norms.notation import parse_chain

    draw = random.Random(0)
    norms = [
        norm.text
        for row in real_decisions()[:1000]
        for norm in parse_chain(row.get("chain") or "")
        if norm.law
    ]
    for row in itertools.cycle(list(decisions(0, 500))):
        yield draw.choice(norms)
        yield " ".join(draw.sample(WORDS, draw.choice([1, 2])))
        yield f"{draw.choice(norms)} {draw.choice(WORDS)}"
        yield row["docket"]


def cost(installation: Installation, *arguments: object) -> Cost:
    started, cpu, peak = time.monotonic(), _cpu_of_children(), 0
    process = installation.start(*arguments, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.5)
    assert process.wait() == 0, arguments
    return Cost(time.monotonic() - started, _cpu_of_children() - cpu, peak / 2**20)


def _cpu_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def build(installation: Installation, size: int) -> None:
    """Add what the installation lacks, and do all background work. This process must have adopted it."""
    from corpus.models import User
    from corpus.passages.models import Mining
    from corpus.statutes.models import StatuteVersion

    if not User.objects.exists():
        User.objects.create_user("admin", password=PASSWORD, role=User.Role.ADMIN)
    if not StatuteVersion.objects.exists():
        installation.run("statutes", DATA / "statutes.zip")
    _ingest(installation, MINED, min(size // 2, MOST_MINED))
    if not Mining.objects.filter(is_published=True).exists():
        print(f"mine: {cost(installation, 'mine', MINED)}", flush=True)
    _ingest(installation, ARCHIVE, min(size, len(real_decisions())))
    _run_jobs()
    _ingest(installation, ARCHIVE, size)
    _repeat_suggestions()
    _run_jobs()


def _ingest(installation: Installation, collection: str, stop: int) -> None:
    from corpus.models import Document

    if (start := Document.objects.count()) < stop:
        with TemporaryDirectory() as folder:
            file = write(Path(folder, "rows.jsonl"), decisions(start, stop))
            spent = cost(installation, "ingest", file, "--collection", collection)
        print(f"ingest {stop - start}: {spent}, {(stop - start) / spent.seconds:.0f} a second", flush=True)


def _run_jobs() -> None:
    from corpus.jobs import runner
    from corpus.models import Job

    while job := Job.objects.due().first():
        runner.run(job.pk)


def _repeat_suggestions() -> None:
    """A repeat gets its original's suggestion. Computing it again would take most of the build's time."""
    from django.db import transaction

    from chains.models import Chain, Suggestion
    from chains.search.index import index_chains

    repeats = defaultdict(list)
    for pk, name in Chain.objects.filter(suggestion=None).values_list("pk", "document__identifier"):
        repeats[f"d{int(name[1:]) % len(real_decisions())}"].append(pk)
    keys = dict(Suggestion.objects.values_list("chain__document__identifier", "pk"))
    for name in repeats.keys() & keys.keys():
        original = Suggestion.objects.select_related("chain").get(pk=keys[name])
        values = {
            field: getattr(original, field)
            for field in ("model", "asked", "remembered", "norms", "candidates")
        }
        rows = Chain.objects.filter(pk__in=repeats[name])
        with transaction.atomic():
            rows.update(confidence=original.chain.confidence, disagreement=original.chain.disagreement)
            Suggestion.objects.bulk_create(Suggestion(chain=chain, **values) for chain in rows)
            index_chains([chain for chain in rows if chain.is_suggestion])
