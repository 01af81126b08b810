"""A purged document's text is also in the files that it shares with others. This takes it out of them."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files import File
from django.db import transaction
from django.db.models import Q, QuerySet

from corpus.ingest import originals
from corpus.ingest.uploads import drop_upload
from corpus.models import Collection, Document, Upload
from corpus.reading.sources import Source, expand


def clear_uploads(documents: QuerySet[Document]) -> None:
    """Of the files that they came in, also a second time, only what is still to be read stays."""
    for collection in Collection.objects.filter(pk__in=documents.values("collection")):
        for upload in list(_holding(collection, documents.filter(collection=collection))):
            if not upload.is_read or upload.failures.exists():
                _keep_unread(upload)
            drop_upload(upload)


def give_up_shared_originals(documents: Sequence[Document]) -> None:
    """An XML or JSON file may list several. The others keep their stored text, and lose that file."""
    for document in documents:
        if document.original:
            sharing = Document.objects.filter(collection=document.collection_id, original=document.original)
            sharing.update(original="")


def _holding(collection: Collection, documents: QuerySet[Document]) -> Iterator[Upload]:
    own = Q(pk__in=documents.exclude(upload=None).values("upload"))
    yield from collection.uploads.filter(own)
    wanted = set(documents.values_list("original", flat=True))
    may_repeat = Q(known__gt=0) | Q(is_read=False)
    for upload in collection.uploads.filter(may_repeat).exclude(own):
        if any(source.fingerprint in wanted for source in _sources(upload)):
            yield upload


def _keep_unread(upload: Upload) -> None:
    """The parts that gave no document become an upload of their own, to be tried again or dismissed."""
    read = set(upload.collection.documents.values_list("original", flat=True))
    with tempfile.TemporaryFile() as packed:
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for source in _sources(upload):
                if source.fingerprint not in read:
                    archive.writestr(_member_name(upload, source), source.data)
        if not archive.namelist():
            return
        size, file = packed.tell(), File(packed)
        fingerprint = originals.fingerprint_of(file)
        with originals.keeping({fingerprint: file}), transaction.atomic():
            same = {name: getattr(upload, name) for name in ("collection", "user", "job", "name", "is_read")}
            rest = Upload.objects.create(size=size, fingerprint=fingerprint, **same)
            Upload.objects.filter(pk=rest.pk).update(created_at=upload.created_at)
            upload.failures.update(upload=rest)


def _member_name(upload: Upload, source: Source) -> str:
    name = source.name.removeprefix(f"{upload.name}/")
    return name if source.is_file else f"{PurePath(name).stem}-{source.row}.jsonl"


def _sources(upload: Upload) -> Iterator[Source]:
    try:
        file = originals.opened(upload.fingerprint)
    except FileNotFoundError:  # as after a purge that was killed between the file and its row
        return
    with file:
        yield from (part for part in expand(upload.name, file) if isinstance(part, Source))
