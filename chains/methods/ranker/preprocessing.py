"""A decision reduced to numbers: its sentences, their terms and its mentions of norms."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from chains.methods.contract import Case
from chains.methods.fingerprints import Fingerprint
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, FeatureTable
from chains.methods.ranker.cues import cues_of
from chains.methods.ranker.layout import layout_features
from chains.methods.ranker.precedents import metadata_of
from chains.methods.ranker.terms import WORD, docket_hashes, term
from corpus.norms.citations import find_commentary
from corpus.norms.norm import Citation
from corpus.reading.document import Span

MAX_SECTIONS = 200  # the most cited ones are weighed, so that the work grows only with the length of the text
_AMENDING_ACT = "Gesetz"  # how the citation finder begins the name of an act that it does not know
_LINE = re.compile(r"[^\n]+")

BRACKET_WINDOW = 600  # characters before a citation in which an open bracket is looked for
LEAD_CHARACTERS, LEAD_WORDS = 40, 2


class SectionMention(NamedTuple):
    """One section in one citation."""

    section: str
    nodes: tuple[str, ...]  # on the way to each part of the section that is named
    sentence: int
    start: int
    bracketed: bool
    commentary: bool
    group_size: int  # sections in the same citation
    place: int  # among those
    lead: tuple[int, ...]  # the terms just before the citation


@dataclass(frozen=True)
class PreprocessedDecision:
    fingerprint: Fingerprint
    metadata: Array  # METADATA ()
    other_court: bool  # than the BGH, whose documentation office wrote nearly all of the starter's chains
    sentences: tuple[Span, ...]
    paragraphs: Array  # int (sentences,): the paragraph of each
    terms: Array  # int32 (terms,), distinct and ordered
    counts: sparse.csr_array  # float32 (sentences, terms)
    sentence_features: FeatureTable  # a row for each sentence
    mentions: tuple[SectionMention, ...]
    authorities: tuple[tuple[int, int], ...]  # the sentence and the docket of each decision that is cited

    @classmethod
    def of(cls, case: Case) -> Self:
        text = case.body.text
        sentences = case.body.sentences or (Span(0, len(text)),)
        starts = np.array([start for start, _ in sentences])
        words = [WORD.findall(text, start, end) for start, end in sentences]
        bounds = np.cumsum([0, *map(len, words)])
        terms, columns = np.unique(
            np.fromiter(map(term, chain.from_iterable(words)), np.int32), return_inverse=True
        )
        counts = sparse.csr_array(
            (np.ones(len(columns), np.float32), columns, bounds), shape=(len(sentences), len(terms))
        )
        lines = np.searchsorted([line.start() for line in _LINE.finditer(text)], starts, side="right")
        paragraphs = np.unique(lines, return_inverse=True)[1]
        sentence_features = layout_features(
            case.body, starts, paragraphs, np.diff(bounds), counts @ cues_of(terms)
        )
        counts.sum_duplicates()
        mentions = (
            *_mentions(text, starts, case.body.citations, commentary=False),
            *_mentions(text, starts, tuple(find_commentary(text)), commentary=True),
        )
        most_cited = {
            section for section, _ in Counter(m.section for m in mentions).most_common(MAX_SECTIONS)
        }
        mentions = tuple(mention for mention in mentions if mention.section in most_cited)
        authorities = tuple((_sentence_at(starts, at), docket) for at, docket in docket_hashes(text))
        fingerprint = Fingerprint.of(case)
        return cls(
            fingerprint,
            metadata_of(case, fingerprint),
            case.court not in ("BGH", ""),
            sentences,
            paragraphs,
            terms,
            counts,
            sentence_features,
            mentions,
            authorities,
        )


def _mentions(
    text: str, starts: Array, citations: tuple[Citation, ...], commentary: bool
) -> Iterator[SectionMention]:
    for start, _, norms in citations:
        sentence = _sentence_at(starts, start)
        sections: dict[str, dict[str, None]] = {}
        named_laws = (norm for norm in norms if norm.law.partition(" ")[0] != _AMENDING_ACT)
        for path in filter(None, map(nodes.path_of, named_laws)):
            sections.setdefault(path[1], {}).update(dict.fromkeys((*path, nodes.itself(path[-1]))))
        before = text[max(starts[sentence], start - BRACKET_WINDOW) : start]
        bracketed = before.count("(") > before.count(")")
        lead = tuple(map(term, WORD.findall(before[-LEAD_CHARACTERS:])[-LEAD_WORDS:]))
        for place, (section, named) in enumerate(sections.items()):
            yield SectionMention(
                section, tuple(named), sentence, start, bracketed, commentary, len(sections), place, lead
            )


def _sentence_at(starts: Array, offset: int) -> int:
    return max(int(starts.searchsorted(offset, side="right")) - 1, 0)
