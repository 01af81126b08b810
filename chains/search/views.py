from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from chains.search.clauses import Clause
from chains.search.facets import facets, scopes
from chains.search.finding import Search
from chains.search.hits import hits
from chains.search.keys import LONGEST, lineage
from chains.search.query import Order, Query, Scope, SearchForm
from chains.search.related_norms import companions, finer_norms
from chains.search.similar import similar_to
from corpus.accounts.access import Request, document_for
from corpus.models import Collection
from corpus.norms.notation import parse_chain
from corpus.norms.query import split_query
from corpus.pages.paging import page_of
from corpus.passages import propositions
from corpus.statutes.lookup import wording

PAGE_SIZE = 20
MOST_PROPOSITIONS = 30


def search(request: Request) -> HttpResponse:
    collections = Collection.objects.visible_to(request.user)
    form = SearchForm(request.GET, collections)
    if not form.is_valid():
        return render(request, "search/search.html", {"form": form}, status=400)
    search = Search(form.query, collections)
    parameters = {name: request.GET[name] for name in form.fields if request.GET.get(name)}
    context = {
        "form": form,
        "parameters": parameters,
        "orders": Order.choices,
        "scopes": scopes(search, parameters),
        "facets": facets(search, parameters),
        "is_empty": not (search.facet_index.keys.size or parameters),
    }
    return render(request, "search/search.html", context | _results(request, search))


def norm(request: Request) -> HttpResponse:
    typed = request.GET.get("norm", "")
    norms = parse_chain(typed[:LONGEST].replace("\0", ""))
    if len(norms) != 1 or not norms[0].law:
        return redirect(f"{reverse('search:search')}?{urlencode({'q': typed})}")
    *parents, norm = lineage(norms[0])
    collections = Collection.objects.visible_to(request.user)
    search = Search(Query((Clause((norm,)),), scope=Scope.CHAIN), collections)
    fits_the_box = split_query(norm.text) == ((norm,), "")  # a rare law's name passes for words there
    asked = {"q": norm.text} if fits_the_box else {"q": norm.place, "law": norm.law}
    context = {
        "norm": norm,
        "parents": parents,
        "wording": wording(norm),
        "merely_citing": search.facet("scope")[Scope.CITED],
        "likely": search.facet("scope")[Scope.LIKELY],
        "propositions": propositions.within(collections, norm)[:MOST_PROPOSITIONS],
        "finer": finer_norms(norm, search),
        "parameters": asked | {"scope": Scope.CHAIN},
        "asked": urlencode(asked),
    }
    context["companions"], context["gold_chains"] = companions(norm, search)
    return render(request, "search/norm.html", context | _results(request, search))


def similar(request: Request, pk: int) -> HttpResponse:
    items = similar_to(document_for(request.user, pk), Collection.objects.visible_to(request.user))
    return render(request, "search/similar.html", {"items": items})


def _results(request: Request, search: Search) -> dict[str, Any]:
    page = page_of(request, search.keys, PAGE_SIZE)
    return {"query": search.query, "page": page, "hits": hits(list(page), search)}
