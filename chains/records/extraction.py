"""Works out each field's suggestion from a decision's text, with the places that speak for it. No Django."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chains.methods.contract import Case
from chains.records.headnotes import as_headnote, rule_sentences
from chains.subjects.fields import FieldSuggester
from chains.subjects.keywords import KeywordSuggester
from chains.subjects.subject import PLACES, Subject
from chains.subjects.vocabulary import stems_of
from corpus.caselaw.citation import CaseReference
from corpus.caselaw.finding import by_decision, find_cases
from corpus.caselaw.prior import find_prior_instances
from corpus.norms.norm import Norm
from corpus.reading import record
from corpus.reading.document import REASONS, RUBRUM, Body, Metadata, Span
from corpus.reading.printed_fields import has_editorial_mark
from corpus.reading.record import Field
from corpus.text.courts import is_federal

KEYWORDS_CHOSEN, KEYWORDS_OFFERED = 5, 10
FIELDS_OFFERED = 3
SECOND_FIELD, OFFERED_FIELD = 0.35, 0.1  # shares of the evidence
TITLE_KEYWORDS = 3
SENTENCES_OFFERED = 3
CLOSING = 3000  # characters at a decision's end, where it says whether it can be challenged

_STATED_FINALITY = re.compile(r"(?m)(?:^|[(,–-] ?)(?P<not>[Nn]icht )?[Rr]echtskräftig\)?$")
_UNCHALLENGEABLE = re.compile(
    r"D(?:er|as|ie|iese[rs]?) (?:Beschlu(?:ss|ß)|Urteil|Entscheidung) ist (?:\w+ §[^;\n]{0,60}? )?"
    r"(?:unanfechtbar|nicht anfechtbar)(?!, soweit)"
)


class SuggestedValue(NamedTuple):
    value: str
    places: Sequence[Span] = ()
    is_chosen: bool = True  # else it is only offered


class Suggesters(NamedTuple):
    fields_of_law: FieldSuggester
    keywords: KeywordSuggester


def suggest_fields(
    body: Body, metadata: Metadata, chain: Sequence[Norm], suggesters: Suggesters, with_headnotes: bool
) -> dict[Field, list[SuggestedValue]]:
    """Without the fields for which nothing was found. No title or headnote is ever chosen."""
    own_words = Case.of(body, metadata).body
    keywords = suggesters.keywords.suggest(own_words, KEYWORDS_OFFERED)
    fields = suggesters.fields_of_law.suggest(own_words, metadata.court, chain, FIELDS_OFFERED)
    prior = find_prior_instances(body, metadata)
    found = {
        Field.TITLE: _title(keywords[:TITLE_KEYWORDS]),
        Field.HEADNOTE: _headnotes(own_words, keywords) if with_headnotes else [],
        Field.HEADNOTE_KIND: _headnote_kind(metadata),
        Field.FIELDS_OF_LAW: [
            SuggestedValue(name, places, rank == 0 or score >= SECOND_FIELD)
            for rank, (name, score, places) in enumerate(fields)
            if score >= OFFERED_FIELD
        ],
        Field.KEYWORDS: [
            SuggestedValue(name, places, rank < KEYWORDS_CHOSEN)
            for rank, (name, _, places) in enumerate(keywords)
        ],
        Field.FINALITY: _finality(body, metadata),
        Field.PRIOR_INSTANCES: [SuggestedValue(c.reference.text, [Span(c.start, c.end)]) for c in prior],
        Field.CASES: list(_cases(own_words, metadata, [citation.reference for citation in prior])),
    }
    return {field: values for field, values in found.items() if values}


def _title(keywords: list[Subject]) -> list[SuggestedValue]:
    places = [place for keyword in keywords for place in keyword.places[:1]]
    return [SuggestedValue("; ".join(each.name for each in keywords), places, False)] if keywords else []


def _headnotes(body: Body, keywords: list[Subject]) -> list[SuggestedValue]:
    weights = {stem: keyword.score for keyword in keywords for stem in stems_of(keyword.name)}
    spans = rule_sentences(body, weights, SENTENCES_OFFERED)
    return [SuggestedValue(as_headnote(body.text[span.start : span.end]), [span], False) for span in spans]


def _headnote_kind(metadata: Metadata) -> list[SuggestedValue]:
    """A Leitsatz that came with the court's file is the court's, unless it says otherwise."""
    kind = record.EDITORIAL if has_editorial_mark(metadata.headnote) else record.OFFICIAL
    return [SuggestedValue(kind)] if metadata.headnote else []


def _finality(body: Body, metadata: Metadata) -> list[SuggestedValue]:
    heads = (_STATED_FINALITY.search(body.text, s.start, s.end) for s in body.sections if s.name == RUBRUM)
    if stated := next(filter(None, heads), None):
        return [SuggestedValue(record.NOT_FINAL if stated["not"] else record.FINAL, [Span(*stated.span())])]
    if closing := _UNCHALLENGEABLE.search(body.text, max(len(body.text) - CLOSING, 0)):
        return [SuggestedValue(record.FINAL, [Span(*closing.span())])]
    is_last_word = is_federal(metadata.court) and metadata.court != "BPatG"
    return (
        [SuggestedValue(record.FINAL)] if is_last_word and "Versäumnis" not in metadata.decision_type else []
    )


def _cases(body: Body, metadata: Metadata, prior: list[CaseReference]) -> Iterator[SuggestedValue]:
    """A decision does not cite itself or its prior instances, and its Rubrum cites nothing."""
    own = CaseReference(metadata.court, date=metadata.date, docket=metadata.docket, ecli=metadata.ecli)
    is_divided = any(section.name == REASONS for section in body.sections)
    rubrum = [section for section in body.sections if section.name == RUBRUM and is_divided]
    citations = [
        citation
        for citation in find_cases(body.text, metadata.court)
        if not any(start <= citation.start < end for _, start, end in rubrum)
    ]
    for reference, its_citations in by_decision(citations):
        if not any(_is_same(reference, other) for other in (own, *prior)):
            places = [Span(citation.start, citation.end) for citation in its_citations[:PLACES]]
            # A bare number is mostly that of a related case, which the facts mention.
            yield SuggestedValue(reference.text, places, reference != CaseReference(docket=reference.docket))


def _is_same(cited: CaseReference, other: CaseReference) -> bool:
    agrees = (cited.date and cited.date == other.date) or not cited.keys.isdisjoint(other.keys)
    return bool(agrees) and not cited.contradicts(other)
