"""An ensemble of small perceptrons, kept as plain arrays, fitted and run in numpy.

scikit-learn's perceptron cannot go on from stored weights, which refitting on a house's archive needs.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from chains.methods.ranker.arrays import Array, FeatureTable, Stored

HIDDEN_UNITS = 48  # hidden ones, in each member

BATCH_SIZE, MIN_STEPS = 512, 100
MOMENTUM, VARIANCE_DECAY, EPSILON = 0.9, 0.999, 1e-8  # of the optimizer, Adam
MIN_SCALE = 0.01  # added to each standard deviation, for constant features
LOG_GAIN = 3  # features are about linear below its inverse, and logarithmic above
NEGLIGIBLE = 1e-12


class Hyperparameters(NamedTuple):
    epochs: int
    l2: float  # pulls the weights towards zero, or in a refit towards where they were
    members: int = 1  # a refit keeps those that there are
    dropout: float = 0  # of the inputs
    learning_rate: float = 0.004  # at first; it falls to zero


class LabelledRows(NamedTuple):
    table: FeatureTable
    labels: Array  # bool (rows,)
    weights: Array  # float (rows,)

    @classmethod
    def stacked(cls, blocks: Sequence["LabelledRows"]) -> "LabelledRows":
        tables, labels, weights = zip(*blocks, strict=True)
        return cls(FeatureTable.stacked(tables), np.concatenate(labels), np.concatenate(weights))


@dataclass(frozen=True)
class MlpEnsemble:
    """The members' hidden layers stand side by side, so that their mean is one network."""

    names: Array  # str (features,)
    minimum: Array  # float32 (features,), after `_signed_log`, as are the next three
    maximum: Array  # float32 (features,)
    mean: Array  # float32 (features,)
    scale: Array  # float32 (features,)
    weights: Array  # float32 (features, members * HIDDEN_UNITS)
    biases: Array  # float32 (members * HIDDEN_UNITS,)
    output: Array  # float32 (members, HIDDEN_UNITS)
    output_biases: Array  # float32 (members,)

    def __call__(self, table: FeatureTable) -> Array:
        """float (rows,): the logit of each row."""
        total = self.hidden(self.inputs(table)) @ self.output.ravel() + self.output_biases.sum()
        return total / len(self.output)

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(self.names.tolist())

    def inputs(self, table: FeatureTable) -> Array:
        """Held within the range seen in training, so that a huge decision gets no extreme scores."""
        if table.names != self._names:
            raise ValueError("The model was trained on other features.")
        values = np.minimum(np.maximum(_signed_log(table.values), self.minimum), self.maximum)
        return (values - self.mean) / self.scale

    def hidden(self, inputs: Array) -> Array:
        hidden = inputs @ self.weights
        hidden += self.biases
        return np.maximum(hidden, 0, out=hidden)

    @classmethod
    def fit(cls, rows: LabelledRows, hyperparameters: Hyperparameters) -> Self:
        values, members = _signed_log(rows.table.values), hyperparameters.members
        random, features = np.random.default_rng(0), values.shape[1]

        def glorot(shape: tuple[int, int], neighbours: int) -> Array:
            return (random.uniform(-1, 1, shape) * np.sqrt(6 / (neighbours + HIDDEN_UNITS))).astype(
                np.float32
            )

        rate = (rows.labels.sum() + 1) / (len(values) + 2)
        start = cls(
            np.array(rows.table.names),
            values.min(axis=0),
            values.max(axis=0),
            values.mean(axis=0),
            values.std(axis=0) + MIN_SCALE,
            glorot((features, members * HIDDEN_UNITS), features),
            np.zeros(members * HIDDEN_UNITS, np.float32),
            glorot((members, HIDDEN_UNITS), 1),
            np.full(members, np.log(rate / (1 - rate)), np.float32),
        )
        return start._descended(rows, hyperparameters, anchored=False)

    def refit(self, rows: LabelledRows, hyperparameters: Hyperparameters) -> Self:
        """Goes on from these weights, and keeps of them what the rows do not contradict."""
        return self._descended(rows, hyperparameters, anchored=True)

    def _descended(self, rows: LabelledRows, hyperparameters: Hyperparameters, anchored: bool) -> Self:
        inputs, labels = np.ascontiguousarray(self.inputs(rows.table)), rows.labels.astype(np.float32)
        importance = (rows.weights / rows.weights.mean()).astype(np.float32)
        start = [self.weights, self.biases, self.output, self.output_biases]
        parameters = [array.copy() for array in start]
        network = replace(self, **dict(zip(_PARAMETERS, parameters, strict=True)))
        moments, variances = ([np.zeros_like(array) for array in start] for _ in range(2))
        random, size = np.random.default_rng(1), min(BATCH_SIZE, len(inputs))
        per_epoch = len(inputs) // size
        steps = max(hyperparameters.epochs * per_epoch, MIN_STEPS)
        for step in range(steps):
            if step % per_epoch == 0:
                batches = random.permutation(len(inputs))[: per_epoch * size].reshape(per_epoch, size)
                _flush_subnormals(parameters + moments)
            batch = batches[step % per_epoch]
            given = inputs[batch]
            if dropout := hyperparameters.dropout:
                given *= (random.random(given.shape, np.float32) >= dropout) / np.float32(1 - dropout)
            gradients = network._gradients(given, labels[batch], importance[batch] / size)
            for place in (0, 2):  # biases go unpenalized
                gradients[place] += hyperparameters.l2 / size * (parameters[place] - anchored * start[place])
            correction = (1 - VARIANCE_DECAY ** (step + 1)) ** 0.5 / (1 - MOMENTUM ** (step + 1))
            rate = hyperparameters.learning_rate * (1 - step / steps) * correction
            for array, gradient, moment, variance in zip(
                parameters, gradients, moments, variances, strict=True
            ):
                moment += (1 - MOMENTUM) * (gradient - moment)
                variance += (1 - VARIANCE_DECAY) * (gradient * gradient + NEGLIGIBLE**2 - variance)
                array -= rate * moment / (np.sqrt(variance) + EPSILON)
        _flush_subnormals(parameters)
        return network

    def _gradients(self, inputs: Array, labels: Array, importance: Array) -> list[Array]:
        """Of each member's own log loss, in the order of `_PARAMETERS`."""
        hidden = self.hidden(inputs).reshape(len(inputs), *self.output.shape)
        logits = np.einsum("rmh,mh->rm", hidden, self.output) + self.output_biases
        errors = (expit(logits) - labels[:, None]) * importance[:, None]
        below = ((hidden > 0) * errors[:, :, None] * self.output).reshape(len(inputs), -1)
        return [
            inputs.T @ below,
            below.sum(axis=0),
            np.einsum("rmh,rm->mh", hidden, errors),
            errors.sum(axis=0),
        ]

    def to_arrays(self) -> Stored:
        return {field.name: getattr(self, field.name) for field in fields(self)}


_PARAMETERS = ("weights", "biases", "output", "output_biases")


def _signed_log(values: Array) -> Array:
    return np.copysign(np.log1p(LOG_GAIN * np.abs(values)), values)


def _flush_subnormals(arrays: list[Array]) -> None:
    """Unused weights decay into subnormal numbers, with which a processor is many times slower."""
    for array in arrays:
        array[np.abs(array) < NEGLIGIBLE] = 0
