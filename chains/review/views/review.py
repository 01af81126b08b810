"""The review page. Each change goes to the server at once, which answers with the chain as saved."""

from dataclasses import replace

from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from chains.models import Chain
from chains.review import editing, reviewing
from chains.review.context import decision_context, work_context
from chains.review.editing import Norms
from chains.review.reviewing import Conflict, WorkingCopy, chain_for
from chains.review.views.queue import url_of_next
from chains.suggestions.suggesting import current_suggestion
from corpus.accounts.access import Request, editors_only
from corpus.models import Document
from corpus.norms.notation import parse_chain
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import visible


def review(request: Request, pk: int) -> HttpResponse:
    chain = chain_for(request.user, pk)
    suggestion = current_suggestion(chain)
    context = decision_context(chain, suggestion) | _signed_context(request, chain, None)
    previous = Document.objects.visible_to(request.user).filter(pk=request.session.get("previous", 0))
    return render(request, "chains/review.html", context | {"previous": previous.exclude(pk=pk).first()})


@require_POST
@editors_only
def edit(request: Request, pk: int) -> HttpResponse:
    chain, action = chain_for(request.user, pk), request.POST.get("action", "")
    work = _posted_work(request, chain)
    if action in ("undo", "discard"):
        (reviewing.undo if action == "undo" else reviewing.discard_draft)(chain, request.user)
        return render(request, "chains/work.html", _signed_context(request, chain, None))
    if action == "insist":
        edited = replace(work, revision=_number(request, "revision"))
    else:
        edited = replace(work, norms=_edited(request, chain, work, action))
    reviewing.save_draft(chain, request.user, edited, before=work.norms)
    return render(request, "chains/work.html", _signed_context(request, chain, edited))


@require_POST
@editors_only
def conclude(request: Request, pk: int) -> HttpResponse:
    chain, action = chain_for(request.user, pk), request.POST.get("action", "")
    work = _posted_work(request, chain)
    try:
        if action in ("approve", "approve-and-stay"):
            reviewing.approve(chain, request.user, work)
            messages.success(request, _("Approved: %(document)s") % {"document": chain.document})
        elif action == "second-look":
            reviewing.ask_for_second_look(chain, request.user, work)
            messages.success(
                request, _("Handed on for a second look: %(document)s") % {"document": chain.document}
            )
        elif work.note:
            reviewing.save_draft(chain, request.user, work, before=work.norms)
    except Conflict:
        reviewing.save_draft(chain, request.user, work, before=work.norms)
        context = _signed_context(request, chain_for(request.user, pk), work)
        return render(request, "chains/work.html", context, status=409)
    if action == "approve-and-stay":
        return HttpResponseClientRefresh()
    request.session["previous"] = pk
    return HttpResponseClientRedirect(url_of_next(request, skipping=pk if action == "skip" else None))


def _edited(request: Request, chain: Chain, work: WorkingCopy, action: str) -> Norms:
    typed = visible(request.POST.get("typed", ""))
    match action:
        case "note":
            return work.norms
        case "add":
            return editing.added(work.norms, parse_chain(typed))
        case "take-suggestion":
            return work.suggested
        case "take-gold":
            return chain.gold or work.norms
        case "restore":
            return get_object_or_404(chain.reviews, pk=_number(request, "review")).norms
    norm = next((norm for norm in work.norms if norm.text == request.POST.get("norm")), None)
    match action:
        case "replace" | "remove" if norm:
            return editing.replaced(work.norms, norm, parse_chain(typed))
        case "coarsen" if norm:
            return editing.coarsened(work.norms, norm)
        case "up" | "down" if norm:
            return editing.moved(work.norms, norm, -1 if action == "up" else 1)
    raise Refusal(Message("This norm is not in the chain."))


def _signed_context(request: Request, chain: Chain, work: WorkingCopy | None) -> dict[str, object]:
    work = work or reviewing.resume(chain, request.user, current_suggestion(chain))
    # The page carries what it shows, so that an approval is of exactly that, whatever changed elsewhere.
    token = signing.dumps(replace(work, note="").as_json(), salt=f"work-{chain.pk}", compress=True)
    return work_context(chain, request.user, work) | {"token": token}


def _posted_work(request: Request, chain: Chain) -> WorkingCopy:
    try:
        shown = signing.loads(request.POST.get("work", ""), salt=f"work-{chain.pk}")
    except signing.BadSignature:
        raise Refusal(Message("This page is out of date. Reload it.")) from None
    return replace(WorkingCopy.from_json(shown), note=visible(request.POST.get("note", "")).strip())


def _number(request: Request, name: str) -> int:
    value = request.POST.get(name, "")
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise Refusal(Message("This page is out of date. Reload it."))
    return int(value)
