"""Where a decision cites each §: what the methods that only count citations go by."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from chains.methods.contract import Candidate, Case, Evidence
from corpus.norms.norm import SECTION, SUBSECTION, Norm
from corpus.reading.document import Span

PASSAGES = 3  # given as evidence


class NormMention(NamedTuple):
    norm: Norm
    part: str  # the name of the decision's section
    span: Span


def mentions(case: Case) -> dict[Norm, list[NormMention]]:
    """The citations of a decision, grouped by law and §."""
    sections = case.body.sections
    starts = [section.start for section in sections]
    grouped = defaultdict(list)
    for start, end, norms in case.body.citations:
        after = bisect_right(starts, start)
        part = sections[after - 1].name if after else ""
        for norm in norms:
            if norm.law and norm.section:
                grouped[norm.at(SECTION)].append(NormMention(norm, part, Span(start, end)))
    return dict(grouped)


def candidate(
    section: Norm,
    score: float,
    cited: Sequence[NormMention],
    weight: Callable[[NormMention], float] = lambda _: 1,
) -> Candidate:
    """A § in its most cited Absatz, if any is cited, with the weightiest citations as evidence."""
    subsections: dict[Norm, float] = defaultdict(float)
    for mention in cited:
        if mention.norm.subsection:
            subsections[mention.norm.at(SUBSECTION)] += weight(mention)
    spans = dict.fromkeys(mention.span for mention in sorted(cited, key=weight, reverse=True))
    norm = max(subsections, key=subsections.__getitem__, default=section)
    return Candidate(norm, score, Evidence(passages=tuple(spans)[:PASSAGES]))
