"""Mined records as JSON data."""

from collections.abc import Sequence
from typing import Any


def by_field(stored: dict[str, Any] | list[Any], fields: Sequence[str]) -> dict[str, Any]:
    """Rows from the first release hold a record's values in the order of its fields."""
    return dict(stored if isinstance(stored, dict) else zip(fields, stored, strict=True))
