"""A sentence's key: what is left of it without stop words, with numbers and dates masked."""

import hashlib
import re
import unicodedata
from functools import lru_cache

from corpus.text.patterns import MONTHS
from corpus.text.stopwords import BY_LANGUAGE

_MONTHS = "|".join(MONTHS).casefold() + (
    "|jänner|january|february|march|may|june|july|october|december"
    "|janvier|février|mars|avril|juin|juillet|août|septembre|octobre|novembre|décembre"
    "|gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|dicembre"
)
_LABEL = r"(?:\d{1,3}[a-z]?(?:\.\d{1,2})*|[A-Za-z]|([a-z])\1{1,2}|[IVX]{1,5}|[ivx]{1,5})"
ENUMERATION = re.compile(rf"(?:\(?{_LABEL}\.?[.)](?:\s+|$)|\d{{1,2}}(?:\.\d{{1,2}})+\s+|[-–—•*·]\s+)*")

_PIECE = re.compile(r"\d\w*|[^\W\d_]+")
_NUMBERS_AND_DATES = re.compile(rf"#(?: (?:(?:{_MONTHS})\b|#))+")
_NO_WORD = re.compile(r"[\W_]+")


def first_word(sentence: str) -> int:
    """Where a sentence begins after "1." or "(a)"."""
    enumeration = ENUMERATION.match(sentence)
    return enumeration.end() if enumeration else 0


@lru_cache(maxsize=1 << 18)
def _word_key(word: str, language: str) -> str:
    pieces = _PIECE.findall(unicodedata.normalize("NFKC", word).casefold())
    stop_words = BY_LANGUAGE[language]
    return " ".join("#" if piece[0].isdigit() else piece for piece in pieces if piece not in stop_words)


def sentence_key(sentence: str, language: str) -> str:
    """A sentence of nothing but numbers and stop words is its own key."""
    words = [key for word in sentence[first_word(sentence) :].split() if (key := _word_key(word, language))]
    key = _NUMBERS_AND_DATES.sub("#", " ".join(words))
    return key if key.strip("# ") else " ".join(sentence.casefold().split())


def digest(text: str, *, exactly: bool = False) -> str:
    """Names a text without holding it. Case, spacing and punctuation count only `exactly`."""
    letters = text if exactly else _NO_WORD.sub("", unicodedata.normalize("NFKC", text).casefold())
    return hashlib.blake2b(letters.encode(), digest_size=12).hexdigest()
