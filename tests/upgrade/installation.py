"""Some version of Juver on a data folder, run as an operator runs it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

COMMAND_SECONDS = 300


@dataclass(frozen=True)
class Installation:
    code: Path
    home: Path
    database_url: str  # empty for SQLite

    def run(self, *arguments):
        subprocess.run(
            **self._invocation(arguments), stdout=subprocess.DEVNULL, check=True, timeout=COMMAND_SECONDS
        )

    @contextmanager
    def serving(self):
        """Gives the address of the web app, which has its workers beside it."""
        invocation = self._invocation(["serve", "--port", "0", "--json"])
        with subprocess.Popen(**invocation, stdout=subprocess.PIPE) as server:
            try:
                announcement = server.stdout.readline()
                assert announcement, "The server did not start."
                yield json.loads(announcement)["url"]
            finally:
                server.terminate()

    def _invocation(self, arguments):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("JUVER_")}
        own = {"JUVER_HOME": str(self.home), "DATABASE_URL": self.database_url, "PYTHONPATH": str(self.code)}
        return {"args": [sys.executable, "manage.py", *arguments], "cwd": self.code, "env": inherited | own}


@contextmanager
def empty_database():
    """Gives the URL of a new database on the server that DATABASE_URL names; without one, nothing."""
    if not (server := os.environ.get("DATABASE_URL")):
        yield ""
        return
    name = f"juver_upgrade_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
