"""The places in a decision that speak for a norm. No Django."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus.norms.citations import find_commentary
from corpus.norms.norm import SECTION, Citation, Norm
from corpus.reading.document import REASONS, Body, Span


class Quotation(NamedTuple):
    start: int
    end: int
    section: str
    margin_number: int | None


def places(norm: Norm, body: Body, telling: Sequence[Span] = ()) -> list[Quotation]:
    """The passages that a model found most telling, then each other sentence that cites the section.

    Of the others, the court's reasons go first. Whatever the model, mere commentary goes last.
    """
    section = norm.at(SECTION)
    citing = [Span(c.start, c.end) for c in body.citations if _names(c, section)]
    spans = list(telling)
    for citation in citing:
        if not any(_holds(span, citation) for span in spans):
            spans.append(body.sentence_around(citation))

    def rank(place: Quotation) -> tuple[bool, bool]:
        span = Span(place.start, place.end)
        references = find_commentary(body.text[span.start : span.end])
        is_commentary = any(_names(reference, section) for reference in references)
        return (
            is_commentary and not any(_holds(span, citation) for citation in citing),
            span not in telling and place.section != REASONS,
        )

    return sorted((_place(span, body) for span in spans), key=rank)


def _names(citation: Citation, section: Norm) -> bool:
    return any(norm.at(SECTION) == section for norm in citation.norms)


def _holds(passage: Span, citation: Span) -> bool:
    return passage.start <= citation.start < passage.end


def _place(span: Span, body: Body) -> Quotation:
    section = next((section for section in body.sections if section.start <= span.start < section.end), None)
    before = [number for number, start in body.margin_numbers if start <= span.start]
    return Quotation(*span, section.name if section else "", before[-1] if before else None)
