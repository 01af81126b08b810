"""A sentence as it is compared: words, quantities and blanks, each under a key that ignores spelling."""

import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from corpus.passages.mining.tokens import (
    AMOUNT,
    NORM,
    NUMBER,
    SOURCE,
    TIME_UNITS,
    SentenceToken,
    is_slot,
    tokenize,
    word_key,
)

BLANK = "<blank>"
UNFILLED = "?"  # the value of a blank, also of one with a unit: "[Frist] Monate"
LEARNED_BLANK = "[…]"  # stands where each signed contract has words of its own
PLACEHOLDER = re.compile(r"\[(?!\s*[\dxX]*\s*\])[^\[\]\n]{1,80}\]|_{3,}|\.{5,}|…{2,}")

# Signs that mean something. Other punctuation is no word.
_SIGN = re.compile(r"[€$£+±≤≥☐☒☑‰]|(?<!\S)[<>](?=\s?\d)|(?<![^\s(])(?:[-−]|(?<!\d )–)(?=\d)")
_BLANK_OR_SIGN = re.compile(f"(?P<blank>{PLACEHOLDER.pattern})|{_SIGN.pattern}")
_MAY_HOLD_ONE = re.compile(r"[\[_…€$£+±≤≥☐☒☑‰<>−–]|\.\.\.|-\d")
_IN_A_CITATION = re.compile(r"\b(?:analog|entsprechend|oder)\b")  # which its norms do not show
_GENDER_ENDING = re.compile(r"(?:[*:(]|/-?)in(?:nen|s)?")

_CURRENCIES = {"€": "EUR", "euro": "EUR", "eur": "EUR", "$": "USD", "usd": "USD", "chf": "CHF"}
_MULTIPLIERS = {"mio": 10**6, "million": 10**6, "mrd": 10**9, "milliard": 10**9, "tsd": 1000}
# Days and months are not converted: 30 days may end on another day than one month does.
_PERIODS = {unit: (f"<{unit}>", 1) for unit in TIME_UNITS} | {
    word_key(unit): measure
    for unit, measure in {
        "Tag": ("<days>", 1),
        "Kalendertag": ("<days>", 1),
        "Woche": ("<days>", 7),
        "Monat": ("<months>", 1),
        "Vierteljahr": ("<months>", 3),
        "Halbjahr": ("<months>", 6),
        "Jahr": ("<months>", 12),
    }.items()
}
_UNITS = _PERIODS | {word: (f"<{code}>", 1) for word, code in _CURRENCIES.items()}
_UNITS["prozent"] = ("<percent>", 1)
PERIODS = frozenset(key for key, _ in _PERIODS.values())
_SAME_WORD = {"frau": word_key("Herr"), "herrn": word_key("Herr"), "mehrwertsteu": "umsatzsteu"}
_TELLING = {
    *_UNITS,
    *_MULTIPLIERS,
    *_SAME_WORD,
    AMOUNT,
    NORM,
    NUMBER,
    SOURCE,
    BLANK,
    "in",
    "inn",
    "innen",
    "von",
    "sein",
}


@lru_cache(maxsize=1024)
def read(text: str) -> list[SentenceToken]:
    """A number and its unit are one token, whose key is the unit: "drei Jahre" is 36 `<months>`."""
    tokens: list[SentenceToken] = []
    for token in _with_blanks_and_signs(text) if _MAY_HOLD_ONE.search(text) else tokenize(text):
        if token.key not in _TELLING:
            tokens.append(token)
        elif tokens and (joined := _joined(tokens[-1], token, text)):
            if tokens.pop().key == "halb" and tokens and tokens[-1].key == "ein":
                joined = joined._replace(start=tokens.pop().start)
            tokens.append(joined)
        else:
            tokens.append(_alone(token, text))
    return tokens


def magnitude(value: str) -> Decimal | None:
    try:
        number = Decimal(value.replace(",", "."))
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def is_blank(token: SentenceToken) -> bool:
    return token.value == UNFILLED


def has_unit(key: str) -> bool:
    return key in PERIODS or key == "<percent>" or (is_slot(key) and key[1:-1].isupper())


def spelled(text: str, tokens: Sequence[SentenceToken]) -> str:
    """The stretch of the text that a run of its tokens covers."""
    return text[tokens[0].start : tokens[-1].end] if tokens else ""


def _with_blanks_and_signs(text: str) -> list[SentenceToken]:
    found = list(_BLANK_OR_SIGN.finditer(text))
    tokens = tokenize(PLACEHOLDER.sub(lambda blank: "·" * len(blank[0]), text))
    amounts = {at for token in tokens if token.key == AMOUNT for at in (token.start, token.end - 1)}
    tokens += (
        SentenceToken(BLANK, UNFILLED, *match.span())
        if match["blank"]
        else SentenceToken({"<": "‹", "−": "-", "–": "-"}.get(match[0], match[0]), "", *match.span())
        for match in found
        if match.start() not in amounts
    )
    return sorted(tokens, key=lambda token: token.start)


def _alone(token: SentenceToken, text: str) -> SentenceToken:
    if token.key == AMOUNT:
        number, _, currency = token.value.rpartition(" ")
        return token._replace(key=f"<{currency}>", value=_times(number, 1))
    if token.key == NORM:
        return token._replace(
            value=" ".join([token.value, *_IN_A_CITATION.findall(text, token.start, token.end)])
        )
    if token.key == SOURCE:
        return token._replace(value=" ".join(inner.term for inner in read(token.value.replace("(", " "))))
    if token.key == "sein" and text[token.start] in "dD":  # "auf dessen Kosten" are the other party's
        return token._replace(key="dessen")
    if token.key in _CURRENCIES:
        return token._replace(key=_CURRENCIES[token.key].lower())
    return token._replace(key=_SAME_WORD[token.key]) if token.key in _SAME_WORD else token


def _joined(last: SentenceToken, token: SentenceToken, text: str) -> SentenceToken | None:
    """Both as one token, where they say one thing."""
    both = last._replace(end=token.end)
    if (last.key, token.key) == ("innerhalb", "von") or _GENDER_ENDING.fullmatch(text, last.end, token.end):
        return both
    if text[last.end : token.start].strip(" \n.)" if token.key in _PERIODS else " \n)"):
        return None
    if token.key in _MULTIPLIERS and (last.key in (NUMBER, "ein") or has_unit(last.key)):
        key = NUMBER if last.key == "ein" else last.key
        end = token.end + (text[token.end : token.end + 2] == ". ")
        return SentenceToken(key, _times(last.value or "1", _MULTIPLIERS[token.key]), last.start, end)
    if token.key == "jahr" and last.key == "halb":
        return SentenceToken("<months>", "6", last.start, token.end)
    if token.key in _UNITS and last.key in (NUMBER, BLANK):
        key, factor = _UNITS[token.key]
        return both._replace(key=key, value=_times(last.value, factor))
    if token.key == BLANK and last.key in _CURRENCIES:
        return both._replace(key=_UNITS[last.key][0], value=UNFILLED)
    return None


def _times(value: str, factor: int) -> str:
    number = magnitude(value)
    return value if number is None else f"{(number * factor).normalize():f}"
