"""What a list of results shows of each document."""

from collections.abc import Sequence
from typing import NamedTuple

from chains.search.keys import NormKey, keys_finding
from chains.search.loading import Listed, listed
from chains.search.query import Query
from chains.search.snippets import Snippet, places_of_norms, places_of_terms, snippet
from corpus.norms.norm import Norm


class Hit(NamedTuple):
    listed: Listed
    sought: list[Norm]  # those of its chain that the query asks for
    is_merely_cited: bool
    snippet: Snippet | None


def hits(keys: Sequence[int], query: Query) -> list[Hit]:
    return [_hit(item, query) for item in listed(keys, with_text=bool(query.norms or query.terms))]


def _hit(item: Listed, query: Query) -> Hit:
    wanted = set(map(NormKey.of, query.norms))
    sought = [norm for norm in item.norms if wanted & keys_finding(norm)]
    return Hit(item, sought, bool(wanted.difference(*map(keys_finding, sought))), _snippet(item, query))


def _snippet(item: Listed, query: Query) -> Snippet | None:
    if not (query.norms or query.terms):
        return None
    content, headnote = item.document.content, item.document.headnote
    places = places_of_terms(content.text, query.terms)
    if query.norms:
        places += places_of_norms(content.citations, query.norms)
    if found := snippet(content.text, places):
        return found
    found = snippet(headnote, places_of_terms(headnote, query.terms))
    return found and found._replace(paragraph=0)
