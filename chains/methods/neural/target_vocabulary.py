"""A chain as the decoder's symbols, and which of them may follow, so that only norms can be written.

A chain is a row of sections, each followed by none or more of its Absätze, and then the end.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from chains.methods.vocabulary import MAX_LABELS, vocabulary
from corpus.norms.norm import SECTION, SUBSECTION, Norm

END = 0  # starts a chain too


@dataclass(frozen=True)
class TargetVocabulary:
    norms: tuple[Norm, ...]  # sections and Absätze; a norm's symbol is its place, counted from 1

    @classmethod
    def of(cls, chains: Sequence[Sequence[Norm]]) -> Self:
        sections = vocabulary([{n.at(SECTION) for n in chain if n.section} for chain in chains], MAX_LABELS)
        finer = [
            {n.at(SUBSECTION) for n in chain if n.subsection and n.at(SECTION) in sections}
            for chain in chains
        ]
        return cls((*sections, *vocabulary(finer, MAX_LABELS)))

    def __len__(self) -> int:
        return 1 + len(self.norms)

    @cached_property
    def symbols(self) -> dict[Norm, int]:
        return {norm: symbol for symbol, norm in enumerate(self.norms, 1)}

    @cached_property
    def sections(self) -> list[int]:
        return [symbol for norm, symbol in self.symbols.items() if not norm.subsection]

    def known(self, norms: Iterable[Norm]) -> list[int]:
        """The symbols of each norm's section and Absatz, as far as there are any."""
        levels = (level for norm in norms for level in dict.fromkeys([norm.at(SECTION), norm.at(SUBSECTION)]))
        return [self.symbols[level] for level in levels if level in self.symbols]

    def encode(self, chain: Sequence[Norm]) -> tuple[int, ...]:
        sections = [norm.at(SECTION) for norm in chain]
        together = sorted(chain, key=lambda norm: sections.index(norm.at(SECTION)))
        return (*dict.fromkeys(self.known(together)), END)

    def allowed_after(self, decoded: Sequence[int]) -> list[int]:
        if not decoded:
            return self.sections
        section = self.norms[decoded[-1] - 1].at(SECTION)
        parts = [s for n, s in self.symbols.items() if (n.law, n.section) == (section.law, section.section)]
        return sorted({END, *self.sections, *parts}.difference(decoded))

    def as_json(self) -> list[dict[str, Any]]:
        return [norm.as_json() for norm in self.norms]
