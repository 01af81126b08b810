"""Tells a full disk from other errors."""

import errno
import sqlite3

from corpus.text.messages import Message

DISK_FULL = Message("The server’s disk is full. Nothing already saved was lost. Make room, then try again.")
POSTGRESQL_DISK_FULL = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    """Whether a file or the database ran out of room, here or in what led to this error."""
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or is_disk_full(error.__cause__ or error.__context__)
    )
