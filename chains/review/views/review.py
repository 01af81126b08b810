"""The review page. Each change goes to the server at once, which answers with the parts that it changed."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from chains.models import Chain, Review
from chains.records import deciding
from chains.records.editing import rebased
from chains.records.labels import LABELS
from chains.review import actions, colleagues, drafts, reviewing
from chains.review.context import colleagues_context, decision_context, work_context
from chains.review.drafts import WorkingCopy
from chains.review.record_context import record_context
from chains.review.reviewing import Conflict, chain_for
from chains.review.views.queue import fresh_approval, url_of_next
from chains.suggestions.suggesting import current_suggestion
from corpus.accounts.access import Request, editors_only
from corpus.models import Document, User
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import visible

HISTORY_ACTIONS = {
    "approve": Review.Action.APPROVED,
    "approve-and-stay": Review.Action.APPROVED,
    "second-look": Review.Action.SECOND_LOOK,
}


def review(request: Request, pk: int) -> HttpResponse:
    user = request.user
    chain = chain_for(user, pk)
    if user.can_edit:
        colleagues.arrive(chain, user)
    previous = Document.objects.visible_to(user).filter(pk=request.session.get("previous", 0))
    context = {
        **decision_context(chain, user, current_suggestion(chain)),
        **_signed_context(request, chain),
        **colleagues_context(chain, user),
        "previous": previous.exclude(pk=pk).first(),
        "approval": fresh_approval(request),
    }
    return render(request, "chains/review.html", context)


@require_POST
@editors_only
def edit(request: Request, pk: int) -> HttpResponse:
    user, action = request.user, request.POST.get("action", "")
    chain = chain_for(user, pk)
    shown = _posted_work(request, chain)
    work: WorkingCopy | None = None
    remarks: tuple[Message, ...] = ()
    match action:
        case "note":
            drafts.save_note(chain, user, shown)
            return render(request, "chains/work.html", _signed_context(request, chain, shown))
        case "undo":
            drafts.undo(chain, user, shown)
        case "discard":
            drafts.discard(chain, user)
        case "insist":
            both = replace(shown, fields={**drafts.handed_on_fields(chain), **shown.changed_fields})
            work = replace(_rebased(chain, both), revision=actions.number(request.POST.dict(), "revision"))
        case _:
            norms, remarks, fields = actions.edited(chain, shown, action, request.POST.dict())
            work = replace(shown, norms=norms, fields=fields or shown.fields)
    if work:
        drafts.save(chain, user, work, before=shown)
    return render(request, "chains/edited.html", _signed_context(request, chain, work) | {"remarks": remarks})


@require_POST
@editors_only
def conclude(request: Request, pk: int) -> HttpResponse:
    user, action = request.user, request.POST.get("action", "")
    chain = chain_for(user, pk)
    work = _posted_work(request, chain)
    if action in HISTORY_ACTIONS:
        if not (entry := _concluded(chain, user, work, HISTORY_ACTIONS[action])):
            return _conflict(request, chain_for(user, pk), work)
        _confirm(request, chain, entry)
    elif work.note:
        drafts.save_note(chain, user, work)
    if action == "approve-and-stay":
        return HttpResponseClientRefresh()
    colleagues.leave(chain, user)
    request.session["previous"] = pk
    return HttpResponseClientRedirect(url_of_next(request, skipping=pk if action == "skip" else None))


@require_POST
@editors_only
def undo_approval(request: Request, pk: int) -> HttpResponse:
    chain, key = chain_for(request.user, pk), actions.number(request.POST.dict(), "review")
    try:
        reviewing.undo_approval(chain, request.user, key)
    except Conflict:
        if not chain.reviews.filter(pk=key, user=request.user, action=Review.Action.UNDONE).exists():
            raise Refusal(
                Message("The chain was reviewed again since, so this approval can no longer be undone.")
            ) from None
    else:
        messages.success(request, _("The approval is undone."))
    return HttpResponseClientRedirect(reverse("chains:review", args=[pk]))


@require_POST
@editors_only
def presence(request: Request, pk: int) -> HttpResponse:
    """An open page says that it still is, and learns who else has the decision."""
    chain = chain_for(request.user, pk)
    (colleagues.leave if "leaving" in request.POST else colleagues.arrive)(chain, request.user)
    return render(request, "chains/colleagues.html", colleagues_context(chain, request.user))


def _concluded(chain: Chain, user: User, work: WorkingCopy, action: Review.Action) -> Review | None:
    """None after a conflict. The same request again, as when its answer was lost, is no conflict."""
    finish = reviewing.approve if action == Review.Action.APPROVED else reviewing.ask_for_second_look
    try:
        return finish(chain, user, work)
    except Conflict:
        last, asked = reviewing.last_conclusion(chain), (user.pk, action, work.norms, work.note)
        is_same = last and (last.user_id, last.action, last.norms, last.note) == asked
        is_whole = last and deciding.fields_in(last) == reviewing.concluded_fields(work, action)
        return last if is_same and is_whole else None


def _conflict(request: Request, chain: Chain, work: WorkingCopy) -> HttpResponse:
    """The work becomes a draft, and the fields that it did not change are shown as they stand now."""
    remarks = [
        Message(
            "%(field)s was changed meanwhile, to: %(text)s",
            {"field": str(LABELS[field]), "text": "; ".join(values) or "–"},
        )
        for field, values in deciding.overtaken(chain.document, work.fields).items()
    ]
    work = _rebased(chain, work)
    drafts.save(chain, request.user, work, before=work)
    context = _signed_context(request, chain, work) | {"remarks": remarks}
    return render(request, "chains/edited.html", context, status=409)


def _rebased(chain: Chain, work: WorkingCopy) -> WorkingCopy:
    return replace(work, fields=rebased(work.fields, deciding.starting_fields(chain.document)))


def _confirm(request: Request, chain: Chain, entry: Review) -> None:
    if entry.action == Review.Action.APPROVED:
        request.session["approval"] = entry.pk
    else:
        handed_on = _("Handed on for a second look: %(document)s")
        messages.success(request, handed_on % {"document": chain.document})


def _signed_context(request: Request, chain: Chain, work: WorkingCopy | None = None) -> dict[str, Any]:
    suggestion = current_suggestion(chain)
    work = work or drafts.resume(chain, request.user, suggestion)
    # The page carries what it shows, so that an approval is of exactly that, whatever changed elsewhere.
    token = signing.dumps(work.as_json(), salt=f"work-{chain.pk}", compress=True)
    record = record_context(chain, request.user, work.fields)
    return work_context(chain, request.user, work, suggestion) | record | {"token": token}


def _posted_work(request: Request, chain: Chain) -> WorkingCopy:
    try:
        shown = signing.loads(request.POST.get("work", ""), salt=f"work-{chain.pk}")
    except signing.BadSignature:
        raise Refusal(actions.OUT_OF_DATE) from None
    note = visible(request.POST.get("note", "").replace("\r\n", "\n")).strip()
    work, seen = WorkingCopy.from_json(shown), request.POST.get("seen", "").split()
    return replace(work, note=note, seen=frozenset(field for field in work.fields if field in seen))
