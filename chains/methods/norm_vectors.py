"""Multi-label classification on NormVec, the thesis's vector of citation counts (its section 5.3.1.2).

scikit-learn only fits the weights. They are stored as plain arrays, and suggesting needs NumPy alone.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np
from safetensors.numpy import load, save_file

from chains.methods import options
from chains.methods.contract import Case, Example, SuggestedChain, Training
from chains.methods.files import read_json, write_json
from chains.methods.mentions import NormMention, candidate, mentions
from chains.methods.vocabulary import CANDIDATES, MAX_LABELS, T, chain_above, vocabulary
from corpus.norms.norm import SECTION, Norm
from corpus.reading.document import FACTS
from corpus.text.messages import Message, Refusal

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

FORMAT = 1
MAX_FEATURES = 5000

Layer = tuple[np.ndarray, np.ndarray]  # float32 weights (inputs, outputs) and bias (outputs,)


@dataclass(frozen=True)
class NormVectorModel(ABC):
    """Dense layers with ReLU between them and one sigmoid output per §."""

    features: dict[str, int]
    labels: list[Norm]
    layers: list[Layer]
    cutoff: float

    by_position: ClassVar[bool] = False  # count the Tatbestand apart from the rest

    @classmethod
    @abstractmethod
    def fit(cls, vectors: "csr_matrix", chains: "csr_matrix", training: Training) -> list[Layer]: ...

    @classmethod
    def train(cls, examples: Sequence[Example], training: Training) -> Self:
        cutoff = options.CUTOFF.read(training.options)
        counts, chains = [], []
        for example in examples:
            chain = Counter({norm.at(SECTION) for norm in example.chain if norm.section})
            if chain and (cited := cls._count(mentions(example.case))):
                counts.append(cited)
                chains.append(chain)
        if not counts:
            raise Refusal(Message("This method needs decisions that have a chain and cite a statute."))
        features, labels = vocabulary(counts, MAX_FEATURES), vocabulary(chains, MAX_LABELS)
        layers = cls.fit(_matrix(counts, features).log1p(), _matrix(chains, labels), training)
        plain = [
            (np.ascontiguousarray(w, np.float32), np.ascontiguousarray(b, np.float32)) for w, b in layers
        ]
        return cls(features, list(labels), plain, cutoff)

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]:
        return [self._suggest(mentions(case)) for case in cases]

    def save(self, folder: Path) -> None:
        labels = [norm.as_json() for norm in self.labels]
        names = {"features": list(self.features), "labels": labels, "cutoff": self.cutoff}
        write_json(folder / "vectors.json", FORMAT, names)
        arrays: dict[str, np.ndarray] = {}
        for depth, (weights, bias) in enumerate(self.layers):
            arrays |= {f"weights{depth}": weights, f"bias{depth}": bias}
        save_file(arrays, folder / "layers.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        names = read_json(folder / "vectors.json", FORMAT)
        arrays = load((folder / "layers.safetensors").read_bytes())
        return cls(
            {feature: column for column, feature in enumerate(names["features"])},
            [Norm.from_json(label) for label in names["labels"]],
            [(arrays[f"weights{depth}"], arrays[f"bias{depth}"]) for depth in range(len(arrays) // 2)],
            names["cutoff"],
        )

    @classmethod
    def _count(cls, cited: Mapping[Norm, list[NormMention]]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for section, found in cited.items():
            for mention in found:
                place = f"{FACTS}: " if cls.by_position and mention.part == FACTS else ""
                counts.update((place + section.law, place + section.text))
        return counts

    def _suggest(self, cited: Mapping[Norm, list[NormMention]]) -> SuggestedChain:
        known = {self.features[name]: n for name, n in self._count(cited).items() if name in self.features}
        if not known:
            return SuggestedChain((), ())
        (weights, bias), *later = self.layers
        values = np.log1p(list(known.values()), dtype=np.float32) @ weights[list(known)] + bias
        for weights, bias in later:
            values = np.maximum(values, 0) @ weights + bias
        scores = (1 + np.tanh(values / 2)) / 2  # the sigmoid, in a form that cannot overflow
        ranked = tuple(
            candidate(self.labels[label], float(scores[label]), cited.get(self.labels[label], ()))
            for label in np.argsort(-values, kind="stable")[:CANDIDATES]
        )
        return chain_above(self.cutoff, ranked)


def _matrix(rows: Sequence[Mapping[T, int]], columns: dict[T, int]) -> "csr_matrix":
    from scipy.sparse import csr_matrix

    cells = [
        (n, i, columns[name]) for i, row in enumerate(rows) for name, n in row.items() if name in columns
    ]
    values, *position = zip(*cells, strict=True)
    return csr_matrix((values, position), shape=(len(rows), len(columns)), dtype=np.float32)
