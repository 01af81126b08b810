from typing import Annotated, Any, cast

from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status

from chains.methods import contract
from chains.review import reviewing
from chains.search.loading import listed
from chains.suggestions.answering import suggest_json, suggestion_json
from chains.suggestions.suggesting import current_suggestion
from chains.training.scopes import default_scope, scope_of
from corpus.accounts.access import Request, collection_for, document_for
from corpus.models import Collection
from corpus.norms.norm import without_parents
from corpus.norms.notation import parse_chain
from corpus.reading import record
from corpus.text.messages import Message, Refusal
from juver.api.bearer import BearerToken
from juver.api.records import with_fields
from juver.api.schemas import AS_READ, DocumentOut, NormOut, PastedText, Problem, Text

router = Router(tags=["Chains"])


class ChainOut(DocumentOut):
    state: str | None = Field(description="new, in_review, second_look, approved or reference")
    revision: int | None = Field(description="Send it with an approval")


class WholeDocument(ChainOut):
    headnote: str
    text: str


class CandidateOut(NormOut):
    score: float
    passages: list[tuple[int, int]] = Field(description="Its evidence, as offsets into the text")


class HabitOut(Schema):
    text: str = Field(examples=["Never suggest § 132 VwGO."])
    kind: str = Field(description="never, beside, coarse, fine, sections or subsections")
    norm: NormOut | None
    anchor: NormOut | None = Field(description="What the norm is added beside")
    field: str = Field(description="The field of law in which it holds; empty for all")
    status: str = Field(description="learned, confirmed or written")
    supporting: int = Field(description="Of the latest cases, those that bear it out")
    cases: int


class SuggestionOut(Schema):
    model: str
    remembered: bool = Field(description="The model learned from this decision, so this is no prediction")
    norms: list[CandidateOut]
    candidates: list[CandidateOut]
    habits: list[HabitOut] = Field(description="The house's habits that changed the model's chain")


class PastedDecision(PastedText):
    collection: int | None = Field(
        None, ge=0, le=10**9, description="A restricted collection, to use what it has taught as well"
    )


class SuggestionForText(SuggestionOut):
    text: str = Field(description=AS_READ)


class Approval(Schema):
    revision: int = Field(ge=0, le=10**9, description="The document's, when you read it")
    chain: Annotated[Text, Field(max_length=10_000)] = Field(
        examples=["BGB § 548 Abs. 1; ZPO § 286"], description="In any house style"
    )
    note: Annotated[Text, Field(max_length=10_000)] = ""
    suggested: Annotated[Text, Field(max_length=10_000)] = Field(
        "", description="The suggestion that the editor saw. Only its norms can count as rejected."
    )
    fields: dict[record.Field, Annotated[list[Text], Field(max_length=500)]] = Field(
        {},
        description="Fields of the record to approve with it; an empty list means none. The others stay.",
        examples=[{"keywords": ["Verjährung"], "prior_instances": []}],
    )


class Stale(Problem):
    current: ChainOut


@router.get("/documents/{int:pk}", response=WholeDocument, summary="A document with its chain")
def document(request: Request, pk: int) -> dict[str, Any]:
    document = document_for(request.user, pk)
    return _as_it_stands(pk) | {"headnote": document.headnote, "text": document.content.text}


@router.get(
    "/documents/{int:pk}/suggestion", response=SuggestionOut, summary="The model's chain for a decision"
)
def suggestion(request: Request, pk: int) -> dict[str, Any]:
    stored = current_suggestion(reviewing.chain_for(request.user, pk))
    candidates = cast(tuple[contract.Candidate, ...], stored.candidates)
    chosen = candidates[: len(stored.norms)]  # they stand first
    chain = contract.SuggestedChain(chosen, candidates, stored.remembered)
    return suggestion_json(stored.model, chain, stored.habits)


@router.post("/suggest", response=SuggestionForText, summary="The model's chain for a text")
def suggest(request: Request, pasted: PastedDecision) -> dict[str, Any]:
    """Stores nothing."""
    from corpus.reading.parse import parse_text

    if pasted.collection is None:
        scope = default_scope(Collection.objects.visible_to(request.user))
    else:
        scope = scope_of(collection_for(request.user, pasted.collection))
    parsed = parse_text(pasted.text, "decision")
    (suggestion,) = suggest_json([contract.Case.of(parsed.body, parsed.metadata)], scope)
    return suggestion | {"text": parsed.body.text}


@router.post(
    "/documents/{int:pk}/approval",
    response={200: ChainOut, 409: Stale},
    auth=BearerToken(editors_only=True),
    summary="Approve a chain",
)
def approve(request: Request, pk: int, approval: Approval) -> Status:
    """Answers 409, and changes nothing, if someone has reviewed the chain since `revision`."""
    chain = reviewing.chain_for(request.user, pk)
    norms = without_parents(parse_chain(approval.chain))
    # On the page an editor sees how an entry was read. A program would not notice.
    if unread := [norm.text for norm in norms if norm.unparsed and norm not in chain.norms]:
        raise Refusal(Message("This is no norm: %(entries)s", {"entries": "; ".join(unread)}))
    stored, seen = current_suggestion(chain), tuple(parse_chain(approval.suggested))
    if seen and set(seen) == set(stored.norms):
        work = reviewing.WorkingCopy.beside(stored, approval.revision, norms, approval.note)
    else:
        work = reviewing.WorkingCopy(approval.revision, norms, approval.note, seen)
    try:
        reviewing.approve(chain, request.user, with_fields(work, chain.document, approval.fields))
    except reviewing.Conflict:
        detail = _("The chain was reviewed after this revision. Nothing was changed.")
        return Status(409, {"detail": detail, "current": _as_it_stands(pk)})
    return Status(200, _as_it_stands(pk))


def _as_it_stands(pk: int) -> dict[str, Any]:
    (item,) = listed([pk])
    chain = getattr(item.document, "chain", None)
    return item.as_json() | {"state": chain and chain.state, "revision": chain and chain.revision}
