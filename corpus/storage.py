"""The store of files: by default a folder, in which a file appears whole or not at all."""

import errno
import os
import sqlite3
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from corpus.messages import Message

DISK_FULL = Message("The server’s disk is full. Nothing already saved was lost. Make room, then try again.")
UNFINISHED = "unfinished"  # the folder of files that are being written
POSTGRESQL_DISK_FULL = "53100"
AT_ONCE = 8

Item = TypeVar("Item")
Result = TypeVar("Result")

_threads = ThreadPoolExecutor(AT_ONCE)  # they last, as each has its own connection to S3


class WholeFileStorage(FileSystemStorage):
    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: File) -> str:
        target, unfinished = Path(self.path(name)), Path(self.path(UNFINISHED))
        for folder in (target.parent, unfinished):
            folder.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=unfinished)
        try:
            with os.fdopen(handle, "wb") as file:
                file.writelines(content.chunks())
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
            # Or a power cut could undo the renaming, but not the row that names the file.
            _sync(target.parent)
        finally:
            Path(draft).unlink(missing_ok=True)
        return name


def _sync(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, for work on files. Each waits for the disk or the network, so several wait together."""
    under_way: deque[Future[Result]] = deque()
    try:
        for item in items:
            under_way.append(_threads.submit(work, item))
            if len(under_way) > AT_ONCE:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        wait(under_way)


def stored_names(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in files)
    for name in folders:
        if folder + name != UNFINISHED:
            yield from stored_names(f"{folder}{name}/")


def is_disk_full(error: BaseException | None) -> bool:
    """Whether a file or the database ran out of room, here or in what led to this error."""
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or is_disk_full(error.__cause__ or error.__context__)
    )
