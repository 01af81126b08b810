"""Words as the index knows them: folded and stemmed here, so that both databases find the same. No Django."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from corpus.text.dockets import BARE_DOCKET
from corpus.text.stemming import folded, stem

LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\xad])"
WORD = re.compile(rf"{LETTER}+|\d+")  # digits stand apart, so that "1StR5/20" is "1 StR 5/20"
LONGEST_STEM = 60
SHORTEST_PREFIX = 4  # a shorter one would stand for much of the vocabulary

_PHRASE = '["„“”»«][^"„“”»«]*["„“”»«]'
_TYPED = re.compile(rf"{_PHRASE}|(?P<docket>{BARE_DOCKET}\b)|\S+", re.IGNORECASE)
# A citation of a decision has these words, which the decision itself lacks or spells otherwise.
_AROUND_DOCKET = (
    r"(?i:az|aktenzeichen|urt(?:eil)?|beschl(?:uss)?|v(?:om)?|juris|r[nz]\.? ?\d+"
    r"|\d\d?\. ?(?:\d\d?\.|[a-zä]{3,9}) ?\d{4})[.:,]*"
)


class Term(NamedTuple):
    """Stems that must follow each other."""

    stems: tuple[str, ...]
    is_prefix: bool = False  # the last stem may go on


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


def with_dockets_quoted(typed: str) -> str:
    """So that "5 BV 14.2683" is not read as Art. 5 BV. After a § or Art., such numbers do name a norm."""
    if re.search(r"§|\b(?:art|artikel|erwägungsgrund|anh)\b", typed, re.IGNORECASE):
        return typed
    quoted = _TYPED.sub(lambda match: f' "{match[0]}" ' if match["docket"] else match[0], typed)
    return typed if quoted == typed else _without(_AROUND_DOCKET, quoted)


def without_and(typed: str) -> str:
    """Other legal databases want UND between the words."""
    return _without("UND|AND", typed)


def has_operator(typed: str) -> bool:
    """Taken for words, ODER and NICHT would find the opposite of what was meant."""
    return _without(r"ODER|OR(?= \S)|NICHT|NOT|-[^\W\d]\S*", typed) != typed


def _without(unwanted: str, typed: str) -> str:
    """Words in quotation marks stay."""
    return re.sub(rf"({_PHRASE})|(?<!\S)(?:{unwanted})(?!\S)", r"\1", typed)


def terms_in(typed: str) -> tuple[Term, ...]:
    """Each word, each phrase in quotation marks and each docket number. "kündig*" is a prefix."""
    terms = []
    for piece in (match[0] for match in _TYPED.finditer(typed)):
        if stems := tuple(stemmed(piece)):
            last = WORD.findall(unicodedata.normalize("NFKC", piece))[-1]
            is_prefix = piece.endswith("*") and last.isalpha() and len(last) >= SHORTEST_PREFIX
            terms.append(Term(stems, is_prefix))
    return tuple(dict.fromkeys(terms))
