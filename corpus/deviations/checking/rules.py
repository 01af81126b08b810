"""What kind of change it is when some words stand in the place of others."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from corpus.deviations.checking import lexicon
from corpus.deviations.checking.findings import Reason
from corpus.deviations.checking.lexicon import ARTICLES, carries_content, sense
from corpus.passages.mining import tokens
from corpus.passages.mining.tokens import is_slot

CLAUSE = 3  # content words from which on an addition says something of its own
_VALUES = (tokens.NUMBER, tokens.AMOUNT, tokens.DATE, tokens.NORM)


def senses(terms: Sequence[str]) -> Counter[str]:
    return Counter(map(sense, terms))


def has_value(terms: Iterable[str]) -> bool:
    return any(term.startswith(_VALUES) for term in terms)


@dataclass(frozen=True)
class Change:
    old: Sequence[str]
    new: Sequence[str]
    before: str  # the words on either side, past a list of numbers
    after: str
    follows_number: bool
    is_at_an_end: bool  # of the sentence, but for small words
    lost: Counter[str]  # the senses that the whole sentence has lost and gained: the rest only moved
    gained: Counter[str]

    @cached_property
    def gone(self) -> list[str]:
        return list((senses(self.old) - senses(self.new)) & self.lost)

    @cached_property
    def come(self) -> list[str]:
        return list((senses(self.new) - senses(self.old)) & self.gained)

    @property
    def replaces_value(self) -> bool:
        return has_value(self.old)

    @property
    def is_paraphrase(self) -> bool:
        """Whether a word of substance stands where the other side has its negation."""
        return bool(_content(self.come if lexicon.NOT in self.gone else self.gone))

    @property
    def growth(self) -> int:
        return len(_content(self.come)) - len(_content(self.gone))


def reasons(change: Change) -> Iterator[tuple[Reason, list[str]]]:
    """Each way in which the change may matter, with the senses that decide it."""
    differing = change.gone + change.come
    clause = _content(change.come if change.growth > 0 else change.gone)
    provisos = [s for s in differing if s in (lexicon.IF, lexicon.EXCEPT)]
    if provisos and change.growth:
        yield Reason.PROVISO, provisos + clause
    elif abs(change.growth) >= CLAUSE - (lexicon.NOT in differing):
        yield Reason.WORDS, clause
    else:
        yield from _pointed_reasons(change, differing)


def _pointed_reasons(change: Change, differing: list[str]) -> Iterator[tuple[Reason, list[str]]]:
    if lexicon.NOT in differing:
        if _negated_otherwise(change):
            return
        yield Reason.NEGATION, [lexicon.NOT]
    elif pair := _opposites(change):
        yield Reason.OPPOSITE, pair
    if modals := _modals(change):
        yield Reason.MODAL, modals
    if (values := _values(change, differing)) and (reason := _value_reason(change, values)):
        yield reason, values
    if change.follows_number and len(units := [term for term in differing if term in tokens.TIME_UNITS]) > 1:
        yield Reason.DEADLINE, units
    if len(periods := [term for term in differing if term in lexicon.PERIODS]) > 1:
        yield Reason.DEADLINE, periods
    if qualifiers := [s for s in differing if s in lexicon.QUALIFIERS]:
        yield Reason.QUALIFIER, qualifiers
    if content := _content(differing):
        yield Reason.TERM, content


def _values(change: Change, differing: list[str]) -> list[str]:
    """One value for another is a change even where both stand elsewhere in the sentence."""
    old, new = ({term for term in side if term.startswith(_VALUES)} for side in (change.old, change.new))
    return sorted(old ^ new if old and new else (old | new).intersection(differing))


def _content(terms: Sequence[str]) -> list[str]:
    return [term for term in terms if carries_content(term) and not is_slot(term) and term[0] != "="]


def _negated_otherwise(change: Change) -> bool:
    """Whether "nicht zulässig" became "unzulässig", or the other way round."""
    return any(map(lexicon.is_negative_word, change.gained if lexicon.NOT in change.gone else change.lost))


def _modals(change: Change) -> list[str]:
    """None where "kann" became "ist berechtigt", or "muss" became "hat … zu"."""
    old, new = ([s for s in side if s in lexicon.MODALS] for side in (change.gone, change.come))
    if old and new:
        return old + new
    paraphrase = change.gained if old else change.lost
    return [modal for modal in old + new if lexicon.PARAPHRASES[modal].isdisjoint(paraphrase)]


def _opposites(change: Change) -> list[str]:
    """Also where both only changed places, as when buyer and seller swap their roles."""
    old, new = set(change.old) - set(change.new), set(change.new) - set(change.old)
    for one in sorted(old):
        for other in sorted(new):
            # Small words are opposites only where nothing but an article changed with them.
            telling = carries_content(one) or carries_content(other) or len((old | new) - ARTICLES) == 2
            if telling and lexicon.are_opposites(one, other):
                return [sense(one), sense(other)]
    return []


def _value_reason(change: Change, values: list[str]) -> Reason | None:
    around = {change.before, change.after, *change.old, *change.new}
    if any(value.startswith(tokens.NORM) for value in values):
        return Reason.NORM
    if not around.isdisjoint(tokens.TIME_UNITS):
        return Reason.DEADLINE
    if not around.isdisjoint(lexicon.PARTS_OF_A_TEXT):
        return Reason.CROSS_REFERENCE
    # A further date or number in the text is a detail, where no standard value gave way to it.
    stated = change.replaces_value or "prozent" in around or any(v.startswith(tokens.AMOUNT) for v in values)
    return Reason.NUMBER if stated else None
