"""Goes through the members of a backup."""

import gzip
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

DAMAGE = (gzip.BadGzipFile, tarfile.TarError, EOFError, zlib.error, ValueError)


def members(source: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with gzip.open(source) as packed, tarfile.open(fileobj=packed, mode="r|") as archive:
        while member := archive.next():
            if member.isfile() and (content := archive.extractfile(member)):
                yield member.name, content
            archive.members.clear()  # type: ignore[attr-defined]
        packed.read()  # to the checksum at its end
