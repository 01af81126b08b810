"""The stored documents that a citation or a page's heading stands for."""

import unicodedata

from django.db.models import QuerySet

from chains.search.cited_decisions import CitedDecision
from chains.search.facet_index import numbers
from chains.search.fulltext import GISTS
from chains.search.words import Term, stemmed
from corpus.models import Collection, Document
from corpus.text.dockets import docket_key
from corpus.text.identity import DecisionId

LONGEST_QUERY = 500  # characters; the box cuts a longer heading off
MOST_CANDIDATES = 200
TELLING_WORDS = 12


def documents_cited(cited: CitedDecision) -> list[int]:
    """However the citation spells the court."""
    wanted = DecisionId.of(cited.court, cited.docket, cited.date)
    rows = Document.objects.filter(docket_key=docket_key(cited.docket)).only("court", "docket", "date")
    return [row.pk for row in rows[:MOST_CANDIDATES] if not wanted.contradicts(row.decision_id)]


def documents_headed(typed: str, collections: QuerySet[Collection]) -> list[int]:
    """Those whose heading this is, whatever it holds: an odd docket number, a "nicht", or forty words."""
    heading = _plain(typed)
    stems = stemmed(heading.rpartition(" – ")[2])[:TELLING_WORDS]
    if not stems:
        return []
    (candidates,) = GISTS.having_each([Term(tuple(stems))], MOST_CANDIDATES)
    rows = Document.objects.filter(pk__in=numbers(candidates).tolist()).defer("headnote", "printed_chain")
    fits = str.startswith if len(typed) >= LONGEST_QUERY - 1 else str.__eq__
    found = [row.pk for row in rows if fits(_plain(str(row)), heading)]
    visible = Document.objects.filter(pk__in=found, deleted_at=None, collection__in=collections)
    return list(visible.values_list("pk", flat=True)) if found else []


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
