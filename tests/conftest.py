"""A fixed cast of people, and a way to store documents as an upload would."""

import json
import os
from pathlib import Path

import pytest
from django.test import Client
from hypothesis import settings

import juver.tasks  # noqa: F401
from corpus.ingest.intake import ingest
from corpus.jobs import runner
from corpus.models import Collection, Document, Job, User
from corpus.reading.garbage import collect_rarely
from corpus.reading.sources import Source

collect_rarely()  # as in the product
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup"}
MAX_WORKERS = 6  # with more, the longest module sets the pace


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """What `-n auto` means: a worker a core, and none for a few tests or when their output is wanted."""
    paths = {Path(argument.partition("::")[0]) for argument in config.args}
    is_one_file = len(paths) == 1 and paths.pop().is_file()
    if is_one_file or config.option.keyword or config.option.capture == "no":
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_WORKERS) if cores > 1 else 0


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """So that `-m database` selects the tests that are worth repeating on PostgreSQL."""
    for item in items:
        if DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


def person(name, role):
    """A user with a logged-in `client`."""
    user = User.objects.create_user(name, password="password", role=role)
    user.client = Client()
    user.client.force_login(user)
    return user


@pytest.fixture
def admin(db):
    return person("adele", User.Role.ADMIN)


@pytest.fixture
def editor(db):
    return person("erika", User.Role.EDITOR)


@pytest.fixture
def colleague(db):
    return person("konrad", User.Role.EDITOR)


@pytest.fixture
def reader(db):
    return person("lena", User.Role.READER)


@pytest.fixture
def outsider(db):
    """An editor who is no member of `collection`."""
    return person("otto", User.Role.EDITOR)


@pytest.fixture
def collection(admin, editor, colleague, reader):
    collection = Collection.objects.create(name="Mietrecht", restricted=True)
    collection.members.set([admin, editor, colleague, reader])
    return collection


@pytest.fixture
def store(collection):
    """Store JSON Lines rows, given as dicts, and give their documents."""

    def store(*rows, into=collection):
        sources = [
            Source("rows.jsonl", json.dumps(row).encode(), number) for number, row in enumerate(rows, 1)
        ]
        ingest(sources, into, on_failure=lambda failure: pytest.fail(str(failure)))
        return [Document.objects.get(collection=into, fingerprint=source.fingerprint) for source in sources]

    return store


@pytest.fixture
def run_jobs(db):
    """Do the workers' part: run every waiting job, and those that they start."""

    def run_jobs():
        while job := Job.objects.filter(state=Job.State.WAITING).order_by("pk").first():
            runner.run(job.pk)

    return run_jobs


@pytest.fixture(autouse=True)
def own_storage(request):
    """A test with a database may look at every stored file, so it must not meet those of other tests."""
    if request.node.get_closest_marker("database"):
        settings, tmp_path = map(request.getfixturevalue, ("settings", "tmp_path"))
        default = {**settings.STORAGES["default"], "OPTIONS": {"location": tmp_path / "files"}}
        settings.STORAGES = {**settings.STORAGES, "default": default}
