"""A process that was killed may have left a document among the temporary files."""

import shutil
import time
from contextlib import suppress

from django.conf import settings

OWN_FOLDERS = "juver-*"  # those of OCR and of LibreOffice
LONGEST_USE = 3600  # seconds


def clear_temporary_files() -> None:
    """An upload that is just arriving is held open, and does not need its name."""
    for path in settings.TEMPORARY.glob("*"):
        with suppress(FileNotFoundError):
            if ".upload" in path.suffixes:
                path.unlink()
            elif path.match(OWN_FOLDERS) and path.stat().st_mtime < time.time() - LONGEST_USE:
                shutil.rmtree(path)
