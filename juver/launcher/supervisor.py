"""The parent of all: each child leads a process group, which is ended whole.

Every kind of stop is a kill. Work is built to survive that, so there is no second way to get right.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from socket import socket

from django.conf import settings

from corpus.jobs.locks import shared
from corpus.jobs.runner import QUEUES
from corpus.reading.cores import usable_cores
from juver import schema
from juver.launcher import housekeeping

WEB_PROCESSES = 2  # Python computes one page at a time in each
QUICK_WORKERS = 2  # so that a small upload need not wait for a large one
MOST_EXTRA_WORKERS = 16  # each holds a model, and connections to the database
LONGEST_PAUSE = 30  # seconds between the starts of a child that keeps dying

logger = logging.getLogger(__name__)


class Child:
    def __init__(self, role: str, listener: socket | None = None) -> None:
        self.role = role
        self.sockets = [listener.fileno()] if listener else []
        self.process: subprocess.Popen[bytes] | None = None
        self.start_at = 0.0
        self.pause = 0.0

    def keep_running(self) -> None:
        now = time.monotonic()
        if self.process and self.process.poll() is not None:
            logger.warning("The %s process ended (%s) and starts again.", self.role, self.process.returncode)
            self.end()
            self.pause = min(2 * self.pause + 0.5, LONGEST_PAUSE) if now - self.start_at < 3 else 0
            self.start_at = now + self.pause
        if not self.process and now >= self.start_at:
            self.start_at = now
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "juver.launcher.child", self.role, *map(str, self.sockets)],
                stdin=subprocess.PIPE,  # closes when we die, which the child takes as its own end
                pass_fds=self.sockets,
                start_new_session=True,
                env=_environment(),
            )

    def end(self) -> None:
        if self.process:
            with self.process, suppress(ProcessLookupError, PermissionError):  # macOS: a group of zombies
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process = None


class ExtraWorker(Child):
    """Runs only while more slow jobs are due than the workers before it can take."""

    def __init__(self, number: int) -> None:
        super().__init__(QUEUES[True])
        self.number = number

    def keep_running(self) -> None:
        if self.number < housekeeping.demand.workers:
            super().keep_running()
        else:
            self.end()


def web_servers(listener: socket) -> list[Child]:
    return [Child("web", listener) for _ in range(WEB_PROCESSES)]


def workers() -> list[Child]:
    """Each is a cluster of its own, so that a job that crashes takes no other job along."""
    lasting = [Child(QUEUES[slow]) for slow in [False] * QUICK_WORKERS + [True]]
    # One more than there are cores, since each also waits for the disk and the database.
    return lasting + [ExtraWorker(number) for number in range(1, min(usable_cores(), MOST_EXTRA_WORKERS) + 1)]


def supervise(children: Sequence[Child]) -> None:
    """Returns at Ctrl-C or a request to terminate."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # under nohup
            signal.signal(number, lambda number, _: signals.append(number))
    settings.TEMPORARY.mkdir(exist_ok=True)
    with shared(schema.IN_USE):
        threading.Thread(target=housekeeping.keep_house, daemon=True).start()
        try:
            while not signals:
                for child in children:
                    child.keep_running()
                time.sleep(0.2)
        finally:
            for child in children:
                child.end()


def _environment() -> dict[str, str]:
    paths = filter(None, [str(settings.PACKAGE.parent), os.environ.get("PYTHONPATH")])
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths), "TMPDIR": str(settings.TEMPORARY)}
