import json

from django.db import transaction
from django.utils.translation import gettext as _

from corpus.ingest.intake import ingest
from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Job, User
from corpus.passages.runs import mine_later
from corpus.reading.document import Failure
from corpus.reading.sources import Source
from corpus.sample.documents import SCAN, rows
from corpus.text.messages import Message


@transaction.atomic
def load_sample(user: User) -> Collection:
    """The sample collection. A job fills it, and adds only what it lacks."""
    collection = Collection.objects.visible_to(user).filter(is_sample=True).first()
    if collection is None:
        name = _("Sample collection (fictional)")
        while Collection.objects.visible_to(user).filter(name=name).exists():
            name += "*"
        collection = Collection.objects.create(name=name, is_sample=True)
    runner.enqueue(fill, Message("Loading the sample collection"), collection=collection, user=user)
    return collection


@task("load-sample")
def fill(job: Job) -> Message | None:
    assert job.collection
    lines = (json.dumps(row, ensure_ascii=False, default=str).encode() for row in rows())
    sources = [Source("sample.jsonl", line, number) for number, line in enumerate(lines, 1)]
    sources.append(Source(SCAN.name, SCAN.read_bytes()))
    failures: list[Failure] = []
    ingest(sources, job.collection, failures.append, lambda done, _total: job.report(done, len(sources)))
    mine_later(job.collection, job.user)
    return failures[0].cause if failures else None
