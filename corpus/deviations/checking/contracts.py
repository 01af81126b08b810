"""Accounts for a whole contract: each of its sentences, and each usual one of its family."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from corpus.deviations.checking.alignment import Alignment, align
from corpus.deviations.checking.evidence import CONSTANT_SHARE, Documents, Tally, others
from corpus.deviations.checking.findings import Deviation, Rating, Reason, ranked, wording_of
from corpus.deviations.checking.gaps import Gap, find_gaps
from corpus.deviations.checking.joins import SentencePair
from corpus.deviations.checking.learning import own_kind
from corpus.deviations.checking.moves import Strays, in_order
from corpus.deviations.checking.outline import DraftClause, DraftSentence
from corpus.deviations.checking.reasons import adds_a_rule
from corpus.deviations.checking.results import Anchor, Checked, ChecklistItem, Match, Scope, Summary
from corpus.deviations.checking.standard import (
    OWN_NAME,
    OWN_PROSE,
    Family,
    ReferenceClause,
    ReferenceSentence,
)
from corpus.deviations.checking.wording import WordingJudge
from corpus.deviations.checking.words import BLANK, PLACEHOLDER
from corpus.reading.document import RUBRUM, Span
from corpus.text.messages import Message

USUAL_CLAUSE = 0.6  # the share of the family that must have it
EXTRACT = 0.4  # the share of the usual clauses below which a text without headings is an extract
RELATED = 0.35  # the share of words in common, below which a sentence was replaced and not changed
SHORT = 3  # words, of which a share says nothing
OPENING = 60  # characters that name a clause without a heading


class ContractCheck:
    def __init__(self, text: str, clauses: Sequence[DraftClause], family: Family, own: Documents) -> None:
        self.text, self.clauses, self.family, self.own = text, clauses, family, own
        self.alignment = align(text, clauses, family, own)
        self.needed, self.total = family.needed(own), others(family.documents, own)
        numbers = (
            (family.clauses[there].number, clauses[at].number) for at, there in self.alignment.clauses.items()
        )
        self.judge = WordingJudge(family.basis, own, dict(numbers))
        self.spans = self._spans(self.alignment)
        self.usual = [place for place, clause in enumerate(family.clauses) if self._is_usual(clause)]
        self.usual_found = sum(place in self.spans for place in self.usual)
        self.is_extract = (
            not family.is_prescribed and len(clauses) == 1 and self.usual_found < EXTRACT * len(self.usual)
        )

    def run(self, reserved: Container[int] = ()) -> Checked:
        """The sentences that begin at a `reserved` place are left to a house clause."""
        pairs = self.alignment.pairs
        kept = in_order([(pair.reference.clause, pair.reference.number) for pair in pairs])
        own_pairs = (pair for pair in pairs if pair.sentence.start not in reserved)
        found = [deviation for pair in own_pairs if (deviation := self.judge.compare(*pair))]
        found += self._moved(kept)
        replacements: list[SentencePair] = []
        for gap in find_gaps(
            self.clauses, self.alignment, self.family, self.spans, self.own, self.is_extract
        ):
            found += self._in_gap(gap, reserved, replacements)
        found += () if self.is_extract else self._dropped_clauses()
        paths = [
            [Match(sentence.start, sentence.end, reference.mined) for sentence, reference in run]
            for _, run in groupby(sorted(pairs + replacements, key=_start), lambda pair: pair.sentence.clause)
        ]
        free_text = sum(len(d.text) for d in found if Reason.OWN_TEXT in (d.reason, *d.harmless))
        scope: Scope = "extract" if self.is_extract else "whole"
        family = self.family
        summary = Summary(scope, family.basis, family.name, self.total, paths, self._checklist(), free_text)
        found.sort(key=lambda deviation: (deviation.start, deviation.end))
        anchors = _anchors(sorted(pairs + replacements, key=_start)) if family.is_prescribed else []
        return Checked(summary, _with_unfilled_raised(found), family.text, anchors)

    def _is_usual(self, clause: ReferenceClause) -> bool:
        return others(clause.documents, self.own) >= max(self.needed, USUAL_CLAUSE * self.total)

    def _spans(self, alignment: Alignment) -> dict[int, Span]:
        """Where the draft has each of the family's clauses: as one of its own, or inside others."""
        found = {
            there: Span(self.clauses[at].start, self.clauses[at].end)
            for at, there in alignment.clauses.items()
        }
        parts: dict[int, list[DraftSentence]] = defaultdict(list)
        for sentence, reference in alignment.pairs:
            if not reference.is_heading and reference.clause not in found:
                parts[reference.clause].append(sentence)
        for there, sentences in parts.items():
            is_own_clause = sentences[0].clause not in alignment.clauses
            is_most = 2 * len(sentences) >= self.family.clauses[there].length
            if self.family.is_prescribed or is_most or (is_own_clause and len(sentences) > 1):
                found[there] = Span(sentences[0].start, sentences[-1].end)
        return found

    def _checklist(self) -> list[ChecklistItem]:
        clauses = ((self.family.clauses[place], self.spans.get(place, (-1, -1))) for place in self.usual)
        return [
            ChecklistItem(name, others(clause.documents, self.own), *span)
            for clause, span in clauses
            if (name := clause.heading or " ".join(map(self._shown, clause.sentences[:1]))[:OPENING] + " …")
            not in (RUBRUM, " …")
        ]

    def _shown(self, reference: ReferenceSentence) -> str:
        """Its words, without the names of any one contract."""
        if reference.chosen or others(reference.wordings[reference.text], self.own) >= self.needed:
            return reference.text
        forms = [form for form in reference.forms if others(form.documents, self.own)] or reference.forms
        return forms[0].with_usual_values(self.own)

    def _moved(self, kept: Container[int]) -> Iterator[Deviation]:
        pairs = self.alignment.pairs
        sizes = Counter(pair.reference.clause for pair in pairs)
        strays = Strays(self.alignment)
        moved = ((place, pair) for place, pair in enumerate(pairs) if place not in kept)
        runs = groupby(enumerate(moved), lambda item: (item[1][0] - item[0], item[1][1].reference.clause))
        for (_, there), run in runs:
            part = [pair for _, (_, pair) in run]
            if others(part[0].reference.documents, self.own) < CONSTANT_SHARE * self.total:
                continue  # the family has no one place for it
            is_clause = (
                len(part) == sizes[there]
                and part[0].sentence is self.clauses[part[0].sentence.clause].sentences[0]
            )
            whole = self._joined([pair.sentence for pair in part])
            rating = Rating(Reason.CLAUSE_MOVED if is_clause else Reason.ORDER)
            if not is_clause and strays.are_among(part):
                tally = self._having(part[0].reference)
                evidence = Message("%(count)s of %(total)s documents have it in another place.", tally.counts)
                rating = self.judge.raised(Reason.SENTENCE_MOVED, tally, evidence)
            yield self.judge.deviation("reordered", whole, whole.text, [rating], part[0].reference)

    def _joined(self, sentences: Sequence[DraftSentence]) -> DraftSentence:
        start, end = sentences[0].start, sentences[-1].end
        return replace(
            sentences[0], text=self.text[start:end], end=end, sketch="".join(s.sketch for s in sentences)
        )

    def _in_gap(
        self, gap: Gap, reserved: Container[int], replacements: list[SentencePair]
    ) -> Iterator[Deviation]:
        added, missing = [s for s in gap.added if s.start not in reserved], gap.missing
        if len(added) < len(gap.added) == len(self.clauses[gap.added[0].clause].sentences) - 1 and not added:
            return  # a house clause has taken the place of all that stood under this heading
        if len(added) < len(gap.added):
            added = [sentence for sentence in added if not sentence.is_heading]
        if added and missing and not self._is_own_text(gap, added):
            # What fills a blank may run over several lines.
            is_one_blank = len(missing) == 1 and BLANK in missing[0].forms[0].keys
            pairs = [
                SentencePair(*pair)
                for pair in zip([self._joined(added)] if is_one_blank else added, missing, strict=False)
            ]
            if is_one_blank or len(added) == len(missing):
                replacements += pairs
                yield from filter(None, map(self._replaced, pairs))
                return
            if not self.family.is_prescribed and not (
                any(s.is_heading for s in added) or any(s.is_heading for s in missing)
            ):
                yield self._rewritten(self._joined(added), missing)
                return
        for reference in missing:
            tally = self._having(reference)
            evidence = Message("%(count)s of %(total)s documents have this sentence here.", tally.counts)
            rating = self.judge.raised(Reason.SENTENCE_DROPPED, tally, evidence)
            is_layout = reference.is_heading and not self.family.is_prescribed
            yield self._missing(gap.at, [reference], Rating(Reason.NUMBERING) if is_layout else rating)
        is_known = bool(added) and added[0].clause in self.alignment.clauses and not self.family.is_prescribed
        for (is_own, _), run in groupby(
            added, lambda s: (self._is_own_text(gap, [s]), is_known and s.is_heading)
        ):
            yield self._added(list(run), gap, is_own)

    def _is_own_text(self, gap: Gap, sentences: Sequence[DraftSentence]) -> bool:
        """Whether nearly every contract has words of its own here."""
        if self.family.is_prescribed or self.is_extract or any(sentence.is_heading for sentence in sentences):
            return False
        if gap.is_usual(OWN_PROSE, self.needed) and gap.having(OWN_PROSE).is_constant:
            return True
        return gap.is_usual(OWN_NAME, self.needed) and all(own_kind(s) == OWN_NAME for s in sentences)

    def _replaced(self, pair: SentencePair) -> Deviation | None:
        sentence, reference = pair
        is_related = reference.similarity(sentence.sketch) >= RELATED
        if (
            is_related
            or max(len(sentence.sketch), len(reference.sketches[0])) <= SHORT
            or reference.is_heading
            or BLANK in reference.forms[0].keys
        ):
            return self.judge.compare(sentence, reference)
        return self._rewritten(sentence, [reference])

    def _rewritten(self, sentence: DraftSentence, references: Sequence[ReferenceSentence]) -> Deviation:
        tally = min(map(self._having, references))
        evidence = Message("%(count)s of %(total)s documents have the standard sentence here.", tally.counts)
        rating = self.judge.raised(Reason.SENTENCE_REPLACED, tally, evidence)
        standard = " ".join(map(self._shown, references))
        return self.judge.deviation("changed", sentence, standard, [rating], references[0])

    def _having(self, reference: ReferenceSentence) -> Tally:
        clause = self.family.clauses[reference.clause]
        return Tally(others(reference.documents, self.own), 0, others(clause.documents, self.own))

    def _added(self, sentences: list[DraftSentence], gap: Gap, is_own: bool) -> Deviation:
        clause = self.clauses[sentences[0].clause]
        is_known = sentences[0].clause in self.alignment.clauses
        if is_own:
            is_name = all(own_kind(sentence) == OWN_NAME for sentence in sentences)
            rating = Rating(Reason.SLOT if is_name else Reason.OWN_TEXT)
        elif (
            len(sentences) == len(clause.sentences)
            and not is_known
            and clause.start < sentences[0].start + sentences[0].is_heading
        ):
            evidence = Message(
                "It is none of the standard clauses of %(total)s documents.", {"total": self.total}
            )
            rating = self.judge.raised(Reason.CLAUSE_ADDED, Tally(self.total, 0, self.total), evidence)
            sentences = [DraftSentence.within(self.text, clause.start, sentences[0].end, 0), *sentences[1:]]
        elif (
            is_known
            and clause.number
            and not self.family.is_prescribed
            and sentences[0] is clause.sentences[0]  # what follows the standard's heading is text
            and all(s.is_heading and not adds_a_rule(s.text) for s in sentences)
        ):
            rating = Rating(Reason.NUMBERING)
        else:
            tally = gap.without_own_text
            evidence = Message(
                "%(count)s of %(total)s documents have no text of their own here.", tally.counts
            )
            rating = self.judge.raised(Reason.SENTENCE_ADDED, tally, evidence)
            if not tally.total:
                rating = rating._replace(evidence=Message("The standard has no such sentence."))
        whole = self._joined(sentences)
        blanks = (Rating(Reason.UNFILLED, place=blank.span()) for blank in PLACEHOLDER.finditer(whole.text))
        return self.judge.deviation("inserted", whole, "", [rating, *(blanks if is_own else ())])

    def _dropped_clauses(self) -> Iterator[Deviation]:
        at, usual, paired = 0, set(self.usual), {pair.reference for pair in self.alignment.pairs}
        for place, clause in enumerate(self.family.clauses):
            if place in self.spans:
                at = self.spans[place].end
            elif place in usual:
                count = others(clause.documents, self.own)
                sentences = [s for s in clause.sentences if 2 * others(s.documents, self.own) >= count]
                sentences = [sentence for sentence in sentences if sentence not in paired]
                tally = Tally(count, 0, self.total)
                evidence = Message("%(count)s of %(total)s documents have this clause.", tally.counts)
                if sentences or not self.family.is_prescribed:
                    rating = self.judge.raised(Reason.CLAUSE_DROPPED, tally, evidence)
                    yield self._missing(at, sentences, rating, clause.heading or "…")

    def _missing(
        self, at: int, references: Sequence[ReferenceSentence], rating: Rating, name: str = ""
    ) -> Deviation:
        standard, basis = "\n".join(map(self._shown, references)) or name, self.family.basis
        wording = wording_of("missing", "", standard, (), basis)
        mined, origin = (max(0, references[-1].mined), references[0].origin.start) if references else (0, -1)
        return Deviation("missing", at, at, "", standard, mined, wording, (rating,), basis, origin)


