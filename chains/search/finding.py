"""Runs a search: which documents match, in what order, and how they divide among the facets."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np
from django.db.models import QuerySet

from chains.records.index import in_field
from chains.records.links import times_cited
from chains.search.facet_index import FacetIndex, Joined, Keys, Mask, numbers
from chains.search.fulltext import GISTS
from chains.search.matching import as_keys, matches
from chains.search.models import day_number
from chains.search.naming import documents_cited
from chains.search.query import Order, Query, Scope, query_of
from corpus.models import Collection


class Search:
    """A document matches if it meets every clause. Nothing outside `collections` is counted."""

    def __init__(self, query: Query, collections: QuerySet[Collection]) -> None:
        self.query, self.collections = query, collections
        cited = {decision: documents_cited(decision) for c in query.clauses for decision in c.decisions}
        self._cited = as_keys(key for keys in cited.values() for key in keys)
        self._headed = as_keys(query.headed)
        self._matches = matches(query.clauses, cited)
        required = [np.append(each.anyhow, self._headed) for each in self._matches if not each.is_excluded]
        self.facet_index = facet_index = FacetIndex(collections, min(required, key=len, default=None))
        self._scopes = self._by_scope()
        self._conditions = {name: facet_index.having(name, value) for name, value in query.chosen.items()}
        self._conditions["scope"] = self._scopes[query.scope]
        if query.field_of_law:
            found = in_field(query.field_of_law).aggregate(keys=Joined("document"))["keys"]
            self._conditions["field_of_law"] = facet_index.among(numbers(found))
        if query.since or query.until:
            first, last = day_number(query.since) or 1, day_number(query.until) or np.inf
            self._conditions["dates"] = (first <= facet_index.days) & (facet_index.days <= last)

    def _by_scope(self) -> dict[str, Mask]:
        """An excluded norm is looked for where the others are: in the chain, or in the text as well."""
        masks = np.ones((6, len(self.facet_index.keys)), bool)
        in_chain, likely, cited, anyhow, chain_is_free, is_free = masks
        for each in self._matches:
            sure = self._any(each.by_words, each.in_chain)
            probable, citing = sure | self._any(each.likely), sure | self._any(each.citing)
            if each.is_excluded:
                chain_is_free &= ~sure
                is_free &= ~citing
            else:
                in_chain &= sure
                likely &= probable
                cited &= citing
                anyhow &= probable | citing
        headed = self._any(self._headed)
        scopes: dict[str, Mask] = dict.fromkeys(Scope, anyhow & is_free | headed)
        scopes[Scope.CHAIN] = in_chain & chain_is_free | headed
        if self.query.norms:
            scopes[Scope.LIKELY] = likely & ~in_chain & chain_is_free
            scopes[Scope.CITED] = cited & ~in_chain & is_free
        return scopes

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
        elif self.query.order == Order.CITED:
            counts = times_cited(self.collections)
            criteria = [
                -facet_index.stamps,
                -as_keys(counts.get(key, 0) for key in facet_index.keys.tolist()),
            ]
        else:
            criteria = [-facet_index.stamps, *(~merit for merit in self._merits())]
        return facet_index.keys[matching][
            np.lexsort([criterion[matching] for criterion in criteria])
        ].tolist()

    def _merits(self) -> Iterable[Mask]:
        """What makes a better match, the least first."""
        if self.query.order != Order.BEST:
            return
        in_chain = self._scopes[Scope.CHAIN]
        if self.query.norms:
            yield in_chain & self.facet_index.with_gold()
        if terms := [clause.gist_terms for clause in self.query.wanted if clause.gist_terms]:
            plain = GISTS.having_all([either[0] for either in terms if len(either) == 1])
            choices = [GISTS.having_any(either) for either in terms if len(either) > 1]
            yield self._all(self._any(numbers(keys)) for keys in (*plain, *choices))
        if self.query.norms:
            yield in_chain | self._scopes[Scope.LIKELY]
            yield in_chain
        if self._cited.size or self._headed.size:
            yield self._any(self._cited, self._headed)

    def facet(self, name: str) -> Counter[Any]:
        """How many documents each value would give, in place of the one chosen now."""
        if name != "scope":
            return self.facet_index.count(name, self.matching(except_for=name))
        matching = self.matching(except_for=name)
        return Counter({scope: int((matching & mask).sum()) for scope, mask in self._scopes.items()})

    def stands(self, key: int, scope: Scope) -> bool:
        """Whether the norms asked for are only likely in a document, or merely cited."""
        return key in self._standing[scope]

    @cached_property
    def _standing(self) -> dict[Scope, set[int]]:
        keys = self.facet_index.keys
        return {
            scope: set(keys[self._scopes[scope]].tolist()) if self.query.norms else set()
            for scope in (Scope.LIKELY, Scope.CITED)
        }

    def _any(self, *sets: Keys) -> Mask:
        return self.facet_index.among(np.concatenate(sets))

    def _all(self, masks: Iterable[Mask]) -> Mask:
        return reduce(np.logical_and, masks, np.ones(len(self.facet_index.keys), bool))
