"""Judges how a sentence differs from the standard sentence that it stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from corpus.deviations.checking import lexicon
from corpus.deviations.checking.alignment import Aligned
from corpus.deviations.checking.canon import Documents, Model, fixity, without
from corpus.deviations.checking.durations import in_the_units_of
from corpus.deviations.checking.evidence import Tally
from corpus.deviations.checking.findings import Judgement, Reason
from corpus.deviations.checking.misreadings import is_misread, same_letters
from corpus.deviations.checking.rules import Change, has_value, reasons, senses
from corpus.passages.mining.places import Stretch, counterpart, differences
from corpus.passages.mining.tokens import NUMBER, SentenceToken, form_keys, is_slot, tokenize, written
from corpus.text.messages import Message

# These matter only where the other documents all but agree; elsewhere they fill a slot.
NEEDS_CONSTANCY = {Reason.DEADLINE, Reason.NUMBER, Reason.NORM, Reason.CROSS_REFERENCE, Reason.TERM}
# These matter only in a sentence that keeps to the standard otherwise; elsewhere it was reworded.
NEEDS_FIDELITY = {Reason.TERM: 1, Reason.CROSS_REFERENCE: 0.95, Reason.WORDS: 0.85, Reason.QUALIFIER: 0.8}
LEAST_FIDELITY = 0.6
NEARBY = 4  # tokens
QUOTED = 12  # tokens at most

Sentences = list[tuple[str, ...]]


class Precedents:
    """What the documents have at each place of one model."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.tokens = tokenize(model.form.text)
        self._differing = [differences(model.form.keys, form.keys) for form in model.sentence.forms]
        self.fillings = lru_cache(maxsize=64)(self._fillings)

    def _fillings(self, start: int, end: int) -> list[tuple[Counter[str], set[int]]]:
        documents: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for form, differing in zip(self.model.sentence.forms, self._differing, strict=True):
            if any(
                s.end - s.start > end - start + NEARBY for s in differing if s.start <= end and s.end >= start
            ):
                continue  # it lacks this whole part of the sentence, so it has nothing to say about it
            place = counterpart(differing, start, end)
            keys, first = form.keys[place], sum(map(is_slot, form.keys[: place.start]))
            if not any(map(is_slot, keys)):
                documents[keys] |= form.documents
                continue
            for wording in form.wordings:
                values = iter(wording.values[first:])
                terms = tuple(key + next(values) if is_slot(key) else key for key in keys)
                documents[terms].update(use.document for use in wording.uses)
        return [(senses(terms), found) for terms, found in documents.items()]

    def tally(self, stretch: Stretch, change: Change, deciding: list[str], own: Documents) -> Tally:
        old, new = senses(change.old), senses(change.new)
        standard: set[int] = set()
        same: set[int] = set()
        everyone: set[int] = set()
        about_a_value = change.replaces_value and has_value(deciding) and has_value(change.new)
        for filling, documents in self.fillings(stretch.start, stretch.end):
            if about_a_value and not has_value(filling):
                continue
            everyone |= documents
            for side, found in ((old, standard), (new, same)):
                if sum(filling[sense] == side[sense] for sense in deciding) > 0.6 * len(deciding):
                    found |= documents
        return Tally(
            without(standard, own), without(same, own), without(everyone, own), self.model.is_prescribed
        )


