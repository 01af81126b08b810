"""What holds for every response."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth import middleware as auth
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from corpus.jobs import write_priority
from corpus.text.messages import Refusal
from juver import errors

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "font", "connect")),
        "img-src 'self' data:",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)


class PrivacyMiddleware(MiddlewareMixin):
    """Let a page load nothing from elsewhere and run nothing inline, and keep it out of every cache."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "no-store")
        return response


class LoginRequiredMiddleware(auth.LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]) -> Any:
        """A script would follow the redirect, and take the login page for its answer."""
        if "HX-Request" in request.headers:
            return errors.logged_out(request)
        if request.method in ("GET", "HEAD"):
            return super().handle_no_permission(request, view_func)
        # After the login, a form's address cannot be opened. The page that held the form can.
        page = urlsplit(request.headers.get("Referer", ""))._replace(scheme="", netloc="").geturl()
        return redirect_to_login(page or "/")


def write_priority_middleware(answer: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with write_priority.going_first():
            return answer(request)

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """The header is from launcher/bodies.py."""
        return errors.disk_full(request) if "X-Body-Lost" in request.headers else None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, HttpResponseNotAllowed):
            return errors.wrong_method(request, response["Allow"])
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return errors.refuse(request, 422, exception.message.render(gettext))
        return None
