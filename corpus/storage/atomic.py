"""Writing a file so that it appears whole or not at all, also after a power cut. No Django."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def atomic_write(target: Path, scratch: Path | None = None, *, sync: bool = True) -> Iterator[IO[bytes]]:
    """The file is written in `scratch`, which must be on the same disk, or else beside the target.

    Without `sync` it does not wait for the disk: the caller must, once for many files.
    """
    handle, part = tempfile.mkstemp(dir=scratch or target.parent, prefix=f"{target.name}.", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            if sync:
                os.fsync(handle)
        Path(part).replace(target)
        if sync:
            _sync(target.parent)  # or a power cut could undo the renaming
    finally:
        Path(part).unlink(missing_ok=True)


def _sync(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
