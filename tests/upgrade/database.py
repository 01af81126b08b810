"""A PostgreSQL database for each installation."""

import os
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg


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
