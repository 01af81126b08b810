"""Memory and write lock while one XML file of many decisions is stored: python -m benchmarks.lists [N…]"""

import contextlib
import os
import sqlite3
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

import psutil

from tools.data import rows

MEGABYTE = 2**20
POLL_SECONDS = 0.02


def write_list(path: Path, count: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write("<ALLE>")
        for number, row in enumerate(islice(cycle(rows("verdicts/dev")), count), 1):
            text = "".join(f"<P>{escape(line)}</P>" for line in row["text"].splitlines())
            file.write(f"<E><AN>BGH</AN><AZ>1 StR {number}/20</AZ><GRUENDE>{text}</GRUENDE></E>")
        file.write("</ALLE>")


def is_locked(database: Path) -> bool:
    with contextlib.closing(sqlite3.connect(database, timeout=0)) as connection:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


def measure(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_list(listed := Path(folder, "all.xml"), count)
        environment = os.environ | {"JUVER_HOME": folder}
        juver = [sys.executable, "manage.py"]
        psutil.Popen([*juver, "statutes"], env=environment).wait()  # sets the database up
        [database] = Path(folder).glob("*.sqlite3")
        ingest = psutil.Popen([*juver, "ingest", str(listed), "--collection", "All"], env=environment)
        memory, longest, free_at = 0, 0.0, time.monotonic()
        while ingest.poll() is None:
            with contextlib.suppress(psutil.Error):
                memory = max(memory, ingest.memory_info().rss)
            if is_locked(database):
                longest = max(longest, time.monotonic() - free_at)
            else:
                free_at = time.monotonic()
            time.sleep(POLL_SECONDS)
        size = listed.stat().st_size / MEGABYTE
        print(f"{count} decisions, {size:.0f} MB: {memory / MEGABYTE:.0f} MB of memory, lock {longest:.2f} s")


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or (700, 7000)):
        measure(count)
