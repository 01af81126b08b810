"""The few settings that an operator gives, checked at the start."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


def public_url() -> str:
    """The address under which an HTTPS proxy offers the app, if one does."""
    url = os.environ.get("JUVER_URL", "").rstrip("/")
    parts = urlsplit(url)
    if url and not (parts.scheme == "https" and parts.hostname and url == f"https://{parts.netloc}"):
        raise ImproperlyConfigured("JUVER_URL must look like https://juver.example.org, without a path.")
    return url


def database(home: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        pragmas = ["journal_mode=WAL", "secure_delete=ON", f"journal_size_limit={64 * 2**20}"]
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(home / "juver.sqlite3"),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": ";".join(f"PRAGMA {pragma}" for pragma in pragmas),
            },
        }
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host/name.")
    config = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    # Keepalives free the locks of a machine that has gone silent. Compiling costs more than our queries.
    session = "-c tcp_keepalives_idle=10 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=4 -c jit=off"
    config["OPTIONS"] = {"connect_timeout": 10, "options": session, **config.get("OPTIONS", {})}  # type: ignore[dict-item]
    return config


def file_storage(place: str) -> dict[str, Any]:
    """Originals and models are in `files`, below a folder or s3://bucket/prefix."""
    if not place.startswith("s3://"):
        return {
            "BACKEND": "corpus.storage.files.WholeFileStorage",
            "OPTIONS": {"location": Path(place).expanduser().resolve() / "files"},
        }
    if not find_spec("storages") or not find_spec("boto3"):
        raise ImproperlyConfigured('JUVER_STORAGE names S3, which needs the extra: pip install ".[s3]"')
    bucket, _, prefix = f"{place}/files".removeprefix("s3://").partition("/")
    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {"bucket_name": bucket, "location": prefix, "max_memory_size": 16 * 2**20},
    }
