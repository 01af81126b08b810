"""One person's access to a running server: pages by their password, and the API by their token."""

import json
from functools import cached_property
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from lxml import html


class Client:
    def __init__(self, url, name, password, token):
        self.url, self.name, self.password, self.token = url, name, password, token
        self._cookies = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))

    def api(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        return json.loads(self._send(f"/api/{path}", body and json.dumps(body).encode(), headers))

    def get(self, path):
        return self._send(path, None, self._session)

    def post(self, path):
        return self._send(path, b"", self._session)

    def text(self, path):
        return " ".join(html.fromstring(self.get(path)).text_content().split())

    @cached_property
    def _session(self):
        """Logs in, and gives the headers that a form needs."""
        self._send("/accounts/login/", None, {})
        form = urlencode({"username": self.name, "password": self.password}).encode()
        self._send("/accounts/login/", form, self._csrf_header())
        assert self._cookie("sessionid"), f"{self.name} cannot log in."
        return self._csrf_header()

    def _csrf_header(self):
        return {"X-CSRFToken": self._cookie("csrftoken")}

    def _cookie(self, name):
        return next((cookie.value for cookie in self._cookies if cookie.name == name), "")

    def _send(self, path, data, headers):
        request = Request(self.url + path, data, {"Accept-Language": "en", **headers})
        try:
            with self._opener.open(request, timeout=120) as response:
                return response.read().decode("utf-8-sig")
        except HTTPError as error:
            error.add_note(f"{self.name} asked for {path}")
            raise


def status(ask, *arguments):
    try:
        ask(*arguments)
    except HTTPError as error:
        return error.code
    return 200
