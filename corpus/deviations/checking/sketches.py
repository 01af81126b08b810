"""Finds what resembles a text. A sketch has one character a word, so that comparing two is quick."""

import math
import re
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter

from rapidfuzz.distance import Indel

from corpus.passages.mining.numbers import NUMBER_WORD
from corpus.passages.mining.tokens import word_key
from corpus.text.stopwords import GERMAN

VALUE = "#"  # any number, and any blank
_FIRST_CODE, _CODES = 0x10000, 0x100000  # the planes above the surrogates
_NO_LETTER = re.compile(r"[\W_]+")


@lru_cache(maxsize=1 << 17)
def letter(word: str) -> str:
    """The word's character in a sketch; none for punctuation."""
    letters = _NO_LETTER.sub("", word)
    if word[0] in "[_" or letters[:1].isdigit():
        return VALUE
    if not letters:
        return ""
    key = word_key(letters)
    return VALUE if NUMBER_WORD.fullmatch(key) else chr(_FIRST_CODE + zlib.crc32(key.encode()) % _CODES)


_SAY_LITTLE = {VALUE, *map(letter, GERMAN)}


def sketch(text: str) -> str:
    return "".join(map(letter, text.split()))


def terms(sketched: str) -> set[str]:
    """The words that say what a text is about."""
    return set(sketched) - _SAY_LITTLE


similarity = Indel.normalized_similarity  # the share of words in common and in order


def cosine(words: set[str], shares: Mapping[str, float], length: float) -> float:
    """Between a text's terms and a group's, whose vector has this length."""
    return sum(shares[term] for term in shares.keys() & words) / (length * math.sqrt(len(words)) or 1)


class TermIndex:
    """Finds the entries that have the most rare terms in common with a text, by TF-IDF cosine."""

    def __init__(self, entries: Sequence[Mapping[str, float]], budget: int) -> None:
        """A search reads the rarest terms first, and stops after `budget` postings."""
        self._budget, self._rarest = budget, math.log(2 + len(entries))
        frequency: dict[str, float] = defaultdict(float)
        for entry in entries:
            for term, share in entry.items():
                frequency[term] += share
        self._idf = {term: math.log(1 + len(entries) / max(1, count)) for term, count in frequency.items()}
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, entry in enumerate(entries):
            length = math.hypot(*(share * self._idf[term] for term, share in entry.items()))
            for term, share in entry.items():
                self._postings[term].append((number, share * self._idf[term] ** 2 / length))

    def nearest(self, words: set[str], count: int, least: float = 0.0) -> list[tuple[int, float]]:
        idf = self._idf
        known = sorted(((idf[term], term) for term in words if term in idf), reverse=True)
        unknown = len(words) - len(known)
        length = math.sqrt(sum(weight**2 for weight, _ in known) + unknown * self._rarest**2 / 2)
        scores: dict[int, float] = defaultdict(float)
        left = self._budget
        for _, term in known:
            for number, weight in self._postings[term][:left]:
                scores[number] += weight
            if (left := left - len(self._postings[term])) <= 0:
                break
        near = [(number, score / length) for number, score in scores.items() if score >= least * length]
        return sorted(near, key=itemgetter(1), reverse=True)[:count]
