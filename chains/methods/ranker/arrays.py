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


class FeatureTable(NamedTuple):
    """A dense feature matrix with named columns."""

    names: tuple[str, ...]
    values: Array  # float32 (rows, features)

    @classmethod
    def of(cls, columns: Columns, rows: int) -> "FeatureTable":
        values = np.empty((rows, len(columns)), np.float32)
        for position, column in enumerate(columns.values()):
            values[:, position] = column
        return cls(tuple(columns), values)

    @classmethod
    def stacked(cls, tables: Sequence["FeatureTable"]) -> "FeatureTable":
        return cls(tables[0].names, np.vstack([table.values for table in tables]))

    def column(self, name: str) -> Array:
        return self.values[:, self.names.index(name)]

    def take(self, rows: Array) -> "FeatureTable":
        return FeatureTable(self.names, self.values[rows])

    def beside(self, columns: Columns) -> "FeatureTable":
        more = FeatureTable.of(columns, len(self.values))
        return FeatureTable(self.names + more.names, np.hstack([self.values, more.values]))


def top(values: Array, count: int) -> Array:
    """Where the greatest positive values stand, the greatest first."""
    places = np.flatnonzero(values > 0)
    if len(places) > count:
        places = np.sort(places[np.argpartition(-values[places], count)[:count]])
    return places[np.argsort(-values[places], kind="stable")]


def ranks(values: Array) -> Array:
    """For each value, how many are greater."""
    return len(values) - np.searchsorted(np.sort(values), values, side="right")


def max_normalized(values: Array) -> Array:
    return values / (values.max(initial=0) or 1)


def find(ordered: Array, wanted: Array) -> Array:
    """The position of each wanted number in an ordered array; its length for those that it lacks."""
    places = np.searchsorted(ordered, wanted)
    inside = places < len(ordered)
    inside[inside] = ordered[places[inside]] == wanted[inside]
    return np.where(inside, places, len(ordered))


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
