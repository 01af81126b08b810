"""Documents with their chains and records, in a fixed number of queries a batch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chains.records.loading import records_of
from chains.search.loading import BATCH, Listed, listed
from corpus.reading.record import Record


class Exported(NamedTuple):
    listed: Listed
    record: Record


def exported(keys: Sequence[int], with_text: bool = False) -> Iterator[Exported]:
    for start in range(0, len(keys), BATCH):
        batch = list(listed(keys[start : start + BATCH], with_text))
        records = records_of([item.document for item in batch])
        yield from (Exported(item, records[item.document.pk]) for item in batch)
