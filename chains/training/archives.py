"""A model in storage is one ZIP file, so it appears whole or not at all, and damage shows."""

import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from uuid import uuid4

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from chains.methods.trained import Trained
from chains.training.models import Version


def new_name() -> str:
    return f"models/{uuid4().hex}.zip"


def store(name: str, model: Trained) -> None:
    with TemporaryDirectory() as folder, TemporaryFile() as packed:
        model.save(Path(folder))
        with zipfile.ZipFile(packed, "w") as archive:
            for path in Path(folder).rglob("*"):
                archive.write(path, path.relative_to(folder))
        default_storage.save(name, File(packed, name))


def fetch(name: str) -> Trained:
    with TemporaryDirectory() as folder, default_storage.open(name) as packed:
        with zipfile.ZipFile(packed) as archive:
            archive.extractall(folder)
        return Trained.load(Path(folder))


def delete(version: Version) -> None:
    for scope in version.scopes:
        default_storage.delete(version.model_file(scope))
        default_storage.delete(version.validation_model_file(scope))


def checkpoints(method: str) -> Path:
    """It holds a folder for each scope."""
    return settings.HOME / "checkpoints" / method


def delete_checkpoints(method: str) -> None:
    shutil.rmtree(checkpoints(method), ignore_errors=True)
