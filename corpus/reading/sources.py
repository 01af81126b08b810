"""Folders, archives, e-mails and lists of decisions, taken apart into what can be read one at a time."""

import errno
import gzip
import hashlib
import io
import lzma
import os
import re
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import IO, cast

from corpus.reading import limits, side_files, signatures
from corpus.reading.document import Failure
from corpus.text.messages import Message, Refusal

_ROW_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{[ \t]*"(?!count"[^\[{]*"results")')
# Markdown's fence around JSON, or comment lines above it.
_ABOVE_JSON = re.compile(rb'(?:\xef\xbb\xbf)?(?>(?:\s*+(?:```|//|#)[^\r\n]*+)+)(?=[\s\[]*+\{\s*")')
_FENCE = re.compile(rb"(?<=[\r\n])```\w*(?![^\r\n])")
_MAY_LIST = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[<\[{]")
_CHUNK_BYTES = 256 * 1024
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
    """A whole file, one row of a JSON Lines file, or one entry of a list in XML or JSON."""

    name: str  # inside an archive, "archive.zip/member.pdf"
    data: bytes
    row: int = 0  # the number of the line or entry, counted from 1
    label: str = ""  # an entry's docket number
    former_fingerprint: str = ""  # an entry may be stored under this one, which depends on its whole list

    @property
    def is_file(self) -> bool:
        return not self.row

    @property
    def place(self) -> str:
        """The name under which a failure is reported: "rows.jsonl:17"."""
        place = self.name if self.is_file else f"{self.name}:{self.row}"
        return f"{place} ({self.label})" if self.label else place

    @property
    def suffix(self) -> str:
        """The ending of a file that holds just this row or entry."""
        return ".xml" if self.data.startswith(b"<?xml") else ".jsonl"

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def fingerprints(self) -> tuple[str, ...]:
        """All under which its document may be stored."""
        return (self.fingerprint, self.former_fingerprint) if self.former_fingerprint else (self.fingerprint,)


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
                    names = side_files.leave_out(sorted(child.name for child in path.iterdir()))
                    children = [path / name for name in names]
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
            if cause := side_files.cause(name, head):
                raise Refusal(cause)
            if head.startswith(signatures.ZIP):
                yield from self._zip(name, stream, depth)
            elif head.startswith(signatures.GZIP):
                _check_depth(depth)
                with gzip.open(stream, "rb") as unpacked:
                    yield from self.unpack(name, cast(IO[bytes], unpacked), depth + 1)
            elif _ROW_START.match(head):
                yield from self._rows(name, stream)
            elif above := _ABOVE_JSON.match(head):
                rest = _FENCE.sub(b"", self._read(stream, limits.MARKUP_BYTES)[above.end() :])
                yield from self.unpack(name, io.BytesIO(b"\n" * above[0].count(b"\n") + rest), depth)
            elif signatures.is_paged(head):
                yield self._file(name, stream, limits.FILE_BYTES)
            elif head.startswith(signatures.COMPOUND_FILE) or signatures.is_mime(head):
                yield from self._mail_or_file(name, stream, depth)
            elif _MAY_LIST.match(head):
                yield from self._entries_or_file(name, stream)
            else:
                yield self._file(name, stream, limits.MARKUP_BYTES)
        except Refusal as refusal:
            yield Failure(name, refusal.message)
        except DAMAGE:
            yield Failure(name, damaged())
        except OSError as error:
            if error.errno not in (None, errno.EINVAL):  # those two come from bad data, not from the disk
                raise
            yield Failure(name, damaged())

    def _file(self, name: str, stream: IO[bytes], limit: int) -> Source:
        return Source(name, self._read(stream, limit) if self.load else b"")

    def _read(self, stream: IO[bytes], limit: int) -> bytes:
        stream.seek(0)
        data = stream.read(min(limit, self.bytes_allowed) + 1)
        limits.check_size(len(data), min(limit, self.bytes_allowed))
        if isinstance(stream, gzip.GzipFile):
            self._spend(len(data))
        return data

    def _rows(self, name: str, stream: IO[bytes]) -> Iterator[Source | Failure]:
        lines = iter(partial(stream.readline, limits.MARKUP_BYTES + 1), b"")
        numbers = count(1)
        for line in lines:
            self._spend(max(len(line), _ROW_COST * (1 + line.rstrip().count(b"\r"))))
            if len(line) > limits.MARKUP_BYTES:
                yield Failure(f"{name}:{next(numbers)}", limits.too_large(limits.MARKUP_BYTES))
                while line and not line.endswith(b"\n"):
                    self._spend(len(line := next(lines, b"")))
                continue
            # A carriage return alone ends a line too.
            for part, number in zip(line.rstrip().splitlines() or [b""], numbers, strict=False):
                if row := part.removeprefix(b"\xef\xbb\xbf").strip():
                    yield Source(name, row, number)

    def _entries_or_file(self, name: str, stream: IO[bytes]) -> Iterator[Source]:
        from corpus.reading.lists import entries_of  # loads lxml

        number = 0
        for number, entry in enumerate(entries_of(partial(self._chunks, stream)), 1):
            self._spend(max(len(entry.data), _ROW_COST))
            yield Source(name, entry.data, number, entry.label, entry.former_fingerprint)
        if not number:
            yield self._file(name, stream, limits.MARKUP_BYTES)

    def _chunks(self, stream: IO[bytes]) -> Iterator[bytes]:
        stream.seek(0)
        while chunk := stream.read(_CHUNK_BYTES):
            limits.check_size(stream.tell(), min(limits.FILE_BYTES, self.bytes_allowed))
            yield chunk

    def _mail_or_file(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Source | Failure]:
        from corpus.reading.mail import files_in_mail  # loads the mail libraries

        data = self._read(stream, limits.MARKUP_BYTES)
        if (files := files_in_mail(data)) is None:
            yield Source(name, data)
            return
        _check_depth(depth)
        self._count(len(files))
        for file in files:
            self._spend(len(file.data))
            yield from self.unpack(f"{name}/{file.name}", io.BytesIO(file.data), depth + 1)

    def _zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Source | Failure]:
        with tempfile.SpooledTemporaryFile(16 * limits.MEGABYTE) as copy:
            if depth:  # seeking back in a packed stream unpacks it anew each time
                while chunk := stream.read(limits.MEGABYTE):
                    self._spend(copy.write(chunk))
                stream = copy
            with zipfile.ZipFile(stream) as archive:
                if _is_office_file(archive):
                    yield self._file(name, stream, limits.FILE_BYTES)
                    return
                _check_depth(depth)
                for member in self._members(archive):
                    path = f"{name}/{unicodedata.normalize('NFC', member.filename)}"
                    yield from self._member(path, archive, member, depth + 1)

    def _members(self, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
        wanted = set(side_files.leave_out(archive.namelist()))
        files = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
        if not files:
            raise Refusal(Message("This archive is empty."))
        if not (members := [member for member in files if member.filename in wanted]):
            raise Refusal(
                Message("This archive holds no document, only signatures, delivery data or system files.")
            )
        self._count(len(members))
        return members

    def _count(self, files: int) -> None:
        self.files_left -= files
        if self.files_left < 0:
            raise Refusal(
                Message(
                    "This archive holds more than the limit of %(limit)s files. Split it.",
                    {"limit": limits.ARCHIVE_FILES},
                )
            )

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
