"""Documents with their texts and chains, in the formats that can be imported again."""

import io
import re
import time
from collections.abc import Callable, Iterable, Iterator
from typing import cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from chains.export.loading import Exported
from corpus.reading.document import Kind, ParsedDocument

Writer = Callable[[ParsedDocument], bytes]


def written(items: Iterable[Exported], write: Writer) -> Iterator[bytes]:
    return (write(_parsed(item)) for item in items)


def zipped(items: Iterable[Exported], write: Writer) -> Iterator[bytes]:
    """One XML file a document, given out as soon as it is packed."""
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:
        for item in items:
            document = item.listed.document
            name = f"{file_name(document.identifier)}-{document.pk}.xml"
            member = ZipInfo(name, time.localtime()[:6])
            archive.writestr(member, write(_parsed(item)), ZIP_DEFLATED, compresslevel=1)
            yield pipe.drain()
    yield pipe.drain()


def file_name(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name).strip("_-")[:60] or "export"


class _Pipe(io.RawIOBase):
    """A file that cannot seek, so that `ZipFile` never goes back to what was sent."""

    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._held += data
        return len(data)

    def drain(self) -> bytes:
        data, self._held = bytes(self._held), bytearray()
        return data


def _parsed(exported: Exported) -> ParsedDocument:
    item, record = exported
    document = item.document
    return ParsedDocument(
        id=document.identifier,
        source=document.source,
        format=document.format,
        fingerprint=document.fingerprint,
        kind=cast(Kind, document.kind),
        metadata=document.metadata,
        body=document.content.body,
        chain=item.norms,
        chain_is_suggestion=item.is_suggestion,
        record=record,
        collection=document.collection.name,
    )