class Comparison:
    """One sentence of a document beside its model."""

    def __init__(self, aligned: Aligned, precedents: Precedents, own: Documents, support: int) -> None:
        self.precedents, self.own, self.support = precedents, own, support
        self.text, self.standard_text = aligned.sentence.text, precedents.model.form.text
        self.standard = precedents.tokens
        repaired = self._without_misreadings(aligned.tokens)
        self.was_misread = aligned.was_misread or repaired != aligned.tokens
        self.tokens = in_the_units_of(self.standard, repaired)
        self.old, self.new = ([token.term for token in side] for side in (self.standard, self.tokens))
        self.stretches = [stretch for stretch in self._stretches() if not self._is_respelled(stretch)]

    def judgements(self, next_door: Sentences, expected_next_door: Sentences) -> list[Judgement]:
        """The sentences beside it in the document, and those that the standard has there and it lacks."""
        found = [Judgement(Reason.MISREAD)] if self.was_misread else []
        if not self.stretches:
            return found
        old = senses([term for s in self.stretches for term in self.old[s.start : s.end]])
        new = senses([term for s in self.stretches for term in self.new[s.other_start : s.other_end]])
        # A negation that moves in an otherwise unchanged sentence negates something else.
        lost, gained = (old, new) if {*old, *new} == {lexicon.NOT} else (old - new, new - old)
        for stretch in self.stretches:
            change = self._change(stretch, lost, gained)
            if _crossed_the_full_stop(change, next_door, expected_next_door):
                found.append(Judgement(Reason.SPELLING))
            elif self._fills_a_blank(stretch):
                found.append(Judgement(Reason.SLOT))
            else:
                found.append(self._judge(stretch, change))
        return found

    def _without_misreadings(self, tokens: list[SentenceToken]) -> list[SentenceToken]:
        repaired = list(tokens)
        for stretch in differences(form_keys(self.standard), form_keys(tokens)):
            for place in range(stretch.other_start, stretch.other_end):
                token = tokens[place]
                word = written(self.text, [token])
                for meant in self.standard[stretch.start : stretch.end]:
                    if is_misread(word, token, written(self.standard_text, [meant]), meant):
                        repaired[place] = token._replace(key=meant.key, value=meant.value)
                        break
        return repaired

    def _stretches(self) -> Iterator[Stretch]:
        """Where the words differ, and each slot that is filled differently."""
        here = there = 0
        ends = Stretch(len(self.old), len(self.old), len(self.new), len(self.new))
        for stretch in (*differences(form_keys(self.standard), form_keys(self.tokens)), ends):
            for place, other in zip(
                range(here, stretch.start), range(there, stretch.other_start), strict=True
            ):
                if self.old[place] != self.new[other]:
                    yield Stretch(place, place + 1, other, other + 1)
            if stretch is not ends:
                yield stretch
            here, there = stretch.end, stretch.other_end

    def _is_respelled(self, stretch: Stretch) -> bool:
        old, new = (
            self.standard[stretch.start : stretch.end],
            self.tokens[stretch.other_start : stretch.other_end],
        )
        if any(is_slot(token.key) for token in old):
            return self.old[stretch.start : stretch.end] == self.new[stretch.other_start : stretch.other_end]
        return same_letters(written(self.standard_text, old), written(self.text, new))

    def _change(self, stretch: Stretch, lost: Counter[str], gained: Counter[str]) -> Change:
        listed = (NUMBER, "und", "bis")
        before = next(
            (term for term in reversed(self.old[: stretch.start]) if not term.startswith(listed)), ""
        )
        after = self.old[stretch.end] if stretch.end < len(self.old) else ""
        old, new = self.old[stretch.start : stretch.end], self.new[stretch.other_start : stretch.other_end]
        follows_number = stretch.start > 0 and self.old[stretch.start - 1].startswith(NUMBER)
        sides = self.old[: stretch.start], self.old[stretch.end :]
        is_at_an_end = not all(any(map(lexicon.carries_content, side)) for side in sides)
        return Change(old, new, before, after, follows_number, is_at_an_end, lost, gained)

    def _judge(self, stretch: Stretch, change: Change) -> Judgement:
        fidelity = self._fidelity(stretch)
        found: list[Judgement] = []
        for reason, deciding in reasons(change):
            tally = self.precedents.tally(stretch, change, deciding, self.own)
            if tally.is_common(self.support):
                return max(found, key=_score, default=None) or Judgement(Reason.VARIANT, _as_common(tally))
            if reason in NEEDS_CONSTANCY and not tally.is_constant:
                found.append(Judgement(Reason.REWORDED if reason == Reason.TERM else Reason.SLOT))
            elif self._is_reworded(reason, fidelity) or not (tally.standard or tally.prescribed):
                found.append(Judgement(Reason.REWORDED))
            else:
                score = (
                    reason.weight * tally.firmness * fidelity**3 * self._sharpness(reason, change, deciding)
                )
                place = stretch.characters(self.tokens, len(self.text))
                found.append(Judgement(reason, self._evidence(stretch, tally, deciding), score, place))
        only_slots = all(map(is_slot, [*change.old, *change.new]))
        return max(found, key=_score, default=Judgement(Reason.SLOT if only_slots else Reason.REWORDED))

    def _is_reworded(self, reason: Reason, fidelity: float) -> bool:
        if self.precedents.model.sentence.is_heading and reason != Reason.NEGATION:
            return True
        return fidelity < NEEDS_FIDELITY.get(reason, LEAST_FIDELITY)

    def _fills_a_blank(self, stretch: Stretch) -> bool:
        """Whether it adds nothing but a name, or what the standard's last colon announces."""
        added = self.tokens[stretch.other_start : stretch.other_end]
        is_name = len(added) > 1 and all(self.text[token.start].isupper() for token in added)
        is_announced = stretch.start == len(self.old) and self.standard_text.endswith(":")
        return stretch.start == stretch.end and (
            is_name or (is_announced and ":" in self.text[: added[0].start])
        )

    def _sharpness(self, reason: Reason, change: Change, deciding: list[str]) -> float:
        """A word in a fixed formula stands out. A long stretch, or the facts of the case, less so."""
        if set(deciding) in lexicon.OFTEN_ONLY_STYLE or (reason == Reason.NEGATION and change.is_paraphrase):
            return 0.45
        adds_value = has_value(deciding) and not change.replaces_value
        is_detail = adds_value or reason in (Reason.PROVISO, Reason.WORDS, Reason.QUALIFIER, Reason.TERM)
        brevity = min(1.0, (12 if is_detail else 4) / (len(change.old) + len(change.new))) ** 0.3
        by_case = (0.7 if is_detail else 0.5) * (1 - fixity(self.precedents.model.sentence))
        return brevity * (1 - by_case) * (0.7 if adds_value else 1)

    def _fidelity(self, judged: Stretch) -> float:
        """How much of the sentence, apart from this stretch and its slots, keeps to the standard."""
        differing = sum(
            not is_slot(term)
            for s in self.stretches
            if s is not judged
            for term in (*self.old[s.start : s.end], *self.new[s.other_start : s.other_end])
        )
        rest = (
            len(self.old) + len(self.new) - judged.end + judged.start - judged.other_end + judged.other_start
        )
        return 1 - differing / rest if rest else 0

    def _evidence(self, stretch: Stretch, tally: Tally, deciding: list[str]) -> Message:
        counts: dict[str, str | int | float] = {"count": tally.standard, "total": tally.total}
        if not senses(self.old[stretch.start : stretch.end]).keys() & deciding:
            words = _quoted(self.text, self.tokens[stretch.other_start : stretch.other_end])
            if tally.prescribed:
                return Message("The house clause does not say “%(words)s”.", {"words": words})
            return Message(
                "%(count)s of %(total)s documents do not say “%(words)s” here.", counts | {"words": words}
            )
        words = _quoted(self.standard_text, self.standard[max(0, stretch.start - 1) : stretch.end + 1])
        if tally.prescribed:
            return Message("The house clause says “%(words)s”.", {"words": words})
        return Message("%(count)s of %(total)s documents say “%(words)s”.", counts | {"words": words})


def _score(judgement: Judgement) -> float:
    return judgement.score


def _as_common(tally: Tally) -> Message:
    return Message(
        "%(count)s of %(total)s documents say the same.", {"count": tally.same, "total": tally.total}
    )


def _crossed_the_full_stop(change: Change, next_door: Sentences, expected: Sentences) -> bool:
    """Whether a clause at the sentence's edge only stands in the next sentence, or came from there."""
    if not change.is_at_an_end:
        return False
    terms, there = (change.new, expected) if change.growth > 0 else (change.old, next_door)
    moved = {term for term in terms if lexicon.carries_content(term) and not is_slot(term)}
    return len(moved) >= 3 and any(len(moved.intersection(keys)) >= 0.7 * len(moved) for keys in there)


def _quoted(text: str, tokens: Sequence[SentenceToken]) -> str:
    return written(text, tokens[:QUOTED]) + " …" * (len(tokens) > QUOTED)
