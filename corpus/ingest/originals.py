"""Files as they came, byte for byte. Each is named by its SHA-256, and so stored once."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from django.core.files import File
from django.core.files.storage import default_storage

from corpus.jobs import locks
from corpus.models import Document, Upload
from corpus.storage.files import UNFINISHED, side_by_side, stored_names

LOCK = "originals"
FINGERPRINT = re.compile("[0-9a-f]{64}")
AT_ONCE = 500  # in one query


def path(fingerprint: str) -> str:
    return f"originals/{fingerprint[:2]}/{fingerprint}"


def fingerprint_of(file: File) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    return digest.hexdigest()


@contextmanager
def keeping(files: Mapping[str, File]) -> Iterator[None]:
    """Store files by their fingerprints. None is dropped while the `with` saves the rows that use them."""
    with locks.shared(LOCK):
        list(side_by_side(lambda key: _save(path(key), files[key]), files))
        yield


def _save(name: str, file: File) -> None:
    if not default_storage.exists(name):
        default_storage.save(name, file)


def opened(fingerprint: str) -> File:
    return default_storage.open(path(fingerprint))


def missing() -> set[str]:
    """Those that documents name and the storage lacks."""
    with locks.shared(LOCK):
        named = set(Document.objects.exclude(original="").values_list("original", flat=True))
        return named - {name.rpartition("/")[2] for name in stored_names("originals/")}


def drop_orphans() -> None:
    """A crash can leave a file without the row that would have named it, or half written."""
    stored = {name.rpartition("/")[2] for name in stored_names("originals/")}
    named = set(Document.objects.values_list("original", flat=True))
    orphans = sorted(stored - named - set(Upload.objects.values_list("fingerprint", flat=True)))
    with locks.exclusive(LOCK):
        for start in range(0, len(orphans), AT_ONCE):
            drop_unused(orphans[start : start + AT_ONCE])
        for name in stored_names(f"{UNFINISHED}/"):
            if FINGERPRINT.search(name):
                default_storage.delete(name)


def drop_unused(fingerprints: Iterable[str]) -> None:
    """For those who hold the lock."""
    unused = set(fingerprints) - {""}  # a document may have lost its original to a purge
    unused -= set(Upload.objects.filter(fingerprint__in=unused).values_list("fingerprint", flat=True))
    unused -= set(Document.objects.filter(original__in=unused).values_list("original", flat=True))
    for fingerprint in unused:
        default_storage.delete(path(fingerprint))
