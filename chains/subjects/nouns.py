"""The nouns of a decision, which are the candidates for its keywords. German writes them with a capital."""

import re
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from corpus.reading.document import EDITORIAL, RUBRUM, Body
from corpus.text.stemming import stem

_NOUN = re.compile(r"[A-ZÄÖÜ](?<![\w-].)(?:[A-Za-zäöü]{0,12}-[A-ZÄÖÜ])?[a-zäöüß]{3,}\b(?!-)")
_GENITIVE = re.compile(r"\b(?:des|eines|seines|ihres|dieses|wegen) (?:[a-zäöüß]+en )?$")
_ENDING = re.compile(r"(?:(?<=nis)ses|(?<=[szßxgtdh])es|(?<![siu])s)$")


@dataclass(frozen=True, slots=True)
class Noun:
    """All inflections of one word."""

    stem: str
    places: list[tuple[int, int]]  # a Span takes several times as long to make

    def base_form(self, text: str) -> str:
        """The shortest form that the text has. One that stands only in the genitive loses that ending."""
        start, end = min(self.places, key=lambda place: place[1] - place[0])
        word = text[start:end]
        return _ENDING.sub("", word) if _GENITIVE.search(text, max(start - 40, 0), start) else word


cached_stem = lru_cache(maxsize=1 << 17)(stem)


def nouns_of(body: Body) -> list[Noun]:
    """Those of the court's own words. A word that only opens sentences may be no noun."""
    openings = {sentence.start for sentence in body.sentences}
    own = [part for part in body.sections if part.name not in EDITORIAL]
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for _, start, end in [part for part in own if part.name != RUBRUM] or own:
        for word in _NOUN.finditer(body.text, start, end):
            places[cached_stem(word[0])].append(word.span())
    return [Noun(key, found) for key, found in places.items() if _is_noun(found, openings)]


def _is_noun(places: list[tuple[int, int]], openings: set[int]) -> bool:
    return places[0][0] not in openings or any(start not in openings for start, _ in places)


def stems_of_title(title: str) -> set[str]:
    return set(map(cached_stem, _NOUN.findall(title)))


def hashed(stem: str) -> int:
    """So that the shipped counts hold no words."""
    return zlib.crc32(stem.encode())
