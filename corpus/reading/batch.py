"""Reads many sources on all cores. A source that crashes or hangs its reader fails alone."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice

from pebble import ProcessExpired, ProcessPool

from corpus.reading import limits, signatures, worker
from corpus.reading.cores import usable_cores
from corpus.reading.document import Deriver, Failure
from corpus.reading.sources import Source
from corpus.reading.worker import Outcome
from corpus.text.messages import Message

# Small sources travel together, or handing them over would cost more than reading them.
_PARCEL_BYTES = 256 * 1024
_PARCEL_SOURCES = 200
# How far reading runs ahead of the caller.
_PARCELS_PER_WORKER = 8
_BYTES_AHEAD = 128 * limits.MEGABYTE

_TRIES_ALONE = 2
_BREAKDOWNS = (ProcessExpired, BrokenProcessPool, TimeoutError)


@dataclass
class _Parcel:
    entries: list[tuple[Source, Outcome | None]] = field(default_factory=list)  # None: still to be read
    size: int = 0

    @property
    def unread(self) -> list[Source]:
        return [source for source, outcome in self.entries if outcome is None]

    def without(self, known: Callable[[list[str]], Container[str]]) -> "_Parcel":
        stored = known([key for source in self.unread for key in source.fingerprints])
        entries = [
            (source, [] if outcome is None and any(key in stored for key in source.fingerprints) else outcome)
            for source, outcome in self.entries
        ]
        return _Parcel(entries, self.size)

    def results(self, outcomes: Iterable[Outcome]) -> Iterator[tuple[Source, Outcome]]:
        fresh = iter(outcomes)
        return ((source, next(fresh) if known is None else known) for source, known in self.entries)


@dataclass(frozen=True)
class _Task:
    future: Future[list[Outcome]]
    pool: ProcessPool

    def result(self) -> list[Outcome]:
        # A pool that breaks fails only the tasks it had handed out. The others would wait for ever.
        while wait([self.future], timeout=0.5).not_done:
            if not self.pool.active:
                raise BrokenProcessPool
        return self.future.result()


def read_all(
    sources: Iterable[Source | Failure],
    *,
    known: Callable[[list[str]], Container[str]] | None = None,
    derivers: Sequence[Deriver] = (),
    on_one_core: bool = False,
) -> Iterator[tuple[Source, Outcome]]:
    """Each source with what it holds, in order.

    `known` is asked which of some fingerprints need not be read: those sources come with an empty list.
    A Failure among the sources comes with a source that has only its name. Each of `derivers` gets each
    document in the process that read it, and its answer is in the document's `derived`.
    `on_one_core` is for one of several workers: its reader stays for the next call, with warm caches.
    """
    parcels = (parcel.without(known) if known else parcel for parcel in _parcels(sources))
    first = list(islice(parcels, 2))
    if len(first) == 1 and _may_go_unguarded(first[0]):
        yield from first[0].results(worker.read(first[0].unread, 1, derivers))  # sooner than a worker starts
    elif on_one_core:
        yield from _lasting_reader(tuple(derivers)).read(chain(first, parcels))
    elif first:
        with _Readers(derivers, alone=len(first) == 1) as readers:
            yield from readers.read(chain((first.pop(0) for _ in range(len(first))), parcels))


@cache
def _lasting_reader(derivers: tuple[Deriver, ...]) -> "_Readers":
    return _Readers(derivers, alone=True, shares_cores=True)


def _may_go_unguarded(parcel: _Parcel) -> bool:
    """Only in a command, which its user can interrupt. A job runs in a child process and must not hang."""
    is_light = parcel.size < _PARCEL_BYTES and not any(map(_is_demanding, parcel.unread))
    return is_light and multiprocessing.parent_process() is None


def _is_demanding(source: Source) -> bool:
    """Whether a small file of this kind can take long, or reach code that can crash."""
    return signatures.is_paged(source.data) or source.data.startswith(
        (*signatures.ZIP, signatures.COMPOUND_FILE)
    )


def _parcels(sources: Iterable[Source | Failure]) -> Iterator[_Parcel]:
    parcel = _Parcel()
    for source in sources:
        if isinstance(source, Failure):
            parcel.entries.append((Source(source.source, b""), source))
            full = False
        else:
            parcel.entries.append((source, None))
            parcel.size += len(source.data)
            full = parcel.size >= _PARCEL_BYTES or _is_demanding(source)
        if full or len(parcel.entries) >= _PARCEL_SOURCES:
            yield parcel
            parcel = _Parcel()
    if parcel.entries:
        yield parcel


def _cause(breakdown: Exception) -> Message:
    if isinstance(breakdown, TimeoutError):
        return limits.TOO_SLOW
    if isinstance(breakdown, ProcessExpired) and breakdown.exitcode == worker.OUT_OF_MEMORY:
        return worker.TOO_MUCH_MEMORY
    return Message("This file crashed its reader at every try. It may be damaged.")


class _Readers:
    """A pool of worker processes that is started anew if it breaks."""

    def __init__(self, derivers: Sequence[Deriver], alone: bool, shares_cores: bool = False) -> None:
        self.derivers = derivers
        self.cores = usable_cores()
        self.workers = 1 if alone else self.cores
        self.threads = 1 if shares_cores else self.cores // self.workers
        self.pool = self._new_pool()

    def __enter__(self) -> "_Readers":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def read(self, parcels: Iterable[_Parcel]) -> Iterator[tuple[Source, Outcome]]:
        waiting: deque[tuple[_Parcel, _Task]] = deque()
        for parcel in parcels:
            waiting.append((parcel, self._schedule(parcel.unread)))
            while waiting and (waiting[0][1].future.done() or self._far_ahead([p.size for p, _ in waiting])):
                yield from self._collect(*waiting.popleft())
        while waiting:
            yield from self._collect(*waiting.popleft())

    def _far_ahead(self, sizes: list[int]) -> bool:
        return len(sizes) >= self.workers * _PARCELS_PER_WORKER or sum(sizes) > _BYTES_AHEAD

    def _collect(self, parcel: _Parcel, task: _Task) -> Iterator[tuple[Source, Outcome]]:
        try:
            return parcel.results(task.result())
        except _BREAKDOWNS as error:
            if isinstance(error, TimeoutError) and len(parcel.unread) == 1:
                return parcel.results([Failure(parcel.unread[0].place, _cause(error))])
            return parcel.results(map(self._read_alone, parcel.unread))

    def _read_alone(self, source: Source, tries: int = _TRIES_ALONE) -> Outcome:
        """Shows whose fault a breakdown was. It may also have been no one's: a worker killed from outside."""
        try:
            return self._schedule([source]).result()[0]
        except _BREAKDOWNS as error:
            if tries > 1 and not isinstance(error, TimeoutError):
                return self._read_alone(source, tries - 1)
            return Failure(source.place, _cause(error))

    def _schedule(self, sources: list[Source]) -> _Task:
        if not sources:
            nothing: Future[list[Outcome]] = Future()
            nothing.set_result([])
            return _Task(nothing, self.pool)
        scans = sum(len(s.data) for s in sources if signatures.is_paged(s.data)) / limits.MEGABYTE
        seconds = limits.READER_SECONDS + scans * limits.READER_SECONDS_PER_MEGABYTE
        # A long scan takes all cores, since the sources behind it soon wait for it.
        threads = min(self.cores, self.threads + int(scans))
        try:
            future = self.pool.schedule(worker.read, (sources, threads, self.derivers), timeout=seconds)
        except RuntimeError:  # the pool broke
            self._stop()
            self.pool = self._new_pool()
            future = self.pool.schedule(worker.read, (sources, threads, self.derivers), timeout=seconds)
        return _Task(future, self.pool)

    def _new_pool(self) -> ProcessPool:
        return ProcessPool(
            self.workers,
            initializer=worker.keep_watch,
            initargs=(limits.READER_MEMORY_BYTES,),
            context=multiprocessing.get_context("spawn"),  # forking is unsafe beside threads
        )

    def _stop(self) -> None:
        self.pool.stop()
        self.pool.join()
