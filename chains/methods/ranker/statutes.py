"""The terms with the highest TF-IDF in the headings and the wording of the statutes."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import (
    Array,
    SparseVector,
    Stored,
    find,
    flatten,
    nest,
    part,
    rows_of,
    unflatten,
)
from chains.methods.ranker.terms import TERMS, terms_of

TERMS_OF_SECTION, TERMS_OF_PART = 20, 8

MIN_TERM_WEIGHT = 0.1


class RawProvision(NamedTuple):
    """A section, or a subsection with no heading."""

    node: str
    heading: str
    wording: str


@dataclass(frozen=True)
class Statutes:
    """A row for each provision, and an empty last one for all that are not known."""

    hashes: Array  # uint32 (provisions,), ordered
    subsections: Array  # int16 (provisions + 1,): how many each has
    headings: sparse.csr_array  # float32 (provisions + 1, TERMS), 0 or 1
    wordings: sparse.csr_array  # float32 (provisions + 1, TERMS), 0 or 1

    @classmethod
    def of(cls, provisions: Iterable[RawProvision], idf: Array) -> Self:
        by_hash = {_hash(provision.node): provision for provision in provisions}
        hashes = np.array(sorted(by_hash), np.uint32)
        ordered = [*(by_hash[number] for number in hashes.tolist()), RawProvision("", "", "")]
        parents = find(hashes, np.array([_hash(nodes.parent(p.node)) for p in ordered], np.uint32))
        wordings = [np.unique(terms_of(p.wording), return_counts=True) for p in ordered]
        document_frequency = np.bincount(np.concatenate([terms for terms, _ in wordings]), minlength=TERMS)
        weights = np.minimum(idf, np.log(len(ordered) / (document_frequency + 1.0)).clip(MIN_TERM_WEIGHT))
        kept = [
            SparseVector(terms, np.sqrt(counts) * weights[terms]).top_k(
                TERMS_OF_SECTION if nodes.is_section(provision.node) else TERMS_OF_PART
            )
            for provision, (terms, counts) in zip(ordered, wordings, strict=True)
        ]
        return cls(
            hashes,
            np.append(np.bincount(parents, minlength=len(ordered))[:-1], -1).astype(np.int16),
            _binary_rows([terms_of(provision.heading) for provision in ordered]),
            _binary_rows([vector.indices for vector in kept]),
        )

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {number: row for row, number in enumerate(self.hashes.tolist())}

    def rows(self, wanted: Sequence[str]) -> Array:
        rows, unknown = self._rows, len(self.hashes)
        return np.array([rows.get(_hash(node), unknown) for node in wanted], int)

    def __contains__(self, node: str) -> bool:
        return _hash(node) in self._rows

    def to_arrays(self) -> Stored:
        matrices = nest(headings=flatten(self.headings), wordings=flatten(self.wordings))
        return {"hashes": self.hashes, "subsections": self.subsections} | matrices

    @classmethod
    def from_arrays(cls, stored: Stored) -> Self:
        matrices = (unflatten(part(stored, name)) for name in ("headings", "wordings"))
        return cls(stored["hashes"], stored["subsections"], *matrices)


def _binary_rows(rows: list[Array]) -> sparse.csr_array:
    return rows_of([SparseVector(terms, np.ones(len(terms))) for terms in map(np.unique, rows)], TERMS)


def _hash(node: str) -> int:
    return zlib.crc32(node.encode())
