"""Deleted words linger in SQLite's files. `secure_delete` blanks freed pages; this sees to the rest."""

import sqlite3
import time
from contextlib import closing

from django.db import connection

MERGED_PAGES = 200  # in one transaction
PAUSE = 0.05  # seconds, in which editors' saves get their turn


def overwrite_deleted() -> None:
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        full_text = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5%'"
        for (name,) in connection.connection.execute(full_text).fetchall():
            _merge_segments(connection.connection, connection.ops.quote_name(name))
        _empty_log()


def _merge_segments(database: sqlite3.Connection, table: str) -> None:
    """FTS5's "optimize" in short steps: a negative number starts it, and a step without changes ends it."""
    pages = -MERGED_PAGES
    while True:
        before = database.total_changes
        database.execute(f"INSERT INTO {table}({table}, rank) VALUES('merge', ?)", [pages])
        if database.total_changes - before < 2:
            return
        pages = MERGED_PAGES
        time.sleep(PAUSE)


def _empty_log() -> None:
    """This holds up writers while it waits for readers, so it waits briefly and tries again."""
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=PAUSE)) as database:
        for _ in range(60):
            is_busy, _, _ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not is_busy:
                return
            time.sleep(1)
