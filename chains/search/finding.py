"""Runs a search: which documents match, in what order, and how they divide among the facets."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from django.db.models import QuerySet

from chains.search.facet_index import FacetIndex, Mask, chains_with, numbers
from chains.search.fulltext import GISTS, TEXTS
from chains.search.keys import NormKey
from chains.search.models import day_number
from chains.search.query import Order, Query, Scope, query_of
from corpus.models import Collection


class Search:
    """A document matches if it has every norm and every term. Nothing outside `collections` is counted."""

    def __init__(self, query: Query, collections: QuerySet[Collection]) -> None:
        self.query = query
        in_chains = [chains_with(norm) for norm in query.norms]
        citing = TEXTS.having_each([NormKey.of(norm).term for norm in query.norms])
        required = [np.concatenate(pair) for pair in zip(in_chains, map(numbers, citing), strict=True)]
        required += map(numbers, TEXTS.having_all(query.terms))
        self.facet_index = facet_index = FacetIndex(collections, min(required, key=len, default=None))
        self._in_chain = self._all(map(facet_index.among, in_chains))
        self._conditions = {name: facet_index.having(name, value) for name, value in query.chosen.items()}
        self._conditions["query"] = self._all(map(facet_index.among, required))
        if query.since or query.until:
            first, last = day_number(query.since) or 1, day_number(query.until) or np.inf
            self._conditions["dates"] = (first <= facet_index.days) & (facet_index.days <= last)
        if query.norms and query.scope != Scope.ALL:
            self._conditions["scope"] = self._in_chain == (query.scope == Scope.CHAIN)

    @classmethod
    def asked(cls, parameters: Mapping[str, Any], collections: QuerySet[Collection]) -> Self:
        return cls(query_of(parameters, collections), collections)

    def matching(self, except_for: str = "") -> Mask:
        return self._all(mask for name, mask in self._conditions.items() if name != except_for)

    @cached_property
    def keys(self) -> list[int]:
        """Of the matching documents, in the order asked for."""
        facet_index, matching = self.facet_index, self.matching()
        if self.query.order == Order.OLDEST:
            criteria = [facet_index.stamps, facet_index.days == 0]
        else:
            criteria = [-facet_index.stamps, *(~merit for merit in self._merits())]
        return facet_index.keys[matching][
            np.lexsort([criterion[matching] for criterion in criteria])
        ].tolist()

    def _merits(self) -> Iterable[Mask]:
        """What makes a better match, the least first."""
        if self.query.order != Order.BEST:
            return
        if self.query.norms:
            yield self._in_chain & self.facet_index.with_gold()
        if self.query.terms:
            yield self._all(
                self.facet_index.among(numbers(keys)) for keys in GISTS.having_all(self.query.terms)
            )
        if self.query.norms:
            yield self._in_chain

    def facet(self, name: str) -> Counter[Any]:
        """How many documents each value would give, in place of the one chosen now."""
        if name != "scope":
            return self.facet_index.count(name, self.matching(except_for=name))
        matching = self.matching(except_for=name)
        total, in_chain = int(matching.sum()), int((matching & self._in_chain).sum())
        return Counter({Scope.ALL: total, Scope.CHAIN: in_chain, Scope.CITED: total - in_chain})

    def _all(self, masks: Iterable[Mask]) -> Mask:
        return np.logical_and.reduce([np.ones(len(self.facet_index.keys), bool), *masks])
