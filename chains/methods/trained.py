"""A trained method together with the fingerprints of its training set."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from chains.methods.contract import Case, Example, Method, SuggestedChain, Training
from chains.methods.files import read_json, write_json
from chains.methods.fingerprints import Fingerprint, FingerprintIndex
from chains.methods.registry import MethodSpec, method_named

FORMAT = 2


@dataclass(frozen=True)
class Trained:
    """Sets `SuggestedChain.remembered` for every method alike, so that none can forget to."""

    spec: MethodSpec
    method: Method
    fingerprint_index: FingerprintIndex

    @classmethod
    def starter(cls, spec: MethodSpec) -> Self:
        return cls(spec, spec.starter(), FingerprintIndex())

    @classmethod
    def train(
        cls,
        spec: MethodSpec,
        examples: Sequence[Example],
        fingerprints: Iterable[Fingerprint],
        training: Training,
    ) -> Self:
        method = spec.implementation().train(examples, training)
        return cls(spec, method, FingerprintIndex(fingerprints if spec.learns else ()))

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]:
        return [
            replace(suggestion, remembered=suggestion.remembered or case in self.fingerprint_index)
            for case, suggestion in zip(cases, self.method.suggest(cases), strict=True)
        ]

    def save(self, folder: Path) -> None:
        (folder / "method").mkdir(parents=True)
        self.method.save(folder / "method")
        fingerprints = [fingerprint._asdict() for fingerprint in self.fingerprint_index.fingerprints]
        write_json(folder / "model.json", FORMAT, {"method": self.spec.name, "fingerprints": fingerprints})

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = read_json(folder / "model.json", 1, FORMAT)
        spec = method_named(stored["method"])
        return cls(
            spec, spec.implementation().load(folder / "method"), FingerprintIndex(_fingerprints(stored))
        )


def _fingerprints(stored: dict[str, Any]) -> list[Fingerprint]:
    if "memory" in stored:  # format 1: its ids lack the court, so only the wording can still be compared
        return [Fingerprint(0, tuple(sentences)) for _, sentences in stored["memory"]]
    return [Fingerprint(row["decision_id"], tuple(row["sentences"])) for row in stored["fingerprints"]]
