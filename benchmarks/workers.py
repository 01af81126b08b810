"""How fast one `juver worker` reads uploads, against two; and the speed and memory of `juver ingest`.

Each worker is bound to one core and has its own data folder, as a machine would. They share the storage
folder and the database, so this runs under `.ci/with-postgres`; without it, only `ingest` is measured.
"""

import json
import os
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from benchmarks import scale_data
from tests.installation import Installation, end, until
from tools.data import DATA

UPLOADS, DECISIONS_EACH = 12, 250
INGESTED = [("jsonl", 1000), ("jsonl", 10_000), ("xml", 1000), ("xml", 10_000)]


def time_workers(installation: Installation, count: int, files: dict[str, bytes]) -> float:
    from django.core.files.base import ContentFile

    from corpus.ingest import uploads
    from corpus.models import Collection, Job, User

    user, collection = User.objects.create(username=uuid4().hex), Collection.objects.create(name=uuid4().hex)
    for name, data in files.items():
        uploads.receive(collection, [ContentFile(data, name)], user)
    started, workers = time.monotonic(), []
    try:
        for core in sorted(os.sched_getaffinity(0))[:count]:
            machine = Installation(
                installation.home / f"machine-{core}", ["taskset", "-c", str(core), *installation.command]
            )
            workers.append(machine.start("worker"))
        until(lambda: not collection.jobs.unfinished().exists(), 900)
        seconds = time.monotonic() - started
    finally:
        for worker in workers:
            end(worker)
    assert not collection.uploads.filter(stored=0).exists()
    assert set(collection.jobs.values_list("attempts", flat=True)) == {1}
    Job.objects.unfinished().delete()  # suggestions, which the next run should not inherit
    return seconds


def compare_workers(installation: Installation) -> None:
    parts = (scale_data.decisions(n * DECISIONS_EACH, (n + 1) * DECISIONS_EACH) for n in range(UPLOADS))
    # Many alike: with a few of unlike length, the time would depend on who happens to take which.
    scan = min((DATA / "files/scan").glob("*.pdf"), key=lambda path: path.stat().st_size).read_bytes()
    loads = {
        f"{UPLOADS * DECISIONS_EACH} decisions": {
            f"{n}.jsonl": b"".join(scale_data.json_lines(part)) for n, part in enumerate(parts)
        },
        f"{UPLOADS} scans": {f"{n}.pdf": scan + b"\n" * n for n in range(UPLOADS)},
    }
    for name, files in loads.items():
        one, two = (time_workers(installation, count, files) for count in (1, 2))
        print(f"{name}: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f} times as fast", flush=True)


def write_xml(folder: Path, rows: Iterable[dict[str, Any]]) -> Path:
    from corpus.reading.parse import parse
    from corpus.reading.sources import Source
    from corpus.writing.publisher_xml import write_publisher_xml

    folder.mkdir()
    for row in rows:
        (document,) = parse(Source("rows.jsonl", json.dumps(row).encode(), 1))
        (folder / f"{row['id']}.xml").write_bytes(write_publisher_xml(document))
    return folder


def time_ingest(installation: Installation, folder: Path) -> None:
    start = 10**6  # decisions that storage has not seen
    for format, count in INGESTED:
        path = folder / f"{count}.{format}"
        write = write_xml if format == "xml" else scale_data.write
        write(path, scale_data.decisions(start, start := start + count))
        spent = scale_data.cost(installation, "ingest", path, "--collection", path.name)
        print(f"ingest {count:6} as {format:6}{spent} {count / spent.seconds:5.0f} a second", flush=True)


def main() -> None:
    with TemporaryDirectory() as folder:
        installation = Installation(Path(folder, "home"), JUVER_STORAGE=folder, JUVER_SECRET=uuid4().hex * 2)
        installation.adopt()
        if os.environ.get("DATABASE_URL"):
            compare_workers(installation)
        time_ingest(installation, Path(folder))


if __name__ == "__main__":
    main()
