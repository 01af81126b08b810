"""House clauses: standard text that editors paste in."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, collection_for, editors_only, require
from corpus.passages.curating import decisions_locked
from corpus.passages.events import standard_changed
from corpus.passages.forms import ClauseForm
from corpus.passages.models import HouseClause


def _clause_for(request: Request, pk: int, clause: int) -> HouseClause:
    return get_object_or_404(HouseClause, collection=collection_for(request.user, pk), pk=clause)


@editors_only
def new(request: Request, pk: int) -> HttpResponse:
    return _edit(request, HouseClause(collection=collection_for(request.user, pk), user=request.user))


def clause(request: Request, pk: int, clause: int) -> HttpResponse:
    return _edit(request, _clause_for(request, pk, clause))


def _edit(request: Request, clause: HouseClause) -> HttpResponse:
    require(request.method != "POST" or request.user.can_edit)
    form = ClauseForm(request.POST or None, instance=clause)
    if form.is_valid():
        clause = _saved(clause)
        messages.success(request, _("Saved. The collection’s documents are now checked against it."))
        return redirect(clause)
    return render(
        request, "passages/clause.html", {"collection": clause.collection, "clause": clause, "form": form}
    )


def _saved(clause: HouseClause) -> HouseClause:
    """A second click on Save finds the clause that the first one made."""
    with decisions_locked(clause.collection), transaction.atomic():
        same = clause.collection.house_clauses.filter(name=clause.name, text=clause.text)
        if not clause.pk and (made := same.first()):
            return made
        clause.save()
        standard_changed(clause.collection)
        return clause


@require_POST
@editors_only
@transaction.atomic
def delete(request: Request, pk: int, clause: int) -> HttpResponse:
    found = _clause_for(request, pk, clause)
    found.delete()
    standard_changed(found.collection)
    return redirect("passages:list", pk)
