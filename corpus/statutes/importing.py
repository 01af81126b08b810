"""Stores laws from gesetze-im-internet XML. Doing it again changes nothing; a new wording joins the old."""

import re
from collections.abc import Callable, Iterable
from hashlib import sha256
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Job, User
from corpus.norms import statute as reading
from corpus.reading.document import Failure
from corpus.reading.sources import Source, count_sources, expand
from corpus.statutes.models import Provision, StatuteVersion
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress, silent

_COLUMNS = ("law", "title", "enacted", "changed", "published", "status")
_ONCE_CUT_SHORT = re.compile(r"\d(?:[a-z]{2}| \w)$")  # "53ca" overwrote § 53, and "6 E" Anlage 6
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
    if StatuteVersion.objects.filter(fingerprint=source.fingerprint, needs_import=False).exists():
        return False
    read = reading.read_statute(source.data)
    provisions = read.in_force()
    if not provisions:  # the portal lists many treaties by their title alone
        return False
    digest = sha256(repr(provisions).encode()).hexdigest()
    versions = StatuteVersion.objects.filter(law=read.law)
    with transaction.atomic():
        _drop_misread(read, source.fingerprint)
        if same := versions.filter(digest=digest, changed=read.changed).first():
            same.published, same.imported_at = max(same.published, read.published), timezone.now()
            same.save()
        else:
            version = versions.create(
                **{name: getattr(read, name) for name in _COLUMNS},
                is_current=False,
                fingerprint=source.fingerprint,
                digest=digest,
                provision_count=len(provisions),
            )
            Provision.objects.bulk_create(_provision(version, provision) for provision in provisions)
        latest = list(versions.values_list("pk", flat=True))[-1]
        versions.update(is_current=Q(pk=latest))
    return not same


def _drop_misread(read: reading.ParsedStatute, fingerprint: str) -> None:
    """What an earlier Juver imported gives way to the same text, and to any if it had mixed up provisions."""
    is_mixed_up = any(_ONCE_CUT_SHORT.search(provision.path[-1].number) for provision in read.provisions)
    same = Q(law=read.law) if is_mixed_up else Q(law=read.law, enacted=read.enacted, status=read.status)
    StatuteVersion.objects.filter(same | Q(fingerprint=fingerprint), needs_import=True).delete()


def _provision(version: StatuteVersion, provision: reading.ParsedProvision) -> Provision:
    return Provision(
        version=version,
        place=" ".join(map(str, provision.path)),
        heading=provision.heading,
        heading_key=provision.heading.casefold()[:200],
        division=provision.division,
        numbers=list(dict.fromkeys(number for number, _ in provision.subsections if number)),
        subsections=provision.subsections,
    )
