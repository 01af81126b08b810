"""A controlled vocabulary: a house's thesaurus, or its list of fields of law."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from chains.subjects.nouns import cached_stem
from corpus.norms.norm import Norm
from corpus.reading.document import Span

_WORD = re.compile(r"\w+")
Stems = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Descriptor:
    """A preferred term."""

    name: str
    synonyms: tuple[str, ...] = ()
    notation: str = ""  # the house's code for it: "AR-01-02"
    norms: tuple[Norm, ...] = ()  # laws or §§ that speak for a field of law


def stems_of(term: str) -> Stems:
    return tuple(map(cached_stem, _WORD.findall(term)))


class Vocabulary:
    """Finds its descriptors by their names and synonyms, in any inflection."""

    def __init__(self, descriptors: Iterable[Descriptor] = (), base: Self | None = None) -> None:
        """It finds the descriptors of `base` too, whose stems are not worked out again."""
        self.descriptors = list(descriptors)
        own = {stems_of(term): each for each in self.descriptors for term in each.synonyms}
        own |= {stems_of(each.name): each for each in self.descriptors}
        self._by_stems: dict[Stems, Descriptor] = (base._by_stems if base else {}) | own
        self._by_notation = {each.notation.casefold(): each for each in self.descriptors if each.notation}
        # Of the terms that begin with a stem.
        self._lengths: dict[str, frozenset[int]] = dict(base._lengths) if base else {}
        for stems in filter(None, own):
            self._lengths[stems[0]] = self._lengths.get(stems[0], frozenset()) | {len(stems)}

    def get(self, term: str) -> Descriptor | None:
        return self._by_notation.get(term.casefold()) or self._by_stems.get(stems_of(term))

    def completing(self, typed: str) -> list[Descriptor]:
        """Those whose name begins so; failing that, those that have it anywhere, or in a synonym."""
        typed = typed.casefold()
        return [each for each in self.descriptors if each.name.casefold().startswith(typed)] or [
            each
            for each in self.descriptors
            if typed in " ".join([each.notation, each.name, *each.synonyms]).casefold()
        ]

    def find(self, text: str) -> dict[Descriptor, list[Span]]:
        found: dict[Descriptor, list[Span]] = defaultdict(list)
        words = list(_WORD.finditer(text)) if self._lengths else []
        stems = tuple(cached_stem(word[0]) for word in words)
        for at, first in enumerate(stems):
            for length in self._lengths.get(first, ()):
                if at + length <= len(words) and (descriptor := self._by_stems.get(stems[at : at + length])):
                    found[descriptor].append(Span(words[at].start(), words[at + length - 1].end()))
        return found
