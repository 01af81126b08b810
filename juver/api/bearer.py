"""Who is calling. A session's cookie counts for nothing, so no other site can call in an editor's name."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from corpus.accounts.access import require
from corpus.models import User
from juver.api.models import Token


class BearerToken(HttpBearer):
    """One class for all routes, as the API's page asks for a token once for each class."""

    def __init__(self, *, editors_only: bool = False) -> None:
        super().__init__()
        self.editors_only = editors_only

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := Token.owner(token):
            request.user = user
            require(user.can_edit or not self.editors_only)
        return user
