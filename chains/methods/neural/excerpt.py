"""Chooses the passages of a decision that fill an encoder's few hundred tokens."""

from collections import defaultdict
from collections.abc import Callable

from chains.methods.contract import Case
from chains.methods.mentions import mentions
from corpus.reading.document import REASONS, Span

AROUND = 120  # characters of a sentence on each side of a citation
MAX_PASSAGES = 60  # more could not fit


def excerpt(case: Case, tokenize: Callable[[list[str]], list[list[int]]], budget: int) -> list[int]:
    """The tokens of the best passages that fit, in the order of the text."""
    spans = _best_first(case)[:MAX_PASSAGES]
    chosen: dict[Span, list[int]] = {}
    for span, tokens in zip(
        spans, tokenize([case.body.text[a:b] for a, b in spans]) if spans else [], strict=True
    ):
        overlaps = any(other.start < span.end and span.start < other.end for other in chosen)
        if not overlaps and (len(tokens) <= budget or not chosen):
            chosen[span] = tokens[:budget]
            budget -= len(chosen[span])
    return [token for span in sorted(chosen) for token in chosen[span]]


def _best_first(case: Case) -> list[Span]:
    """A § that is cited often gets its second passage before a rare one gets its first; then the Gründe."""
    body, priority = case.body, defaultdict[Span, float](float)
    for cited in mentions(case).values():
        for rank, (_, _, span) in enumerate(cited, 1):
            sentence = body.sentence_around(span)
            passage = Span(max(sentence.start, span.start - AROUND), min(sentence.end, span.end + AROUND))
            priority[passage] += len(cited) / rank**2
    reasons = next((section.start for section in body.sections if section.name == REASONS), 0)
    rest = sorted(body.sentences, key=lambda sentence: sentence.start < reasons)
    return [*sorted(priority, key=priority.__getitem__, reverse=True), *rest]
