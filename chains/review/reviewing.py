"""Approvals, and their undoing. The review page and the API both change a gold chain through here."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import BigIntegerField, F
from django.http import Http404
from django.shortcuts import get_object_or_404

from chains.events import ChainsChanged
from chains.models import Chain, Review
from chains.records import deciding
from chains.records import editing as record
from chains.records.editing import Fields
from chains.review import drafts
from chains.review.drafts import WorkingCopy as WorkingCopy
from chains.review.editing import Norms
from chains.suggestions.comparison import disagreement, left_out
from chains.training.schedule import after_approval
from corpus.models import AuditEntry, User
from corpus.text.messages import Message, Refusal

CONCLUSIONS = [Review.Action.APPROVED, Review.Action.SECOND_LOOK]


class Conflict(Exception):
    """Someone else reviewed the chain after this work began."""


def chain_for(user: User, pk: int) -> Chain:
    if abs(pk) > BigIntegerField.MAX_BIGINT:  # Django sees to this only for keys that are no relation
        raise Http404
    reviewable = Chain.objects.visible_to(user).exclude(state=Chain.State.REFERENCE)
    return get_object_or_404(
        reviewable.select_related("document__collection", "assignee", "claimed_by"), pk=pk
    )


@transaction.atomic
def approve(chain: Chain, user: User, work: WorkingCopy) -> Review:
    if not work.norms:
        raise Refusal(Message("A chain needs at least one norm before it can be approved."))
    if not work.changed_fields.keys() <= work.seen:
        raise Refusal(Message("The record has changes that you have not looked at. Press o to see them."))
    if work.seen and deciding.overtaken(chain.document, work.seen_fields):
        raise Conflict
    approval = _conclude(
        chain,
        user,
        work,
        Review.Action.APPROVED,
        state=Chain.State.APPROVED,
        origin=Chain.Origin.APPROVED,
        gold=work.norms,
        rejected=_rejected(chain.rejected, work),
        disagreement=disagreement(work.suggested, work.norms),
    )
    ChainsChanged([chain]).publish()
    AuditEntry.record(user, AuditEntry.Action.APPROVED, chain.document.audit_name, chain.collection)
    after_approval()
    return approval


@transaction.atomic
def ask_for_second_look(chain: Chain, user: User, work: WorkingCopy) -> Review:
    """Hand the work on as it stands. The gold chain stays what it was."""
    assignee = None if chain.assignee_id == user.pk else chain.assignee
    return _conclude(
        chain, user, work, Review.Action.SECOND_LOOK, state=Chain.State.SECOND_LOOK, assignee=assignee
    )


def concluded_fields(work: WorkingCopy, action: Review.Action) -> Fields:
    return work.seen_fields if action == Review.Action.APPROVED else work.changed_fields


def last_conclusion(chain: Chain) -> Review | None:
    return chain.reviews.filter(action__in=CONCLUSIONS).last()


def undoable_approval(chain: Chain, user: User) -> Review | None:
    """An editor can undo their own approval until someone builds on it."""
    last = last_conclusion(chain)
    return last if last and (last.action, last.user_id) == (Review.Action.APPROVED, user.pk) else None


@transaction.atomic
def undo_approval(chain: Chain, user: User, key: int) -> None:
    """Put the chain back as the rest of its history has it. What was approved is a draft again."""
    approval = undoable_approval(chain, user)
    if approval is None or approval.pk != key:
        raise Conflict
    history = list(chain.reviews.exclude(pk=key).order_by("pk"))
    _update(chain, chain.revision, **_as_left_by(history, chain.suggested))
    chain.reviews.filter(pk=key).update(action=Review.Action.UNDONE)
    deciding.withdraw(approval)
    draft = chain.drafts.filter(user=user, has_changes=True).first()
    since = draft or approval
    fields = {**deciding.fields_in(approval), **record.from_json(draft.fields if draft else {})}
    work = WorkingCopy(chain.revision, since.norms, since.note, approval.suggested, fields=fields)
    start = drafts.starting_norms(chain, approval.suggested)
    drafts.save(chain, user, work, WorkingCopy(chain.revision, start, fields=drafts.handed_on_fields(chain)))
    ChainsChanged([chain]).publish()
    AuditEntry.record(user, AuditEntry.Action.UNDONE, chain.document.audit_name, chain.collection)


def _as_left_by(history: Sequence[Review], suggested: Norms) -> dict[str, Any]:
    """A chain's columns after these entries."""
    state, origin, gold, rejected = Chain.State.NEW, Chain.Origin.NONE, Norms(), Norms()
    for review in history:
        if review.action == Review.Action.APPROVED:
            state, origin, gold = Chain.State.APPROVED, Chain.Origin.APPROVED, review.norms
            rejected = _rejected(rejected, review)
        elif review.action == Review.Action.SECOND_LOOK:
            state = Chain.State.SECOND_LOOK
        elif review.action == Review.Action.PRINTED and origin != Chain.Origin.APPROVED:
            origin, gold = Chain.Origin.PRINTED if review.norms else Chain.Origin.NONE, review.norms
    distance = disagreement(suggested, gold)
    return {"state": state, "origin": origin, "gold": gold, "rejected": rejected, "disagreement": distance}


def _rejected(before: Norms, approved: WorkingCopy | Review) -> Norms:
    return left_out([*before, *approved.suggested], approved.norms)


def _update(chain: Chain, revision: int, **changes: Any) -> None:
    """Of two who change a chain at once, one finds its revision gone."""
    if not Chain.objects.filter(pk=chain.pk, revision=revision).update(revision=F("revision") + 1, **changes):
        raise Conflict
    chain.refresh_from_db(fields=["revision", *changes])


def _conclude(chain: Chain, user: User, work: WorkingCopy, action: Review.Action, **changes: Any) -> Review:
    drafts.check_length(chain, work)
    _update(chain, work.revision, claimed_by=None, claimed_until=None, **changes)
    _close_drafts(chain, user, work)
    review = chain.reviews.create(
        user=user,
        action=action,
        norms=work.norms,
        note=work.note,
        suggested=work.suggested,
        model=work.model,
        remembered=work.remembered,
    )
    deciding.enter(review, concluded_fields(work, action))
    return review


def _close_drafts(chain: Chain, user: User, work: WorkingCopy) -> None:
    """Changes that this work lacks stay a draft, those of another tab too. Mere notes enter the history."""
    for own in chain.drafts.filter(user=user):
        is_covered = not own.has_changes or (own.norms == work.norms and _has_all(work, own.fields))
        if is_covered and (work.note or not own.note):
            own.delete()
    unchanged = chain.drafts.filter(has_changes=False)
    for draft in unchanged.exclude(note="").order_by("saved_at"):
        chain.reviews.create(user_id=draft.user_id, action=Review.Action.NOTE, note=draft.note)
    unchanged.delete()


def _has_all(work: WorkingCopy, drafted: dict[str, Any]) -> bool:
    own = {field: each.values for field, each in work.fields.items()}
    return all(own.get(field) == each.values for field, each in record.from_json(drafted).items())
