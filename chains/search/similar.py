"""Decisions like a given one: those that share its rarer norms and topics, and have a chain to show."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from django.core.cache import cache
from django.db.models import QuerySet

from chains.search.facet_index import FacetIndex, Joined, Keys, numbers
from chains.search.fields_of_law import are_of_one_field, law_profile
from chains.search.fulltext import GISTS, TEXTS, FullTextTable
from chains.search.keys import NormKey
from chains.search.loading import Listed, listed
from chains.search.models import ChainNorm, Entry
from chains.search.words import Term, stemmed, topics
from corpus.models import Collection, Content, Document
from corpus.norms.norm import SECTION

SHOWN = 5
CANDIDATES = 200  # the best; some are other files of one decision
COMPARED = 12  # of these, for their field of law
CLUES = 20  # of each kind
COMMON = 2000  # a word or citation that so many documents share says little
COMMON_FOR = 600  # seconds; then it is counted again
IN_CHAIN, CITED, TOPIC = 1.0, 0.5, 0.5  # what a shared clue is worth
SUGGESTED = 0.7  # an approved or printed chain is the better precedent


def similar_to(document: Document, collections: QuerySet[Collection]) -> list[Listed]:
    # A fictional decision is no precedent for a real one.
    facet_index = FacetIndex(collections.filter(is_sample=document.collection.is_sample))
    scores = np.zeros(facet_index.keys.max(initial=0) + 1)
    visible = np.isin(np.arange(len(scores)), facet_index.keys)
    for keys, worth in _clues(document):
        keys = keys[keys < len(scores)]
        if sharing := visible[keys].sum():
            scores[keys] += worth * np.log1p(len(facet_index.keys) / sharing)
    weights = facet_index.with_gold() + SUGGESTED * facet_index.having("status", Entry.Status.SUGGESTED)
    scores = scores[facet_index.keys] * weights
    best = np.argsort(-scores, kind="stable")[: min(CANDIDATES, np.count_nonzero(scores))]
    return _of_its_field(document, _distinct(facet_index.keys[best].tolist(), document)[:COMPARED])[:SHOWN]


def _of_its_field(document: Document, keys: list[int]) -> list[Listed]:
    """A shared word, or a § of procedure, makes no precedent of a decision from another field."""
    contents = Content.objects.only("structure").in_bulk(keys)
    chain = document.chain.norms if hasattr(document, "chain") else ()
    own = law_profile(document.content.citations, chain)
    return [
        item
        for item in listed(list(filter(contents.__contains__, keys)))
        if are_of_one_field(own, law_profile(contents[item.document.pk].citations, item.norms))
    ]


def _clues(document: Document) -> Iterator[tuple[Keys, float]]:
    """For each thing that marks the document, the others that share it."""
    body = document.content.body
    cited = Counter(
        norm.at(SECTION) for citation in body.citations for norm in citation.norms if norm.law and norm.path
    )
    sections = [norm for norm, _ in cited.most_common(CLUES)]
    own = set(ChainNorm.objects.filter(document=document, steps=1).values_list("text", flat=True))
    texts = own.union(norm.text for norm in sections)
    laws = {NormKey.of(norm).law for norm in sections}
    laws.update(ChainNorm.objects.filter(document=document, steps=0).values_list("law", flat=True))
    chains = ChainNorm.objects.filter(law__in=laws, steps=1, text__in=texts).values_list("law", "text")
    for _, text, keys in chains.annotate(keys=Joined("document")):
        yield numbers(keys), IN_CHAIN * (1 + (text in own))
    words = [Term((stem,)) for stem in topics(stemmed(body.text)) if len(stem) > 5][:CLUES]
    norms = [NormKey.of(norm).term for norm in sections]
    for table, terms, worth in ((TEXTS, norms, CITED), (GISTS, words, TOPIC)):
        yield from ((keys, worth) for keys in _having_rare(table, terms))


def _having_rare(table: FullTextTable, terms: list[Term]) -> Iterator[Keys]:
    """For each term that is not common, its documents. Common ones cost the most, so they are remembered."""
    names = {term: f"common/{table.name}/{'+'.join(term.stems)}" for term in terms}
    known_common = cache.get_many(names.values())
    asked = [term for term in terms if names[term] not in known_common]
    for term, keys in zip(asked, map(numbers, table.having_each(asked, COMMON)), strict=True):
        if len(keys) < COMMON:
            yield keys
        else:
            cache.set(names[term], True, COMMON_FOR)


def _distinct(keys: list[int], document: Document) -> list[int]:
    """One file of each decision, and none of the document's own."""
    rows = Document.objects.filter(pk__in=[document.pk, *keys]).only("court", "docket", "date", "fingerprint")
    identities = {row.pk: row.decision_id.key or row.fingerprint for row in rows}
    firsts: dict[str | None, int] = {}
    for key in [document.pk, *keys]:
        firsts.setdefault(identities.get(key), key)
    return list(firsts.values())[1:]
