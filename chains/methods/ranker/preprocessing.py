"""A decision reduced to numbers: its sentences, their terms and its mentions of norms."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from chains.methods.contract import Case
from chains.methods.fingerprints import Fingerprint
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, FeatureTable
from chains.methods.ranker.cues import cues_of
from chains.methods.ranker.layout import layout_features
from chains.methods.ranker.metadata import metadata_of
from chains.methods.ranker.terms import docket_hashes, shingles_of, terms_of_each
from corpus.norms.citations import find_commentary
from corpus.norms.norm import Citation, Norm
from corpus.reading.document import Span

MAX_SECTIONS = 200  # the most cited ones are weighed, so that the work grows only with the length of the text
_AMENDING_ACT = "Gesetz"  # how the citation finder begins the name of an act that it does not know

BRACKET_WINDOW = 600  # characters before a citation in which an open bracket is looked for
LEAD_CHARACTERS, LEAD_WORDS = 60, 3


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


class MentionColumns(NamedTuple):
    """The numbers of all mentions, each an array (mentions,)."""

    sentence: Array
    bracketed: Array
    commentary: Array
    group_size: Array
    place: Array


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
    leads: tuple[Array, Array]  # for the terms just before each mention: the mention, and the term
    shingles: tuple[Array, Array]  # the sentence and the hash of each
    authorities: tuple[tuple[int, int], ...]  # the sentence and the docket of each decision that is cited

    @classmethod
    def of(cls, case: Case) -> Self:
        text = case.body.text
        sentences = case.body.sentences or (Span(0, len(text)),)
        starts = [start for start, _ in sentences]
        sequence, words = terms_of_each(text[start:end] for start, end in sentences)
        terms, columns = np.unique(sequence, return_inverse=True)
        bounds = np.concatenate([[0], words.cumsum()])
        counts = sparse.csr_array(
            (np.ones(len(columns), np.float32), columns, bounds), shape=(len(sentences), len(terms))
        )
        paragraphs = np.cumsum([0, *(text.find("\n", *gap) >= 0 for gap in pairwise(starts))])
        sentence_features = layout_features(
            case.body, np.array(starts), paragraphs, words, counts @ cues_of(terms)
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
        shingle_starts, shingles = shingles_of(sequence)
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
            _leads(text, starts, mentions),
            (words.cumsum().searchsorted(shingle_starts, side="right"), shingles),
            authorities,
        )

    @property
    def field(self) -> int:
        """The hash of its field of law; 0 where that is not known."""
        return int(self.metadata["field"])

    @cached_property
    def by_term(self) -> sparse.csc_array:
        """float32 (terms, sentences)"""
        return self.counts.T

    @cached_property
    def mention_columns(self) -> MentionColumns:
        rows = [(m.sentence, m.bracketed, m.commentary, m.group_size, m.place) for m in self.mentions]
        return MentionColumns(*np.array(rows, int).reshape(-1, len(MentionColumns._fields)).T)

    @cached_property
    def sections(self) -> list[str]:
        """Those that are cited, by their first mention."""
        return list(dict.fromkeys(mention.section for mention in self.mentions))

    @cached_property
    def mention_sections(self) -> Array:
        """int (mentions,): the place of each one's section in `sections`."""
        places = {section: place for place, section in enumerate(self.sections)}
        return np.array([places[mention.section] for mention in self.mentions], int)


def _mentions(
    text: str, starts: list[int], citations: tuple[Citation, ...], commentary: bool
) -> Iterator[SectionMention]:
    for start, _, norms in citations:
        sentence = _sentence_at(starts, start)
        window = max(starts[sentence], start - BRACKET_WINDOW)
        bracketed = text.count("(", window, start) > text.count(")", window, start)
        sections = _sections(norms)
        for place, (section, named) in enumerate(sections):
            yield SectionMention(section, named, sentence, start, bracketed, commentary, len(sections), place)


@lru_cache(maxsize=1 << 14)
def _sections(norms: tuple[Norm, ...]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each section among the norms, with the nodes on the way to its parts."""
    sections: dict[str, dict[str, None]] = {}
    named_laws = (norm for norm in norms if norm.law.partition(" ")[0] != _AMENDING_ACT)
    for path in filter(None, map(nodes.path_of, named_laws)):
        sections.setdefault(path[1], {}).update(dict.fromkeys((*path, nodes.itself(path[-1]))))
    return tuple((section, tuple(named)) for section, named in sections.items())


def _leads(text: str, starts: list[int], mentions: tuple[SectionMention, ...]) -> tuple[Array, Array]:
    terms, counts = terms_of_each(
        " ".join(text[max(starts[m.sentence], m.start - LEAD_CHARACTERS) : m.start].split()[-LEAD_WORDS:])
        for m in mentions
    )
    return np.arange(len(mentions)).repeat(counts), terms


def _sentence_at(starts: list[int], offset: int) -> int:
    return max(bisect_right(starts, offset) - 1, 0)
