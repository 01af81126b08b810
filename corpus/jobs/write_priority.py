"""SQLite lets one process write at a time, and keeps no order among those who wait. Editors go first."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from django.db import connection

from corpus.jobs import locks

LOCK = "an editor saves"
LONGEST_WAIT = 0.3  # seconds, so that background work always gets on


@contextmanager
def going_first() -> Iterator[None]:
    """For a request: from its first write to its end, background work starts none."""
    with ExitStack() as held, _before_writes(lambda: held.enter_context(locks.shared(LOCK))):
        yield


def giving_way() -> AbstractContextManager[None]:
    """For a job or a command."""
    return _before_writes(_wait_for_editors)


@contextmanager
def _before_writes(prepare: Callable[[], object]) -> Iterator[None]:
    """A transaction counts as one write: it takes the lock as it begins."""

    def wrapper(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if connection.vendor == "sqlite" and not (connection.in_atomic_block or sql.startswith("SELECT")):
            prepare()
        return execute(sql, *rest)

    with connection.execute_wrapper(wrapper):
        yield


def _wait_for_editors() -> None:
    deadline = time.monotonic() + LONGEST_WAIT
    while time.monotonic() < deadline:
        with locks.exclusive(LOCK, wait=False) as is_free:
            if is_free:
                return
        time.sleep(0.005)
