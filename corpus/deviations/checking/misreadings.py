"""Tells a slip of the pen or of OCR from another word."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

from corpus.deviations.checking.lexicon import DECISIVE, FUNCTION_WORDS, are_opposites
from corpus.passages.mining.numbers import NUMBER_WORD
from corpus.passages.mining.tokens import SentenceToken, is_slot

_LOOK_ALIKES = {
    "rn": "m", "nn": "m", "li": "h", "cl": "d", "ii": "u", "vv": "w", "ä": "a", "ö": "o", "ü": "u", "n": "u",
    "0": "o", "1": "l", "i": "l", "5": "s", "c": "e", "b": "h",
}  # fmt: skip
_LOOK_ALIKE = re.compile("|".join(_LOOK_ALIKES))


@lru_cache(maxsize=1 << 16)
def _as_it_looks(word: str) -> str:
    return _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match.group()], word.casefold())


class Vocabulary:
    """The words of the standard text, to read what OCR made of them."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._known = {*keys, *DECISIVE, *FUNCTION_WORDS}
        self._by_look = {_as_it_looks(key): key for key in sorted(self._known) if len(key) > 3}

    def read(self, token: SentenceToken) -> SentenceToken:
        if token.key in self._known or not (meant := self._by_look.get(_as_it_looks(token.key))):
            return token
        return token._replace(key=meant)


def is_misread(written: str, token: SentenceToken, meant: str, standard: SentenceToken) -> bool:
    """A word that decides something, such as "keine" beside "eine", is never taken for a slip."""
    if token.key in DECISIVE or are_opposites(token.key, standard.key):
        return False
    if _as_it_looks(written) == _as_it_looks(meant):
        return True
    if is_slot(token.key) or token.key in FUNCTION_WORDS or re.search(r"\d", meant):
        return False
    if _names_another_value(token.key, standard.key):
        return False
    allowed = 2 if len(meant) > 9 else 1
    return len(meant) > 2 and OSA.distance(written.casefold(), meant.casefold(), score_cutoff=2) <= allowed


def _names_another_value(one: str, other: str) -> bool:
    """As "zweijährig" and "dreijährig" do, or "Juni" and "Juli"."""
    first, second = NUMBER_WORD.match(one), NUMBER_WORD.match(other)
    return {one, other} == {"juni", "juli"} or bool(first and second and first[0] != second[0])


def same_letters(one: str, other: str) -> bool:
    """Whether words were only joined, parted or hyphenated differently."""
    return _as_it_looks(re.sub(r"\W", "", one)) == _as_it_looks(re.sub(r"\W", "", other))
