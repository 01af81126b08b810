"""Columns that hold the logic's own values as JSON."""

import json
from typing import Any

from django.db import models

from corpus.norms.norm import Norm
from corpus.text.messages import Message


class ValueField(models.Field):
    """Subclasses say how their value becomes plain JSON data, and how it comes back."""

    def get_internal_type(self) -> str:
        return "TextField"

    def encode(self, value: Any) -> Any:
        raise NotImplementedError

    def decode(self, data: Any) -> Any:
        raise NotImplementedError

    def get_prep_value(self, value: Any) -> str | None:
        if value is None:
            return None
        return json.dumps(self.encode(value), ensure_ascii=False, separators=(",", ":"))

    def to_python(self, value: Any) -> Any:
        return self.decode(json.loads(value)) if isinstance(value, str) else value

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return self.to_python(value)

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))


class NormsField(ValueField):
    """A chain: a tuple of norms."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"default": tuple, "blank": True, **kwargs})

    def encode(self, value: tuple[Norm, ...]) -> Any:
        return [norm.as_json() for norm in value]

    def decode(self, data: Any) -> tuple[Norm, ...]:
        return tuple(map(Norm.from_json, data))


class MessageField(ValueField):
    def encode(self, value: Message) -> Any:
        return value.as_json()

    def decode(self, data: Any) -> Message:
        return Message.from_json(data)
