"""A publisher's archive, from one ZIP to searchable by suggested norm.

The ZIP holds one XML file a decision, without a chain. A default `juver serve` works on it, while an editor
now and then uploads one decision and searches. With `--machines`, under `.ci/with-postgres`, one
`juver worker` does the work instead, and then two. Each has one core and its own data folder.
"""

import argparse
import json
import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from urllib.parse import quote
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

import psutil

from benchmarks import editor, scale_data
from tests.installation import Installation, end, until

if TYPE_CHECKING:
    from corpus.models import Collection

NUMBER = "987654321"  # stands for a decision's own in its id and docket number
NORM = "§ 263 StGB"
EDITOR_SECONDS = 20  # between an editor's uploads


@cache
def _template(number: int) -> bytes:
    from corpus.reading.document import ParsedDocument
    from corpus.reading.parse import parse
    from corpus.reading.sources import Source
    from corpus.writing.publisher_xml import write_publisher_xml

    row = {name: value for name, value in scale_data.real_decisions()[number].items() if name != "chain"}
    row |= {"id": f"d{NUMBER}", "docket": f"I ZR {NUMBER}/20"}
    (document,) = parse(Source("rows.jsonl", json.dumps(row).encode(), 1))
    assert isinstance(document, ParsedDocument)
    return write_publisher_xml(document)


def write_zip(folder: Path, start: int, size: int) -> Path:
    if (path := folder / f"{start}-{size}.zip").exists():
        return path
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(start, start + size):
            template = _template((number - start) % len(scale_data.real_decisions()))
            archive.writestr(f"d{number}.xml", template.replace(NUMBER.encode(), str(number).encode()))
    return path


class Meter:
    """CPU seconds and peak memory of whole families of processes, from its making on."""

    def __init__(self, parents: list[psutil.Process]) -> None:
        self.parents = parents
        self.before = {process: seconds for process, seconds, _ in self._family()}
        self.spent: dict[psutil.Process, float] = {}
        self.megabytes = 0.0

    def read(self) -> float:
        family = list(self._family())
        self.spent |= {process: seconds - self.before.get(process, 0) for process, seconds, _ in family}
        self.megabytes = max(self.megabytes, sum(memory for *_, memory in family) / 2**20)
        return sum(self.spent.values())

    def _family(self) -> Iterator[tuple[psutil.Process, float, int]]:
        for parent in self.parents:
            for process in [parent, *parent.children(recursive=True)]:
                with suppress(psutil.Error):
                    yield process, sum(process.cpu_times()[:2]), process.memory_info().rss


def _database_processes() -> list[psutil.Process]:
    from django.db import connection

    if connection.vendor == "sqlite":
        return []
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return [psutil.Process(psutil.Process(cursor.fetchone()[0]).ppid())]


def time_archive(
    name: str, path: Path, size: int, servers: list[psutil.Process], meanwhile: Callable[[], None]
) -> float:
    from django.core.files import File

    from corpus.ingest import uploads
    from corpus.models import Collection, Job, User

    user, collection = User.objects.create(username=uuid4().hex), Collection.objects.create(name=uuid4().hex)
    own, database, started = Meter(servers), Meter(_database_processes()), time.monotonic()
    with path.open("rb") as file:
        (upload,) = uploads.receive(collection, [File(file, path.name)], user)
    turn, forecast = 0, ""
    while Job.objects.unfinished().exists():
        time.sleep(0.5)
        if (turn := turn + 1) % 4 == 0:
            own.read()
            database.read()
            meanwhile()
            job = Job.objects.get(uploads=upload)
            if not forecast and job.done > size / 4 and job.minutes_left:
                forecast = f"; at {time.monotonic() - started:.0f} s it gave {job.minutes_left} min more"
    seconds, cpu, in_database = time.monotonic() - started, own.read(), database.read()
    total = cpu + in_database
    print(f"{name}: {size} decisions in {seconds:.0f} s, {size / seconds:.0f} a second{forecast}")
    print(f"  {total / size * 1000:.1f} ms of CPU a decision, {total / seconds:.2f} cores busy", end=", ")
    print(f"{own.megabytes:.0f} MB" + f", {in_database / total:.0%} in the database" * bool(in_database))
    _verify(collection, size)
    return seconds


def _verify(collection: "Collection", size: int) -> None:
    from chains.models import Chain
    from corpus.models import Job

    chains = Chain.objects.filter(collection=collection)
    assert not Job.objects.filter(state=Job.State.FAILED).exists()
    assert chains.exclude(suggestion=None).exclude(document__annotation=None).count() == size


def on_one_server(installation: Installation, path: Path, size: int) -> None:
    from corpus.models import Upload

    with installation.serving() as server:
        person, reads, searches = editor.Editor(installation), [], []
        due = time.monotonic() + EDITOR_SECONDS / 2

        def work() -> None:
            nonlocal due
            if (started := time.monotonic()) > due:
                person.send(file := editor.decisions(1))
                until(Upload.objects.filter(name=file[0], is_read=True).exists)
                reads.append(time.monotonic() - started)
                searches.append(person.visitor.get(f"/search/?q={quote(NORM)}").seconds)
                due = started + EDITOR_SECONDS

        time_archive("juver serve", path, size, [server], work)
    for what, seconds in (("upload was read", reads), ("search was answered", searches)):
        if seconds:
            print(f"  an editor's {what} in {statistics.median(seconds):.2f} s, at most {max(seconds):.2f}")
    print(f"  {NORM} finds {len(installation.run('search', NORM))}")


def on_machines(installation: Installation, count: int, path: Path, size: int) -> float:
    with ExitStack() as running:
        workers = []
        for core in sorted(os.sched_getaffinity(0))[:count]:
            command = ["taskset", "-c", str(core), *installation.command]
            workers.append(Installation(installation.home / f"machine-{core}", command).start("worker"))
            running.callback(end, workers[-1])
            workers[-1].stdout.readline()
        return time_archive(f"{count} of juver worker", path, size, workers, lambda: None)


def time_restore(installation: Installation, folder: Path) -> None:
    print(f"backup: {scale_data.cost(installation, 'backup', folder / 'backup')}", flush=True)
    other = Installation(folder / "restored", DATABASE_URL="", JUVER_STORAGE=str(folder / "restored-files"))
    print(f"restore, into SQLite: {scale_data.cost(other, 'restore', folder / 'backup')}")


def main(size: int, machines: bool, restore: bool, folder: Path) -> None:
    installation = Installation(
        folder / "home", JUVER_STORAGE=str(folder / "files"), JUVER_SECRET=uuid4().hex * 2
    )
    installation.adopt()
    if machines:
        paths = [write_zip(folder, number * size, size) for number in range(2)]
        one, two = (on_machines(installation, count, path, size) for count, path in enumerate(paths, 1))
        print(f"Two are {one / two:.2f} times as fast.")
    else:
        on_one_server(installation, write_zip(folder, 0, size), size)
    if restore:
        time_restore(installation, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", type=int, nargs="?", default=65_000)
    parser.add_argument("--machines", action="store_true")
    parser.add_argument("--restore", action="store_true", help="then back it all up, and restore it")
    parser.add_argument("--folder", type=Path, help="keep the ZIP and the installation here")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="juver-") as scratch:
        main(options.size, options.machines, options.restore, options.folder or Path(scratch))
