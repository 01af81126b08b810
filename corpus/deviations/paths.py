"""The way that a document takes through the passages."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from corpus.deviations.checking.results import Match
from corpus.models import Collection
from corpus.passages.mining.standard import Link
from corpus.passages.models import HouseClause, Passage


class Visit(NamedTuple):
    passage: Passage | HouseClause
    steps: list[Match]


def visits(collection: Collection, paths: Sequence[Sequence[Match]]) -> Iterator[Visit]:
    """Each stretch of the document that stays within one passage, also where it skips a sentence."""
    shown = Passage.objects.of(collection).shown()
    matched = {str(match.sentence) for path in paths for match in path}
    touched = [pk for pk, numbers in shown.values_list("pk", "numbers") if matched & set(numbers.split())]
    passages = list(shown.filter(pk__in=touched).defer("words").order_by("documents"))
    on_edge = {link: passage for passage in passages for link in passage.graph.links}
    clauses = collection.house_clauses.in_bulk()

    def owner(link: Link) -> Passage | HouseClause | None:
        if max(link) < 0:
            return clauses.get(-link[0])
        holding_both = (p for p in reversed(passages) if all(f" {id} " in p.numbers for id in link))
        return on_edge.get(link) or next(holding_both, None)

    for path in paths:
        for passage, run in groupby(pairwise(path), lambda pair: owner((pair[0].sentence, pair[1].sentence))):
            if passage:
                pairs = list(run)
                yield Visit(passage, [pairs[0][0], *(second for _, second in pairs)])
