"""How a sentence differs from a reference form, word by word, and which differences are harmless."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from corpus.deviations.checking import lexicon
from corpus.deviations.checking.blanks import NAME_PARTS, is_filling
from corpus.deviations.checking.findings import Reason
from corpus.deviations.checking.forms import ReferenceForm
from corpus.deviations.checking.misreadings import find_slips, only_seems_inflected, read_mended, same_letters
from corpus.deviations.checking.punctuation import Punctuation
from corpus.deviations.checking.words import BLANK, is_blank, spelled
from corpus.passages.mining.places import Stretch, differences
from corpus.passages.mining.tokens import SentenceToken, form_keys, is_slot
from corpus.text.patterns import ENUMERATOR

LONGEST_SLIDE = 2  # words of a blank's filling that may have been taken for those after it

_ENUMERATOR = re.compile(rf"(?:^|(?<=\s))(?:{ENUMERATOR})(?=\s)")
_BESIDE_A_BLANK = NAME_PARTS | lexicon.ARTICLES | {BLANK}
# The ways to say that someone may, and that someone must. The infinitive's "zu" is counted apart.
_MAY = [
    Counter(lexicon.keys(way)) for way in ("kann", "darf", "ist berechtigt", "ist befugt", "hat das Recht")
]
_MUST = [Counter(lexicon.keys(way)) for way in ("muss", "hat", "ist verpflichtet")]
_NEGATIONS = lexicon.keys("nicht kein nie niemals niemand weder keinesfalls")
_ZU_INSIDE = re.compile(r"(?<=\w\w)zu(?=\w{3})")


class WordDiff:
    def __init__(self, form: ReferenceForm, text: str, tokens: Sequence[SentenceToken]) -> None:
        slips = find_slips(text, form.text)
        self.form, self.text, self.tokens = form, text, read_mended(text, slips) if slips else list(tokens)
        self.harmless: set[Reason] = {Reason.MISREAD} if slips else set()
        self._misread = {slip.start for slip in slips}
        if len(self.tokens) > len(form.keys) and text.endswith("___") and not form.text.endswith("_"):
            self.tokens.pop()  # a line to sign on, which has run into the line before it
        stretches = differences(form.keys, form_keys(self.tokens))
        stretches = self._slid(stretches) if BLANK in form.keys else stretches
        self.slots: list[tuple[int, int]] = []  # the places of each that both have
        self.false_friends = list(dict.fromkeys(self._false_friends(stretches)))
        self.stretches = [stretch for stretch in stretches if not self._explains(stretch)]
        if self.stretches and self._is_equal_modal():
            self.harmless.add(Reason.EQUAL_MODAL)
            self.stretches = []
        self.stretches[:0] = self.false_friends

    def old(self, stretch: Stretch) -> list[SentenceToken]:
        return self.form.tokens[stretch.start : stretch.end]

    def new(self, stretch: Stretch) -> list[SentenceToken]:
        return self.tokens[stretch.other_start : stretch.other_end]

    def _slid(self, stretches: list[Stretch]) -> list[Stretch]:
        """In "der [Firma] der Stadt", "Bank der Länder" is one filling, though "der" follows the blank."""
        found, keys = stretches[:1], form_keys(self.tokens)
        for second in stretches[1:]:
            first = found[-1]
            between = self.form.keys[first.end : second.start]
            size = len(between) if len(between) <= LONGEST_SLIDE else 0
            if (
                size
                and second.start == second.end
                and keys[second.other_end - size : second.other_end] == between
            ):
                found[-1] = first._replace(other_end=second.other_end - size)
            elif (
                size
                and first.start == first.end
                and keys[first.other_start : first.other_start + size] == between
            ):
                found[-1] = second._replace(other_start=first.other_start + size)
            else:
                found.append(second)
        return found

    def _false_friends(self, stretches: Sequence[Stretch]) -> Iterator[Stretch]:
        """Words with the same key that do not say the same. It notes the slots on its way."""
        standard, text, articles = self.form.text, self.text, {}
        marks, other_marks = Punctuation(standard, self.form.tokens), Punctuation(text, self.tokens)
        here = there = 0
        for stretch in (*stretches, Stretch(len(self.form.keys), 0, len(self.tokens), 0)):
            for place, other in enumerate(range(there, stretch.other_start), here):
                (key, _, start, end), new = self.form.tokens[place], self.tokens[other]
                if (place > here or not (here or there)) and marks.differs(place, other_marks, other):
                    yield Stretch(place, place + 1, other, other + 1)
                if key[0] == "<":
                    self.slots.append((place, other))
                elif (was := standard[start:end]) != (now := text[new.start : new.end]):
                    self.harmless.add(Reason.SPELLING)
                    if new.start not in self._misread and only_seems_inflected(was, now):
                        yield Stretch(place, place + 1, other, other + 1)
                    elif key == "der" and was.lower() != now.lower():
                        articles[was.lower(), now.lower()] = Stretch(place, place + 1, other, other + 1)
            here, there = stretch.end, stretch.other_end
        # "Der Mieter zahlt dem Vermieter" and "Dem Mieter zahlt der Vermieter" differ only in their cases.
        yield from (stretch for (was, now), stretch in articles.items() if (now, was) in articles)

    def _explains(self, stretch: Stretch) -> bool:
        old, new = self.old(stretch), self.new(stretch)
        keys = {token.key for token in old}
        if BLANK in keys and keys <= _BESIDE_A_BLANK and not any(map(is_blank, new)):
            is_name = is_filling(self.text, new)
            if is_filled := is_name or (bool(new) and self.form.keys == (BLANK,)):
                self.harmless.add(Reason.SLOT if is_name else Reason.OWN_TEXT)
            return is_filled
        if not (old and new):
            if is_numbering := _is_layout(*((self.text, new) if new else (self.form.text, old))):
                self.harmless.add(Reason.NUMBERING)
            return is_numbering
        if any(is_slot(token.key) for token in (*old, *new)) or len(old) == len(new):
            return False
        if is_respelled := same_letters(spelled(self.form.text, old), spelled(self.text, new)):
            self.harmless.add(Reason.SPELLING)
        return is_respelled

    def _is_equal_modal(self) -> bool:
        """Not beside a negation: what one cannot do is void, and what one may not do is a breach."""
        old, new = (
            Counter(_ZU_INSIDE.sub("", token.key) for s in self.stretches for token in side(s))
            for side in (self.old, self.new)
        )
        plain = sum(len(self.old(s)) + len(self.new(s)) for s in self.stretches)
        lost, gained = old - new, new - old
        has_zu = plain > lost.total() + gained.total() or bool(lost["zu"] or gained["zu"])
        del lost["zu"], gained["zu"]
        if plain > lost.total() + gained.total() + 2:  # more has moved than an infinitive
            return False
        if not lexicon.DECISIVE.isdisjoint(old & new):  # a negation, a restriction or a party has moved
            return False
        if lost in _MUST and gained in _MUST:
            return has_zu or "muss" not in lost + gained
        return lost in _MAY and gained in _MAY and not self._is_negated(self.stretches[0].start)

    def _is_negated(self, place: int) -> bool:
        """Between the same commas as this word of the standard."""
        text, tokens = self.form.text, self.form.tokens
        at = tokens[min(place, len(tokens) - 1)].start
        start, end = text.rfind(",", 0, at), f"{text},".index(",", at)
        return any(start < token.start < end and token.key in _NEGATIONS for token in tokens)


def _is_layout(text: str, tokens: Sequence[SentenceToken]) -> bool:
    """Such as "(2)" or "b)", where one text runs a list on and the other does not; or a closing rule."""
    if len(tokens) != 1:
        return False
    if set(text[tokens[0].start :]) == {"_"}:
        return True
    start = tokens[0].start - (text[tokens[0].start - 1 : tokens[0].start] == "(")
    mark = _ENUMERATOR.match(text, start)
    before = text[:start].rstrip(" ")
    is_bracketed = bool(mark) and text[tokens[0].end : tokens[0].end + 1] == ")" and not tokens[0].value
    return bool(mark) and (
        before[-1:] in "\n:;." or (is_bracketed and before.count("(") == before.count(")"))
    )
