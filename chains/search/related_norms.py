"""The norms around a norm: those below it, and those that share its chains."""

from typing import NamedTuple

import numpy as np
from django.db.models import Count

from chains.search.facet_index import FEW, Joined, numbers
from chains.search.finding import Search
from chains.search.keys import NormKey
from chains.search.models import ChainNorm
from corpus.norms.norm import SECTION, Norm

SHOWN = 15


class Counted(NamedTuple):
    text: str
    chains: int


def finer_norms(norm: Norm, search: Search) -> list[Counted]:
    """One step down, by how many of the chains found have them."""
    rows = ChainNorm.objects.filter(law=NormKey.of(norm).law, steps=len(norm.path) + 1)
    if norm.path:
        rows = rows.filter(text__startswith=" ".join(map(str, norm.path)) + " ")
    found = set(search.keys)
    counts = [
        Counted(text, len(found.intersection(numbers(keys).tolist())))
        for text, keys in rows.values_list("text").annotate(keys=Joined("document"))
    ]
    return sorted((count for count in counts if count.chains), key=lambda count: -count.chains)[:SHOWN]


def companions(norm: Norm, search: Search) -> tuple[list[Counted], int]:
    """The other §§ in the newest approved and printed chains found, and how many chains that is."""
    facet_index = search.facet_index
    gold = search.matching() & facet_index.with_gold()
    keys = facet_index.keys[gold][np.argsort(-facet_index.stamps[gold])[:FEW]].tolist()
    rows = ChainNorm.objects.filter(document__in=keys, steps=1).values_list("text")
    others = rows.exclude(text=norm.at(SECTION).text) if norm.path else rows.exclude(law=NormKey.of(norm).law)
    counts = others.annotate(chains=Count("document")).order_by("-chains", "text")[:SHOWN]
    return [Counted(*count) for count in counts], len(keys)
