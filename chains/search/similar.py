"""Decisions like a given one: those that share its rarer norms and topics, and have a chain to show."""

from collections import Counter
from collections.abc import Hashable, Iterator

import numpy as np
from django.db.models import QuerySet

from chains.search.catalogue import Catalogue, Joined, Keys, numbers
from chains.search.fulltext import GISTS, TEXTS
from chains.search.keys import NormKey
from chains.search.loading import Listed, listed
from chains.search.models import ChainNorm, Entry
from chains.search.words import Term, stemmed, topics
from corpus.models import Collection, Document
from corpus.norms.norm import SECTION

SHOWN = 5
CANDIDATES = 200  # the best; some are other files of one decision
CLUES = 20  # of each kind
COMMON = 2000  # a word or citation that so many documents share says little
IN_CHAIN, CITED, TOPIC = 1.0, 0.5, 0.5  # what a shared clue is worth
SUGGESTED = 0.7  # an approved or printed chain is the better precedent

_common: set[Term] = set()  # those met so far: they are few, stay common, and cost the most to look up


def similar_to(document: Document, collections: QuerySet[Collection]) -> list[Listed]:
    # A fictional decision is no precedent for a real one.
    catalogue = Catalogue(collections.filter(is_sample=document.collection.is_sample))
    scores = np.zeros(catalogue.keys.max(initial=0) + 1)
    visible = np.isin(np.arange(len(scores)), catalogue.keys)
    for keys, worth in _clues(document):
        keys = keys[keys < len(scores)]
        if sharing := visible[keys].sum():
            scores[keys] += worth * np.log1p(len(catalogue.keys) / sharing)
    weights = catalogue.with_gold() + SUGGESTED * catalogue.having("status", Entry.Status.SUGGESTED)
    scores = scores[catalogue.keys] * weights
    best = np.argsort(-scores, kind="stable")[: min(CANDIDATES, np.count_nonzero(scores))]
    return list(listed(_distinct(catalogue.keys[best].tolist(), document)[:SHOWN]))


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
        asked = [term for term in terms if term not in _common]
        for term, keys in zip(asked, map(numbers, table.having_each(asked, COMMON)), strict=True):
            if len(keys) < COMMON:
                yield keys, worth
            else:
                _common.add(term)


def _distinct(keys: list[int], document: Document) -> list[int]:
    """One file of each decision, and none of the document's own."""
    rows = Document.objects.filter(pk__in=[document.pk, *keys])
    identities: dict[int, Hashable] = {
        key: (docket, date) if docket else fingerprint
        for key, docket, date, fingerprint in rows.values_list("pk", "docket_key", "date", "fingerprint")
    }
    firsts: dict[Hashable, int] = {}
    for key in [document.pk, *keys]:
        firsts.setdefault(identities.get(key), key)
    return list(firsts.values())[1:]
