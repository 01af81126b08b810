"""Words as the index knows them: folded and stemmed here, so that both databases find the same. No Django."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from corpus.text.stemming import folded, stem

LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\xad])"
WORD = re.compile(rf"{LETTER}+|\d+")  # digits stand apart, so that "1StR5/20" is "1 StR 5/20"
LONGEST_STEM = 60
SHORTEST_PREFIX = 4  # a shorter one would stand for much of the vocabulary

PHRASE = '["„“”»«][^"„“”»«]*["„“”»«]'
_TYPED = re.compile(rf"{PHRASE}|\S+")


@dataclass(frozen=True)
class Term:
    """Stems that must follow each other."""

    stems: tuple[str, ...]
    is_prefix: bool = False  # the last stem may go on
    typed: str = field(default="", compare=False)

    def __str__(self) -> str:
        return self.typed


@lru_cache(100_000)
def stems_of(token: str) -> str:
    """The stems in what stands between two spaces, with spaces between them."""
    return " ".join(stem(word)[:LONGEST_STEM] for word in WORD.findall(folded(token)))


def stemmed(text: str) -> list[str]:
    return " ".join(map(stems_of, text.split())).split()


def topics(stems: list[str]) -> list[str]:
    """The longer words that a text keeps using, the most frequent first."""
    often = max(3, len(stems) // 500)
    frequent = Counter(stems).most_common(150)
    return [word for word, count in frequent if count >= often and len(word) > 3 and word.isalpha()]


def terms_in(typed: str) -> tuple[Term, ...]:
    """Each word, and each phrase in quotation marks. "kündig*" is a prefix."""
    terms = []
    for piece in (match[0] for match in _TYPED.finditer(typed)):
        if stems := tuple(stemmed(piece)):
            last = WORD.findall(unicodedata.normalize("NFKC", piece))[-1]
            is_prefix = piece.endswith("*") and last.isalpha() and len(last) >= SHORTEST_PREFIX
            terms.append(Term(stems, is_prefix, piece))
    return tuple(dict.fromkeys(terms))
