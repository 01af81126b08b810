"""The retrieval index: the norms and TF-IDF vectors of each decision with a known chain."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from chains.methods.fingerprints import Fingerprint, FingerprintIndex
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
from chains.methods.ranker.metadata import METADATA, NO_KEY
from chains.methods.ranker.terms import TERMS

ANY_OTHER_FIELD = -1
BY_NODE, BY_TERM = ("chains", "cited", "rejected"), ("titles", "texts", "propositions")


class Precedent(NamedTuple):
    metadata: Array  # METADATA ()
    chains: dict[str, float]  # for each node in the chain, how early it stands: from 2 down to 1
    cited: dict[str, float]  # for each cited node, how prominent it is: up to 1
    rejected: dict[str, float]
    titles: SparseVector
    texts: SparseVector
    propositions: SparseVector


@dataclass(frozen=True)
class Precedents:
    """A row for each decision. The last column of the matrices by node stands for every unknown node."""

    nodes: list[str]
    metadata: Array  # METADATA (decisions,)
    chains: sparse.csr_array  # float32 (decisions, nodes + 1), with the values of `Precedent`
    cited: sparse.csr_array  # float32 (decisions, nodes + 1)
    rejected: sparse.csr_array  # float32 (decisions, nodes + 1)
    titles: sparse.csr_array  # float32 (decisions, TERMS), unit rows
    texts: sparse.csr_array  # float32 (decisions, TERMS), unit rows; empty for a reference entry
    propositions: sparse.csr_array  # float32 (decisions, TERMS), unit rows of shingles; likewise

    @classmethod
    def none(cls) -> Self:
        return cls(
            [], np.empty(0, METADATA), *(rows_of([], width) for width in (1, 1, 1, TERMS, TERMS, TERMS))
        )

    def __len__(self) -> int:
        return len(self.metadata)

    def extended(self, added: Iterable[Precedent]) -> "Precedents":
        """With more rows. Where a decision comes again, its newest chain replaces the older one."""
        columns = dict(self.columns)
        metadata = [self.metadata]
        rows: dict[str, list[SparseVector]] = {name: [] for name in BY_NODE + BY_TERM}
        for precedent in added:
            metadata.append(precedent.metadata.reshape(1))
            for name in BY_TERM:
                rows[name].append(getattr(precedent, name))
            for name in BY_NODE:
                weights = getattr(precedent, name)
                indices = np.array([columns.setdefault(node, len(columns)) for node in weights], np.int32)
                rows[name].append(SparseVector(indices, np.fromiter(weights.values(), np.float32)))
        matrices = (
            _stacked(getattr(self, name), new, TERMS if name in BY_TERM else len(columns) + 1)
            for name, new in rows.items()
        )
        every = Precedents(list(columns), np.concatenate(metadata), *matrices)
        return every.only(every._newest())

    def only(self, rows: Array) -> "Precedents":
        """`rows` is a list of rows or a mask."""
        return Precedents(
            self.nodes, self.metadata[rows], *(getattr(self, n)[rows] for n in BY_NODE + BY_TERM)
        )

    def _newest(self) -> Array:
        """Each decision's latest row. One that came with a text is never replaced by a reference entry."""
        fingerprints, kept, rows = list(self._fingerprints()), FingerprintIndex(), []
        for row in np.argsort(self.has_text, kind="stable")[::-1].tolist():
            if not _same_decision(kept, fingerprints[row]):
                kept.add(fingerprints[row])
                rows.append(row)
        return np.array(sorted(rows), int)

    def _fingerprints(self) -> Iterator[Fingerprint]:
        fingerprints = zip(
            self.metadata["decision_id"].tolist(), self.metadata["sentences"].tolist(), strict=True
        )
        return (
            Fingerprint(decision_id, tuple(filter(None, sentences)))
            for decision_id, sentences in fingerprints
        )

    @cached_property
    def fingerprint_index(self) -> FingerprintIndex:
        return FingerprintIndex(self._fingerprints())

    def own_rows(self, fingerprint: Fingerprint) -> Array:
        return np.array(_same_decision(self.fingerprint_index, fingerprint), int)

    @cached_property
    def columns(self) -> dict[str, int]:
        return {node: column for column, node in enumerate(self.nodes)}

    def columns_of(self, wanted: Sequence[str]) -> Array:
        columns, unknown = self.columns, len(self.nodes)
        return np.array([columns.get(node, unknown) for node in wanted], int)

    def chain(self, row: int) -> set[str]:
        return {self.nodes[column] for column in self.chains[[row]].indices}

    @cached_property
    def frequency(self) -> dict[str, int]:
        """The chains with each node."""
        return dict(zip(self.nodes, np.diff(self.order.indptr).tolist(), strict=False))

    @cached_property
    def children(self) -> dict[str, list[str]]:
        """The parts of each node that chains name, the most frequent first."""
        children = defaultdict(list)
        for node in sorted(filter(self.frequency.get, self.nodes), key=lambda node: -self.frequency[node]):
            children[nodes.parent(node)].append(node)
        return dict(children)

    @cached_property
    def section_nodes(self) -> Array:
        """The columns of the sections among all nodes."""
        return np.flatnonzero([nodes.is_section(node) for node in self.nodes])

    def section_columns_of(self, wanted: Sequence[str]) -> Array:
        return find(self.section_nodes, self.columns_of(wanted))

    @cached_property
    def sections(self) -> sparse.csr_array:
        """float32 (decisions, sections + 1): 1 for each in the chain. The last column is "unknown"."""
        return self.chains[:, np.append(self.section_nodes, len(self.nodes))].sign()

    @cached_property
    def signed_sections(self) -> sparse.csr_array:
        """As `sections`, with a -1 for each that an editor rejected."""
        return self.sections - self.rejected[:, np.append(self.section_nodes, len(self.nodes))]

    @cached_property
    def lengths(self) -> Array:
        """float32 (decisions,): the sections in each chain."""
        return np.diff(self.sections.indptr).astype(np.float32)

    @cached_property
    def together(self) -> sparse.csr_array:
        """float32 (sections + 1, sections + 1): the chains that hold both."""
        return (self.sections.T @ self.sections).tocsr()

    @cached_property
    def term_sections(self) -> sparse.csr_array:
        """float32 (TERMS, sections + 1): the titles with the term whose chain has the section."""
        return self.by_title_term.sign() @ self.sections

    @cached_property
    def years(self) -> Array:
        return self.metadata["year"].astype(np.float32)

    @cached_property
    def chambers(self) -> Array:
        return self.metadata["chamber"].copy()

    @cached_property
    def courts(self) -> Array:
        return self.metadata["court"].copy()

    def local_outside(self, field: int) -> Array:
        """The rows of the house's own decisions that are known to be of another field of law."""
        return self._local_outside.get(field, self._local_outside[ANY_OTHER_FIELD])

    @cached_property
    def _local_outside(self) -> dict[int, Array]:
        rows = np.flatnonzero((self.metadata["key"] != NO_KEY) & (self.metadata["field"] != 0))
        fields = self.metadata["field"][rows]
        return {field: rows[fields != field] for field in set(fields.tolist())} | {
            0: rows[:0],
            ANY_OTHER_FIELD: rows,
        }

    @cached_property
    def by_docket(self) -> dict[int, list[int]]:
        rows = defaultdict(list)
        for row, docket in enumerate(self.metadata["docket"].tolist()):
            rows[docket].append(row)
        return dict(rows)

    @cached_property
    def has_text(self) -> Array:
        """bool (decisions,)"""
        return np.diff(self.texts.indptr) > 0

    @cached_property
    def texts_known(self) -> int:
        return int(self.has_text.sum())

    @cached_property
    def order(self) -> sparse.csr_array:
        """float32 (nodes + 1, decisions): how early the node stands in the chain."""
        return self.chains.T.tocsr()

    @cached_property
    def citations(self) -> sparse.csr_array:
        """float32 (nodes + 1, decisions): how prominently the decision cites the node, with a minus
        where its chain lacks it. A rejected citation counts in full.
        """
        prominence = self.cited.maximum(self.rejected * self.cited.sign())
        return (2 * prominence * self.chains.sign() - prominence).T.tocsr()

    @cached_property
    def totals(self) -> Array:
        """float (3, nodes + 1): the chains with each node, those that cite it too, its summed prominence."""
        taken, expected = (self.citations > 0).sum(axis=1), abs(self.citations).sum(axis=1)
        return np.stack([np.diff(self.order.indptr), taken, expected])

    @cached_property
    def law_order(self) -> Counter[tuple[str, str]]:
        """For each pair of laws, the chains in which the first stands before the second."""
        laws = [column for column, node in enumerate(self.nodes) if nodes.STEP not in node]
        chains = self.chains[:, laws]
        names, early = [self.nodes[laws[law]] for law in chains.indices.tolist()], chains.data.tolist()
        return Counter(
            (names[first], names[second])
            for start, end in pairwise(chains.indptr.tolist())
            for first, second in permutations(range(start, end), 2)
            if early[first] > early[second]
        )

    @cached_property
    def by_title_term(self) -> sparse.csr_array:
        return self.titles.T.tocsr()

    @cached_property
    def by_text_term(self) -> sparse.csr_array:
        return self.texts.T.tocsr()

    @cached_property
    def by_shingle(self) -> sparse.csr_array:
        return self.propositions.T.tocsr()

    def to_arrays(self) -> Stored:
        names = np.frombuffer("\0".join(self.nodes).encode(), np.uint8)
        matrices = nest(**{name: flatten(getattr(self, name)) for name in BY_NODE + BY_TERM})
        return {"nodes": names, "metadata": self.metadata} | matrices

    @classmethod
    def from_arrays(cls, stored: Stored) -> Self:
        names = list(filter(None, stored["nodes"].tobytes().decode().split("\0")))
        return cls(names, stored["metadata"], *(unflatten(part(stored, name)) for name in BY_NODE + BY_TERM))


def _same_decision(fingerprint_index: FingerprintIndex, fingerprint: Fingerprint) -> list[int]:
    """A parallel decision, with the same words under another docket number, is not the same."""
    return sorted(
        row
        for row in fingerprint_index.matches(fingerprint)
        if not fingerprint.decision_id
        or fingerprint_index.fingerprints[row].decision_id in (0, fingerprint.decision_id)
    )


def _stacked(old: sparse.csr_array, new: list[SparseVector], width: int) -> sparse.csr_array:
    """Rounded as in the file, so that a model answers the same before and after it is saved."""
    widened = sparse.csr_array((old.data, old.indices, old.indptr), shape=(old.shape[0], width))
    matrix = sparse.vstack([widened, rows_of(new, width)], format="csr")
    matrix.sort_indices()
    return unflatten(flatten(matrix))
