"""Algorithm 1 of Zhang's thesis: a § enters the chain when it is cited often enough where it counts."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from chains.methods import options
from chains.methods.contract import Case, Example, SuggestedChain, Training
from chains.methods.files import read_json, write_json
from chains.methods.mentions import NormMention, candidate, mentions
from corpus.reading.document import FACTS, TENOR

FORMAT = 1


@dataclass(frozen=True)
class Rules:
    tenor: float
    facts: float
    reasons: float
    threshold: float

    @classmethod
    def starter(cls) -> Self:
        return cls.train((), Training())

    @classmethod
    def train(cls, examples: Sequence[Example], training: Training) -> Self:
        settings = options.TENOR_WEIGHT, options.FACTS_WEIGHT, options.REASONS_WEIGHT, options.THRESHOLD
        return cls(*(setting.read(training.options) for setting in settings))

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]:
        return [self._suggest(case) for case in cases]

    def save(self, folder: Path) -> None:
        write_json(folder / "rules.json", FORMAT, asdict(self))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**read_json(folder / "rules.json", FORMAT))

    def _suggest(self, case: Case) -> SuggestedChain:
        ranked = []
        for section, cited in mentions(case).items():
            total = round(sum(map(self._weight, cited)), 6)  # ten weights of 0.1 reach a threshold of 1
            ranked.append(candidate(section, total / (total + self.threshold), cited, self._weight))
        ranked.sort(key=lambda found: found.score, reverse=True)
        return SuggestedChain(tuple(found for found in ranked if found.score >= 0.5), tuple(ranked))

    def _weight(self, mention: NormMention) -> float:
        """A text without headings counts as Gründe."""
        return {TENOR: self.tenor, FACTS: self.facts}.get(mention.part, self.reasons)
