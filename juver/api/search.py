from typing import Any

from django.http import StreamingHttpResponse
from ninja import Field, Query, Router, Schema

from chains.export import views as exports
from chains.export.exporting import FORMATS
from chains.search.finding import Search
from chains.search.hits import Hit, hits
from chains.search.models import Entry
from chains.search.query import FACETS, Order, Scope
from corpus.accounts.access import Request
from corpus.models import Collection
from corpus.norms.notation import STYLES
from juver.api.schemas import DocumentOut, Paging

router = Router(tags=["Search and export"])


class SearchIn(Schema):
    """For the description. The values are read by the form that the page uses."""

    q: str = Field(
        "",
        description="Norms, words and docket numbers, with `oder` and `nicht`",
        examples=["§ 548 BGB Verjährung"],
    )
    law: str = ""
    section: str = Field("", description="The § or Artikel")
    subsection: str = Field("", description="The Absatz")
    scope: Scope = Field(
        Scope.ALL,
        description="Where the norms must stand; `cited` is merely cited, and `likely` missed the cut",
    )
    status: Entry.Status | None = Field(None, description="Of the chain")
    kind: Entry.Kind | None = None
    collection: int | None = None
    field_of_law: str = Field("", description="Approved, printed or suggested")
    court: str = ""
    year: int | None = None
    since: str = Field("", description="A date")
    until: str = Field("", description="A date")
    order: Order = Order.BEST


class ExportIn(Schema):
    format: str = Field(json_schema_extra={"enum": [*FORMATS]})
    style: str = Field("plain", json_schema_extra={"enum": [*STYLES]}, description="In csv and xlsx")


class HitOut(DocumentOut):
    merely_cited: bool = Field(description="A norm asked for is in the text, but not in the chain")
    likely: bool = Field(description="A norm asked for narrowly missed the suggested chain")
    snippet: str
    times_cited: int = Field(description="By stored decisions that you may see")
    field_suggested: bool = Field(description="The field of law asked for is only suggested")


class Found(Schema):
    total: int
    hits: list[HitOut]
    facets: dict[str, dict[str, int]] = Field(description="For each filter, the total that each value gives")


@router.get("/search", response=Found, summary="Find documents")
def search(request: Request, asked: Query[SearchIn], paging: Query[Paging]) -> dict[str, Any]:
    search = Search.asked(request.GET, Collection.objects.visible_to(request.user))
    return {
        "total": len(search.keys),
        "hits": [_hit_json(hit) for hit in hits(search.keys[paging.window], search)],
        "facets": {
            name: {str(value): count for value, count in search.facet(name).most_common() if value}
            for name in (*FACETS, "scope")
        },
    }


@router.get("/export", summary="Download what a search finds")
def export(request: Request, choice: Query[ExportIn], asked: Query[SearchIn]) -> StreamingHttpResponse:
    """With `collection` alone, that is the whole collection. `xml` and `legaldocml` give a ZIP."""
    return exports.search(request)


@router.get("/documents/{int:pk}/export", summary="Download a document")
def export_document(request: Request, pk: int, choice: Query[ExportIn]) -> StreamingHttpResponse:
    return exports.document(request, pk)


def _hit_json(hit: Hit) -> dict[str, Any]:
    snippet = hit.snippet.text if hit.snippet else ""
    return hit.listed.as_json() | {
        "merely_cited": hit.is_merely_cited,
        "likely": hit.is_likely,
        "snippet": snippet,
        "times_cited": hit.times_cited,
        "field_suggested": hit.has_suggested_field,
    }
