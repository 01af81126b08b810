"""Tells a slip of the pen or of OCR from another word or name."""

import gzip
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import OSA

from corpus.deviations.checking.lexicon import DECISIVE, are_opposites
from corpus.deviations.checking.words import read
from corpus.passages.mining.tokens import SentenceToken, word_key

WORD_LIST = Path(__file__).with_name("words.txt.gz")  # built by tools/word_list.py
SHORTEST = 4  # letters; in a shorter word, a slip cannot be told from an abbreviation
SHORTEST_UNKNOWN = 12  # a shorter word that the list lacks may be a name
SHORTEST_NOUN = 9  # in a shorter one, another letter may make a name: Hamburg, Homburg
SHORTEST_MISREAD_NAME = 7
MOST_COMPARISONS = 400  # of words; a sentence that needs more is reworded anyway
SHORTEST_PART = 3  # of a compound

_LOOK_ALIKES = {
    "rn": "m", "nn": "m", "li": "h", "cl": "d", "ii": "u", "vv": "w", "ä": "a", "ö": "o", "ü": "u", "n": "u",
    "0": "o", "1": "l", "i": "l", "5": "s", "c": "e", "b": "h", "ß": "h",
}  # fmt: skip
_ALIKE = [re.compile("|".join(_LOOK_ALIKES)), re.compile("|".join(s for s in _LOOK_ALIKES if len(s) == 1))]
_WORD = re.compile(r"\w+")
_BARE_VOWELS = str.maketrans("äöü", "aou")
_PRONOUNS = {"Ander", "Anderer", "Einer", "Seiner", "Ihrer", "Unser", "Dieser", "Jeder"}
_PAST_MODAL = re.compile(r"(?:k[oö]nn|d[uü]rf|m[uü](?:ss|ß)|soll)ten?", re.IGNORECASE)
_COMPARATIVE = re.compile(r"(\w{3,}er)e[mnrs]?")
_AGENT = re.compile(r"([A-ZÄÖÜ]\w+er)(?:s|n|in|innen)?")


@cache
def _words() -> frozenset[str]:
    return frozenset(gzip.decompress(WORD_LIST.read_bytes()).decode().split())


def is_word(word: str) -> bool:
    return word.casefold() in _words()


class Slip(NamedTuple):
    start: int
    end: int
    meant: str


def find_slips(text: str, standard: str) -> list[Slip]:
    """Words that are a misread form of one that the standard has more often than the text."""
    theirs, ours = Counter(_WORD.findall(standard)), Counter(_WORD.findall(text))
    strange, lacking = ours.keys() - theirs.keys(), theirs - ours
    if not strange or len(strange) * len(lacking) > MOST_COMPARISONS:
        return []
    meant = {
        word: right
        for word in strange
        for right in lacking
        if abs(len(word) - len(right)) <= 2 and not word.isdigit() and is_misread(word, right)
    }
    return (
        [Slip(*word.span(), meant[word[0]]) for word in _WORD.finditer(text) if word[0] in meant]
        if meant
        else []
    )


def read_mended(text: str, slips: Sequence[Slip]) -> list[SentenceToken]:
    """The tokens of what was meant, at the places of what is written."""
    mended, places, done = "", [], 0
    for start, end, meant in slips:
        mended += text[done:start] + meant
        places += [*range(done, start), *[start] * len(meant)]
        done = end
    places += range(done, len(text) + 1)
    return [
        token._replace(start=places[token.start], end=places[token.end])
        for token in read(mended + text[done:])
    ]


@lru_cache(maxsize=1 << 16)
def is_misread(written: str, meant: str) -> bool:
    """Whether the one is the other with a slip that makes no other real word or name."""
    looks_alike = any(_as_it_looks(written, signs) == _as_it_looks(meant, signs) for signs in _ALIKE)
    if not looks_alike and OSA.distance(written.lower(), meant.lower(), score_cutoff=1) > 1:
        return False
    key, right = word_key(written), word_key(meant)
    if (
        key == right
        or not meant.isalpha()
        or key in DECISIVE
        or are_opposites(key, right)
        or is_word(written)
    ):
        return False
    if looks_alike:
        return (is_word(meant) and not meant.isupper()) or len(meant) >= SHORTEST_MISREAD_NAME
    if not is_word(meant) and len(meant) < SHORTEST_UNKNOWN:
        return False
    is_other_letter = len(written) == len(meant) and sorted(written.lower()) != sorted(meant.lower())
    if is_other_letter and (_may_be_a_name(meant) or _is_compound(written)):
        return False
    return len(meant) >= SHORTEST and written[0].lower() == meant[0].lower()


@lru_cache(maxsize=1 << 16)
def only_seems_inflected(one: str, other: str) -> bool:
    """Of two words with one key: "Miete" and "Mieter", "zahlen" and "zählen", "kann" and "könnte"."""
    if not (one.isalpha() and other.isalpha()):
        return False
    if bool(_PAST_MODAL.fullmatch(one)) != bool(_PAST_MODAL.fullmatch(other)):
        return True
    first, second = _AGENT.fullmatch(one), _AGENT.fullmatch(other)
    if one[0].isupper() and other[0].isupper():
        agent = first or second
        return bool(
            agent and not (first and second) and is_word(f"{agent[1]}s") and agent[1] not in _PRONOUNS
        )
    one, other = one.casefold(), other.casefold()
    is_umlaut = one != other and one.translate(_BARE_VOWELS) == other.translate(_BARE_VOWELS)
    is_derived = _is_past_or_comparative(one, other) or _is_past_or_comparative(other, one)
    return (is_umlaut or is_derived) and is_word(one) and is_word(other)


def _is_past_or_comparative(word: str, plain: str) -> bool:
    """As "gewährte" is of "gewährt", "geringere" of "geringe", and "länger" of "lang"."""
    if plain.endswith("t") and word in (f"{plain}e", f"{plain}en"):
        return True
    if comparative := _COMPARATIVE.fullmatch(word):
        return not plain.translate(_BARE_VOWELS).startswith(comparative[1].translate(_BARE_VOWELS))
    stem = word.removesuffix("er")
    return stem != word and not plain.startswith(stem) and plain.startswith(stem.translate(_BARE_VOWELS))


def same_letters(one: str, other: str) -> bool:
    """Whether words were only joined, parted or hyphenated differently."""
    return word_key(re.sub(r"\W", "", one)) == word_key(re.sub(r"\W", "", other))


def _as_it_looks(word: str, signs: re.Pattern[str]) -> str:
    return signs.sub(lambda match: _LOOK_ALIKES[match.group()], word.lower())


def _may_be_a_name(word: str) -> bool:
    """A name has no plural, and no genitive in -es."""
    if not word[0].isupper() or len(word) >= SHORTEST_NOUN:
        return False
    stem = word.removesuffix("s")
    return len(word) < SHORTEST_MISREAD_NAME or not any(
        is_word(stem + ending) for ending in ("n", "en", "es")
    )


def _is_compound(word: str) -> bool:
    cuts = range(SHORTEST_PART, len(word) - SHORTEST_PART)
    return any(
        is_word(word[cut:]) and (is_word(word[:cut]) or is_word(word[:cut].removesuffix("s"))) for cut in cuts
    )
