"""Sets of documents as arrays.

The indexes say which documents match. Combining, counting and sorting 50,000 matches takes SQL
about 180 ms and arrays a tenth of that, so the database hands over whole sets and this does the rest.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import Aggregate, Q, QuerySet, TextField
from numpy.typing import NDArray

from chains.search.fulltext import TEXTS, joined
from chains.search.keys import NormKey
from chains.search.models import KEY_BITS, ChainNorm, Entry, LikelyNorm
from corpus.models import Collection, Document
from corpus.norms.norm import Norm

Keys = NDArray[np.int64]
Mask = NDArray[np.bool_]

GROUP = ("collection", "kind", "status", "court")
FEW = 900  # so many entries are looked up one by one; for more, reading them all is quicker


class Joined(Aggregate):
    template = joined("%(expressions)s")
    output_field: TextField = TextField()


def numbers(text: str | None) -> Keys:
    return np.fromstring(text or "", np.int64, sep=",")


def documents_with(table: type[ChainNorm | LikelyNorm], keys: Sequence[NormKey]) -> Keys:
    """The documents that have a row for one of these keys."""
    if not keys:
        return numbers("")
    wanted = Q()
    for law in {key.law for key in keys}:
        places = Q(place__in=[key.place for key in keys if key.law == law])
        wanted |= places & Q(law=law) if law else places
    return numbers(table.objects.filter(wanted).aggregate(keys=Joined("document"))["keys"])


def has_law(collections: QuerySet[Collection], law: str) -> bool:
    """Whether a document in these collections cites the law, or has it in its chain."""
    (citing,) = TEXTS.having_each([NormKey.of(Norm(law)).term])
    keys = np.concatenate([documents_with(ChainNorm, [NormKey.of(Norm(law))]), numbers(citing)])
    return bool(keys.size and FacetIndex(collections, keys).among(keys).any())


class FacetIndex:
    """The documents in some collections, one array element each. With `among`, at least those keys."""

    def __init__(self, collections: QuerySet[Collection], among: Keys | None = None) -> None:
        if among is not None and len(among) <= FEW:
            rows = Entry.objects.filter(pk__in=among.tolist())
        else:
            rows = Entry.objects.all()
        self.names = dict(collections.values_list("pk", "name"))
        groups = rows.values_list(*GROUP).annotate(stamps=Joined("stamp"))
        self._groups: list[Sequence[Any]] = [group for group in groups if group[0] in self.names]
        stamps = numbers(",".join(group[-1] for group in self._groups))
        sizes = [group[-1].count(",") + 1 for group in self._groups]
        keys = stamps & (1 << KEY_BITS) - 1
        trashed = Document.objects.filter(deleted_at__isnull=False).aggregate(keys=Joined("pk"))["keys"]
        kept = ~np.isin(keys, numbers(trashed))
        self.stamps, self.keys = stamps[kept], keys[kept]
        self.days = self.stamps >> KEY_BITS
        self._group = np.repeat(np.arange(len(sizes)), sizes)[kept]

    def among(self, keys: Keys) -> Mask:
        return np.isin(self.keys, keys, kind="table") if keys.size else np.zeros(len(self.keys), bool)

    def having(self, facet: str, *values: str | int) -> Mask:
        if facet == "year":
            return np.isin(self.days // 10_000, values)
        column = GROUP.index(facet)
        return np.array([group[column] in values for group in self._groups], bool)[self._group]

    def with_gold(self) -> Mask:
        return self.having("status", Entry.Status.APPROVED, Entry.Status.PRINTED)

    def count(self, facet: str, mask: Mask) -> Counter[Any]:
        is_year = facet == "year"
        sizes = np.bincount(self.days[mask] // 10_000 if is_year else self._group[mask])
        counts: Counter[Any] = Counter()
        for at in np.flatnonzero(sizes).tolist():
            counts[at if is_year else self._groups[at][GROUP.index(facet)]] += int(sizes[at])
        return counts
