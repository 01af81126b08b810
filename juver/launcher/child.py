"""What a child of the supervisor runs: the web server, or a django-q2 cluster with one worker."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import uuid
from contextlib import suppress
from pathlib import Path
from socket import socket

from juver.cli import set_up

NICENESS = 10


def main(role: str, *sockets: str) -> None:
    _end_with_supervisor()
    os.register_at_fork(after_in_child=_end_with_supervisor)
    if role == "web":
        set_up()
        from juver.launcher.web import serve

        serve(socket(fileno=int(sockets[0])))
    else:
        _work(role)


def _work(queue: str) -> None:
    _stand_back()
    os.environ["Q_CLUSTER_NAME"] = queue
    multiprocessing.set_start_method("fork")  # as django-q2 starts its processes
    set_up()
    from django_q.cluster import Sentinel

    import juver.tasks  # noqa: F401

    class Cluster(Sentinel):
        def reincarnate(self, process: object) -> None:
            """One that died may have held the lock of the cluster's queue, so all start afresh."""
            _end_group()

    Cluster(multiprocessing.Event(), multiprocessing.Event(), uuid.uuid4())


def _stand_back() -> None:
    """Editors come first. Linux may share the cores among sessions before processes: see sched(7)."""
    os.nice(NICENESS)
    session = Path("/proc/self/autogroup")
    with suppress(OSError):  # there is no such file elsewhere
        for _ in range(50):
            with suppress(BlockingIOError):  # the whole machine may make ten such changes a second
                session.write_text(str(NICENESS))
                return
            time.sleep(0.1)


def _end_with_supervisor() -> None:
    def watch() -> None:
        os.read(0, 1)
        _end_group()

    threading.Thread(target=watch, daemon=True).start()


def _end_group() -> None:
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main(*sys.argv[1:])
