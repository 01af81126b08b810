"""Looks at an installation, and says what is missing and how to get it."""

import shlex
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib import import_module
from importlib.util import find_spec
from typing import Literal, NamedTuple
from uuid import uuid4

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from corpus.reading.paged import tesseract
from corpus.storage.files import UNFINISHED
from juver import schema

LEAST_FREE_GB = 2
NATIVE_LIBRARIES = ["lxml.etree", "pypdfium2", "sklearn", "Stemmer"]

Level = Literal["ok", "note", "fault"]  # a note: all else works without it


class Diagnosis(NamedTuple):
    subject: str
    level: Level
    text: str


def examine() -> Iterator[Diagnosis]:
    checks: dict[str, Callable[[], tuple[Level, str]]] = {
        "data folder": _data_folder,
        "database": _database,
        "storage": _storage,
        "libraries": _libraries,
        "graphs": _graphs,
        "scans": _scans,
        "neural methods": _neural,
        "address": _address,
    }
    for subject, check in checks.items():
        try:
            yield Diagnosis(subject, *check())
        except Exception as error:
            yield Diagnosis(subject, "fault", " ".join(str(error).split()))


def _data_folder() -> tuple[Level, str]:
    home, free = settings.HOME, shutil.disk_usage(settings.HOME).free / 2**30
    if home.stat().st_mode & 0o077:
        return "fault", f"Others can look into {home}. Run: chmod 700 {shlex.quote(str(home))}"
    if free < LEAST_FREE_GB:
        return "fault", f"Only {free:.1f} GB are free in {home}. Make room, or move it and set JUVER_HOME."
    return "ok", f"{home}, private, {free:.0f} GB free"


def _database() -> tuple[Level, str]:
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(":memory:")) as probe:
            if ("ENABLE_FTS5",) not in probe.execute("PRAGMA compile_options"):
                return "fault", "This Python’s SQLite lacks FTS5. Use Debian’s, Homebrew’s or python.org’s."
    name = f"{connection.display_name} {'.'.join(map(str, connection.get_database_version()))}"
    have, want = schema.applied(), schema.shipped()
    if have - want:
        return "fault", f"{name}. Its data is from a newer version of Juver. Install that version."
    if have and want - have:
        return "note", f"{name}. The next command will back it up and upgrade it."
    return "ok", name


def _storage() -> tuple[Level, str]:
    default_storage.delete(default_storage.save(f"{UNFINISHED}/{uuid4().hex}", ContentFile(b"probe")))
    return "ok", f"{settings.STORAGE_PLACE}/files"


def _libraries() -> tuple[Level, str]:
    for name in NATIVE_LIBRARIES:
        try:
            import_module(name)
        except (ImportError, OSError) as error:
            return "fault", f"{name} does not load ({error}). Remove .venv and start ./run again."
    return "ok", "all load"


def _graphs() -> tuple[Level, str]:
    try:
        import_module("pygraphviz")
    except ImportError as error:
        packages = "libexpat1 libglib2.0-0 libx11-6 libxext6 libxrender1"
        return "fault", f"Graphviz does not load ({error}). Run: sudo apt install {packages}"
    return "ok", "Graphviz loads"


def _scans() -> tuple[Level, str]:
    missing = tesseract.missing()
    return ("note", str(missing)) if missing else ("ok", "Tesseract reads German")


def _neural() -> tuple[Level, str]:
    if find_spec("torch") and find_spec("transformers"):
        return "ok", "installed"
    return "note", 'Not installed. The default method does without. To get them: pip install ".[neural]"'


def _address() -> tuple[Level, str]:
    if settings.PUBLIC_URL:
        return "ok", f"{settings.PUBLIC_URL}, behind an HTTPS proxy"
    return "ok", "this machine only; JUVER_URL opens it to an HTTPS proxy"
