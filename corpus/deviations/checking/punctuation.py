"""Punctuation that changes what the same words say: operators, moved brackets, a comma at a negation."""

import re
from collections.abc import Sequence

from corpus.deviations.checking import lexicon
from corpus.passages.mining.tokens import SentenceToken

_OPERATOR = re.compile(r"[×÷=<>~≈/&]|(?<=[^\s:;] )\*(?= )")
_BRACKETED = re.compile(r"\([^()]*\)")


class Punctuation:
    """Of one sentence, word by word."""

    def __init__(self, text: str, tokens: Sequence[SentenceToken]) -> None:
        self._text, self._tokens = text, tokens
        brackets = [match.span() for match in _BRACKETED.finditer(text)]
        self._pairs = len(brackets)
        self._bracketed = {at for start, end in brackets for at in range(start + 1, end)}

    def differs(self, place: int, other: "Punctuation", there: int) -> bool:
        """At a word that both have, after another that both have. Brackets may stand for commas."""
        token, its = self._tokens[place], other._tokens[there]
        if self._pairs == other._pairs and (token.start in self._bracketed) != (
            its.start in other._bracketed
        ):
            return True
        if lexicon.sense(token.key) == lexicon.NOT:
            sides = {self._around(place), other._around(there)}
            if sides == {(",", ""), ("", ",")} or (len(sides) > 1 and ("(", ")") in sides):
                return True
        return self._operators(place) != other._operators(there)

    def _before(self, place: int) -> tuple[int, int]:
        start = self._tokens[place - 1].end if place else 0
        return start, self._tokens[place].start if place < len(self._tokens) else len(self._text)

    def _operators(self, place: int) -> list[str]:
        start, end = self._before(place)
        return _OPERATOR.findall(self._text, start, end)

    def _around(self, place: int) -> tuple[str, str]:
        before, after = (self._text[slice(*self._before(at))].strip() for at in (place, place + 1))
        return before, after
