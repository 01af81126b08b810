"""Spreads work on texts over all cores."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

from corpus.reading import limits, worker

_AHEAD = 3  # items for each process, so that memory stays flat

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_all_cores(
    work: Callable[[Item], Result], items: Iterable[Item], prepare: Callable[[], object] | None = None
) -> Iterator[Result]:
    """Like `map`, but `work` runs in other processes. They have no Django, unless `prepare` sets it up."""
    cores, context = usable_cores(), multiprocessing.get_context("spawn")
    under_way: deque[Future[Result]] = deque()
    with ProcessPoolExecutor(cores, context, _start, (prepare,)) as pool:
        for item in items:
            under_way.append(pool.submit(work, item))
            if len(under_way) > _AHEAD * cores:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()


def _start(prepare: Callable[[], object] | None) -> None:
    worker.keep_watch(limits.READER_MEMORY_BYTES)
    if prepare:
        prepare()
