"""An ensemble of small perceptrons: fitted by scikit-learn, kept as plain arrays and run in numpy."""

import warnings
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from chains.methods.ranker.arrays import Array, FeatureTable, Stored

HIDDEN_UNITS = 48  # hidden ones, in each member

BATCH_SIZE, LEARNING_RATE = 512, 0.002
MIN_SCALE = 0.01  # added to each standard deviation, for constant features
LOG_GAIN = 3  # features are about linear below its inverse, and logarithmic above


class Hyperparameters(NamedTuple):
    members: int
    epochs: int
    l2: float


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
    output: Array  # float32 (members * HIDDEN_UNITS + 1,); the last entry is the bias

    def __call__(self, table: FeatureTable) -> Array:
        """float (rows,): the logit of each row."""
        return self.hidden(self.inputs(table)) @ self.output[:-1] + self.output[-1]

    def inputs(self, table: FeatureTable) -> Array:
        """Held within the range seen in training, so that a huge decision gets no extreme scores."""
        if table.names != tuple(self.names.tolist()):
            raise ValueError("The model was trained on other features.")
        return (_signed_log(table.values).clip(self.minimum, self.maximum) - self.mean) / self.scale

    def hidden(self, inputs: Array) -> Array:
        return np.maximum(inputs @ self.weights + self.biases, 0)

    @classmethod
    def fit(cls, table: FeatureTable, labels: Array, hyperparameters: Hyperparameters) -> Self:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        values = _signed_log(table.values)
        mean, scale = values.mean(axis=0), values.std(axis=0) + MIN_SCALE
        inputs = (values - mean) / scale
        members = [
            MLPClassifier(
                (HIDDEN_UNITS,),
                alpha=hyperparameters.l2,
                max_iter=hyperparameters.epochs,
                batch_size=min(BATCH_SIZE, len(values)),
                learning_rate_init=LEARNING_RATE,
                random_state=seed,
            )
            for seed in range(hyperparameters.members)
        ]
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            for member in members:
                member.fit(inputs, labels)
        output = [member.coefs_[1].ravel() for member in members] + [sum(m.intercepts_[1] for m in members)]
        return cls(
            np.array(table.names),
            values.min(axis=0),
            values.max(axis=0),
            mean,
            scale,
            _flush_subnormals(np.hstack([member.coefs_[0] for member in members])),
            _flush_subnormals(np.concatenate([member.intercepts_[0] for member in members])),
            _flush_subnormals(np.concatenate(output) / len(members)),
        )

    def to_arrays(self) -> Stored:
        return dict(vars(self))


def _signed_log(values: Array) -> Array:
    return np.copysign(np.log1p(LOG_GAIN * np.abs(values)), values)


def _flush_subnormals(weights: Array) -> Array:
    """Unused weights decay into subnormal numbers, with which a processor is many times slower."""
    return np.where(np.abs(weights) < 1e-8, 0, weights).astype(np.float32)
