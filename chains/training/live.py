"""The model that makes the suggestions."""

import logging
import threading
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache, lru_cache

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone

from chains.methods.files import OtherFormat
from chains.methods.registry import DEFAULT, method_named
from chains.methods.trained import Trained
from chains.training import archives
from chains.training.models import TrainingConfig, TrainingCounts, Version, VersionQuerySet
from chains.training.scopes import OPEN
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
class ModelExposed(Event):
    """The live version has learned a collection that is restricted now, so it answers only there."""


@dataclass(frozen=True)
class LiveModel:
    name: str  # "ranker-starter", "ranker-7"
    method: Trained
    version: Version | None = None
    trouble: Message | None = None  # why the starter stands in
    scope: int = OPEN  # that it was trained for

    def for_testing(self) -> Trained:
        """This model as it was before it learned the held-out decisions."""
        if self.version and default_storage.exists(file := self.version.validation_model_file(self.scope)):
            return _read(self.version, file) or self.method
        return self.method


def live_model(method: str | None = None, scope: int = OPEN) -> LiveModel:
    """The live model, or the current one of a named method. It costs two queries once it is loaded."""
    version = current_version(method)
    if version is None:
        return starter(method or DEFAULT)
    own = version.scope_for(scope)
    if own is not None and (model := load(version, own)):
        return LiveModel(str(version), model, version, scope=own)
    trouble = unreadable(version) if own is not None else _noting_exposure(version)
    if method not in (None, DEFAULT):
        raise Refusal(
            trouble
            or Message("Model %(name)s has learned nothing that may be used here.", {"name": str(version)})
        )
    return replace(starter(DEFAULT), trouble=trouble)


def live_name(config: TrainingConfig, scope: int) -> str:
    """What `live_model` would be called, without loading it."""
    version = config.live
    is_answering = version and not version.unreadable_at and version.scope_for(scope) is not None
    return str(version) if is_answering else STARTER


def predecessors(model: LiveModel, scope: int) -> set[str]:
    """The names of the models that this one has grown from: none that an admin gave up for it."""
    if model.version is None:
        return {model.name}
    earlier = Version.objects.filter(method=model.version.method, pk__lte=model.version.pk).only("method")
    return {STARTER, *map(str, earlier)} - barred(scope)


def barred(scope: int) -> set[str]:
    """The names of the versions whose answers in this scope might give a restricted collection away."""
    counts = TrainingCounts.objects.filter(collection__restricted=True).exclude(collection=scope)
    rows = counts.values_list("version", "version__method", "version__scopes", "collection")
    return {str(Version(pk=pk, method=method)) for pk, method, scopes, key in rows if key not in scopes}


def _noting_exposure(version: Version) -> Message | None:
    """The message names no cause: to an outsider, a restricted collection does not exist."""
    if not version.exposed():
        return None
    if not version.is_replacement_asked and TrainingConfig.current().live_id == version.pk:
        with transaction.atomic():
            if Version.objects.filter(pk=version.pk, is_replacement_asked=False).update(
                is_replacement_asked=True
            ):
                ModelExposed().publish()
    return Message("Model %(name)s must be trained again before it can answer.", {"name": str(version)})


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


def load(version: Version, scope: int = OPEN) -> Trained | None:
    """The version's model, if it can be read. If not, its row tells the other processes and the page."""
    if version.unreadable_at and (
        timezone.now() - version.unreadable_at < RETRY_AFTER or not reload(version)
    ):
        return None
    if (model := _read(version, version.model_file(scope))) is None:
        Version.objects.filter(pk=version.pk).update(unreadable_at=timezone.now())
    return model


def reload(version: Version) -> bool:
    """Whether all its files can be read: a copy in this process's memory says nothing of the others."""
    _fetch.cache_clear()
    is_readable = all(_read(version, version.model_file(scope)) for scope in version.scopes)
    Version.objects.filter(pk=version.pk).update(unreadable_at=None if is_readable else timezone.now())
    return is_readable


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


_fetch = lru_cache(maxsize=3)(archives.fetch)
_reading = threading.Lock()  # or after a switch, each of the server's threads would load its own copy