def _start(pair: SentencePair) -> int:
    return pair.sentence.start


def _anchors(pairs: Sequence[SentencePair]) -> list[Anchor]:
    kept = sorted(in_order([(pair.reference.clause, pair.reference.number) for pair in pairs]))
    return [
        Anchor(Span(pairs[at].sentence.start, pairs[at].sentence.end), pairs[at].reference.origin)
        for at in kept
    ]


def _with_unfilled_raised(deviations: list[Deviation]) -> list[Deviation]:
    """A blank was forgotten where others are filled. Else the text is a form, as is a line to sign on."""
    if not any(j.reason == Reason.SLOT for deviation in deviations for j in deviation.ratings):
        return deviations
    found = []
    for deviation in deviations:
        ratings = [
            j._replace(score=j.reason.weight)
            if j.reason == Reason.UNFILLED and _is_forgotten(deviation, j)
            else j
            for j in deviation.ratings
        ]
        if tuple(ratings) != deviation.ratings:
            wording = wording_of(
                deviation.kind, deviation.text, deviation.standard, ratings, deviation.basis or "documents"
            )
            deviation = replace(deviation, ratings=ranked(ratings), wording=wording)
        found.append(deviation)
    return found


def _is_forgotten(deviation: Deviation, rating: Rating) -> bool:
    start, end = rating.place or (0, 0)
    return "[" in deviation.text[start:end] or (
        start > 0 and deviation.text.endswith(".") and end < len(deviation.text)
    )
