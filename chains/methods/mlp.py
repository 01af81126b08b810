"""The thesis's multilayer perceptrons, with the parameters of its tables 5.3 and 5.4."""

from typing import TYPE_CHECKING, ClassVar

import numpy as np

from chains.methods import options
from chains.methods.contract import Training
from chains.methods.norm_vectors import Layer, NormVectorModel

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

MAX_SAMPLES_SEEN = 400_000  # decisions times epochs: a large corpus needs fewer epochs
CHUNK = 2000  # decisions whose labels are held as a dense matrix at a time


class Mlp(NormVectorModel):
    hidden_units: ClassVar[int] = 2000

    @classmethod
    def fit(cls, vectors: "csr_matrix", chains: "csr_matrix", training: Training) -> list[Layer]:
        from sklearn.neural_network import MLPClassifier

        decisions, labels = chains.shape
        epochs = min(int(options.EPOCHS.read(training.options)), MAX_SAMPLES_SEEN // decisions + 1)
        shuffler = np.random.default_rng(0)
        # ReLU, Adam and its rates as the thesis gives them are scikit-learn's defaults.
        network = MLPClassifier((cls.hidden_units,), random_state=0, shuffle=False)
        for epoch in range(epochs):
            for rows in np.array_split(shuffler.permutation(decisions), decisions // CHUNK + 1):
                # One spare output, or a single label would be taken for a binary problem.
                targets = np.pad(chains[rows].toarray().astype(bool), ((0, 0), (0, 1)))
                network.partial_fit(vectors[rows], targets, classes=np.arange(labels + 1))
            training.progress(epoch + 1, epochs)
        (hidden, output), (hidden_bias, output_bias) = network.coefs_, network.intercepts_
        return [(hidden, hidden_bias), (output[:, :labels], output_bias[:labels])]


class PositionMlp(Mlp):
    hidden_units = 1000
    by_position = True
