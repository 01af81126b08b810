from typing import Any, Literal

from ninja import Field, Query, Router, Schema

from corpus.accounts.access import Request, collection_for, document_for
from corpus.deviations.assessing import accepted_wordings
from corpus.deviations.checking.check import compare
from corpus.deviations.checking.findings import Basis
from corpus.deviations.checking.results import Scope
from corpus.deviations.checking.standard import Family
from corpus.deviations.standards import as_template, required_standard
from corpus.deviations.templating import set_template
from corpus.passages.listing import passages_json
from corpus.text.messages import Refusal
from juver.api.bearer import BearerToken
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


@router.get(
    "/collections/{int:pk}/passages", response=Passages, by_alias=True, summary="Standardized passages"
)
def passages(request: Request, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    """The most frequent first. None before the collection is mined."""
    found = list(passages_json(collection_for(request.user, pk)))
    return {"total": len(found), "passages": found[paging.window]}


class DeviationOut(Schema):
    kind: Literal["changed", "inserted", "missing", "reordered"]
    severity: Literal["material", "minor"]
    start: int
    end: int
    text: str
    standard: str
    reason: str = Field(examples=["deadline"])
    harmless: list[str] = Field(description="The reasons why its other differences are not raised")
    evidence: list[str]
    basis: Basis
    score: float = Field(description="From 0 for a minor one to 1")


class UsualClause(Schema):
    clause: str
    found: bool


class DeviationReport(Schema):
    text: str = Field(description=AS_READ)
    compared: Scope = Field(description="Only with `whole` can the lack of a deviation be an all-clear")
    notice: str = Field(description="With what it was compared, and what was left unchecked")
    checklist: list[UsualClause]
    deviations: list[DeviationOut]


class TextToCheck(PastedText):
    kind: Kind | None = Field(None, description="Told from the text, unless given")


class DraftAndTemplate(PastedText):
    template: PastedText | int = Field(description="Its text, or the key of a stored contract")


class TemplateState(Schema):
    template: bool = True


@router.get("/documents/{int:pk}/deviations", response=list[DeviationOut], summary="A document's deviations")
def deviations(request: Request, pk: int) -> list[dict[str, Any]]:
    """Refused where nothing was compared: an empty list would say that all is well."""
    document = document_for(request.user, pk)
    checked = required_standard(document.collection).check_stored(document)
    if checked.summary.scope == "nothing" and checked.summary.limit:
        raise Refusal(checked.summary.limit)
    return [found.as_json() for found in checked.accepting(accepted_wordings(document.collection)).deviations]


@router.post("/collections/{int:pk}/deviations", response=DeviationReport, summary="A text's deviations")
def check(request: Request, pk: int, pasted: TextToCheck) -> dict[str, Any]:
    """Stores nothing."""
    from corpus.reading.parse import parse_text

    standard = required_standard(collection_for(request.user, pk))
    parsed = parse_text(pasted.text, pasted.kind)
    checked = standard.check(parsed).accepting(accepted_wordings(standard.collection))
    return {"text": parsed.body.text} | checked.as_json()


@router.post("/deviations", response=DeviationReport, summary="A draft's deviations from a template")
def compare_with_template(request: Request, pasted: DraftAndTemplate) -> dict[str, Any]:
    """Needs no mining, and stores nothing."""
    from corpus.reading.parse import parse_text

    if isinstance(pasted.template, int):
        template = as_template(document_for(request.user, pasted.template))
    else:
        parsed = parse_text(pasted.template.text, "contract")
        template = Family.prescribed(parsed.metadata.title, parsed.body)
    draft = parse_text(pasted.text, "contract").body
    return {"text": draft.text} | compare(draft, template).as_json()


@router.post(
    "/documents/{int:pk}/template",
    response=TemplateState,
    auth=BearerToken(editors_only=True),
    summary="Use a contract as a template, or stop that",
)
def use_as_template(request: Request, pk: int, state: TemplateState) -> TemplateState:
    set_template(document_for(request.user, pk), state.template)
    return state
