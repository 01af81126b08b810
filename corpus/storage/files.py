"""The store of files: by default a folder, in which a file appears whole or not at all."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from corpus.storage.atomic import atomic_write

UNFINISHED = "unfinished"  # the folder of files that are being written
AT_ONCE = 8

Item = TypeVar("Item")
Result = TypeVar("Result")

_threads = ThreadPoolExecutor(AT_ONCE)  # they last, as each has its own connection to S3


class WholeFileStorage(FileSystemStorage):
    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: File, sync: bool = True) -> str:
        target, unfinished = Path(self.path(name)), Path(self.path(UNFINISHED))
        for folder in (target.parent, unfinished):
            folder.mkdir(parents=True, exist_ok=True)
        with atomic_write(target, unfinished, sync=sync) as file:
            file.writelines(content.chunks())
        return name


def save_all(files: Iterable[File]) -> Iterator[None]:
    """Stores each under its name and closes it. A folder waits for its disk only once, after the last."""
    is_folder = isinstance(default_storage, WholeFileStorage)

    def save(file: File) -> None:
        with file:
            if isinstance(default_storage, WholeFileStorage):
                default_storage._save(str(file.name), file, sync=False)
            else:
                default_storage.save(file.name, file)

    yield from (map if is_folder else side_by_side)(save, files)
    if is_folder:
        os.sync()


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
