"""Periods that are equally long: "zwei Wochen" and "14 Tage", "ein Jahr" and "zwölf Monate"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from corpus.passages.mining.tokens import NUMBER, SentenceToken, word_key

# Days and months are not compared: 30 days may end on another day than one month does.
_UNITS = {
    word_key("Tag"): (1, "days"),
    word_key("Woche"): (7, "days"),
    word_key("Monat"): (1, "months"),
    word_key("Jahr"): (12, "months"),
}


def in_the_units_of(
    standard: Sequence[SentenceToken], tokens: Sequence[SentenceToken]
) -> list[SentenceToken]:
    """The tokens, with each period put as the standard puts one of that length."""
    usual = {length: standard[place : place + 2] for place, length in _periods(standard)}
    converted = list(tokens)
    for place, length in _periods(tokens):
        for at, meant in enumerate(usual.get(length, ()), place):
            converted[at] = tokens[at]._replace(key=meant.key, value=meant.value)
    return converted


def _periods(tokens: Sequence[SentenceToken]) -> Iterator[tuple[int, tuple[int, str]]]:
    for place, (number, unit) in enumerate(pairwise(tokens)):
        if unit.key in _UNITS and number.key == NUMBER and number.value.isdecimal() and len(number.value) < 5:
            factor, measure = _UNITS[unit.key]
            yield place, (int(number.value) * factor, measure)
