"""Asks the indexes which documents meet each clause of a search."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from chains.search.cited_decisions import CitedDecision
from chains.search.clauses import Clause
from chains.search.facet_index import Keys, documents_with, numbers
from chains.search.fulltext import TEXTS, FullTextTable
from chains.search.keys import keys_sought
from chains.search.models import ChainNorm, LikelyNorm
from chains.search.words import Term

NONE: Keys = np.empty(0, np.int64)


class Matches(NamedTuple):
    """The documents that meet a clause, by the way in which they do."""

    is_excluded: bool
    by_words: Keys
    in_chain: Keys = NONE
    likely: Keys = NONE
    citing: Keys = NONE

    @property
    def anyhow(self) -> Keys:
        return np.concatenate([self.by_words, self.in_chain, self.likely, self.citing])


def matches(clauses: Sequence[Clause], cited: dict[CitedDecision, list[int]]) -> list[Matches]:
    """Plain words are asked for together, which lets the index skip through the common ones."""
    plain = [c for c in clauses if c.terms and len(c.alternatives) == 1 and not c.is_excluded]
    found = [_matches(clause, cited) for clause in clauses if clause not in plain]
    if plain:
        found.append(Matches(False, having_all(TEXTS, [clause.terms[0] for clause in plain])))
    return found


def _matches(clause: Clause, cited: dict[CitedDecision, list[int]]) -> Matches:
    by_words = [numbers(TEXTS.having_any(clause.terms))]
    for decision in clause.decisions:
        by_words += having_all(TEXTS, decision.terms), as_keys(cited[decision])
    keys = [key for norm in clause.norms for key in keys_sought(norm)]
    return Matches(
        clause.is_excluded,
        np.concatenate(by_words),
        documents_with(ChainNorm, keys),
        NONE if clause.is_excluded else documents_with(LikelyNorm, keys),
        numbers(TEXTS.having_any([key.term for key in keys])),
    )


def having_all(table: FullTextTable, terms: Sequence[Term]) -> Keys:
    return reduce(lambda kept, keys: kept[np.isin(kept, keys)], map(numbers, table.having_all(terms)))


def as_keys(keys: Iterable[int]) -> Keys:
    return np.fromiter(keys, np.int64)
