"""Slips in a decision's formulae. Courts fit those to the case, so other words are no alarm."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from corpus.deviations.checking import lexicon
from corpus.deviations.checking.differences import WordDiff
from corpus.deviations.checking.evidence import Documents, Tally, others
from corpus.deviations.checking.findings import Deviation, Rating, Reason
from corpus.deviations.checking.outline import DraftSentence
from corpus.deviations.checking.reasons import are_opposed, senses, value_reason
from corpus.deviations.checking.results import Checked, Match, Summary
from corpus.deviations.checking.sketches import sketch
from corpus.deviations.checking.standard import ReferenceSentence, SentenceIndex
from corpus.deviations.checking.wording import WordingJudge, words_evidence
from corpus.deviations.checking.words import has_unit, read
from corpus.passages.mining.places import Stretch
from corpus.passages.mining.sequences import sequences
from corpus.passages.mining.tokens import NORM, NUMBER, form_keys
from corpus.reading.document import Body
from corpus.text.messages import Message

SAME_FORMULA = 0.75  # the share of words in common
FIDELITY = 0.85  # the share of the rest of the sentence that must keep to the formula
FIXED = 0.85  # the share of decisions that must agree at the place of a slip
SHORTEST = 5  # words; a shorter sentence that differs is another sentence
CANDIDATES = 10
CONTEXT = 2  # words before a place, by which it is found in other formulae


class Formulae:
    """The sentences that many decisions of a collection share."""

    def __init__(self, sentences: Sequence[ReferenceSentence]) -> None:
        self.sentences = sentences

    def check(self, body: Body, own: Documents) -> Checked:
        judge = WordingJudge("documents", own)
        paths: list[list[Match]] = []
        found: list[Deviation] = []
        for sequence in sequences(body):
            path = []
            for item in sequence:
                sentence = DraftSentence.within(body.text, item.start, item.end, 0)
                if reference := self._formula(sentence, own):
                    path.append(Match(item.start, item.end, reference.mined))
                    found += self._compare(sentence, reference, judge)
            paths += [path] if path else []
        return Checked(Summary("formulae" if paths else "nothing", paths=paths), found)

    @cached_property
    def _index(self) -> SentenceIndex:
        return SentenceIndex(self.sentences)

    @cached_property
    def _by_wording(self) -> dict[str, ReferenceSentence]:
        return {text: sentence for sentence in self.sentences for text in sentence.wordings}

    def _formula(self, sentence: DraftSentence, own: Documents) -> ReferenceSentence | None:
        known = self._by_wording.get(sentence.text)
        if known and others(known.wordings[sentence.text], own):
            return known
        candidates = (
            (reference.similarity(sentence.sketch), len(reference.documents), reference)
            for reference in self._index.resembling(sentence.sketch, CANDIDATES)
        )
        score, _, best = max(candidates, key=lambda candidate: candidate[:2], default=(0, 0, None))
        return best if score >= (SAME_FORMULA if len(sentence.sketch) >= SHORTEST else 1) else known

    def _compare(
        self, sentence: DraftSentence, reference: ReferenceSentence, judge: WordingJudge
    ) -> Iterator[Deviation]:
        if (
            reference.is_heading
            or sentence.text == reference.chosen
            or judge.is_established(reference, sentence.text)
        ):
            return
        tokens = read(sentence.text)
        diff = WordDiff(judge.nearest_form(reference, tokens), sentence.text, tokens)
        slips = [
            slip for slip in _slips_in_words(diff, judge) if not self._stands_in_another(diff.text, slip)
        ]
        slips += _slips_in_values(diff, judge)
        harmless = [*diff.harmless, Reason.FITTED if diff.stretches else Reason.SLOT]
        standard = diff.form.with_usual_values(judge.own)
        if slips or (standard != sentence.text and others(diff.form.documents, judge.own) > 1):
            yield judge.deviation(
                "changed", sentence, standard, slips or list(map(Rating, harmless)), reference
            )

    def _stands_in_another(self, text: str, slip: Rating) -> bool:
        """Whether a formula that was mined apart has these words here: "Revision der Staatsanwaltschaft"."""
        start, end = slip.place or (0, 0)
        before, after = sketch(text[:start])[-CONTEXT:], sketch(text[end:])[:CONTEXT]
        return slip.reason == Reason.OPPOSITE and before + sketch(text[start:end]) + after in self._sketches

    @cached_property
    def _sketches(self) -> str:
        return " ".join(sentence.sketches[0] for sentence in self.sentences)


def _slips_in_words(diff: WordDiff, judge: WordingJudge) -> Iterator[Rating]:
    for stretch in diff.stretches:
        old, new = form_keys(diff.old(stretch)), form_keys(diff.new(stretch))
        differing = set(senses(old) - senses(new)) | set(senses(new) - senses(old))
        if differing - lexicon.ARTICLES == {lexicon.NOT} and not _is_made_up_for(diff):
            reason = Reason.NEGATION
        elif len(differing - lexicon.ARTICLES) == 2 and are_opposed(old, new):
            reason = Reason.OPPOSITE
        else:
            continue
        tally = diff.form.tally(stretch, diff.tokens, judge.own)
        if _stands_out(diff, stretch, tally):
            place = stretch.characters(diff.tokens, len(diff.text))
            yield judge.raised(reason, tally, words_evidence(diff, stretch, tally))._replace(place=place)


def _slips_in_values(diff: WordDiff, judge: WordingJudge) -> Iterator[Rating]:
    for place, other in diff.slots:
        token = diff.tokens[other]
        if token.key in (NORM, NUMBER) or has_unit(token.key):
            column = diff.form.column(place)
            typical = column.typical(judge.own)
            standard, same = (column.count(value, judge.own) for value in (typical, token.value))
            tally = Tally(standard, same, column.total(judge.own))
            if _stands_out(diff, Stretch(place, place, other, other), tally):
                words = tally.counts | {"words": column.written[typical]}
                evidence = Message("%(count)s of %(total)s documents say “%(words)s”.", words)
                yield judge.raised(value_reason(token.key), tally, evidence)._replace(
                    place=(token.start, token.end)
                )


def _is_made_up_for(diff: WordDiff) -> bool:
    """Whether the negation only moved, or went into another word: "nicht begründet", "unbegründet"."""
    old, new = senses(diff.form.keys), senses(form_keys(diff.tokens))
    return old[lexicon.NOT] == new[lexicon.NOT] or any(
        map(lexicon.is_negative_word, (old - new) + (new - old))
    )


def _stands_out(diff: WordDiff, stretch: Stretch, tally: Tally) -> bool:
    """Whether no other decision has it, in a sentence that keeps to the formula otherwise."""
    changed = sum(s.end - s.start + s.other_end - s.other_start for s in diff.stretches if s != stretch)
    is_faithful = changed <= (1 - FIDELITY) * (len(diff.form.keys) + len(diff.tokens))
    return is_faithful and not tally.same and tally.standard >= max(2, FIXED * tally.total)
