"""A trained method together with the memory of what it learned from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from chains.methods.contract import Case, Example, Method, SuggestedChain, Training
from chains.methods.files import read_json, write_json
from chains.methods.memory import Mark, Memory
from chains.methods.registry import Entry, method_named

FORMAT = 1


@dataclass(frozen=True)
class Trained:
    """Sets `Suggestion.remembered` for every method alike, so that none can forget to."""

    entry: Entry
    method: Method
    memory: Memory

    @classmethod
    def starter(cls, entry: Entry) -> Self:
        return cls(entry, entry.starter(), Memory())

    @classmethod
    def train(
        cls, entry: Entry, examples: Sequence[Example], marks: Iterable[Mark], training: Training
    ) -> Self:
        method = entry.implementation().train(examples, training)
        return cls(entry, method, Memory(marks if entry.learns else ()))

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]:
        return [
            replace(suggestion, remembered=suggestion.remembered or case in self.memory)
            for case, suggestion in zip(cases, self.method.suggest(cases), strict=True)
        ]

    def save(self, folder: Path) -> None:
        (folder / "method").mkdir(parents=True)
        self.method.save(folder / "method")
        write_json(folder / "model.json", FORMAT, {"method": self.entry.name, "memory": self.memory.marks})

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = read_json(folder / "model.json", FORMAT)
        entry = method_named(stored["method"])
        return cls(entry, entry.implementation().load(folder / "method"), Memory(stored["memory"]))
