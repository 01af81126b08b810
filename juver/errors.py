"""Says why a request failed: as a page, as plain text for a script to show, or as the API's JSON."""

import sys

from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from corpus.storage.disk_full import DISK_FULL, is_disk_full


def refuse(request: HttpRequest, status: int, cause: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(cause, content_type="text/plain; charset=utf-8", status=status)
    # The navigation needs the database, which may be what has failed.
    page = render_to_string("refused.html", {"cause": cause}, request if status < 500 else None)
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFilesSent):
        return refuse(request, 413, _("That is too much for one request. Send it in parts, or as a ZIP."))
    return refuse(request, 400, _("The server does not understand this request or its address."))


def logged_out(request: HttpRequest) -> HttpResponse:
    return refuse(request, 401, _("You are logged out. Reload the page to log in again."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 403, _("Your role does not allow this. An admin can change it."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if "HX-Request" in request.headers and not request.user.is_authenticated:
        return logged_out(request)
    return refuse(request, 403, _("This form has expired. Go back, reload the page and send it again."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 404, _("This page does not exist, was deleted, or is not open to you."))


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    cause = _("This address cannot be used in this way. It takes: %(methods)s.") % {"methods": allowed}
    response = refuse(request, 405, cause)
    response["Allow"] = allowed
    return response


def disk_full(request: HttpRequest) -> HttpResponse:
    return refuse(request, 507, DISK_FULL.render(_))


def server_error(request: HttpRequest) -> HttpResponse:
    if is_disk_full(sys.exception()):
        return disk_full(request)
    return refuse(request, 500, _("An unexpected error occurred. The server’s log has details."))
