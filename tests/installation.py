"""A real installation in processes of its own, and a person who visits it over loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import psutil

from tools.data import ROOT

PASSWORD = "for loopback only"


def until(condition: Callable[[], Any], seconds: float = 120, what: str = "it is so") -> Any:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain until {what}.")
        time.sleep(0.1)
    return result


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Installation:
    def __init__(
        self, home: Path, command: list[str] | None = None, cwd: Path | None = None, **environment: str
    ) -> None:
        self.home = home
        self.cwd = cwd
        self.command = command or [sys.executable, str(ROOT / "manage.py")]
        self.environment = {**os.environ, "JUVER_HOME": str(home), **environment}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self, *arguments: object, **options: Any) -> psutil.Popen:
        command = [*self.command, *map(str, arguments)]
        options = {"stdout": subprocess.PIPE} | options
        return psutil.Popen(command, env=self.environment, cwd=self.cwd, text=True, **options)

    def run(self, *arguments: object) -> list[dict[str, Any]]:
        """A command's answer. It must succeed."""
        process = self.start(*arguments, "--json")
        output, _ = process.communicate()
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        return [json.loads(line) for line in output.split("\n") if line]

    def serve(self, **options: Any) -> psutil.Popen:
        """Start the server, and wait until it answers. An empty installation gets an admin named "admin"."""
        server = self.start("serve", "--port", self.port, "--json", **options)
        try:
            link = json.loads(server.stdout.readline())["first_account"]
            visitor = self._stranger()
            visitor.get(path := urlsplit(link).path if link else "/accounts/login/")
            if link:
                visitor.post(path, {"username": "admin", "password1": PASSWORD, "password2": PASSWORD})
        except BaseException:
            end(server)
            raise
        return server

    @contextmanager
    def serving(self, **options: Any) -> Iterator[psutil.Popen]:
        server = self.serve(**options)
        try:
            yield server
        finally:
            end(server)

    def visitor(self, name: str = "admin") -> "Visitor":
        visitor = self._stranger()
        visitor.get("/accounts/login/")
        answer = visitor.post("/accounts/login/", {"username": name, "password": PASSWORD})
        assert answer.status == 302, f"{name} cannot log in"
        return visitor

    def _stranger(self) -> "Visitor":
        visitor = Visitor(self.port)
        if url := self.environment.get("JUVER_URL"):  # what the proxy would send
            visitor.headers = {"Host": urlsplit(url).netloc, "Origin": url, "X-Forwarded-Proto": "https"}
        return visitor

    def adopt(self) -> None:
        """Let this process use the installation's models."""
        from juver.cli import set_up

        os.environ.update(self.environment)
        set_up()
        from juver.upgrade import bring_up_to_date

        bring_up_to_date()


@contextmanager
def temporary_installation(**environment: str) -> Iterator[Installation]:
    with TemporaryDirectory(prefix="juver-") as folder:
        yield Installation(Path(folder, "home"), **environment)


def end(process: psutil.Popen) -> None:
    with suppress(psutil.NoSuchProcess):
        process.terminate()
    process.communicate()


@dataclass(frozen=True)
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes
    seconds: float

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def work(self) -> str:
        """What a review page sends back with each change."""
        return re.findall(r'name="work" value="([^"]*)"', self.text)[0]


class Visitor:
    """Keeps cookies and its connection as a browser does, and follows no redirect."""

    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=300)
        self.cookies = SimpleCookie()
        self.headers: dict[str, str] = {}

    def get(self, path: str, headers: dict[str, str] | None = None) -> Answer:
        return self.send("GET", path, None, headers or {})

    def post(self, path: str, form: dict[str, Any] | None = None, htmx: bool = False) -> Answer:
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | (
            {"HX-Request": "true"} if htmx else {}
        )
        return self.send("POST", path, urlencode(form or {}, doseq=True).encode(), headers)

    def approve(self, path: str, page: Answer, note: str) -> Answer:
        """Approve what `page`, the last answer about the review at `path`, shows."""
        return self.post(
            f"{path}conclude/", {"action": "approve", "work": page.work, "note": note}, htmx=True
        )

    def upload(self, path: str, files: dict[str, bytes]) -> Answer:
        boundary = uuid4().hex
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="files"; filename="%s"\r\n\r\n'
        body = b"".join((head % name).encode() + data + b"\r\n" for name, data in files.items())
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}", "HX-Request": "true"}
        return self.send("POST", path, body + f"--{boundary}--\r\n".encode(), headers)

    def send(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> Answer:
        cookies = {name: morsel.value for name, morsel in self.cookies.items() if morsel.value}
        headers = self.headers | headers | {"X-CSRFToken": cookies.get("csrftoken", "")}
        headers["Cookie"] = "; ".join(map("=".join, cookies.items()))
        started = time.perf_counter()
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            answer = Answer(response.status, response.headers, response.read(), time.perf_counter() - started)
        except BaseException:
            self.connection.close()  # the next request opens a new one
            raise
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return answer
