"""An archive's sources, cut into parts that a worker reads in some seconds.

Each part waits in storage as one file, as finding it again in a packed stream would mean unpacking all
that stands before it. That file only saves time: a backup leaves it out, and the original has it all.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from corpus.ingest import originals
from corpus.jobs import locks
from corpus.models import Upload
from corpus.reading import limits, signatures
from corpus.reading.document import Failure
from corpus.reading.sources import Source, expand
from corpus.storage.files import stored_names
from corpus.text.messages import Message

FOLDER = "parts/"
PART_SOURCES = 500
PART_BYTES = 16 * limits.MEGABYTE
PAGED_WEIGHT = 25  # a PDF or an image counts as this many sources, since it may be a scan

Part = list[Source | Failure]


def sources_of(upload: Upload) -> Iterator[Source | Failure]:
    with originals.opened(upload.fingerprint) as file:
        yield from expand(upload.name, file)


def cut(sources: Iterable[Source | Failure]) -> Iterator[Part]:
    part: Part = []
    weight = size = 0
    for source in sources:
        data = source.data if isinstance(source, Source) else b""
        part.append(source)
        weight, size = weight + (PAGED_WEIGHT if signatures.is_paged(data) else 1), size + len(data)
        if weight >= PART_SOURCES or size >= PART_BYTES:
            yield part
            part, weight, size = [], 0, 0
    if part:
        yield part


def is_archive(upload: Upload) -> bool:
    """Whether it makes more than one part."""
    sources = sources_of(upload)
    return bool(next(cut(sources), None) and next(sources, None))


def save(upload: Upload, start: int, part: Part) -> None:
    """One line of JSON that describes the sources, and then their bytes."""
    head = json.dumps([_described(source) for source in part]).encode()
    content = b"".join([head, b"\n", *(source.data for source in part if isinstance(source, Source))])
    with locks.shared(originals.LOCK):
        default_storage.save(_path(upload, start), ContentFile(content))


def load(upload: Upload, start: int, size: int) -> Part:
    try:
        file = default_storage.open(_path(upload, start))
    except FileNotFoundError:
        return list(islice(sources_of(upload), start, start + size))
    with file:
        return [
            Failure(row["failed"], Message.from_json(row["cause"]))
            if "failed" in row
            else Source(data=file.read(row.pop("size")), **row)
            for row in json.loads(file.readline())
        ]


def drop(upload: Upload, start: int) -> None:
    default_storage.delete(_path(upload, start))


def drop_leftovers() -> None:
    """Those of uploads that failed or are gone."""
    names = list(stored_names(FOLDER))
    wanted = {str(pk) for pk in Upload.objects.being_read().values_list("pk", flat=True)}
    for name in names:
        if name.removeprefix(FOLDER).partition("-")[0] not in wanted:
            default_storage.delete(name)


def _path(upload: Upload, start: int) -> str:
    """By the fingerprint, `originals.drop_orphans` knows one that was half written."""
    return f"{FOLDER}{upload.pk}-{start}-{upload.fingerprint}"


def _described(source: Source | Failure) -> dict[str, object]:
    if isinstance(source, Failure):
        return {"failed": source.source, "cause": source.cause.as_json()}
    names = ("name", "row", "label", "former_fingerprint")
    return {"size": len(source.data)} | {name: getattr(source, name) for name in names}
