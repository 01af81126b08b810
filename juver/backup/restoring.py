"""Puts a backup in the place of all that an installation holds."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile

from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection, transaction

from chains.search import index
from corpus.storage.files import save_all, stored_names
from corpus.text.progress import Progress, silent
from juver import schema
from juver.backup import tables
from juver.backup.reading import DAMAGE, members
from juver.backup.writing import FORMAT, MANIFEST, PIECE_BYTES, back_up_before, holds_data


def restore(source: Path, *, overwrite: bool, progress: Progress = silent) -> Path | None:
    """Gives the safety copy of what was overwritten, if anything was."""
    with schema.alone():
        has_data = holds_data()
        if has_data and not overwrite:
            raise CommandError("This installation holds data already. To replace it, add --overwrite.")
        migrations = _inspect(source)
        safety_copy = back_up_before("restore") if has_data else None
        tables.empty(schema.models_at(schema.applied()))
        if safety_copy:
            for name in stored_names():
                default_storage.delete(name)
        schema.migrate_back(migrations)
        _load(source, migrations, progress)
        schema.migrate()
        index.rebuild(progress)
        if connection.vendor == "postgresql":  # or its first plans would be those for empty tables
            with connection.cursor() as cursor:
                cursor.execute("ANALYZE")
    return safety_copy


def _inspect(source: Path) -> schema.Migrations:
    """Read it through, so that a damaged file is refused while nothing has been touched."""
    try:
        manifests = [json.load(content) for name, content in members(source) if name == MANIFEST]
    except DAMAGE as error:
        raise CommandError(f"{source} is damaged, cut short, or not a backup of Juver.") from error
    if not manifests:
        raise CommandError(f"{source} is not a backup of Juver.")
    manifest = manifests[0]
    migrations = {(app, name) for app, name in manifest.get("migrations", [])}
    if manifest["format"] > FORMAT or migrations - schema.shipped():
        raise CommandError(
            f"{source} is from Juver {manifest['juver']}. Install that version or a later one."
        )
    return migrations


@transaction.atomic
def _load(source: Path, migrations: schema.Migrations, progress: Progress) -> None:
    copied = tables.copied(schema.models_at(migrations))

    def files() -> Iterator[File]:
        """Loads the tables on the way."""
        for path, content in members(source):
            folder, _, name = path.partition("/")
            if folder == "tables":
                tables.load(copied[name.partition("/")[0]], content)
            elif folder == "files":
                copy = SpooledTemporaryFile(PIECE_BYTES)  # noqa: SIM115  # storage needs to seek
                shutil.copyfileobj(content, copy)
                yield File(copy, name)

    for done, _ in enumerate(save_all(files()), 1):
        progress(done, 0)
    tables.continue_numbering(copied.values())
