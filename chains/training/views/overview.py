"""The training page: the live model, what it can learn from, the methods and the versions."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from chains.methods.ranker.figures import STARTER_FIGURES
from chains.methods.registry import METHODS, MethodSpec
from chains.training import charts, live, schedule, versions
from chains.training.backlog import backlog_progress
from chains.training.eligibility import DocumentCounts
from chains.training.forms import OptionsForm, ScheduleForm
from chains.training.models import TrainingConfig, Version
from chains.training.reports import BaselineComparison, learning_curve, reports
from chains.training.scopes import OPEN, by_scope
from corpus.accounts.access import Request, admins_only, editors_only
from corpus.models import Collection
from corpus.models.collections import CollectionQuerySet
from corpus.pages.paging import page_of

VERSIONS_A_PAGE = 15


@editors_only
def overview(request: Request) -> HttpResponse:
    return _page(request)


@editors_only
def backlog(request: Request) -> HttpResponse:
    progress = backlog_progress(Collection.objects.visible_to(request.user))
    return render(request, "training/backlog.html", {"progress": progress})


@require_POST
@editors_only
def train(request: Request, method: str) -> HttpResponse:
    """Without option fields, as from the main button, the current version's options stay."""
    if method not in METHODS:
        raise Http404
    spec, options = METHODS[method], live.current_options(method)
    if "with_options" in request.POST:
        form = OptionsForm(spec, request.user, request.POST)
        if not form.is_valid():
            return _page(request, {method: form})
        options = {name: value for name, value in options.items() if name not in form.fields} | form.typed()
    spec.check(options)
    schedule.train_later(method, options, request.user)
    return redirect("training:overview")


@require_POST
@admins_only
def activate(request: Request, pk: int | None = None) -> HttpResponse:
    version = None if pk is None else get_object_or_404(Version.objects.finished(), pk=pk)
    versions.activate(version, request.user)
    messages.success(request, _("%(name)s now makes the suggestions.") % {"name": version or live.STARTER})
    return redirect("training:overview")


@require_POST
@admins_only
def set_schedule(request: Request) -> HttpResponse:
    form = ScheduleForm(request.POST)
    if not form.is_valid():
        return _page(request, {"schedule": form})
    TrainingConfig.objects.filter(pk=TrainingConfig.current().pk).update(**form.cleaned_data)
    messages.success(request, _("The schedule is saved."))
    return redirect("training:overview")


def _page(request: Request, invalid: dict[str, Any] | None = None) -> HttpResponse:
    invalid, collections = invalid or {}, Collection.objects.visible_to(request.user)
    model, config = _live_model(collections), TrainingConfig.current()
    curve = learning_curve(config.method, collections)
    page = page_of(request, Version.objects.finished().select_related("user"), VERSIONS_A_PAGE)
    context = {
        "model": model,
        "config": config,
        "live_method": METHODS[config.method],
        "document_counts": DocumentCounts.seen_by(request.user),
        "jobs": schedule.recent_trainings(),
        "methods": [_method(spec, request, invalid.get(spec.name)) for spec in METHODS.values()],
        "schedule_form": invalid.get("schedule")
        or ScheduleForm(initial={"retrain_after": config.retrain_after}),
        "page": page,
        "reports": reports(list(page), collections),
        "groups": _groups(reports([model.version], collections)[0].groups if model.version else {}),
        "curve": curve,
        "curve_chart": charts.curve(curve) if curve else None,
        "starter": live.STARTER,
    }
    return render(request, "training/overview.html", context, status=422 if invalid else 200)


def _live_model(collections: CollectionQuerySet) -> live.LiveModel:
    """A version may answer in restricted collections alone."""
    config = TrainingConfig.current()
    answering = (
        scope for scope in sorted(by_scope(collections)) if live.live_name(config, scope) != live.STARTER
    )
    model = live.live_model()
    return model if model.version or model.trouble else live.live_model(scope=next(answering, OPEN))


def _groups(tested: dict[str, BaselineComparison | None]) -> list[dict[str, Any]]:
    return [{"published": figures, "own": tested.get(figures.group)} for figures in STARTER_FIGURES]


def _method(spec: MethodSpec, request: Request, form: OptionsForm | None) -> dict[str, Any]:
    version = live.current_version(spec.name)
    form = form or OptionsForm(spec, request.user, initial=version.options if version else {})
    return {"spec": spec, "version": version, "form": form}
