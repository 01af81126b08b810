from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from corpus.ingest import originals
from corpus.management.base import JuverCommand
from corpus.models import AuditEntry
from corpus.text.messages import Message
from juver.backup.writing import back_up, holds_data


class Command(JuverCommand):
    help = "Write everything to one file. Editors can go on working."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a gzipped tar file")
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, *, file: Path, overwrite: bool, **_: Any) -> None:
        if file.is_dir() or not file.parent.is_dir():
            raise CommandError(f"{file} must name a file in a folder that exists.")
        if file.exists() and not (overwrite and file.is_file()):
            raise CommandError(f"{file} exists. Choose another name, or add --overwrite.")
        if not holds_data():  # as under cron, which does not know the service's environment
            raise CommandError(f"There is no data in {settings.HOME}. Check JUVER_HOME and DATABASE_URL.")
        back_up(file, self.progress)
        AuditEntry.record(None, AuditEntry.Action.EXPORTED, file.name, detail=Message("Backup"))
        size = file.stat().st_size
        self.answer({"file": file, "bytes": size}, f"Wrote {file} ({size / 2**20:.1f} MB).")
        if missing := originals.missing():
            raise CommandError(
                f"The backup lacks {len(missing)} originals, as {settings.STORAGE_PLACE}/files does."
                " Check JUVER_STORAGE."
            )
