"""The ways that documents take through a passage, each from where it enters to where it leaves."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from corpus.passages.mining.standard import Link, StandardSentence


class Way(NamedTuple):
    path: tuple[int, ...]
    documents: int


def ways(links: Iterable[Link], sentences: Mapping[int, StandardSentence]) -> list[Way]:
    """The most common first, and among equals the longest."""
    steps = {
        use[:2]: (source, target)
        for source, target in links
        for use, _ in sentences[source].uses_before(sentences[target])
    }
    takers = defaultdict(set)
    for (document, start), (first, _) in steps.items():
        if (document, start - 1) not in steps:
            path = [first]
            while step := steps.get((document, start + len(path) - 1)):
                path.append(step[1])
            takers[tuple(path)].add(document)
    found = (Way(path, len(documents)) for path, documents in takers.items())
    return sorted(found, key=lambda way: (-way.documents, -len(way.path), way.path))
