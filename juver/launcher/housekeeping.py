"""What the supervisor does on the side."""

import itertools
import logging
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django import db
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.files.storage import default_storage

from corpus.ingest import parts
from corpus.jobs import runner
from corpus.storage.files import UNFINISHED, WholeFileStorage
from corpus.trash import deletion
from juver.backup.purging import drop_copies_with_purged_text
from juver.launcher.demand import Demand

ROUND_SECONDS = 1
ROUNDS_BETWEEN_TIDYING = 300

logger = logging.getLogger(__name__)
demand = Demand()


def keep_house() -> None:
    for turn in itertools.count():
        _try(runner.redeliver)
        _try(demand.measure)
        if turn % ROUNDS_BETWEEN_TIDYING == 0:
            for chore in (
                deletion.purge_later,
                runner.clear_old,
                SessionStore.clear_expired,
                clear_leftovers,
                parts.drop_leftovers,
                drop_copies_with_purged_text,  # also after a purge that ran on another machine
            ):
                _try(chore)
        time.sleep(ROUND_SECONDS)


def clear_leftovers() -> None:
    """Remove the temporary files of processes that were killed."""
    before = time.time() - runner.TIME_LIMIT.total_seconds()
    folders = [settings.TEMPORARY]
    if isinstance(default_storage, WholeFileStorage):
        folders.append(Path(default_storage.path(UNFINISHED)))
    for folder in folders:
        for path in folder.glob("*"):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < before:
                    (shutil.rmtree if path.is_dir() else Path.unlink)(path)


def _try(chore: Callable[[], None]) -> None:
    """The database may be away or the disk full. The next round will tell."""
    try:
        chore()
    except Exception:
        logger.exception("Housekeeping failed")
        db.connection.close()
        time.sleep(5)
