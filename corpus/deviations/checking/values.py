"""Judges a number, date or norm by those that the signed contracts have in its place."""

import re
from decimal import Decimal

from corpus.deviations.checking import lexicon
from corpus.deviations.checking.evidence import CONSTANT_SHARE, Documents, Tally
from corpus.deviations.checking.findings import Rating, Reason
from corpus.deviations.checking.forms import ReferenceForm, ValueColumn
from corpus.deviations.checking.reasons import value_reason
from corpus.deviations.checking.words import has_unit, magnitude
from corpus.passages.mining.tokens import NORM, NUMBER
from corpus.text.messages import Message

INDIVIDUAL = 0.67  # distinct values a document, from which on each contract has its own
FAR_OFF = 2  # the factor by which a signed contract's own value must miss the range of the others
_NAMES_SOMETHING = re.compile(
    r"numm|^(?:iban|hr[ab]|id|tel|telefon|fax|plz|blz|konto|postfach|jahr|az)$|(?:str|stras|weg|platz|alle)$"
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_LISTS = frozenset([NUMBER, "und", "oder", "bis"])


def judge_value(form: ReferenceForm, place: int, value: str, own: Documents, total: int) -> Rating | None:
    """None where it is the standard's. `total` documents have the sentence."""
    column, key = form.column(place), form.keys[place]
    typical = column.typical(own)
    tally = Tally(column.count(typical, own), column.count(value, own), total)
    is_constant = tally.standard >= max(2, CONSTANT_SHARE * column.total(own))
    if value == typical and tally.standard > 1:
        return None
    if tally.is_usual:
        return Rating(Reason.USUAL_VALUE, as_usual(tally))
    if not is_constant:
        if refers_to_a_part(form, place):
            return Rating(Reason.NUMBERING)
        if _is_blank(form, place, column, value):
            return Rating(Reason.SLOT)
        size, bounds = magnitude(value), column.bounds(own)
        if (key == NUMBER or has_unit(key)) and size is not None and bounds:
            return _within(size, bounds, column, own)
    reason = Reason.CROSS_REFERENCE if refers_to_a_part(form, place) else value_reason(key)
    words = {"words": column.written.get(typical, "")}
    evidence = Message("%(count)s of %(total)s documents say “%(words)s”.", tally.counts | words)
    return Rating(reason, evidence if tally.standard > 1 else None, reason.weight * tally.firmness)


def as_usual(tally: Tally) -> Message:
    return Message(
        "%(count)s of %(total)s documents say the same.", {"count": tally.same, "total": tally.total}
    )


def refers_to_a_part(form: ReferenceForm, place: int) -> bool:
    """As the 3 in "Absätze 1 und 3" does."""
    before = next(
        (form.keys[at] for at in range(place - 1, max(-1, place - 9), -1) if form.keys[at] not in _LISTS), ""
    )
    return form.keys[place] == NUMBER and before in lexicon.PARTS_OF_A_TEXT


def _is_blank(form: ReferenceForm, place: int, column: ValueColumn, value: str) -> bool:
    """Dates, names and the numbers that name something have no range."""
    key = form.keys[place]
    if key == NUMBER:
        names = any(map(_NAMES_SOMETHING.search, form.keys[max(0, place - 2) : place]))
        return column.varies and (names or all(map(_YEAR.fullmatch, (value, form.tokens[place].value))))
    return not has_unit(key) and key != NORM and column.varies


def _within(size: Decimal, bounds: list[tuple[Decimal, str]], column: ValueColumn, own: Documents) -> Rating:
    (least, low), (most, high) = bounds
    total = column.total(own)
    evidence = Message(
        "The %(total)s documents that state it range from %(least)s to %(most)s.",
        {"total": total, "least": column.written[low], "most": column.written[high]},
    )
    # Among signed contracts that each have their own value, one is always the least and one the greatest.
    is_signed = column.total(frozenset()) > total and column.distinct_share >= INDIVIDUAL
    slack = FAR_OFF if is_signed else 1
    if least / slack <= size <= most * slack:
        return Rating(Reason.USUAL_VALUE, evidence)
    return Rating(Reason.RANGE, evidence, Reason.RANGE.weight * Tally(total, 0, total).firmness)
