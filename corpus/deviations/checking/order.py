"""Finds sentences that are inserted, missing, replaced or out of order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import LCSseq

from corpus.deviations.checking.alignment import Aligned
from corpus.deviations.checking.canon import (
    ESTABLISHED,
    LONGEST_ROUTE,
    Canon,
    Documents,
    Route,
    fixity,
    without,
)
from corpus.deviations.checking.evidence import Tally
from corpus.deviations.checking.findings import Deviation, Judgement, Kind, Reason
from corpus.deviations.checking.lexicon import carries_content
from corpus.passages.mining.keys import digest
from corpus.text.messages import Message

AT_THE_EDGE = 0.95  # the share of documents that must agree where only one neighbour gives evidence
EDGE_DISCOUNT = 0.6
RELATED = 0.4  # the share of its words from which on one sentence is another in other words


@dataclass(frozen=True)
class OrderCheck:
    canon: Canon
    own: Documents
    document: Sequence[Aligned]  # all its sentences
    is_excerpt: bool  # then it may begin and end anywhere

    def deviations(self, row: Sequence[Aligned]) -> Iterator[Deviation]:
        """Of one section."""
        place = 0
        while place < len(row):
            following = self._next_in_passage(row, place)
            if following:
                yield from self._between(row, place, following)
            elif row[place].model:
                yield from self._after_the_last(row, place)
            place = following or place + 1

    def whole_sections(self, rows: Sequence[Sequence[Aligned]]) -> Iterator[Deviation]:
        """A section that is dropped or added where nearly all documents go on in the same way."""
        for place, (*_, last) in enumerate(rows[:-1]):  # an extract may end after any section
            if not (usual := self._next_section(last.id)):
                continue
            if not any(map(self._stands_elsewhere, usual)):
                for id, tally in usual.items():
                    if not self.canon.sentences[id].is_heading:
                        yield from self._missing(id, last, rows[place + 1][0], tally, EDGE_DISCOUNT)
                continue
            added = [aligned for aligned in rows[place + 1] if not aligned.sentence.is_heading]
            resumes = any(aligned.id in usual for row in rows[place + 2 : place + 3] for aligned in row)
            if resumes and not any(aligned.model for aligned in added):
                tally = next(iter(usual.values()))
                evidence = Message("%(count)s of %(total)s documents have no sentence here.", _counts(tally))
                yield from (self._inserted(new, last.id, tally, evidence, EDGE_DISCOUNT) for new in added)

    def _next_section(self, last: int) -> dict[int, Tally]:
        if last <= 0:
            return {}
        total = without(self.canon.sentences[last].documents, self.own)
        counts = {id: without(found, self.own) for id, found in self.canon.next_section(last).items()}
        enough = max(ESTABLISHED, AT_THE_EDGE * total)
        return {id: Tally(count, total - count, total) for id, count in counts.items() if count >= enough}

    def _next_in_passage(self, row: Sequence[Aligned], place: int) -> int:
        """The place of the nearest sentence that the documents, too, have shortly after this one."""
        if not (source := row[place].id):
            return 0
        for following in range(place + 1, min(len(row), place + LONGEST_ROUTE + 2)):
            if target := row[following].id:
                if target < 0 < source:  # a house clause has taken the place of what was mined
                    return 0
                if target in self.canon.after.get(source, ()):
                    return following
                usual = self._usual(source, target)
                if usual and all(usual) and self._is_path((source, *usual, target)):
                    return following
        return 0

    def _is_path(self, ids: Route) -> bool:
        return all(target in self.canon.after.get(source, ()) for source, target in pairwise(ids))

    def _usual(self, source: int, target: int) -> Route:
        routes = self.canon.routes(source, target)
        return max(routes, key=lambda route: without(routes[route], self.own), default=())

    def _between(self, row: Sequence[Aligned], first: int, last: int) -> Iterator[Deviation]:
        source, target, between = row[first].id, row[last].id, row[first + 1 : last]
        usual, taken = self._usual(source, target), tuple(aligned.id for aligned in between)
        if usual == taken:
            return
        routes = self.canon.routes(source, target)
        # That others add sentences of their own is no precedent for this one, unless most of them do.
        alike = [found for route, found in routes.items() if route == taken and all(route)]
        tally = Tally(
            without(routes[usual], self.own),
            without(frozenset().union(*alike), self.own),
            without(frozenset().union(*routes.values()), self.own),
            source < 0,
        )
        # The less fixed the text around it is, and the longer the detour, the less one sentence stands out.
        discount = self.canon.predictability(source, 1) * self.canon.predictability(target, -1)
        discount *= 0.6 + 0.4 * min(fixity(self.canon.sentences[id]) for id in (source, target))
        discount /= max(1, len(taken) - len(usual)) ** 0.5
        lacking = [id for id in usual if id and id not in taken]
        extra = [aligned for aligned in between if not aligned.id or aligned.id not in usual]
        if not lacking and not extra and all(usual):
            yield from (
                self._reordered(aligned)
                for aligned, id in zip(between, usual, strict=False)
                if aligned.id != id
            )
        one_for_one = len(lacking) == len(extra) == 1
        for id in lacking:
            shared = [_shared_content(self.canon.reference(id).keys, aligned.keys) for aligned in extra]
            if extra and (one_for_one or max(shared) >= RELATED) and not self._stands_elsewhere(id):
                yield self._replaced(extra.pop(shared.index(max(shared))), id, tally, discount)
            else:
                yield from self._missing(id, row[first], row[last], tally, discount)
        for aligned in extra if all(usual) else ():
            if not self._belongs_nearby(aligned, row):
                evidence = Message("%(count)s of %(total)s documents have no sentence here.", _counts(tally))
                yield self._inserted(aligned, source, tally, evidence, discount)
            elif not tally.is_common(self.canon.support):
                yield self._reordered(aligned)

    def _after_the_last(self, row: Sequence[Aligned], place: int) -> Iterator[Deviation]:
        """Where a passage breaks off before its end, or a section goes on after it."""
        last, following = row[place], row[place + 1] if place + 1 < len(row) else None
        sentence = self.canon.sentences[last.id]
        total = without(sentence.documents, self.own)
        if following and following.id < 0 < last.id:
            return
        if following and last.id in self.canon.after.get(following.id, ()):
            yield self._reordered(following)
            return
        if not (last.neighbours or last.id < 0) or (
            self.is_excerpt and last is self.document[-1] and last.id > 0
        ):
            return
        for id in self.canon.after.get(last.id, ()):
            going_on = without(self.canon.routes(last.id, id).get((), frozenset()), self.own)
            if going_on >= AT_THE_EDGE * total:
                tally = Tally(going_on, total - going_on, total, last.id < 0)
                if following and not following.model and not self._stands_elsewhere(id):
                    yield self._replaced(following, id, tally, EDGE_DISCOUNT)
                else:
                    yield from self._missing(id, last, following, tally, EDGE_DISCOUNT)
                return
        closing = without({use.document for use in sentence.uses.values() if use.closes_section}, self.own)
        if following and closing >= AT_THE_EDGE * total and not self._belongs_nearby(following, row):
            tally = Tally(closing, total - closing, total)
            evidence = Message(
                "In %(count)s of %(total)s documents the section ends before it.", _counts(tally)
            )
            yield self._inserted(following, last.id, tally, evidence, EDGE_DISCOUNT)

    def _belongs_nearby(self, aligned: Aligned, row: Sequence[Aligned]) -> bool:
        """Whether it is a part of this passage that stands in another place, or of a sentence next to it."""
        content = _content(aligned.keys)
        linked = self.canon.after.get(aligned.id, set()) | self.canon.before.get(aligned.id, set())
        return any(
            other.id in linked or (other.model and _holds(other.model.form.keys, content))
            for other in row
            if other is not aligned
        )

    def _stands_elsewhere(self, id: int) -> Aligned | None:
        keys = _content(self.canon.reference(id).keys)
        return next(
            (aligned for aligned in self.document if aligned.id == id or _holds(aligned.keys, keys)), None
        )

    def _judged(self, reason: Reason, tally: Tally, evidence: Message, discount: float) -> tuple[Judgement]:
        if 3 * tally.standard < tally.total and not tally.is_common(self.canon.support):
            return (Judgement(Reason.VARIANT, Message("The documents differ widely at this place.")),)
        if tally.is_common(self.canon.support):
            same = Message(
                "%(count)s of %(total)s documents do the same.", {"count": tally.same, "total": tally.total}
            )
            return (Judgement(Reason.VARIANT, same),)
        if tally.prescribed:
            evidence = Message("The house clause has it otherwise.")
        return (Judgement(reason, evidence, reason.weight * tally.firmness * discount),)

    def _inserted(
        self, aligned: Aligned, after: int, tally: Tally, evidence: Message, discount: float
    ) -> Deviation:
        if aligned.sentence.text[0].isdigit() or aligned.sentence.text[-1] not in ".;":
            discount /= 2  # more often a piece of a sentence or list that is only set otherwise
        judgements = self._judged(Reason.SENTENCE_ADDED, tally, evidence, discount)
        if not _content(aligned.keys) and len(aligned.keys) < 2:  # a lone "oder"
            judgements = (Judgement(Reason.SPELLING),)
        return deviation_at(aligned, "inserted", "", after, judgements)

    def _replaced(self, aligned: Aligned, id: int, tally: Tally, discount: float) -> Deviation:
        evidence = Message(
            "%(count)s of %(total)s documents have the standard sentence here.", _counts(tally)
        )
        judgements = self._judged(Reason.SENTENCE_REPLACED, tally, evidence, discount)
        if aligned.model and _shared_content(self.canon.reference(id).keys, aligned.keys) >= RELATED:
            judgements = (Judgement(Reason.VARIANT),)  # the same in other words, which are standard too
        return deviation_at(aligned, "changed", self.canon.reference(id).text, id, judgements)

    def _reordered(self, aligned: Aligned) -> Deviation:
        judgement = Judgement(Reason.ORDER, Message("The standard has this sentence in another place."))
        standard = self.canon.reference(aligned.id).text if aligned.id else ""
        return deviation_at(aligned, "reordered", standard, aligned.id, (judgement,))

    def _missing(
        self, id: int, before: Aligned, after: Aligned | None, tally: Tally, discount: float
    ) -> Iterator[Deviation]:
        if elsewhere := self._stands_elsewhere(id):
            if elsewhere.id == id and not tally.is_common(self.canon.support):
                yield self._reordered(elsewhere)
            return
        standard = self.canon.reference(id).keys
        others = [other for other in self.document if not other.model or other is before or other is after]
        if any(_shared_content(standard, other.keys) >= RELATED for other in others):
            discount /= 2  # it may only be said in other words, in another place
        evidence = Message("%(count)s of %(total)s documents have this sentence here.", _counts(tally))
        judgements = self._judged(Reason.SENTENCE_DROPPED, tally, evidence, discount)
        gap = digest(" ".join(("missing", *before.keys, *(after.keys if after else ()))))
        end = before.sentence.end
        yield Deviation("missing", end, end, "", self.canon.reference(id).text, id, gap, judgements)


def deviation_at(
    aligned: Aligned, kind: Kind, standard: str, id: int, judgements: Sequence[Judgement]
) -> Deviation:
    text, start, end = aligned.sentence[:3]
    # Accepting "sixty days" must not accept "ninety days", but any date in a free slot.
    places = [j.place or (0, len(text)) for j in judgements if j.score]
    terms = [t.term if any(a <= t.start < b for a, b in places) else t.key for t in aligned.tokens]
    return Deviation(
        kind, start, end, text, standard, id, digest(" ".join((kind, *terms))), tuple(judgements)
    )


def _content(keys: Sequence[str]) -> list[str]:
    return [key for key in keys if carries_content(key)]


def _holds(whole: Sequence[str], content: Sequence[str]) -> bool:
    """Whether one sentence has nearly all of another's words in it, as where two were joined or parted."""
    return len(content) >= 3 and LCSseq.similarity(whole, content) >= 0.85 * len(content)


def _shared_content(standard: Sequence[str], keys: Sequence[str]) -> float:
    content = set(_content(standard))
    return len(content.intersection(keys)) / (len(content) or 1)


def _counts(tally: Tally) -> dict[str, str | int | float]:
    return {"count": tally.standard, "total": tally.total}
