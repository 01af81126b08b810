"""Who may see and do what. Pages and the API fetch through here, so that no check is forgotten."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from corpus.models import Collection, Document, User

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    """A request that has passed the login."""

    user: User
    htmx: HtmxDetails


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied


def _only(allows: Callable[[User], bool]) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
            require(allows(request.user))
            return view(request, *args, **kwargs)

        return guarded

    return guard


editors_only = _only(lambda user: user.can_edit)
admins_only = _only(lambda user: user.is_admin)


def collection_for(user: User, pk: int) -> Collection:
    """To an outsider, a restricted collection does not exist."""
    return get_object_or_404(Collection.objects.visible_to(user), pk=pk)


def document_for(user: User, pk: int) -> Document:
    return get_object_or_404(Document.objects.visible_to(user).select_related("collection"), pk=pk)
