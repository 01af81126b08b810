"""A backup is a gzipped tar file: a manifest, each table in pieces, and every stored file."""

import gzip
import io
import json
import tarfile
import time
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from corpus.ingest import parts
from corpus.jobs.locks import exclusive
from corpus.models import Collection, User
from corpus.storage.atomic import atomic_write
from corpus.storage.files import side_by_side, stored_names
from corpus.text.progress import Progress, silent
from corpus.trash import deletion
from juver import __version__, schema
from juver.backup import tables

FORMAT = 1
MANIFEST = "juver-backup.json"
PIECE_BYTES = 4 * 2**20

Member = tuple[str, int, IO[bytes]]  # name, size and content


def holds_data() -> bool:
    return User.objects.exists() or Collection.objects.exists()


def back_up(target: Path, progress: Progress = silent) -> None:
    with atomic_write(target) as file, exclusive(deletion.LOCK):
        _write(file, progress)


def safety_copies() -> Path:
    return settings.HOME / "backups"


def back_up_before(event: str) -> Path:
    """A safety copy in the data folder."""
    target = safety_copies() / f"{timezone.localtime():%Y-%m-%d-%H%M%S}-before-{event}.tar.gz"
    target.parent.mkdir(exist_ok=True)
    back_up(target)
    return target


def _write(file: IO[bytes], progress: Progress) -> None:
    with (
        gzip.GzipFile("", "wb", compresslevel=2, fileobj=file) as packed,
        tarfile.open(fileobj=packed, mode="w|") as archive,
    ):
        # Files are stored before the rows that name them, so those listed afterwards are enough.
        for done, (name, size, content) in enumerate(chain(_rows(), _files()), 1):
            member = tarfile.TarInfo(name)
            member.size, member.mode, member.mtime = size, 0o600, int(time.time())
            archive.addfile(member, content)
            archive.members.clear()  # type: ignore[attr-defined]  # it would remember them all
            progress(done, 0)


def _rows() -> Iterator[Member]:
    with tables.snapshot():
        migrations = schema.applied()
        manifest = {"format": FORMAT, "juver": __version__, "migrations": sorted(migrations)}
        yield _member(MANIFEST, json.dumps(manifest).encode())
        for label, table in tables.copied(schema.models_at(migrations)).items():
            for number, piece in enumerate(_pieces(tables.dump(table)), 1):
                yield _member(f"tables/{label}/{number}.jsonl", piece)


def _files() -> Iterator[Member]:
    for member in side_by_side(
        _fetched, (name for name in stored_names() if not name.startswith(parts.FOLDER))
    ):
        if member:
            with member[-1]:
                yield member


def _fetched(name: str) -> Member | None:
    try:
        file = default_storage.open(name)
        file.read(1)  # has the disk or S3 deliver it now
    except FileNotFoundError:  # an old model, just dropped
        return None
    file.seek(0)
    return f"files/{name}", file.size, file


def _member(name: str, content: bytes) -> Member:
    return name, len(content), io.BytesIO(content)


def _pieces(lines: Iterable[bytes]) -> Iterator[bytes]:
    piece = bytearray()
    for line in lines:
        piece += line
        if len(piece) >= PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    if piece:
        yield bytes(piece)
