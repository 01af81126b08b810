"""A purged document's text is also in the files that it shares with others. This takes it out of them."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import F, Q, QuerySet

from corpus.ingest import originals
from corpus.ingest.uploads import drop_upload
from corpus.models import Collection, Document, PurgedFile, Upload
from corpus.reading.sources import Source, expand
from corpus.trash.lists import Names


def clear_uploads(documents: QuerySet[Document]) -> None:
    """Of the files that they came in, or that list them, only what is still to be read stays."""
    for collection in Collection.objects.filter(pk__in=documents.values("collection")):
        its_documents = documents.filter(collection=collection)
        names = Names(its_documents)
        for upload in list(_holding(collection, its_documents, names)):
            if not upload.is_read or upload.failures.exists():
                _keep_unread(upload, names)
            purge_upload(upload)


def purge_upload(upload: Upload) -> None:
    PurgedFile.objects.create(fingerprint=upload.fingerprint)
    drop_upload(upload)


def split_shared_originals(documents: QuerySet[Document]) -> None:
    """The first release kept an XML or JSON list as the one original of all its decisions."""
    listed = documents.exclude(original=F("fingerprint")).exclude(original="")
    for collection, original, name in set(listed.values_list("collection", "original", "source")):
        sharing = Document.objects.filter(collection=collection, original=original)
        keys = set(sharing.values_list("fingerprint", flat=True))
        for part in _sources(name, original):
            if part.former_fingerprint in keys:
                with originals.keeping({part.fingerprint: ContentFile(part.data)}):
                    sharing.filter(fingerprint=part.former_fingerprint).update(original=part.fingerprint)


def give_up_shared_originals(documents: Sequence[Document]) -> None:
    """Where a file could not be split, the others in it keep their stored text and lose that file."""
    for document in documents:
        if document.original:
            sharing = Document.objects.filter(collection=document.collection_id, original=document.original)
            sharing.update(original="")


def _holding(collection: Collection, documents: QuerySet[Document], names: Names) -> Iterator[Upload]:
    own = Q(pk__in=documents.exclude(upload=None).values("upload"))
    yield from collection.uploads.filter(own)
    wanted = _fingerprints(documents)
    only_new = Q(known=0, deleted=0, attached=0, stored__gt=0, is_read=True, failures=None)
    for upload in collection.uploads.exclude(only_new).exclude(own):
        sources = _sources(upload.name, upload.fingerprint)
        if any(wanted.intersection(source.fingerprints) or names.are_listed_in(source) for source in sources):
            yield upload


def _keep_unread(upload: Upload, purged: Names) -> None:
    """The parts that gave no document become an upload of their own, to be tried again or dismissed."""
    read = _fingerprints(upload.collection.documents.all())
    with tempfile.TemporaryFile() as packed:
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for source in _sources(upload.name, upload.fingerprint):
                if read.isdisjoint(source.fingerprints) and not purged.are_listed_in(source):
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
    return name if source.is_file else f"{PurePath(name).stem}-{source.row}{source.suffix}"


def _fingerprints(documents: QuerySet[Document]) -> set[str]:
    return {key for pair in documents.values_list("fingerprint", "original") for key in pair} - {""}


def _sources(name: str, fingerprint: str) -> Iterator[Source]:
    try:
        file = originals.opened(fingerprint)
    except FileNotFoundError:  # as after a purge that was killed between the file and its row
        return
    with file:
        yield from (part for part in expand(name, file) if isinstance(part, Source))
