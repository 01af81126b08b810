"""The standard sentences of the Gründe, each with the norms that courts cite it for."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from corpus.norms.norm import SECTION, Norm, without_parents
from corpus.passages.mining.standard import StandardSentence, Use
from corpus.reading.document import REASONS, Body, Span

FEWEST_WORDS = 5
LEAST_FIXITY = 0.15  # a formula below it tells the facts of each case in a usual frame
USUAL = 1 / 4  # the share of a sentence's uses in which a norm must stand with it
BACKED = 2 / 5  # the share in which an authority must follow it
REACH = 1000  # characters before and after it, within its paragraph
MOST_NORMS = 4
_AUTHORITY = re.compile(r"\b(?:vgl\.|Rspr\b|m\.? ?w\.? ?N\b|R[nz]\. ?\d|B[A-Za-z]{2,6}(?:E|Z|St) \d)")


class Statement(NamedTuple):
    sentence: int
    norms: tuple[Norm, ...]
    is_formula: bool  # courts back a proposition of law with precedent or literature, and a formula with none


def statements(sentences: Iterable[StandardSentence], bodies: Mapping[int, Body]) -> Iterator[Statement]:
    for sentence in filter(_is_whole_sentence_of_reasons, sentences):
        uses = [(bodies[use.document], use) for use in sentence.uses.values()]
        surroundings = [(body, _surroundings(body.text, use)) for body, use in uses]
        backed = sum(
            bool(_AUTHORITY.search(body.text, use.start, around.end))
            for (_, use), (body, around) in zip(uses, surroundings, strict=True)
        )
        is_formula = backed < BACKED * len(uses)
        if is_formula and sentence.fixity < LEAST_FIXITY:
            continue
        norms = _usual_norms([(body, Span(use.start, use.end)) for body, use in uses])
        yield Statement(sentence.id, norms or (() if is_formula else _usual_norms(surroundings)), is_formula)


def _is_whole_sentence_of_reasons(sentence: StandardSentence) -> bool:
    text = sentence.text
    is_whole = len(text.split()) >= FEWEST_WORDS and not text.endswith((":", ","))
    return is_whole and sentence.section == REASONS and not sentence.is_heading


def _surroundings(text: str, use: Use) -> Span:
    earliest, latest = max(use.start - REACH, 0), min(use.end + REACH, len(text))
    end = text.find("\n", use.end, latest)
    return Span(max(text.rfind("\n", earliest, use.start), earliest), latest if end < 0 else end)


def _usual_norms(places: list[tuple[Body, Span]]) -> tuple[Norm, ...]:
    """Each as fine as it usually is, the most frequent first."""
    counts = Counter(norm for body, span in places for norm in _norms_in(body, span))
    usual = [norm for norm, count in counts.most_common() if count >= USUAL * len(places)]
    return without_parents(usual)[:MOST_NORMS]


def _norms_in(body: Body, span: Span) -> Iterable[Norm]:
    """With their parents up to the §, each once."""
    first, last = (bisect_left(body.citations, at, key=lambda citation: citation.start) for at in span)
    cited = (norm for citation in body.citations[first:last] for norm in citation.norms if norm.law)
    return dict.fromkeys(norm.at(depth) for norm in cited for depth in range(SECTION, norm.depth + 1))
