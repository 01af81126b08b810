"""Named locks among all processes of an installation. A lock ends with its holder, even at `kill -9`."""

import fcntl
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.conf import settings
from django.db import Error, connection


def exclusive(name: str, *, wait: bool = True) -> AbstractContextManager[bool]:
    """Hold the lock for the length of a `with`. Without `wait`, the value says whether it was free."""
    return _lock(name, wait=wait, share=False)


def shared(name: str) -> AbstractContextManager[bool]:
    """Keep out those who want the lock `exclusive`ly, but not each other."""
    return _lock(name, wait=True, share=True)


def until_commit(names: Iterable[str]) -> None:
    """Hold all these for the rest of the transaction. On SQLite, that has the whole database to itself."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            numbers = sorted(map(_number, names))  # in one order for all, or two could wait for each other
            cursor.execute("SELECT pg_advisory_xact_lock(n) FROM unnest(%s::bigint[]) AS n", [numbers])


def _number(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])


def _lock(name: str, wait: bool, share: bool) -> AbstractContextManager[bool]:
    return (_in_database if connection.vendor == "postgresql" else _on_file)(_number(name), wait, share)


@contextmanager
def _in_database(number: int, wait: bool, share: bool) -> Iterator[bool]:
    """The lock is on the holder's own connection, so a holder that loses it cannot write either."""
    mode = "_shared" if share else ""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg{'' if wait else '_try'}_advisory_lock{mode}(%s)", [number])
        is_held = wait or cursor.fetchone()[0]
    try:
        yield is_held
    finally:
        if is_held:
            with suppress(Error), connection.cursor() as cursor:  # a lost connection took the lock along
                cursor.execute(f"SELECT pg_advisory_unlock{mode}(%s)", [number])


@contextmanager
def _on_file(number: int, wait: bool, share: bool) -> Iterator[bool]:
    path = settings.HOME / "locks" / f"{number:x}"
    path.parent.mkdir(exist_ok=True)
    while True:
        with path.open("a") as file:
            try:
                fcntl.flock(
                    file, (fcntl.LOCK_SH if share else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB)
                )
            except BlockingIOError:
                break
            if os.fstat(file.fileno()).st_nlink:  # else the last holder removed this file meanwhile
                try:
                    yield True
                finally:
                    if not share:
                        path.unlink()
                return
    yield False
