from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, collection_for, document_for, editors_only
from corpus.events import SafetyCopiesWanted
from corpus.models import Collection, Document, User
from corpus.pages.paging import page_of
from corpus.trash import deletion


@editors_only
def contents(request: Request) -> HttpResponse:
    copies = SafetyCopiesWanted([])
    copies.publish()
    context = {
        "backed_up_at": max(copies.written_at, default=None),
        "collections": _restorable(request.user, "collection").annotate(size=Count("documents")),
        "page": page_of(request, _restorable(request.user, "document").select_related("collection")),
    }
    return render(request, "corpus/trash.html", context)


@require_POST
@editors_only
def delete(request: Request, kind: str, pk: int) -> HttpResponse:
    item = (document_for if kind == "document" else collection_for)(request.user, pk)
    deletion.delete(item, request.user)
    messages.success(request, _("“%(name)s” is in the trash.") % {"name": item})
    return redirect("corpus:trash")


@require_POST
@editors_only
def restore(request: Request, kind: str, pk: int) -> HttpResponse:
    item = get_object_or_404(_restorable(request.user, kind), pk=pk)
    deletion.restore(item, request.user)
    messages.success(request, _("“%(name)s” is back.") % {"name": item})
    return redirect(item)


@require_POST
@editors_only
def purge(request: Request, kind: str, pk: int) -> HttpResponse:
    item = get_object_or_404(_restorable(request.user, kind), pk=pk)
    deletion.purge_now(item, request.user)
    messages.success(request, _("“%(name)s” is being removed for good.") % {"name": item})
    return redirect("corpus:trash")


def _restorable(user: User, kind: str) -> QuerySet:
    rows: QuerySet = Collection.objects.open_to(user)
    if kind == "document":
        rows = Document.objects.filter(collection__in=Collection.objects.visible_to(user))
    return rows.filter(deleted_at__gt=deletion.deadline()).order_by("-deleted_at")
