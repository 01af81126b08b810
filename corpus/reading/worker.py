"""What runs in a reading process, and what ends it."""

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Sequence
from dataclasses import replace

import psutil

from corpus.reading import garbage
from corpus.reading.document import Deriver, Failure, ListedChain, ParsedDocument
from corpus.reading.sources import Source
from corpus.text.messages import Message, Refusal

Outcome = list[ParsedDocument | ListedChain | Failure] | Failure

OUT_OF_MEMORY = 86  # an exit code
TOO_MUCH_MEMORY = Message("Reading this file needs more memory than one file may take. Split it.")
_WATCH_SECONDS = 0.2
_STUCK_CPU_SECONDS = 120

logger = logging.getLogger(__name__)


def read(sources: list[Source], threads: int, derivers: Sequence[Deriver]) -> list[Outcome]:
    return [_outcome(source, threads, derivers) for source in sources]


def _outcome(source: Source, threads: int, derivers: Sequence[Deriver]) -> Outcome:
    from corpus.reading.parse import parse  # the process that only hands out work does without it

    try:
        return [
            replace(part, derived={derive: derive(part) for derive in derivers})
            if isinstance(part, ParsedDocument)
            else part
            for part in parse(source, threads)
        ]
    except Refusal as refusal:
        return Failure(source.place, refusal.message)
    except MemoryError:
        return Failure(source.place, TOO_MUCH_MEMORY)
    except Exception as error:
        # An exception's own words may quote the document, so only its type and place are logged.
        name = type(error).__name__
        logger.error("A reader raised %s:\n%s", name, "".join(traceback.format_tb(error.__traceback__)))
        cause = Message("This file could not be read (%(error)s). It may be damaged.", {"error": name})
        return Failure(source.place, cause)


def keep_watch(memory_bytes: int) -> None:
    """Makes this process end, with the programs it started, when its parent dies or it grows too large."""
    garbage.collect_rarely()
    signal.signal(signal.SIGTERM, lambda number, frame: _end(number))
    threading.Thread(target=_watch, args=(memory_bytes,), daemon=True).start()


def _watch(memory_bytes: int) -> None:
    process, parent = psutil.Process(), multiprocessing.parent_process()
    while parent and parent.is_alive():
        if process.memory_info().rss > memory_bytes:
            _end(OUT_OF_MEMORY)
        # Native code that spins can keep this thread from running. Then the timer ends the process.
        signal.setitimer(signal.ITIMER_PROF, _STUCK_CPU_SECONDS)
        parent.join(_WATCH_SECONDS)
    _end(1)


def _end(exit_code: int) -> None:
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            child.kill()
    os._exit(exit_code)
