"""Judges a sentence against its standard sentence: each word is the same, harmless or raised."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import Indel

from corpus.deviations.checking.differences import WordDiff
from corpus.deviations.checking.evidence import CONSTANT_SHARE, Documents, Tally, enough, others
from corpus.deviations.checking.findings import Basis, Deviation, Kind, Rating, Reason, ranked, wording_of
from corpus.deviations.checking.forms import ReferenceForm
from corpus.deviations.checking.outline import DraftSentence
from corpus.deviations.checking.reasons import adds_a_rule, reason_for, senses, value_reason
from corpus.deviations.checking.standard import ReferenceSentence
from corpus.deviations.checking.values import as_usual, judge_value, refers_to_a_part
from corpus.deviations.checking.words import PLACEHOLDER, is_blank, read, spelled
from corpus.passages.mining.places import Stretch
from corpus.passages.mining.tokens import SentenceToken, form_keys
from corpus.text.messages import Message

QUOTED = 12  # tokens at most
MOST_CHANGES = 3  # a sentence with more is reworded
PRESCRIPTIONS = {
    "template": Message("The template has it otherwise."),
    "house clause": Message("The house clause has it otherwise."),
}


@dataclass(frozen=True)
class WordingJudge:
    """For one draft."""

    basis: Basis
    own: Documents = frozenset()
    renumbered: Mapping[str, str] = field(default_factory=dict)  # the draft's number for a standard clause's

    def compare(self, sentence: DraftSentence, reference: ReferenceSentence) -> Deviation | None:
        text, is_prescribed = sentence.text, self.basis != "documents"
        is_standard = is_prescribed or reference.chosen or self.is_established(reference, text)
        if text == reference.text and is_standard and not (is_prescribed and PLACEHOLDER.search(text)):
            return None
        tokens = read(text)
        form = reference.forms[0] if is_prescribed else self.nearest_form(reference, tokens)
        diff = WordDiff(form, text, tokens)
        if not (is_prescribed or form.is_chosen) and self.is_established(reference, text):
            diff.stretches = [stretch for stretch in diff.stretches if stretch not in diff.false_friends]
        total = others(reference.documents, self.own)
        standard = form.text if is_prescribed else form.with_usual_values(self.own)
        ratings = [*self._values(diff, total), *self._words(diff)]
        ratings += [*map(Rating, diff.harmless), *self._unfilled(diff)]
        if reference.is_heading and not is_prescribed and not self._is_constant(form, total):
            ratings = ratings if adds_a_rule(text, form.text) else [Rating(Reason.NUMBERING)]
        if form is not reference.forms[0] and not any(rating.score for rating in ratings):
            same = others(form.documents, self.own)
            ratings.append(
                Rating(Reason.VARIANT, as_usual(Tally(0, same, total)) if text == standard else None)
            )
            standard = (
                reference.text
                if reference.chosen or self.is_established(reference, reference.text)
                else standard
            )
        if text == standard and not ratings:
            return None
        return self.deviation("changed", sentence, standard, ratings or [Rating(Reason.SPELLING)], reference)

    def deviation(
        self,
        kind: Kind,
        sentence: DraftSentence,
        standard: str,
        ratings: Sequence[Rating],
        reference: ReferenceSentence | None = None,
    ) -> Deviation:
        found = ranked(ratings)
        wording = wording_of(kind, sentence.text, standard, found, self.basis)
        mined, origin = (max(0, reference.mined), reference.origin.start) if reference else (0, -1)
        place = sentence.start, sentence.end
        return Deviation(kind, *place, sentence.text, standard, mined, wording, found, self.basis, origin)

    def raised(self, reason: Reason, tally: Tally, evidence: Message) -> Rating:
        """A template or house clause needs no majority."""
        if self.basis == "documents":
            return Rating(reason, evidence, reason.weight * tally.firmness)
        return Rating(reason, PRESCRIPTIONS[self.basis], reason.weight)

    def nearest_form(self, reference: ReferenceSentence, tokens: Sequence[SentenceToken]) -> ReferenceForm:
        """Of those that enough documents have; where there are none, of those that any other has."""
        needed = enough(others(reference.documents, self.own))
        forms = reference.forms
        established = [form for form in forms if form.is_chosen or others(form.documents, self.own) >= needed]
        keys = form_keys(tokens)
        return max(
            established or [form for form in forms if others(form.documents, self.own)] or forms,
            key=lambda form: Indel.normalized_similarity(form.keys, keys),
        )

    def is_established(self, reference: ReferenceSentence, text: str) -> bool:
        count = others(reference.wordings.get(text, frozenset()), self.own)
        return count >= enough(others(reference.documents, self.own))

    def _is_constant(self, form: ReferenceForm, total: int) -> bool:
        return others(form.documents, self.own) >= CONSTANT_SHARE * total

    def _values(self, diff: WordDiff, total: int) -> Iterator[Rating]:
        form = diff.form
        for place, other in diff.slots:
            old, new = form.tokens[place], diff.tokens[other]
            rating: Rating | None = None
            if is_blank(new):
                continue
            if is_blank(old):
                rating = Rating(Reason.SLOT)
            elif self.basis == "documents" and not (form.is_chosen and old.value == new.value):
                rating = judge_value(form, place, new.value, self.own, total)
            elif old.value != new.value:
                reason = Reason.CROSS_REFERENCE if refers_to_a_part(form, place) else value_reason(old.key)
                rating = Rating(reason, PRESCRIPTIONS[self.basis], reason.weight)
            if rating and rating.reason == Reason.CROSS_REFERENCE and self._follows_renumbering(old, new):
                yield Rating(Reason.NUMBERING)
            elif rating:
                yield rating._replace(place=(new.start, new.end)) if rating.score else rating
            elif old.value == new.value and spelled(form.text, [old]) != spelled(diff.text, [new]):
                yield Rating(Reason.EQUAL_VALUE)

    def _follows_renumbering(self, old: SentenceToken, new: SentenceToken) -> bool:
        was, now = (token.value.replace(",", ".") for token in (old, new))
        clause, dot, rest = was.partition(".")
        return now in (self.renumbered.get(was), f"{self.renumbered.get(clause)}{dot}{rest}")

    def _words(self, diff: WordDiff) -> list[Rating]:
        if not diff.stretches:
            return []
        old, new = senses(diff.form.keys), senses(form_keys(diff.tokens))
        changed = sum(s.end - s.start + s.other_end - s.other_start for s in diff.stretches)
        lost, gained = old - new, new - old
        if not lost and not gained:  # words have only changed places, as a negation or two parties may
            lost, gained = old, new
        found = []
        for stretch in diff.stretches:
            tally = (
                diff.form.tally(stretch, diff.tokens, self.own)
                if self.basis == "documents"
                else Tally(1, 0, 1)
            )
            if tally.is_usual:
                found.append(Rating(Reason.VARIANT, as_usual(tally)))
                continue
            reason = reason_for(form_keys(diff.old(stretch)), form_keys(diff.new(stretch)), lost, gained)
            rating = self.raised(reason, tally, words_evidence(diff, stretch, tally))
            # One change stands out in a sentence that keeps to the standard otherwise.
            size = stretch.end - stretch.start + stretch.other_end - stretch.other_start
            fidelity = 1 - (changed - size) / (old.total() + new.total())
            place = stretch.characters(diff.tokens, len(diff.text))
            found.append(rating._replace(score=rating.score * max(fidelity, 0.1) ** 3, place=place))
        raised = [rating for rating in found if rating.score]
        if len(raised) <= MOST_CHANGES:
            return found
        ceiling = Reason.REWORDED.weight
        return [j._replace(reason=Reason.REWORDED, score=j.score * ceiling) if j.score else j for j in found]

    def _unfilled(self, diff: WordDiff) -> Iterator[Rating]:
        for token in filter(is_blank, diff.tokens):
            yield Rating(Reason.UNFILLED, None, 0, (token.start, token.end))


def words_evidence(diff: WordDiff, stretch: Stretch, tally: Tally) -> Message:
    if old := diff.old(stretch):
        words = {"words": _quoted(diff.form.text, old)}
        return Message("%(count)s of %(total)s documents say “%(words)s”.", tally.counts | words)
    words = {"words": _quoted(diff.text, diff.new(stretch))}
    return Message("%(count)s of %(total)s documents do not say “%(words)s” here.", tally.counts | words)


def _quoted(text: str, tokens: Sequence[SentenceToken]) -> str:
    return spelled(text, tokens[:QUOTED]) + " …" * (len(tokens) > QUOTED)
