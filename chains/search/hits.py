"""What a list of results shows of each document."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chains.records.links import times_cited
from chains.records.loading import merely_suggested
from chains.search.finding import Search
from chains.search.keys import NormKey, keys_finding, keys_sought
from chains.search.loading import Listed, listed
from chains.search.query import Query, Scope
from chains.search.snippets import Snippet, places_of_norms, places_of_terms, snippet
from corpus.norms.norm import Norm
from corpus.reading.record import Field


class Hit(NamedTuple):
    listed: Listed
    sought: list[Norm]  # those of its chain that the query asks for
    is_merely_cited: bool
    is_likely: bool  # a norm asked for narrowly missed the suggested chain
    snippet: Snippet | None
    times_cited: int
    has_suggested_field: bool  # the field of law asked for is only suggested


def hits(keys: Sequence[int], search: Search) -> list[Hit]:
    query = search.query
    wanted = {key for norm in query.norms for key in keys_sought(norm)}
    counts, items = times_cited(search.collections, keys), list(listed(keys, with_text=bool(query.wanted)))
    documents = [item.document for item in items]
    suggested = merely_suggested(Field.FIELDS_OF_LAW, documents) if query.field_of_law else set()
    return [_hit(item, wanted, search, counts, suggested) for item in items]


def _hit(
    item: Listed, wanted: set[NormKey], search: Search, cited: Mapping[int, int], suggested: set[int]
) -> Hit:
    key, query = item.document.pk, search.query
    sought = [norm for norm in item.norms if wanted & keys_finding(norm)]
    is_cited, is_likely = (search.stands(key, scope) for scope in (Scope.CITED, Scope.LIKELY))
    return Hit(item, sought, is_cited, is_likely, _snippet(item, query), cited.get(key, 0), key in suggested)


def _snippet(item: Listed, query: Query) -> Snippet | None:
    if not query.wanted:
        return None
    content, headnote = item.document.content, item.document.headnote
    places = places_of_terms(content.text, query.terms)
    if query.norms:
        places += places_of_norms(content.text, content.citations, query.norms)
    if found := snippet(content.text, places):
        return found
    found = snippet(headnote, places_of_terms(headnote, query.terms))
    return found and found._replace(paragraph=0)
