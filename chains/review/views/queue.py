from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from chains.models import Chain, Review
from chains.review import queue as work_queue
from chains.review.colleagues import editors
from chains.review.listing import queue_rows
from chains.review.queue import QueueFilter
from corpus.accounts.access import Request, editors_only
from corpus.pages.paging import page_of

SKIPS_REMEMBERED = 500
FOLLOWED_LIST = "queue"


class Assignment(forms.Form):
    to = forms.ModelChoiceField(editors(), required=False)
    chosen = forms.ModelMultipleChoiceField(Chain.objects.none(), required=False)

    def __init__(self, data: QueryDict, listed: QuerySet[Chain]) -> None:
        super().__init__(data)
        self.fields["chosen"].queryset = listed  # type: ignore[attr-defined]


def queue(request: Request) -> HttpResponse:
    form = QueueFilter(request.GET, request.user)
    page = page_of(request, form.chains().values_list("pk", flat=True))
    context = {
        "form": form,
        "page": page,
        "rows": queue_rows(list(page)),
        "editors": editors(),
        "approval": fresh_approval(request),
    }
    response = render(request, "chains/queue.html", context)
    return _following(form.query, request, response) if form.is_valid() else response


@require_POST
@editors_only
def next_decision(request: Request) -> HttpResponse:
    """Start on the list that the query describes."""
    query = QueueFilter(request.GET, request.user).query
    request.session.pop("skipped", None)
    return _following(query, request, redirect(_url_of_first(request, query)))


def url_of_next(request: Request, skipping: int | None = None) -> str:
    """Claim the next decision of the list that the editor last looked at."""
    if skipping:
        request.session["skipped"] = [*request.session.get("skipped", []), skipping][-SKIPS_REMEMBERED:]
    query = request.get_signed_cookie(FOLLOWED_LIST, "", salt=str(request.user.pk))
    return _url_of_first(request, query or "")


def _url_of_first(request: Request, query: str) -> str:
    form, skipped = QueueFilter(QueryDict(query), request.user), request.session.get("skipped", [])
    if pk := work_queue.take_next(form.chains(), request.user, skipped, form.states_to_review):
        return reverse("chains:review", args=[pk])
    messages.success(request, _("Nothing else in this list is waiting for you."))
    return f"{reverse('chains:queue')}?{query}"


def fresh_approval(request: Request) -> Review | None:
    """The one that led to this page, which confirms it and offers to undo it."""
    if (key := request.session.pop("approval", None)) is None:
        return None
    approval = Review.objects.filter(pk=key, action=Review.Action.APPROVED)
    return approval.filter(chain__in=Chain.objects.visible_to(request.user).filter(reviews=key)).first()


@require_POST
@editors_only
def assign(request: Request) -> HttpResponse:
    listed = QueueFilter(request.GET, request.user).chains()
    form = Assignment(request.POST, listed)
    if form.is_valid():
        chains = listed if "all" in request.POST else form.cleaned_data["chosen"]
        count = work_queue.assign(chains, form.cleaned_data["to"])
        done = ngettext("%(count)s decision was assigned.", "%(count)s decisions were assigned.", count)
        messages.success(request, done % {"count": count})
    else:
        messages.error(request, _("Nothing was assigned: the list has changed meanwhile."))
    return redirect(f"{reverse('chains:queue')}?{request.GET.urlencode()}")


def _following(query: str, request: Request, response: HttpResponse) -> HttpResponse:
    """In a cookie: to write the session, a look at the queue would have to wait for the database's lock."""
    salt, secure = str(request.user.pk), request.is_secure()
    response.set_signed_cookie(FOLLOWED_LIST, query, salt, secure=secure, httponly=True, samesite="Lax")
    return response
