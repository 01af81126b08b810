"""The training page: the live model, what it can learn from, the methods and the versions."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from chains.methods.registry import METHODS, MethodSpec
from chains.training import live, schedule, versions
from chains.training.eligibility import DocumentCounts
from chains.training.forms import OptionsForm, ScheduleForm
from chains.training.models import TrainingConfig, Version
from chains.training.reports import reports
from corpus.accounts.access import Request, admins_only, editors_only
from corpus.models import Collection
from corpus.pages.paging import page_of

VERSIONS_A_PAGE = 15


@editors_only
def overview(request: Request) -> HttpResponse:
    return _page(request)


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
    invalid, model, config = invalid or {}, live.live_model(), TrainingConfig.current()
    page = page_of(request, Version.objects.finished().select_related("user"), VERSIONS_A_PAGE)
    context = {
        "model": model,
        "config": config,
        "live_method": METHODS[config.method],
        "document_counts": DocumentCounts.seen_by(request.user),
        "jobs": schedule.recent_jobs(schedule.training),
        "methods": [_method(spec, request, invalid.get(spec.name)) for spec in METHODS.values()],
        "schedule_form": invalid.get("schedule")
        or ScheduleForm(initial={"retrain_after": config.retrain_after}),
        "page": page,
        "reports": reports(list(page), Collection.objects.visible_to(request.user)),
        "starter": live.STARTER,
    }
    return render(request, "training/overview.html", context, status=422 if invalid else 200)


def _method(spec: MethodSpec, request: Request, form: OptionsForm | None) -> dict[str, Any]:
    version = live.current_version(spec.name)
    form = form or OptionsForm(spec, request.user, initial=version.options if version else {})
    return {"spec": spec, "version": version, "form": form}
