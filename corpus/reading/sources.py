"""Folders, archives and JSON Lines files, taken apart into what can be read one at a time."""

import errno
import gzip
import hashlib
import lzma
import os
import re
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, cast

from corpus.reading import limits, signatures
from corpus.reading.document import Failure
from corpus.text.messages import Message, Refusal

# What operating systems, Office and download portals leave beside the files that matter.
_LITTER = re.compile(
    r"(?:^|/)(?:\.[^./]|~\$|__MACOSX(?:/|$)|META-INF(?:/|$)|(?:Thumbs\.db|desktop\.ini|mimetype|Icon\r)$)",
    re.IGNORECASE,
)
_ROW_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{[ \t]*"')
_ROW_COST = 256  # what even an empty line takes from the allowance, so that a flood of them ends too
# zipfile reports a broken directory as a ValueError, or as a version that it does not know.
DAMAGE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    ValueError,
    NotImplementedError,
)


@dataclass(frozen=True)
class Source:
    """A whole file, or one row of a JSON Lines file."""

    name: str  # inside an archive, "archive.zip/member.pdf"
    data: bytes
    row: int = 0  # the line's number, counted from 1

    @property
    def is_file(self) -> bool:
        return not self.row

    @property
    def place(self) -> str:
        """The name under which a failure is reported: "rows.jsonl:17"."""
        return self.name if self.is_file else f"{self.name}:{self.row}"

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def expand(name: str, stream: IO[bytes]) -> Iterator[Source | Failure]:
    """Everything in a seekable stream, in order."""
    return _Unpacker(stream, load=True).unpack(name, stream)


def count_sources(name: str, stream: IO[bytes]) -> int:
    """How many things `expand` gives, found without loading the files."""
    return sum(1 for _ in _Unpacker(stream, load=False).unpack(name, stream))


def expand_paths(paths: Iterable[str | Path]) -> Iterator[Source | Failure]:
    return _walk(paths, load=True)


def count_paths(paths: Iterable[str | Path]) -> int:
    return sum(1 for _ in _walk(paths, load=False))


def _walk(
    paths: Iterable[str | Path], load: bool, above: tuple[Path, ...] = ()
) -> Iterator[Source | Failure]:
    for path in map(Path, paths):
        name = os.fsencode(path).decode(errors="replace")
        try:
            if path.is_dir():
                if (folder := path.resolve()) not in above:  # a link may lead back up
                    children = sorted(child for child in path.iterdir() if not _LITTER.search(child.name))
                    yield from _walk(children, load, (*above, folder))
            elif path.is_file():
                with path.open("rb") as stream:
                    yield from _Unpacker(stream, load).unpack(name, stream)
            else:
                yield Failure(name, Message("There is no such file or folder."))
        except OSError as error:
            yield Failure(name, _unreadable(error))


def _unreadable(error: OSError) -> Message:
    return Message("This file cannot be opened: %(reason)s.", {"reason": error.strerror or str(error)})


