"""What is removed for good must not live on in the safety copies that Juver made unasked.

Such a copy goes whole. Passages and models in it hold the text too, in the forms of an older version.
"""

from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from corpus.ingest.originals import FINGERPRINT
from corpus.models import AuditEntry, Document, PurgedFile, Upload
from corpus.text.messages import Message
from juver.backup.reading import DAMAGE, members
from juver.backup.writing import safety_copies

_NAME = "????-??-??-??????-before-*.tar.gz"
_TABLES = {table._meta.label_lower for table in (Document, Upload)}
_REASON = Message("It held text that was removed for good.")


def dates_of_copies() -> list[datetime]:
    return sorted(map(_written_at, safety_copies().glob(_NAME)))


def drop_copies_with_purged_text() -> None:
    """Each machine has its own, so each looks for itself. Purging a mere duplicate costs none."""
    gone = PurgedFile.objects.exclude(fingerprint__in=Document.objects.values("fingerprint"))
    for copy in [*safety_copies().glob(_NAME), *safety_copies().glob(f"{_NAME}.*.part")]:
        written_at = _written_at(copy)
        purged = gone.filter(purged_at__gt=written_at).values_list("fingerprint", flat=True)
        if purged and ((held := _fingerprints_in(copy, written_at)) is None or not held.isdisjoint(purged)):
            copy.unlink(missing_ok=True)
            AuditEntry.record(None, AuditEntry.Action.PURGED, copy.name, detail=_REASON)


def _written_at(copy: Path) -> datetime:
    return datetime.fromtimestamp(copy.stat().st_mtime, UTC)


@lru_cache(maxsize=20)
def _fingerprints_in(copy: Path, written_at: datetime) -> frozenset[str] | None:
    """None for one that was cut short, which cannot be restored and may hold anything."""
    found: set[str] = set()
    try:
        for name, content in members(copy):
            folder, table, *_ = f"{name}/".split("/")
            if folder == "files":  # they follow the tables
                break
            if table in _TABLES:
                found.update(FINGERPRINT.findall(content.read().decode()))
    except DAMAGE:
        return None
    return None if copy.suffix == ".part" else frozenset(found)
