"""The ways in: the login, and the link that works as long as there is no account."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from corpus.accounts.changes import record_rights
from corpus.accounts.forms import FirstAccountForm, LoginForm
from corpus.jobs.locks import exclusive
from corpus.models import User


class Login(LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm
    redirect_authenticated_user = True
    extra_context = {"has_accounts": lambda: User.objects.exists()}


def check(request: HttpRequest) -> HttpResponse:
    """A page asks here whether the login still holds, before it sends what was typed."""
    return HttpResponse(status=204)


def first_account_path() -> str | None:
    token = salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]
    return None if User.objects.exists() else reverse("accounts:first", args=[token])


@login_not_required
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    with exclusive("people"):
        path = first_account_path()
        if path is None:
            return redirect("home")
        if not constant_time_compare(path, request.path):
            raise Http404
        form = FirstAccountForm(request.POST or None, instance=User(role=User.Role.ADMIN))
        if not form.is_valid():
            return render(request, "accounts/first.html", {"form": form})
        user = form.save()
    record_rights(user, user)
    login(request, user)
    return redirect("home")