class _Unpacker:
    """Opens one file and all that is nested in it, under one allowance of unpacked bytes and files."""

    def __init__(self, stream: IO[bytes], load: bool) -> None:
        plausible = max(stream.seek(0, os.SEEK_END) * limits.PACKING_RATIO, limits.UNSUSPECTED_BYTES)
        self.bytes_allowed = self.bytes_left = min(plausible, limits.ARCHIVE_BYTES)
        self.files_left = limits.ARCHIVE_FILES
        self.load = load
        stream.seek(0)

    def unpack(self, name: str, stream: IO[bytes], depth: int = 0) -> Iterator[Source | Failure]:
        try:
            head = stream.read(signatures.HEAD_BYTES)
            stream.seek(0)
            if head.startswith(signatures.ZIP):
                yield from self._zip(name, stream, depth)
            elif head.startswith(signatures.GZIP):
                _check_depth(depth)
                with gzip.open(stream, "rb") as unpacked:
                    yield from self.unpack(name, cast(IO[bytes], unpacked), depth + 1)
            elif _ROW_START.match(head):
                yield from self._rows(name, stream)
            else:
                limit = limits.FILE_BYTES if signatures.is_paged(head) else limits.MARKUP_BYTES
                yield self._file(name, stream, limit)
        except Refusal as refusal:
            yield Failure(name, refusal.message)
        except DAMAGE:
            yield Failure(name, damaged())
        except OSError as error:
            if error.errno not in (None, errno.EINVAL):  # those two come from bad data, not from the disk
                raise
            yield Failure(name, damaged())

    def _file(self, name: str, stream: IO[bytes], limit: int) -> Source:
        if not self.load:
            return Source(name, b"")
        data = stream.read(min(limit, self.bytes_allowed) + 1)
        limits.check_size(len(data), min(limit, self.bytes_allowed))
        if isinstance(stream, gzip.GzipFile):
            self._spend(len(data))
        return Source(name, data)

    def _rows(self, name: str, stream: IO[bytes]) -> Iterator[Source]:
        for number, line in enumerate(iter(lambda: stream.readline(limits.MARKUP_BYTES + 1), b""), 1):
            limits.check_size(len(line), limits.MARKUP_BYTES)
            self._spend(max(len(line), _ROW_COST))
            if row := line.removeprefix(b"\xef\xbb\xbf").strip():
                yield Source(name, row, number)

    def _zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Source | Failure]:
        with tempfile.SpooledTemporaryFile(16 * limits.MEGABYTE) as copy:
            if depth:  # seeking back in a packed stream unpacks it anew each time
                while chunk := stream.read(limits.MEGABYTE):
                    self._spend(copy.write(chunk))
                stream = copy
            with zipfile.ZipFile(stream) as archive:
                if _is_office_file(archive):
                    stream.seek(0)
                    yield self._file(name, stream, limits.FILE_BYTES)
                    return
                _check_depth(depth)
                for member in self._members(archive):
                    path = f"{name}/{unicodedata.normalize('NFC', member.filename)}"
                    yield from self._member(path, archive, member, depth + 1)

    def _members(self, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
        members = [m for m in archive.infolist() if not m.is_dir() and not _LITTER.search(m.filename)]
        if not members:
            raise Refusal(Message("This archive is empty."))
        self.files_left -= len(members)
        if self.files_left < 0:
            raise Refusal(
                Message(
                    "This archive holds more than the limit of %(limit)s files. Split it.",
                    {"limit": limits.ARCHIVE_FILES},
                )
            )
        return members

    def _member(
        self, name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> Iterator[Source | Failure]:
        try:
            if member.flag_bits & 1:
                raise Refusal(Message("This file is protected by a password. Pack it without one."))
            self._spend(member.file_size)
            with archive.open(member) as stream:
                yield from self.unpack(name, stream, depth)
        except Refusal as refusal:
            yield Failure(name, refusal.message)
        except NotImplementedError:
            yield Failure(name, Message("This file is packed by an unusual method. Pack it as a plain ZIP."))
        except DAMAGE:
            yield Failure(name, damaged())

    def _spend(self, size: int) -> None:
        if size > self.bytes_left:
            raise Refusal(
                Message(
                    "This archive unpacks to more than %(limit)s MB, the limit for one of its size.",
                    {"limit": self.bytes_allowed // limits.MEGABYTE},
                )
            )
        self.bytes_left -= size


def _is_office_file(archive: zipfile.ZipFile) -> bool:
    names = set(archive.namelist())
    return "[Content_Types].xml" in names or {"mimetype", "content.xml"} <= names


def _check_depth(depth: int) -> None:
    if depth >= limits.ARCHIVE_DEPTH:
        raise Refusal(
            Message(
                "This archive lies deeper than the limit of %(limit)s archives within each other.",
                {"limit": limits.ARCHIVE_DEPTH},
            )
        )


def damaged() -> Message:
    return Message("This file is damaged or was cut off. Fetch it again from where it came.")
