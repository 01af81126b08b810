"""Which migrations the database has had, and moving it between versions."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from corpus.jobs.locks import exclusive

Migrations = set[tuple[str, str]]  # app and name

IN_USE = "in use"  # a lock that servers and workers share


def shipped() -> Migrations:
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def applied() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def models_at(migrations: Migrations) -> Apps:
    """The tables as they were then. Today's classes may not fit them."""
    return MigrationLoader(None).project_state(sorted(migrations)).apps


def migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)


def migrate_back(migrations: Migrations) -> None:
    for app in sorted({app for app, _ in applied() - migrations}):
        last = max((name for its_app, name in migrations if its_app == app), default="zero")
        call_command("migrate", app, last, verbosity=0, skip_checks=True)


@contextmanager
def alone() -> Iterator[None]:
    with exclusive(IN_USE, wait=False) as is_alone:
        if not is_alone:
            raise CommandError("Juver is running on this data. End its servers and workers first.")
        yield
