"""One's own account, and the admins' pages about everyone's."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.db.models.functions import Lower
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from corpus.accounts.access import Request, admins_only
from corpus.accounts.changes import record_access, record_rights, save_person, set_password
from corpus.accounts.forms import NameForm, NewPasswordForm, NewPersonForm, OwnPasswordForm, PersonForm
from corpus.forms import CollectionSettingsForm
from corpus.jobs.locks import exclusive
from corpus.models import Collection, User


def me(request: Request) -> HttpResponse:
    form = NameForm(_sent(request, "person"), instance=User.objects.get(pk=request.user.pk))
    password_form = OwnPasswordForm(request.user, _sent(request, "password"))
    if form.is_valid():
        save_person(request.user, form.instance, form.changed_data)
        messages.success(request, _("Saved."))
    elif password_form.is_valid():
        set_password(request.user, request.user, password_form.cleaned_data["new_password1"])
        update_session_auth_hash(request, request.user)
        messages.success(
            request, _("Your password is changed. Your other sessions and your API tokens are ended.")
        )
    else:
        return render(request, "accounts/me.html", {"form": form, "password_form": password_form})
    return redirect("accounts:me")


@admins_only
def people(request: Request) -> HttpResponse:
    form = NewPersonForm(request.POST or None)
    if form.is_valid():
        record_rights(request.user, form.save())
        messages.success(request, _("%(name)s can now log in.") % {"name": form.instance})
        return redirect("accounts:people")
    context = {
        "form": form,
        "people": User.objects.order_by("-is_active", Lower("username")),
        "restricted": Collection.objects.kept().filter(restricted=True).prefetch_related("members"),
    }
    return render(request, "accounts/people.html", context)


@admins_only
def person(request: Request, pk: int) -> HttpResponse:
    with exclusive("people"):  # or two admins could each demote the other
        person = get_object_or_404(User, pk=pk)
        form = PersonForm(_sent(request, "person"), instance=User.objects.get(pk=pk))
        password_form = NewPasswordForm(person, _sent(request, "password"))
        if form.is_valid():
            save_person(request.user, form.instance, form.changed_data)
        elif password_form.is_valid():
            set_password(request.user, person, password_form.cleaned_data["new_password1"])
        else:
            context = {"person": person, "form": form, "password_form": password_form}
            return render(request, "accounts/person.html", context)
    messages.success(request, _("Saved."))
    return redirect("accounts:me" if person == request.user else "accounts:people")


@admins_only
def members(request: Request, pk: int) -> HttpResponse:
    """An admin names people for a restricted collection, without seeing into it."""
    collection = get_object_or_404(Collection.objects.kept(), pk=pk, restricted=True)
    form = CollectionSettingsForm(request.user, request.POST or None, instance=collection)
    for name in ("name", "restricted"):
        form.fields[name].disabled = True
    if not form.is_valid():
        return render(request, "accounts/members.html", {"collection": collection, "form": form})
    with transaction.atomic():
        collection.members.set(form.cleaned_data["members"])
        record_access(request.user, collection)
    messages.success(request, _("Saved."))
    return redirect("accounts:people")


def _sent(request: Request, form: str) -> QueryDict | None:
    """The data for one of a page's several forms, if it is the one that was sent."""
    return request.POST if request.POST.get("form") == form else None
