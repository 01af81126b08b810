"""Drafts and approvals. The review page and the API both change a chain through here."""

from dataclasses import dataclass
from typing import Any, Self

from django.db import transaction
from django.db.models import BigIntegerField, F
from django.http import Http404
from django.shortcuts import get_object_or_404

from chains.events import ChainsChanged
from chains.models import Chain, Draft, Review, Suggestion
from chains.review.editing import Norms
from chains.review.queue import claim
from chains.suggestions.comparison import disagreement, left_out
from chains.training.schedule import after_approval
from corpus.models import AuditEntry, User
from corpus.norms.norm import Norm
from corpus.text.messages import Message, Refusal

MOST_NORMS = 200
UNDO_STEPS = 50
_CHAINS = ("norms", "suggested")


class Conflict(Exception):
    """Someone else reviewed the chain after this work began."""


@dataclass(frozen=True)
class WorkingCopy:
    """What an editor has before them, and the suggestion that they were shown."""

    revision: int
    norms: Norms
    note: str = ""
    suggested: Norms = ()
    model: str = ""
    remembered: bool = False

    @classmethod
    def beside(cls, suggestion: Suggestion, revision: int, norms: Norms, note: str = "") -> Self:
        return cls(revision, norms, note, suggestion.norms, suggestion.model, suggestion.remembered)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {name: [norm.as_json() for norm in getattr(self, name)] for name in _CHAINS}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        chains: dict[str, Any] = {name: tuple(map(Norm.from_json, stored[name])) for name in _CHAINS}
        return cls(**stored | chains)


def chain_for(user: User, pk: int) -> Chain:
    if abs(pk) > BigIntegerField.MAX_BIGINT:  # Django sees to this only for keys that are no relation
        raise Http404
    reviewable = Chain.objects.visible_to(user).exclude(state=Chain.State.REFERENCE)
    return get_object_or_404(
        reviewable.select_related("document__collection", "assignee", "claimed_by"), pk=pk
    )


def resume(chain: Chain, user: User, suggestion: Suggestion) -> WorkingCopy:
    """The editor's own draft; else what a colleague handed on; else the gold chain; else the suggestion."""
    if draft := chain.drafts.filter(user=user).first():
        return WorkingCopy.beside(suggestion, draft.revision, draft.norms, draft.note)
    handed_on = chain.reviews.filter(action=Review.Action.SECOND_LOOK)
    if chain.state == Chain.State.SECOND_LOOK and (review := handed_on.last()):
        return WorkingCopy.beside(suggestion, chain.revision, review.norms)
    return WorkingCopy.beside(suggestion, chain.revision, chain.gold or suggestion.norms)


@transaction.atomic
def save_draft(chain: Chain, user: User, work: WorkingCopy, before: Norms) -> None:
    _check_length(chain, work)
    draft, _ = Draft.objects.get_or_create(chain=chain, user=user, defaults={"revision": work.revision})
    # Another tab may have saved since this one was shown: undo leads back to that too.
    for earlier in dict.fromkeys([draft.norms or before, before]):
        if earlier != work.norms:
            draft.earlier = [*draft.earlier, [norm.as_json() for norm in earlier]][-UNDO_STEPS:]
    if work.note or work.norms == before:  # nor does a change of norms clear that tab's note
        draft.note = work.note
    draft.revision, draft.norms = work.revision, work.norms
    draft.save()
    if Chain.objects.filter(pk=chain.pk, state=Chain.State.NEW).update(state=Chain.State.IN_REVIEW):
        chain.state = Chain.State.IN_REVIEW
    claim(chain.pk, user)


@transaction.atomic
def undo(chain: Chain, user: User) -> None:
    draft = chain.drafts.filter(user=user).first()
    if draft is None or not draft.earlier:
        raise Refusal(Message("There is nothing to undo."))
    draft.norms = tuple(map(Norm.from_json, draft.earlier.pop()))
    draft.save()


@transaction.atomic
def discard_draft(chain: Chain, user: User) -> None:
    chain.drafts.filter(user=user).delete()
    if Chain.objects.filter(pk=chain.pk, state=Chain.State.IN_REVIEW, drafts=None).update(
        state=Chain.State.NEW
    ):
        chain.state = Chain.State.NEW


@transaction.atomic
def approve(chain: Chain, user: User, work: WorkingCopy) -> None:
    if not work.norms:
        raise Refusal(Message("A chain needs at least one norm before it can be approved."))
    _conclude(
        chain,
        user,
        work,
        Review.Action.APPROVED,
        state=Chain.State.APPROVED,
        origin=Chain.Origin.APPROVED,
        gold=work.norms,
        rejected=left_out([*chain.rejected, *work.suggested], work.norms),
        disagreement=disagreement(work.suggested, work.norms),
    )
    ChainsChanged([chain]).publish()
    AuditEntry.record(user, AuditEntry.Action.APPROVED, chain.document.audit_name, chain.collection)
    after_approval()


@transaction.atomic
def ask_for_second_look(chain: Chain, user: User, work: WorkingCopy) -> None:
    """Hand the work on as it stands. The gold chain stays what it was."""
    assignee = None if chain.assignee_id == user.pk else chain.assignee
    _conclude(chain, user, work, Review.Action.SECOND_LOOK, state=Chain.State.SECOND_LOOK, assignee=assignee)


def _check_length(chain: Chain, work: WorkingCopy) -> None:
    if len(work.norms) > (most := max(MOST_NORMS, len(chain.gold))):
        raise Refusal(Message("A chain can hold at most %(most)s norms.", {"most": most}))


def _conclude(chain: Chain, user: User, work: WorkingCopy, action: Review.Action, **changes: Any) -> None:
    _check_length(chain, work)
    unchanged = Chain.objects.filter(pk=chain.pk, revision=work.revision)
    if not unchanged.update(revision=F("revision") + 1, claimed_by=None, claimed_until=None, **changes):
        raise Conflict
    chain.refresh_from_db(fields=["revision", "claimed_by", "claimed_until", *changes])
    # What another tab added since this one was shown stays a draft.
    drafts = chain.drafts.filter(user=user, norms=work.norms)
    (drafts if work.note else drafts.filter(note="")).delete()
    Review.objects.create(
        chain=chain,
        user=user,
        action=action,
        norms=work.norms,
        note=work.note,
        suggested=work.suggested,
        model=work.model,
        remembered=work.remembered,
    )
