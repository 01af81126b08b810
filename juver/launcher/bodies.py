"""Waitress takes in a request's whole body, a large one on disk, before the app hears of it.

Where that cannot or must not be, this hears the sender out and keeps nothing, so that the app can say why.
"""

import json
from contextlib import closing, suppress

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http.cookie import parse_cookie
from waitress.buffers import OverflowableBuffer
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error

from corpus.reading.limits import MEGABYTE
from corpus.storage.disk_full import is_disk_full
from juver.api.models import Token

FROM_STRANGERS = MEGABYTE // 4  # bytes: more than any form before the login, and still held in memory


class Nowhere(OverflowableBuffer):
    def append(self, data: bytes) -> None:
        pass


class JsonError(Error):
    """One of Waitress's own refusals, as the API gives its errors."""

    def __init__(self, error: Error) -> None:
        super().__init__(json.dumps({"detail": f"{error.reason}: {error.body}"}).encode())
        self.code, self.reason = error.code, error.reason

    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], bytes]:
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], self.body


class Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        # A lasting connection would wait for a busy process while another one is idle.
        self.headers["CONNECTION"] = "close"

    def received(self, data: bytes) -> int:
        consumed = self._take(data)
        if self.error and getattr(self, "path", "").startswith("/api/"):
            self.error: Error = JsonError(self.error)
        return consumed

    def _take(self, data: bytes) -> int:
        before = self.body_bytes_received
        is_getting_large = self.body_rcv is not None and before <= FROM_STRANGERS < before + len(data)
        if is_getting_large and not _has_credentials(self.headers):
            self._drop_body()
        try:
            return super().received(data)
        except OSError as error:
            if not is_disk_full(error):
                raise
        self._drop_body()
        self.headers["X_BODY_LOST"] = "disk full"
        return super().received(data)

    def _drop_body(self) -> None:
        with suppress(OSError):
            self.body_rcv.buf.close()
        self.body_rcv.buf = Nowhere(MEGABYTE)
        self.headers["CONTENT_LENGTH"] = "0"


def _has_credentials(headers: dict[str, str]) -> bool:
    """Only reads, as all requests wait for it. What the sender may do is the app's to decide."""
    session = SessionStore(parse_cookie(headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME))
    secret = headers.get("AUTHORIZATION", "").partition(" ")[2]
    with closing(connection):
        return SESSION_KEY in session or Token.matching(secret).exists()
