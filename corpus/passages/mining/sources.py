"""The documents to mine, each counted once however often it was stored."""

from collections.abc import Iterable
from dataclasses import dataclass

from corpus.passages.mining.keys import digest
from corpus.reading.document import Body, Metadata
from corpus.text.identity import DecisionId

STORED = "#"  # no digest begins so


@dataclass(frozen=True)
class MiningDocument:
    id: int
    body: Body
    metadata: Metadata = Metadata()  # noqa: RUF009 (frozen)


def identities(body: Body, metadata: Metadata) -> list[str]:
    """Two documents are one if they have the same letters and digits, or are the same court decision."""
    found = [digest(body.text)]
    if key := DecisionId.of(metadata.court, metadata.docket, metadata.date).key:
        found.append(digest(key))
    return found


def stored_identity(id: int) -> str:
    """Still names a stored document after its text was corrected."""
    return f"{STORED}{id}"


def without_duplicates(sources: Iterable[MiningDocument]) -> tuple[list[MiningDocument], dict[str, int], int]:
    """The longest copy of each document, the copy that stands for each identity, and how many were not."""
    from networkx.utils import UnionFind

    ordered = sorted(sources, key=lambda s: (-len(s.body.text), s.body.text, s.metadata.docket))
    names = [[stored_identity(s.id), *identities(s.body, s.metadata)] for s in ordered]
    same = UnionFind()
    for of_one in names:
        same.union(*of_one)
    originals: dict[str, MiningDocument] = {}
    for source, of_one in zip(ordered, names, strict=True):
        originals.setdefault(same[of_one[0]], source)
    counted_as = {name: originals[same[name]].id for of_one in names for name in of_one}
    return list(originals.values()), counted_as, len(ordered) - len(originals)
