from typing import Any, Literal

from ninja import Field, Query, Router, Schema

from corpus.accounts.access import Request, collection_for, document_for
from corpus.deviations.standards import Standard, deviations_json, standard_of, with_accepted
from corpus.models import Collection
from corpus.passages.listing import passages_json
from corpus.text.messages import Message, Refusal
from juver.api.schemas import AS_READ, Kind, Paging, PastedText

router = Router(tags=["Passages and deviations"])


class NodeOut(Schema):
    id: int
    text: str
    count: int


class EdgeOut(Schema):
    source: int = Field(alias="from")
    to: int
    count: int
    removed: bool = Field(description="Taken out, so that the graph has no cycle")


class PassageOut(Schema):
    id: str
    name: str
    documents: int
    nodes: list[NodeOut]
    edges: list[EdgeOut]


class Passages(Schema):
    total: int
    passages: list[PassageOut]


class DeviationOut(Schema, extra="allow"):
    kind: Literal["changed", "inserted", "missing", "reordered"]
    severity: Literal["material", "minor"]
    start: int
    end: int
    text: str
    standard: str


class DeviationReport(Schema):
    text: str = Field(description=AS_READ)
    deviations: list[DeviationOut]


class TextToCheck(PastedText):
    kind: Kind | None = Field(None, description="Told from the text, unless given")


@router.get(
    "/collections/{int:pk}/passages", response=Passages, by_alias=True, summary="Standardized passages"
)
def passages(request: Request, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    """The most frequent first. None before the collection is mined."""
    found = list(passages_json(collection_for(request.user, pk)))
    return {"total": len(found), "passages": found[paging.window]}


@router.get("/documents/{int:pk}/deviations", response=list[DeviationOut], summary="A document's deviations")
def deviations(request: Request, pk: int) -> list[dict[str, Any]]:
    document = document_for(request.user, pk)
    _standard(document.collection)
    return deviations_json(document)


@router.post("/collections/{int:pk}/deviations", response=DeviationReport, summary="A text's deviations")
def check(request: Request, pk: int, pasted: TextToCheck) -> dict[str, Any]:
    """Stores nothing."""
    from corpus.reading.parse import parse_text

    standard = _standard(collection_for(request.user, pk))
    parsed = parse_text(pasted.text, pasted.kind)
    found = with_accepted(standard.collection, standard.check(parsed.body, parsed.metadata).deviations)
    return {"text": parsed.body.text, "deviations": [deviation.as_json() for deviation in found]}


def _standard(collection: Collection) -> Standard:
    """An empty list would say that all is well."""
    if standard := standard_of(collection):
        return standard
    raise Refusal(Message("This collection has no standard text yet. Mine its passages first."))
