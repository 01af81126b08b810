"""The places in a decision that speak for a norm. No Django."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus.norms.norm import SECTION, Norm
from corpus.reading.document import Body, Span


class Quotation(NamedTuple):
    start: int
    end: int
    section: str
    margin_number: int | None


def places(norm: Norm, body: Body, telling: Sequence[Span] = ()) -> list[Quotation]:
    """The passages that a model found most telling, then each other sentence that cites the section."""
    section = norm.at(SECTION)
    spans = list(telling)
    for citation in body.citations:
        is_wanted = any(cited.at(SECTION) == section for cited in citation.norms)
        if is_wanted and not any(span.start <= citation.start < span.end for span in spans):
            spans.append(body.sentence_around(Span(citation.start, citation.end)))
    return [_place(span, body) for span in spans]


def _place(span: Span, body: Body) -> Quotation:
    section = next((section for section in body.sections if section.start <= span.start < section.end), None)
    before = [number for number, start in body.margin_numbers if start <= span.start]
    return Quotation(*span, section.name if section else "", before[-1] if before else None)
