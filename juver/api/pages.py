"""The API's two pages for people: their tokens, and its description."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request
from corpus.jobs.locks import exclusive
from corpus.pages.forms import PlainLabels
from juver.api.models import Token


class TokenForm(PlainLabels, forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name"]

    def clean_name(self) -> str:
        """Reloading the page that shows a new token sends the form again."""
        if self.instance.user.tokens.filter(name=self.cleaned_data["name"]).exists():
            raise forms.ValidationError(
                _("You have a token of this name. If you did not copy it, revoke it and create a new one.")
            )
        return self.cleaned_data["name"]


def tokens(request: Request) -> HttpResponse:
    form, secret = TokenForm(request.POST or None, instance=Token(user=request.user)), None
    with exclusive(f"tokens of {request.user.pk}"):
        if form.is_valid():
            form, secret = TokenForm(), Token.issue(request.user, form.cleaned_data["name"])
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.order_by("-pk")}
    return render(request, "api/tokens.html", context)


@require_POST
def revoke(request: Request, pk: int) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=pk).revoke(request.user)
    messages.success(request, _("The token no longer works."))
    return redirect("api-tokens")


def description(request: Request) -> HttpResponse:
    return render(request, "api/description.html")
