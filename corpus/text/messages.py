"""Words for people, made where their language is not yet known. No Django."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self


@dataclass(frozen=True)
class Message:
    """An English template with `%(name)s` blanks, and their values. Pages translate it on display."""

    template: str
    values: dict[str, str | int | float] = field(default_factory=dict)

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template) % self.values

    def __str__(self) -> str:
        return self.render()

    def as_json(self) -> dict[str, Any]:
        return {"template": self.template, "values": self.values}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(stored["template"], stored["values"])


class Refusal(Exception):
    """Something cannot be done, for a reason that the user can act on. Trying again will not help."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
