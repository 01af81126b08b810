"""Stands in for the reader inside worker processes, and misbehaves when a source tells it to."""

import os
import subprocess
import time

from corpus.reading import batch, worker
from corpus.reading.sources import Source


def read(sources, threads, derivers):
    for source in sources:
        if source.name == "crash":
            os._exit(11)
        if source.name == "hang":
            time.sleep(600)
        if source.name == "grow":
            ballast = b"x" * 300_000_000
            time.sleep(len(ballast))
        if source.name == "report":
            program = subprocess.Popen(["sleep", "600"])
            print(os.getpid(), program.pid, flush=True)
            program.wait()
    return [[source.name] for source in sources]


if __name__ == "__main__":
    from tests.corpus.reading import faulty_reader

    worker.read = faulty_reader.read
    list(batch.read_all([Source("report", b"%PDF")]))
