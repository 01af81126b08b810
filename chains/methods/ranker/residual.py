"""The residual model: what a house does otherwise than the starter, fitted to the starter's errors.

It is strongly regularized, so a few reviews move little and only a repeated difference moves much.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from scipy.special import expit

from chains.methods.ranker.arrays import Array, Stored, nest, part
from chains.methods.ranker.candidates import CandidateFeatures
from chains.methods.ranker.network import HIDDEN_UNITS, MlpEnsemble
from chains.methods.ranker.samples import TrainingSample

# L2 penalties: on the intercept and the logit's slope, on each feature, and on each norm's bias.
L2_CALIBRATION, L2_FEATURE, L2_NORM_BIAS = 20.0, 400.0, 6.0
REJECTION_WEIGHT = 2.0  # a norm that an editor removed says more than one that a chain merely lacks

MAX_DEVIATIONS = 4  # standardized inputs are clipped to this
HIDDEN_FEATURES = 2 * HIDDEN_UNITS  # of the network's hidden units, reused as features
MAX_ITERATIONS = 60


@dataclass(frozen=True)
class ResidualModel:
    """One of the starter's networks, plus what was learned locally.

    That is a logistic regression, a bias for single norms and, from a large archive, a refitted network.
    """

    network: MlpEnsemble
    refitted: MlpEnsemble | None = None
    # float64 (2 + features + HIDDEN_FEATURES,), or empty before fine-tuning
    weights: Array = field(default_factory=lambda: np.empty(0))
    node_biases: dict[str, float] = field(default_factory=dict)

    def __call__(self, features: CandidateFeatures) -> Array:
        """float (nodes,): the logit of each node."""
        logits = self._logits(features)
        if not len(self.weights):
            return logits
        node_biases = [self.node_biases.get(node, 0) for node in features.nodes]
        return (
            logits + self._design(features, logits) @ self.weights + features.locality * np.array(node_biases)
        )

    def _logits(self, features: CandidateFeatures) -> Array:
        """The refitted network speaks as far as the decision is like the local ones."""
        logits = self.network(features.table)
        if self.refitted:
            logits += np.float32(features.locality) * (self.refitted(features.table) - logits)
        return logits + features.offsets

    def _design(self, features: CandidateFeatures, logits: Array) -> Array:
        """Scaled down for a decision unlike the local ones: reviews in one field leave the others alone."""
        inputs = self.network.inputs(features.table)
        hidden = self.network.hidden(inputs)[:, :HIDDEN_FEATURES]
        return np.float32(features.locality) * np.column_stack(
            [np.ones_like(logits), logits, inputs.clip(-MAX_DEVIATIONS, MAX_DEVIATIONS), hidden]
        )

    def fit(self, samples: Sequence[TrainingSample]) -> Self:
        if not samples:
            return self
        feature_sets = [sample.features for sample in samples]
        labels = np.concatenate([sample.labels for sample in samples])
        rejected = np.concatenate([sample.rejected for sample in samples])
        logits = [self._logits(features) for features in feature_sets]
        design = np.vstack(
            [self._design(features, own) for features, own in zip(feature_sets, logits, strict=True)]
        )
        weights = _regression(design, np.concatenate(logits), labels)
        probabilities = expit(np.concatenate(logits) + design @ weights)
        names, owner = np.unique(
            [node for features in feature_sets for node in features.nodes], return_inverse=True
        )
        weight = np.where(rejected, REJECTION_WEIGHT, 1)
        gradient = np.bincount(owner, weight * (labels - probabilities))
        curvature = np.bincount(
            owner,
            weight * np.maximum(probabilities * (1 - probabilities), np.abs(labels - probabilities) / 4),
        )
        node_biases = gradient / (curvature + L2_NORM_BIAS)
        return replace(
            self, weights=weights, node_biases=dict(zip(names.tolist(), node_biases.tolist(), strict=True))
        )

    def to_arrays(self) -> Stored:
        node_biases = {
            "nodes": np.array(list(self.node_biases), str),
            "node_biases": np.array(list(self.node_biases.values())),
        }
        refitted = self.refitted.to_arrays() if self.refitted else {}
        return (
            nest(network=self.network.to_arrays(), refitted=refitted)
            | {"weights": self.weights}
            | node_biases
        )

    @classmethod
    def from_arrays(cls, stored: Stored) -> Self:
        node_biases = dict(zip(stored["nodes"].tolist(), stored["node_biases"].tolist(), strict=True))
        network, refitted = part(stored, "network"), part(stored, "refitted")
        return cls(
            MlpEnsemble(**network),
            MlpEnsemble(**refitted) if refitted else None,
            stored["weights"],
            node_biases,
        )


def _regression(design: Array, logits: Array, labels: Array) -> Array:
    """Logistic regression with the given logits as an offset, which scikit-learn's does not take."""
    from scipy.optimize import minimize

    l2 = np.full(design.shape[1], L2_FEATURE)
    l2[:2] = L2_CALIBRATION

    def loss(weights: Array) -> tuple[float, Array]:
        corrected = logits + design @ weights.astype(np.float32)
        errors = (expit(corrected) - labels).astype(np.float32)
        log_loss = np.sum(np.logaddexp(0, corrected) - labels * corrected, dtype=float)
        return log_loss + l2 @ weights**2 / 2, errors @ design + l2 * weights

    return minimize(
        loss, np.zeros(len(l2)), jac=True, method="L-BFGS-B", options={"maxiter": MAX_ITERATIONS}
    ).x
