"""The model that makes the suggestions."""

import logging
import threading
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, lru_cache

from django.utils import timezone

from chains.methods.files import OtherFormat
from chains.methods.registry import DEFAULT, method_named
from chains.methods.trained import Trained
from chains.training import archives
from chains.training.models import TrainingConfig, Version, VersionQuerySet
from corpus.events import Event
from corpus.text.messages import Message, Refusal

STARTER = f"{DEFAULT}-starter"
RETRY_AFTER = timedelta(minutes=1)  # storage may only have been out of reach

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ModelOutdated(Event):
    """A version's file is in a format that this release does not read."""

    version: Version


@dataclass(frozen=True)
class LiveModel:
    name: str  # "ranker-starter", "ranker-7"
    method: Trained
    version: Version | None = None
    trouble: Message | None = None  # why the starter stands in

    def for_testing(self) -> Trained:
        """This model as it was before it learned the held-out decisions."""
        if self.version and self.version.has_validation_model:
            return _read(self.version, self.version.validation_model_file) or self.method
        return self.method


def live_model(method: str | None = None) -> LiveModel:
    """The live model, or the current one of a named method. It costs one query once it is loaded."""
    version = current_version(method)
    if version is None:
        return starter(method or DEFAULT)
    if model := load(version):
        return LiveModel(str(version), model, version)
    if method not in (None, DEFAULT):
        raise Refusal(unreadable(version))
    stand_in = starter(DEFAULT)
    return LiveModel(stand_in.name, stand_in.method, trouble=unreadable(version))


def current_version(method: str | None) -> Version | None:
    """The live version; of a method that is not live, the newest."""
    config = TrainingConfig.current()
    return accepted_versions(method).first() if method and method != config.method else config.live


def current_options(method: str) -> dict[str, str]:
    version = current_version(method)
    return version.options if version else {}


def accepted_versions(method: str) -> VersionQuerySet:
    return Version.objects.usable().filter(method=method).exclude(validation=Version.Validation.WORSE)


@cache
def starter(method: str) -> LiveModel:
    return LiveModel(f"{method}-starter", Trained.starter(method_named(method)))


def load(version: Version) -> Trained | None:
    """The version's model, if it can be read. If not, its row tells the other processes and the page."""
    if version.unreadable_at:
        return reload(version) if timezone.now() - version.unreadable_at >= RETRY_AFTER else None
    return _noting_trouble(version)


def reload(version: Version) -> Trained | None:
    """From the file: a copy in this process's memory says nothing of what the others can read."""
    _fetch.cache_clear()
    return _noting_trouble(version)


def _noting_trouble(version: Version) -> Trained | None:
    model = _read(version, version.file)
    if model is None or version.unreadable_at:
        Version.objects.filter(pk=version.pk).update(unreadable_at=None if model else timezone.now())
    return model


def unreadable(version: Version) -> Message:
    return version.spec.missing or Message(
        "The file of model %(name)s cannot be read. Train again, or make another version live.",
        {"name": str(version)},
    )


def _read(version: Version, file: str) -> Trained | None:
    try:
        with _reading:
            return _fetch(file)
    except OtherFormat:
        logger.info("Model %s is in another release's format.", version)
        ModelOutdated(version).publish()
        return None
    except Exception as error:  # damage can surface as any error of any library that a method uses
        logger.warning("Model %s cannot be read: %s", version, type(error).__name__)
        return None


_fetch = lru_cache(maxsize=2)(archives.fetch)
_reading = threading.Lock()  # or after a switch, each of the server's threads would load its own copy
