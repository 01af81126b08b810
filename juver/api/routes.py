"""The API as a whole. Each error is JSON with its cause in `detail`."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from juver import __version__, errors
from juver.api import chains, passages, records, search, uploads
from juver.api.bearer import BearerToken

api = NinjaAPI(
    title="Juver",
    version=__version__,
    description="Send a token as `Authorization: Bearer …`. It has its owner's rights.",
    auth=BearerToken(),
    urls_namespace="api",
    docs_url=None,
)
for module in (uploads, chains, records, search, passages):
    api.add_router("", module.router)


@api.exception_handler(AuthenticationError)
def unknown_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = errors.refuse(request, 401, _("Send a valid API token as “Authorization: Bearer …”."))
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    causes = (f"{cause['loc'][-1]}: {cause['msg']}" for cause in error.errors)
    return errors.refuse(request, 422, "; ".join(causes))


api.exception_handler(Http404)(errors.not_found)
