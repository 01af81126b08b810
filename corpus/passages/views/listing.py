"""A collection's passages, its mining and its figures."""

from django.core.validators import slug_re
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, collection_for, editors_only
from corpus.models import Collection
from corpus.pages.paging import page_of
from corpus.passages import curating, runs
from corpus.passages.forms import FilterForm, SettingsForm
from corpus.passages.models import Mining, MiningSettings, Passage
from corpus.text.messages import Refusal


def passages(request: Request, pk: int) -> HttpResponse:
    collection = collection_for(request.user, pk)
    mining = Mining.current(collection)
    found = Passage.objects.of(collection)
    filters = FilterForm(
        request.GET, sorted(set(found.exclude(section="").values_list("section", flat=True)))
    )
    rows = found.defer("graph", "words", "curation__claim")
    page = page_of(request, filters.apply(rows))
    ticked = [key for key in request.GET.getlist("key") if slug_re.match(key)]
    carried = rows.filter(key__in=ticked).exclude(pk__in=[passage.pk for passage in page])
    context = {
        "collection": collection,
        "mining": mining,
        "is_outdated": mining and runs.is_outdated(mining),
        "job": runs.mine_job.pending(collection),
        "filters": filters,
        "page": page,
        "ticked": ticked,
        "rows": [*carried.order_by("-documents"), *page],
        "has_propositions": mining and mining.propositions.exists(),
        "clauses": collection.house_clauses.all(),
        "dormant": collection.curations.exclude(name="").filter(passages=None).order_by("name")
        if mining
        else [],
    }
    return render(request, "passages/list.html", context)


@require_POST
@editors_only
def mine(request: Request, pk: int) -> HttpResponse:
    """With the form of the statistics page, new settings are saved first."""
    collection = collection_for(request.user, pk)
    if "similarity" in request.POST:
        form = SettingsForm(request.POST, instance=MiningSettings.of(collection))
        if not form.is_valid():
            return _statistics_page(request, collection, form)
        chosen = {name: form.cleaned_data[name] for name in form.Meta.fields}
        MiningSettings.objects.update_or_create(collection=collection, defaults=chosen)
    runs.mine_later(collection, request.user)
    return redirect("passages:list", pk)


@require_POST
@editors_only
def merge(request: Request, pk: int) -> HttpResponse:
    keys = set(request.POST.getlist("key"))
    chosen = list(
        Passage.objects.of(collection_for(request.user, pk)).filter(key__in=keys).order_by("-documents")
    )
    if len(chosen) < len(keys):
        raise Refusal(curating.CHANGED_MEANWHILE)
    return redirect(curating.merge(chosen))


def statistics(request: Request, pk: int) -> HttpResponse:
    collection = collection_for(request.user, pk)
    return _statistics_page(request, collection, SettingsForm(instance=MiningSettings.of(collection)))


def _statistics_page(request: Request, collection: Collection, form: SettingsForm) -> HttpResponse:
    context = {"collection": collection, "mining": Mining.current(collection), "form": form}
    return render(request, "passages/statistics.html", context)
