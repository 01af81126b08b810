"""Names a change that is not harmless, so that the gravest can come first."""

from collections import Counter
from collections.abc import Iterable, Sequence

from corpus.deviations.checking import lexicon
from corpus.deviations.checking.findings import Reason
from corpus.deviations.checking.words import PERIODS, has_unit, read
from corpus.passages.mining.tokens import DATE, NORM, NUMBER, TIME_UNITS, is_slot

PHRASE = 3  # content words from which on an addition says something of its own
POINTED = 6  # words on both sides together, up to which a change is about one thing


def reason_for(old: Sequence[str], new: Sequence[str], lost: Counter[str], gained: Counter[str]) -> Reason:
    """Of keys that stand for others. `lost` and `gained` are the whole sentence's senses: the rest moved."""
    gone, come = senses(old) - senses(new), senses(new) - senses(old)
    differing = {*(gone & lost), *(come & gained)}
    growth = len(_content(come)) - len(_content(gone))
    is_pointed = len(old) + len(new) <= POINTED
    if growth and not differing.isdisjoint((lexicon.IF, lexicon.EXCEPT)):
        return Reason.PROVISO
    if abs(growth) >= PHRASE and not (old and new):
        return Reason.WORDS
    if lexicon.NOT in differing and is_pointed:
        return Reason.NEGATION
    if is_pointed and are_opposed(old, new):
        return Reason.OPPOSITE
    if is_pointed and all(side.keys() & lexicon.MODALS for side in (gone & lost, come & gained)):
        return Reason.MODAL
    if is_pointed and (values := [key for key in (*old, *new) if _is_value(key)]):
        is_reference = values[0] == NUMBER and not lexicon.PARTS_OF_A_TEXT.isdisjoint((*old, *new))
        return Reason.CROSS_REFERENCE if is_reference else value_reason(values[0])
    if is_pointed and all(side.keys() & (TIME_UNITS | lexicon.INTERVALS) for side in (gone, come)):
        return Reason.DEADLINE
    if is_pointed and not differing.isdisjoint(lexicon.QUALIFIERS):
        return Reason.QUALIFIER
    if is_pointed and _content(differing):
        return Reason.TERM if old and new else Reason.WORDS
    return Reason.REWORDED


def adds_a_rule(heading: str, standard: str = "") -> bool:
    """Whether a heading negates, restricts, strikes out or quantifies where the standard's does not."""
    gained = {token.key for token in read(heading)} - {token.key for token in read(standard)}
    return any(lexicon.sense(key) != key or key in lexicon.STRIKING_OUT or has_unit(key) for key in gained)


def value_reason(key: str) -> Reason:
    if key in PERIODS or key == DATE:
        return Reason.DEADLINE
    return Reason.NORM if key == NORM else Reason.NUMBER if _is_value(key) else Reason.TERM


def senses(keys: Iterable[str]) -> Counter[str]:
    return Counter(map(lexicon.sense, keys))


def are_opposed(old: Sequence[str], new: Sequence[str]) -> bool:
    """Also where both only changed places, as when buyer and seller swap their roles."""
    left, right = set(old) - set(new), set(new) - set(old)
    # Small words are opposites only where nothing but an article changed with them.
    alone = len((left | right) - lexicon.ARTICLES) == 2
    return any(
        lexicon.are_opposites(one, other)
        for one in left
        for other in right
        if alone or lexicon.carries_content(one) or lexicon.carries_content(other)
    )


def _is_value(key: str) -> bool:
    return key in (NUMBER, NORM, DATE) or has_unit(key)


def _content(terms: Iterable[str]) -> list[str]:
    return [term for term in terms if lexicon.carries_content(term) and not is_slot(term) and term[0] != "="]
