from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from corpus.management.base import JuverCommand
from corpus.models import AuditEntry, Document
from corpus.text.messages import Message
from juver.backup.restoring import restore


class Command(JuverCommand):
    help = "Bring back everything from a backup, on either kind of database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace the data that is here")

    def handle(self, *, file: Path, overwrite: bool, **_: Any) -> None:
        safety_copy = restore(file, overwrite=overwrite, progress=self.progress)
        AuditEntry.record(None, AuditEntry.Action.RESTORED, file.name, detail=Message("Backup"))
        documents = Document.objects.count()
        note = f" What was here before is in {safety_copy}." if safety_copy else ""
        self.answer(
            {"documents": documents, "replaced": safety_copy}, f"Restored {documents} documents.{note}"
        )
