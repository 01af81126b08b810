"""The thesis's linear baselines: one classifier per §, each against the rest."""

from typing import TYPE_CHECKING

import numpy as np

from chains.methods import options
from chains.methods.contract import Training
from chains.methods.norm_vectors import Layer, NormVectorModel

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

ALWAYS_LOGIT = 5.0  # the log odds of a § that stands in every chain
MARGIN_LOGIT = 2.0  # the log odds given to a decision on an SVM's margin

LOGISTIC_C, SVM_C, BAYES_ALPHA = 3, 0.1, 0.3


class Linear(NormVectorModel):
    @classmethod
    def fit(cls, vectors: "csr_matrix", chains: "csr_matrix", training: Training) -> list[Layer]:
        fit_one = _CLASSIFIERS[options.CLASSIFIER.read(training.options)]
        labels = chains.shape[1]
        weights, bias = np.zeros((vectors.shape[1], labels), np.float32), np.full(labels, ALWAYS_LOGIT)
        vectors = vectors.astype(np.float64)  # liblinear would convert them again for each label
        for label, column in enumerate(chains.T.tocsr()):
            targets = column.toarray().ravel()
            if not targets.all():
                weights[:, label], bias[label] = fit_one(vectors, targets)
            training.progress(label + 1, labels)
        return [(weights, bias)]


def _logistic(vectors: "csr_matrix", targets: np.ndarray) -> Layer:
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(C=LOGISTIC_C, solver="liblinear", random_state=0).fit(vectors, targets)
    return fitted.coef_[0], fitted.intercept_[0]


def _svm(vectors: "csr_matrix", targets: np.ndarray) -> Layer:
    from sklearn.svm import LinearSVC

    fitted = LinearSVC(C=SVM_C, dual=False).fit(vectors, targets)
    return MARGIN_LOGIT * fitted.coef_[0], MARGIN_LOGIT * fitted.intercept_[0]


def _bayes(vectors: "csr_matrix", targets: np.ndarray) -> Layer:
    from sklearn.naive_bayes import MultinomialNB

    fitted = MultinomialNB(alpha=BAYES_ALPHA).fit(vectors, targets)
    (without, within), (absent, present) = fitted.feature_log_prob_, fitted.class_log_prior_
    return within - without, present - absent


_CLASSIFIERS = {"logistic": _logistic, "svm": _svm, "bayes": _bayes}
