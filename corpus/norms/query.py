"""Tells the norms in a search box from its words."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import takewhile

from corpus.norms.grammar import PLACES
from corpus.norms.law_names import abbreviated_law, named_law
from corpus.norms.laws import Law, by_abbreviation, is_well_known
from corpus.norms.norm import Norm
from corpus.norms.notation import parse_chain, recased
from corpus.norms.places import norms_at, read_places

_LONGEST_NORM = 16  # words
_LONGEST_LAW = 3
_MOST_WORDS = 60  # beyond these, a query is only words
_WORD = re.compile(r'["„“”»«][^"„“”»«]*["„“”»«]|\S+')
_PLACES = re.compile(PLACES)
# These name a law, but alone more often mean something else. "WEG" in capitals is the law.
_ALSO_WORDS = frozenset({"weg", "Weg", "eu", "EU", "eg", "EG", "wg", "WG", "bv", "BV", "ko", "mar", "Mar"})


def canonical_law(typed: str) -> str:
    """The usual abbreviation for a law's name in any case. An unknown name comes back as typed."""
    found = named_law(unicodedata.normalize("NFC", typed))
    return found[0].name if found else " ".join(typed.split())


def split_query(
    text: str, is_stored: Callable[[str], bool] = lambda _: False
) -> tuple[tuple[Norm, ...], str]:
    """The norms in a query, and its other words."""
    parts = list(query_parts(text, is_stored))
    norms = dict.fromkeys(norm for _, found in parts for norm in found)
    return tuple(norms), " ".join(written for written, found in parts if not found)


def query_parts(text: str, is_stored: Callable[[str], bool]) -> Iterator[tuple[str, tuple[Norm, ...]]]:
    """Each word, and each run of words with the norms that it names. Quoted words are never norms.

    "BGB" alone gives a norm without a section, and "§ 823" alone a norm without a law.
    `is_stored` tells a rare law's name from words: "§ 27 ZGB TUR", but "§ 14 OBG Hund".
    """
    words = _WORD.findall(unicodedata.normalize("NFC", text))
    at = 0
    while at < len(words):
        opening = words[at : at + _LONGEST_NORM] if at < _MOST_WORDS else []
        found, length = _norms_opening(opening, is_stored)
        yield " ".join(words[at : at + length]), found
        at += length


def _norms_opening(words: list[str], is_stored: Callable[[str], bool]) -> tuple[tuple[Norm, ...], int]:
    """The norms with which these words begin, and how many words they take."""
    unquoted = list(takewhile(lambda word: word[0] not in '"„“”»«', words))
    has_number = any(map(str.isdigit, "".join(unquoted[: _LONGEST_LAW + 2])))
    for length in range(len(unquoted if has_number else unquoted[:_LONGEST_LAW]), 0, -1):
        phrase = " ".join(words[:length]).rstrip(",;")
        norms = parse_chain(phrase)
        if norms and all(norm.path and _is_law(norm.law) for norm in norms):
            return norms, length
        if rare := _norms_of_rare_law(phrase, is_stored):
            return rare, length
        if phrase.lower().startswith(("§", "art")) and _PLACES.fullmatch(recased(phrase)):
            return tuple(Norm.from_path("", *place) for place in read_places(recased(phrase))), length
        if length <= _LONGEST_LAW and len(norms) == 1 and _is_bare_law(phrase, norms[0]):
            return norms, length
    return (), 1


def _norms_of_rare_law(phrase: str, is_stored: Callable[[str], bool]) -> tuple[Norm, ...]:
    places = _PLACES.match(recased(phrase))
    name = phrase[places.end() :].strip() if places else ""
    if not places or not 0 < len(name.split()) <= _LONGEST_LAW:
        return ()
    law = canonical_law(name.upper())  # a Land's suffix is known only in capitals
    return norms_at(places[0], Law(law)) if is_stored(law) else ()


def _is_law(law: str) -> bool:
    """An unlisted name must be one word, or it would swallow the search terms after it."""
    found = named_law(law)
    return bool(found and (found[1] or (" " not in law and abbreviated_law(law))))


def _is_bare_law(phrase: str, norm: Norm) -> bool:
    """True of "BGB" and "sgb v", but "Weg" and "Grundgesetz" are words to look for."""
    is_abbreviation = by_abbreviation(phrase) and phrase not in _ALSO_WORDS
    return bool(is_abbreviation) and not norm.path and is_well_known(norm.law)
