"""Stores laws from gesetze-im-internet XML. Doing it again changes nothing."""

import re
from collections.abc import Callable, Iterable
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Job, User
from corpus.norms import statute as reading
from corpus.reading.document import Failure
from corpus.reading.sources import Source, count_sources, expand
from corpus.statutes.models import Provision, Statute
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress, silent

_FIGURE = re.compile(r"\.zip/[^/]+\.(?:gif|jpe?g|png|pdf)$", re.IGNORECASE)


def is_no_figure(source: Source | Failure) -> bool:
    """The portals pack a text's figures beside its XML."""
    return isinstance(source, Failure) or not _FIGURE.search(source.name)


def import_statutes(
    sources: Iterable[Source | Failure], on_failure: Callable[[Failure], None], progress: Progress = silent
) -> int:
    """Gives the number of laws that are new or changed."""
    stored = 0
    for done, source in enumerate(filter(is_no_figure, sources), 1):
        if isinstance(source, Failure):
            on_failure(source)
        else:
            try:
                stored += _import(source)
            except Refusal as refusal:
                on_failure(Failure(source.place, refusal.message))
        progress(done, 0)
    return stored


def import_later(file: File, user: User) -> Job:
    path = default_storage.save(f"statutes/{uuid4().hex}", file)
    return runner.enqueue(import_upload, Message("Importing statutes"), user=user, path=path, name=file.name)


@task("import-statutes")
def import_upload(job: Job, path: str, name: str) -> Message | None:
    if not default_storage.exists(path):
        return None  # an earlier attempt got as far as clearing up
    failures: list[Failure] = []
    with default_storage.open(path) as file:
        total = count_sources(name, file)
        stored = import_statutes(expand(name, file), failures.append, lambda done, _: job.report(done, total))
    default_storage.delete(path)
    if not failures:
        return Message("New or changed laws: %(stored)s.", {"stored": stored})
    raise Refusal(
        Message(
            "New or changed laws: %(stored)s. Files that are damaged or no law in the XML format of"
            " gesetze-im-internet.de: %(failed)s, such as %(source)s.",
            {"stored": stored, "failed": len(failures), "source": failures[0].source},
        )
    )


def _import(source: Source) -> bool:
    if Statute.objects.filter(fingerprint=source.fingerprint).exists():
        return False
    read = reading.read_statute(source.data)
    provisions = [_provision(read.law, provision) for provision in read.in_force()]
    if not provisions:  # the portal lists many treaties by their title alone
        return False
    columns = {"title": read.title, "enacted": read.enacted[:10], "status": read.status}
    with transaction.atomic():
        if Statute.objects.filter(law=read.law, enacted__gt=read.enacted).exists():
            return False
        Statute.objects.update_or_create(
            law=read.law,
            defaults={**columns, "fingerprint": source.fingerprint, "provision_count": len(provisions)},
        )
        Provision.objects.filter(statute=read.law).delete()
        Provision.objects.bulk_create(provisions)
    return True


def _provision(law: str, provision: reading.ParsedProvision) -> Provision:
    return Provision(
        statute_id=law,
        place=" ".join(map(str, provision.path)),
        heading=provision.heading,
        heading_key=provision.heading.casefold()[:200],
        division=provision.division,
        numbers=[subsection.number for subsection in provision.subsections if subsection.number],
        subsections=provision.subsections,
    )
