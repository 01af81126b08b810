"""The stretch of a text that best shows why it was found. No Django."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from chains.search.keys import keys_finding, keys_sought, with_ranges
from chains.search.words import LETTER, WORD, Term, stems_of
from corpus.norms.norm import Citation, Norm
from corpus.reading.document import Span

WIDTH = 260  # characters
LEAD = 80  # before the first match
FIRST_REACH = 6_000
MOST_MATCHES = 40  # looked at, of one term


class Snippet(NamedTuple):
    pieces: list[tuple[str, bool]]  # each with whether it is a match
    paragraph: int  # where the first match's paragraph starts

    @property
    def text(self) -> str:
        return "".join(piece for piece, _ in self.pieces)


def places_of_norms(text: str, citations: Sequence[Citation], norms: Sequence[Norm]) -> list[list[Span]]:
    joined = [(Span(start, end), with_ranges(cited, text[start:end])) for start, end, cited in citations]
    return [
        [span for span, cited in joined if any(keys & keys_finding(n) for n in cited)]
        for keys in (set(keys_sought(norm)) for norm in norms)
    ]


def places_of_terms(text: str, terms: Sequence[Term], reach: int = FIRST_REACH) -> list[list[Span]]:
    """Reads on into a long text only until it has met every term."""
    start = text[: _word_end(text, reach, reach + WIDTH)]
    tokens = {token: stems_of(token) for token in set(start.split())} if terms else {}
    places = [list(islice(_places(start, tokens, term), MOST_MATCHES)) for term in terms]
    return places if all(places) or reach >= len(text) else places_of_terms(text, terms, reach * 5)


def _places(text: str, tokens: dict[str, str], term: Term) -> Iterator[Span]:
    """Looks for the forms that this text has of each stem, which is quicker than stemming it word by word."""
    steps = []
    for at, stem in enumerate(term.stems, 1):
        fits = str.startswith if term.is_prefix and at == len(term.stems) else str.__eq__
        words = WORD.findall(" ".join(token for token, stems in tokens.items() if stem in stems))
        forms = sorted({word for word in words if fits(stems_of(word), stem)})
        if not forms:
            return
        kin = r"\d" if stem.isdigit() else LETTER
        steps.append("(?:" + "|".join(f"{form}(?<!{kin}{form})" for form in forms) + f")(?!{kin})")
    for match in re.finditer(r"[\W_]*".join(steps), text):
        yield Span(*match.span())


def snippet(text: str, places: list[list[Span]]) -> Snippet | None:
    """Around the first match that has the most of the other things sought close behind it."""
    places = [spans[:MOST_MATCHES] for spans in places]
    matches = sorted((span, sought) for sought, spans in enumerate(places) for span in spans)
    if not matches:
        return None

    def variety(at: int) -> int:
        reach = matches[at][0].start + WIDTH - LEAD
        return len({sought for span, sought in matches[at : at + 20] if span.start < reach})

    first = matches[max(range(len(matches)), key=variety)][0]
    paragraph = text.rfind("\n", 0, first.start) + 1
    start = paragraph if first.start - paragraph <= LEAD else _word_end(text, first.start - LEAD, first.start)
    end = _word_end(text, max(start + WIDTH, first.end), max(start + WIDTH, first.end) + LEAD)
    pieces, at = [("…" * (start > paragraph), False)], start
    for span in (span for span, _ in matches if span.start < end):
        if span.end > at:
            pieces += [(text[at : span.start], False), (text[max(span.start, at) : span.end], True)]
            at = span.end
    pieces.append((text[at:end] + " …" * (max(at, end) < len(text)), False))
    return Snippet([piece for piece in pieces if piece[0]], paragraph)


def _word_end(text: str, earliest: int, latest: int) -> int:
    space = text.find(" ", earliest, latest)
    return latest if space < 0 else space
