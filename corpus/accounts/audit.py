"""The audit log's page."""

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from corpus.accounts.access import Request, admins_only
from corpus.models import AuditEntry, Collection, User
from corpus.pages.forms import PlainLabels
from corpus.pages.paging import page_of


class AuditFilter(PlainLabels, forms.Form):
    action = forms.ChoiceField(
        label=_("Action"), choices=[("", _("All")), *AuditEntry.Action.choices], required=False
    )
    user = forms.ModelChoiceField(
        User.objects.order_by("username"), label=_("Person"), empty_label=_("All"), required=False
    )


@admins_only
def audit(request: Request) -> HttpResponse:
    """Of a collection that is closed to the admin it shows who did what, but names no document."""
    form = AuditFilter(request.GET)
    form.is_valid()
    entries = AuditEntry.objects.filter(**{name: value for name, value in form.cleaned_data.items() if value})
    is_open = Q(collection=None) | Q(collection__in=Collection.objects.open_to(request.user))
    page = page_of(request, entries.order_by("-pk").values_list("pk", flat=True))
    shown = (
        AuditEntry.objects.filter(pk__in=list(page))
        .annotate(is_named=is_open | Q(action=AuditEntry.Action.RIGHTS))
        .select_related("user", "collection")
        .order_by("-pk")
    )
    return render(request, "accounts/audit.html", {"form": form, "page": page, "entries": shown})
