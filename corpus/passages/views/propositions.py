"""A collection's standard sentences of the Gründe."""

from django.http import HttpResponse
from django.shortcuts import render

from corpus.accounts.access import Request, collection_for
from corpus.models import Collection
from corpus.pages.paging import page_of
from corpus.passages.forms import PropositionFilterForm
from corpus.passages.propositions import within


def propositions(request: Request, pk: int) -> HttpResponse:
    collection, filters = collection_for(request.user, pk), PropositionFilterForm(request.GET)
    found = filters.apply(within(Collection.objects.filter(pk=pk)))
    context = {"collection": collection, "filters": filters, "page": page_of(request, found)}
    return render(request, "passages/propositions.html", context)
