"""Raised numbers, which must not become part of the word or number beside them: § 43⁷ is not § 437."""

import re

_NUMBER = re.compile(r"[(\[]?(\d{1,3}[a-z]?(?:(?:, ?| ?[-–] ?)\d{1,3})*)[)\]]?")
_UNIT = re.compile(r"(?<![^\W\d])(?:[kcdm]?m)$")
_HOUR = re.compile(r" ?(?:Uhr|h\b)")
_POWERS = {"2": "²", "3": "³"}


def raised_text(before: str, raised: str, after: str) -> str:
    """How it reads between its neighbours: a footnote's number as " [7]", a sentence's not at all."""
    if not (found := _NUMBER.fullmatch(raised.strip())):
        return raised
    number = found[1]
    if number in _POWERS and _UNIT.search(before[-4:]):
        return raised.replace(number, _POWERS[number])
    if before[-1:].isdigit() and _HOUR.match(after):
        return f".{raised}"
    opens_sentence = after[:1].isupper() or after[:1] in ("§", "„") or after[:1].isdigit()
    if opens_sentence and (not before[-1:].strip() or (before.endswith(".") and raised == number)):
        return " "
    if after.startswith(("/", "⁄")):  # a fraction
        return f" {number}"
    return f" [{number}]" + " " * (raised[-1].isspace() or after[:1].isalnum())
