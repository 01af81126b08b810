import pytest
from django.test import Client

from juver.api.models import Token


@pytest.fixture
def api():
    """A client with a user's token and no session."""

    def api(user):
        return Client(
            headers={"Authorization": f"Bearer {Token.issue(user, 'test')}"}, enforce_csrf_checks=True
        )

    return api
