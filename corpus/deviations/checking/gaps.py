"""What stands between two paired sentences: in the draft, and in the standard."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from corpus.deviations.checking.alignment import Alignment
from corpus.deviations.checking.evidence import COMMON_SHARE, Documents, Tally
from corpus.deviations.checking.joins import SentencePair
from corpus.deviations.checking.outline import DraftClause, DraftSentence
from corpus.deviations.checking.standard import Family, ReferenceSentence, Route

USUAL = 0.7  # the share of documents from which on a sentence is missed, or text of one's own is expected


@dataclass
class Gap:
    at: int  # where a missing sentence would stand in the draft
    routes: Counter[Route] = field(default_factory=Counter)  # what the other documents have here
    added: list[DraftSentence] = field(default_factory=list)
    missing: list[ReferenceSentence] = field(default_factory=list)

    def having(self, number: int) -> Tally:
        return Tally(sum(n for route, n in self.routes.items() if number in route), 0, self.routes.total())

    def is_usual(self, number: int, needed: int) -> bool:
        tally = self.having(number)
        return tally.standard >= max(needed, USUAL * tally.total)

    @property
    def without_own_text(self) -> Tally:
        count = sum(n for route, n in self.routes.items() if min(route, default=0) >= 0)
        return Tally(count, 0, self.routes.total())


def find_gaps(
    clauses: Sequence[DraftClause],
    alignment: Alignment,
    family: Family,
    present: Container[int],
    own: Documents,
    is_extract: bool,
) -> list[Gap]:
    """Only sentences of the `present` clauses are missed; an extract may begin and end anywhere."""
    by_clause: dict[int, list[SentencePair]] = defaultdict(list)
    for pair in alignment.pairs:
        by_clause[pair.reference.clause].append(pair)
    hosts = {there: clauses[place] for place, there in alignment.clauses.items()}
    seen = {pair.reference for pair in alignment.pairs}
    needed = family.needed(own)
    gaps: dict[tuple[int, ReferenceSentence | None], Gap] = {}  # by their clause and what they follow
    for there in sorted({*by_clause, *hosts}):
        clause = family.clauses[there]
        for before, after in pairwise([None, *by_clause[there], None]):
            first, last = (pair.reference.number if pair else None for pair in (before, after))
            at = before.sentence.end if before else _opening(after, hosts.get(there))
            gap = gaps[there, before.reference if before else None] = Gap(
                at, clause.between(first, last, own)
            )
            if there in present and not (is_extract and not (before and after)):
                lacking = sorted({number for route in gap.routes for number in route if number >= 0})
                usual = (
                    clause.sentences[n] for n in lacking if family.is_prescribed or gap.is_usual(n, needed)
                )
                least = COMMON_SHARE * len(clause.documents)
                gap.missing = [s for s in usual if s not in seen and len(s.documents) >= least]
                seen.update(gap.missing)
    strays = []
    for before, run, after in _runs(alignment):
        there = alignment.clauses.get(run[0].clause, -1)
        if before and (before.reference.clause == there or there < 0 or is_extract):
            gap = gaps[before.reference.clause, before.reference]
        elif after and (there < 0 or is_extract):
            gap = gaps[after.reference.clause, None]
        else:
            gap = gaps.get((there, None)) or Gap(run[0].start)
        if gap.added or (there < 0 and not (before or after)):
            strays.append(gap := Gap(run[0].start, gap.routes))
        gap.added = run
    return [gap for gap in (*gaps.values(), *strays) if gap.added or gap.missing]


def _opening(first: SentencePair | None, host: DraftClause | None) -> int:
    if first:
        return first.sentence.start
    return host.end if host else 0


def _runs(
    alignment: Alignment,
) -> Iterator[tuple[SentencePair | None, list[DraftSentence], SentencePair | None]]:
    """Unpaired sentences in a row, with the pairs on either side of them in their clause."""
    rows: dict[int, list[SentencePair | DraftSentence]] = defaultdict(list)
    for pair in alignment.pairs:
        rows[pair.sentence.clause].append(pair)
    for sentence in alignment.unpaired:
        rows[sentence.clause].append(sentence)
    for row in rows.values():
        before, run = None, []
        for item in sorted(
            row, key=lambda item: (item.sentence if isinstance(item, SentencePair) else item).start
        ):
            if isinstance(item, DraftSentence):
                run.append(item)
                continue
            if run:
                yield before, run, item
            before, run = item, []
        if run:
            yield before, run, None
