"""Named columns of numbers, sparse rows, and the flat form in which a model's parts are stored."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]
Columns = dict[str, Any]  # a name for each feature; a single number stands for every row
Stored = dict[str, Array]


class SparseVector(NamedTuple):
    """One sparse row."""

    indices: Array  # int (entries,)
    values: Array  # float (entries,)

    def top_k(self, count: int) -> "SparseVector":
        best = top(self.values, count)
        return SparseVector(self.indices[best], self.values[best])

    def unit(self) -> "SparseVector":
        return SparseVector(
            self.indices, (self.values / (np.linalg.norm(self.values) or 1)).astype(np.float32)
        )


class Entries(NamedTuple):
    """The entries of some rows of a sparse matrix. For a few rows this is far quicker than a scipy matrix."""

    rows: Array  # int (entries,), ordered
    columns: Array  # int (entries,)
    values: Array  # float (entries,)
    shape: tuple[int, int]

    @classmethod
    def of(cls, matrix: sparse.csr_array, rows: Array) -> "Entries":
        ends = matrix.indptr[rows + 1]
        lengths = ends - matrix.indptr[rows]
        places = (ends - lengths.cumsum()).repeat(lengths)
        places += np.arange(len(places))
        return cls(
            np.arange(len(rows)).repeat(lengths),
            matrix.indices.take(places).astype(np.intp),
            matrix.data.take(places),
            (len(rows), matrix.shape[1]),
        )

    def only(self, kept: Array) -> "Entries":
        return Entries(self.rows[kept], self.columns[kept], self.values[kept], self.shape)

    def row_sums(self, values: Array | None = None) -> Array:
        """float (rows,), of a value for each entry. Without values, the entries are counted."""
        return np.bincount(self.rows, values, self.shape[0])

    def weighted_sum(self, weights: Array) -> Array:
        """float32 (columns,): the sum of the rows, each with its weight."""
        total = np.zeros(self.shape[1], np.float32)
        np.add.at(total, self.columns, weights.astype(np.float32).take(self.rows) * self.values)
        return total

    def dense(self, columns: Array) -> Array:
        """float32 (rows, columns). A column that has entries must be asked for only once."""
        places = np.full(self.shape[1], len(columns))
        places[columns] = np.arange(len(columns))
        dense = np.zeros((self.shape[0], len(columns) + 1), np.float32)
        dense[self.rows, places.take(self.columns)] = self.values
        return dense[:, :-1]


class FeatureTable(NamedTuple):
    """A dense feature matrix with named columns."""

    names: tuple[str, ...]
    values: Array  # float32 (rows, features)

    @classmethod
    def of(cls, columns: Columns, rows: int) -> "FeatureTable":
        values = np.empty((len(columns), rows), np.float32)
        for position, column in enumerate(columns.values()):
            values[position] = column
        return cls(tuple(columns), values.T)

    @classmethod
    def stacked(cls, tables: Sequence["FeatureTable"]) -> "FeatureTable":
        return cls(tables[0].names, np.vstack([table.values for table in tables]))

    def column(self, name: str) -> Array:
        return self.values[:, self.names.index(name)]

    def columns(self, names: Sequence[str]) -> Array:
        return self.values[:, [self.names.index(name) for name in names]]

    def take(self, rows: Array) -> "FeatureTable":
        return FeatureTable(self.names, self.values[rows])

    def beside(self, columns: Columns) -> "FeatureTable":
        more = FeatureTable.of(columns, len(self.values))
        return FeatureTable(self.names + more.names, np.hstack([self.values, more.values]))


def top(values: Array, count: int, above: float = 0) -> Array:
    """Where the greatest values stand, the greatest first."""
    places = (values > above).nonzero()[0]
    if len(places) > count:
        places = places[(-values[places]).argpartition(count)[:count]]
        places.sort()
    return places[(-values[places]).argsort(kind="stable")]


def ranks(values: Array) -> Array:
    """For each value, how many are greater."""
    return len(values) - np.sort(values).searchsorted(values, side="right")


def max_normalized(values: Array) -> Array:
    return values / (values.max(initial=0) or 1)


def find(ordered: Array, wanted: Array) -> Array:
    """The position of each wanted number in an ordered array; its length for those that it lacks."""
    places = ordered.searchsorted(wanted)
    if len(ordered):
        places[ordered.take(places, mode="clip") != wanted] = len(ordered)
    return places


def group_maxima(groups: Array, values: Array, count: int, least: float = 0) -> Array:
    """float (count,): the greatest of the values in each group."""
    maxima = np.full(count, least, values.dtype)
    np.maximum.at(maxima, groups, values)
    return maxima


def rows_of(vectors: Sequence[SparseVector], width: int) -> sparse.csr_array:
    bounds = np.cumsum([0, *(len(vector.indices) for vector in vectors)], dtype=np.int32)
    indices = np.concatenate([np.empty(0, np.int32), *(v.indices for v in vectors)]).astype(np.int32)
    values = np.concatenate([np.empty(0, np.float32), *(v.values for v in vectors)]).astype(np.float32)
    return sparse.csr_array((values, indices, bounds), shape=(len(vectors), width))


def flatten(matrix: sparse.csr_array) -> Stored:
    return {
        "values": matrix.data.astype(np.float16),
        "indices": matrix.indices,
        "bounds": matrix.indptr,
        "shape": np.array(matrix.shape),
    }


def unflatten(stored: Stored) -> sparse.csr_array:
    parts = (stored["values"].astype(np.float32), stored["indices"], stored["bounds"])
    return sparse.csr_array(parts, shape=tuple(stored["shape"]))


def nest(**parts: Stored) -> Stored:
    return {f"{part}.{name}": array for part, stored in parts.items() for name, array in stored.items()}


def part(stored: Mapping[str, Array], name: str) -> Stored:
    prefix = f"{name}."
    return {key.removeprefix(prefix): stored[key] for key in stored if key.startswith(prefix)}
