import json

import pytest
from waitress.adjustments import Adjustments

from juver.api.models import Token
from juver.launcher.bodies import FROM_STRANGERS, Parser

pytestmark = pytest.mark.django_db(transaction=True)

LARGE = 4 * FROM_STRANGERS


def kept_of(size, header, is_chunked=False):
    """How much of a body the app gets, and how much it is told to expect."""
    length = "Transfer-Encoding: chunked" if is_chunked else f"Content-Length: {size}"
    body = b"%x\r\n%s\r\n0\r\n\r\n" % (size, b"x" * size) if is_chunked else b"x" * size
    parser = Parser(Adjustments())
    parser.received(f"POST / HTTP/1.1\r\n{length}\r\n{header}\r\n\r\n".encode())
    for start in range(0, len(body), 8192):
        parser.received(body[start : start + 8192])
    assert parser.completed
    with parser.get_body_stream() as stream:
        return len(stream.read()), int(parser.headers["CONTENT_LENGTH"])


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(
    "header", ["Accept: */*", f"Cookie: sessionid={'a' * 32}", "Authorization: Bearer juver_revoked"]
)
def test_a_strangers_large_body_is_not_kept_but_a_form_is(header, is_chunked):
    assert kept_of(LARGE, header, is_chunked) == (0, 0)
    assert kept_of(2000, header, is_chunked) == (2000, 2000)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_large_body_is_kept_with_a_login_or_a_token(editor, is_chunked):
    cookie = f"Cookie: csrftoken=a; sessionid={editor.client.session.session_key}"
    for header in (cookie, f"Authorization: Bearer {Token.issue(editor, 'Import')}"):
        assert kept_of(LARGE, header, is_chunked) == (LARGE, LARGE)


def test_the_web_server_refuses_too_large_a_call_of_the_api_in_json():
    parser = Parser(Adjustments(max_request_body_size=10))
    parser.received(b"POST /api/suggest HTTP/1.1\r\nContent-Length: 11\r\n\r\n")
    status, headers, body = parser.error.to_response()
    assert (status[:3], headers) == ("413", [("Content-Type", "application/json")])
    assert "Too Large" in json.loads(body)["detail"]
