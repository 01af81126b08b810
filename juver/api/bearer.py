"""Who is calling. A session's cookie counts for nothing, so no other site can call in an editor's name."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from corpus.accounts.access import require
from corpus.models import User
from juver.api.models import Token


class AnyToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := Token.owner(token):
            request.user = user
        return user


class EditorToken(AnyToken):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = super().authenticate(request, token)
        require(user is None or user.can_edit)
        return user
