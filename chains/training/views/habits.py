"""The habits page: what the house always does otherwise, with its evidence, and its settings for chains."""

from typing import Any, cast

from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from chains.methods.habits.habit import Habit, Rule, Status
from chains.methods.habits.learning import MIN_CORRECTIONS
from chains.methods.preferences import Preferences
from chains.training import habits as house
from chains.training.forms import HabitForm, PreferencesForm
from chains.training.models import TrainingConfig
from chains.training.scopes import OPEN, default_scope
from corpus.accounts.access import Request, admins_only, editors_only
from corpus.models import Collection, Document
from corpus.text.messages import Message, Refusal

SALT = "habit"


@editors_only
def habits(request: Request) -> HttpResponse:
    return _page(request)


@require_POST
@editors_only
def write(request: Request) -> HttpResponse:
    scope, form = _scope(request), HabitForm(request.POST)
    if not form.is_valid():
        return _page(request, habit_form=form)
    return _decided(request, scope, form.rule(), "written", _("Written: %(habit)s"))


@require_POST
@editors_only
def decide(request: Request) -> HttpResponse:
    told = {
        "confirmed": _("Confirmed: %(habit)s"),
        "ended": _("Ended: %(habit)s"),
        "": _("The chains decide again: %(habit)s"),
    }
    scope, status = _scope(request), request.POST.get("status", "")
    try:
        rule, message = Rule.from_json(signing.loads(request.POST.get("rule", ""), salt=SALT)), told[status]
    except (signing.BadSignature, KeyError):
        raise Refusal(Message("This page is out of date. Reload it.")) from None
    return _decided(request, scope, rule, cast(Status | None, status or None), message)


@require_POST
@admins_only
def set_preferences(request: Request) -> HttpResponse:
    scope, form = _scope(request), PreferencesForm(request.POST)
    if not form.is_valid():
        return _page(request, preferences_form=form)
    house.set_preferences(Preferences(**form.cleaned_data))
    messages.success(request, _("Saved. Open decisions follow in a moment."))
    return _back(scope)


def _decided(request: Request, scope: int, rule: Rule, status: Status | None, told: str) -> HttpResponse:
    house.decide(scope, rule, status, request.user)
    messages.success(request, told % {"habit": rule.sentence.render(_)})
    return _back(scope)


def _back(scope: int) -> HttpResponse:
    return redirect(f"{reverse('training:habits')}?scope={scope}")


def _scope(request: Request) -> int:
    visible = Collection.objects.visible_to(request.user)
    if "scope" not in request.GET:
        return default_scope(visible)
    allowed = {
        str(scope): scope for scope in (OPEN, *visible.filter(restricted=True).values_list("pk", flat=True))
    }
    if request.GET["scope"] not in allowed:
        raise Http404
    return allowed[request.GET["scope"]]


def _page(request: Request, **invalid: Any) -> HttpResponse:
    scope, config = _scope(request), TrainingConfig.current()
    found = house.all_habits(scope, config)
    keys = {key for habit in found for key in (*habit.supporting, *habit.contrary)}
    documents = Document.objects.visible_to(request.user).defer("headnote", "printed_chain").in_bulk(keys)
    rulings = {ruling.rule: ruling for ruling in house.rulings(scope).select_related("user")}

    def row(habit: Habit) -> dict[str, Any]:
        return {
            "habit": habit,
            "ruling": rulings.get(habit.rule),
            "token": signing.dumps(habit.rule.as_json(), salt=SALT),
            "supporting": [documents[key] for key in habit.supporting if key in documents],
            "contrary": [documents[key] for key in habit.contrary if key in documents],
        }

    context = {
        "scope": scope,
        "restricted": Collection.objects.visible_to(request.user).filter(restricted=True),
        "active": [row(habit) for habit in found if habit.status != "ended"],
        "ended": [row(habit) for habit in found if habit.status == "ended"],
        "corrections": MIN_CORRECTIONS,
        "config": config,
        "habit_form": HabitForm(),
        "preferences_form": PreferencesForm(
            initial={"length": config.chain_length, "leading_first": config.leading_first}
        ),
    }
    return render(request, "training/habits.html", context | invalid, status=422 if invalid else 200)
