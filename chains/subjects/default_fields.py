"""The fields of law that Juver ships, and the laws that speak for each."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from chains.subjects.vocabulary import Descriptor, Vocabulary
from corpus.norms.norm import Norm

_RANGE = re.compile(r"(.+) (\d\w*)-(\d\w*)")


class LawRange(NamedTuple):
    law: str
    first: tuple[int, str] = (0, "")
    last: tuple[int, str] = (10**6, "")

    @classmethod
    def of(cls, norm: Norm) -> Self:
        last = norm.following.removeprefix("bis ") if norm.following.startswith("bis ") else norm.section
        return cls(norm.law, _order(norm.section), _order(last)) if norm.section else cls(norm.law)

    @property
    def is_whole(self) -> bool:
        return self == LawRange(self.law)

    def holds(self, norm: Norm) -> bool:
        return self.first <= _order(norm.section) <= self.last


def _order(section: str) -> tuple[int, str]:
    number = re.match(r"\d{1,6}", section)
    return (int(number[0]), section[number.end() :]) if number else (0, "")


@cache
def _table() -> dict[Descriptor, list[LawRange]]:
    fields = tomllib.loads(Path(__file__).with_name("fields.toml").read_text("utf-8"))
    return {
        Descriptor(name, tuple(field.get("synonyms", ()))): [
            _range(law.strip()) for law in field["laws"].split(",")
        ]
        for name, field in fields.items()
    }


def _range(written: str) -> LawRange:
    part = _RANGE.fullmatch(written)
    return LawRange(part[1], _order(part[2]), _order(part[3])) if part else LawRange(written)


@cache
def default_fields() -> Vocabulary:
    return Vocabulary(_table())


def laws_of(field: Descriptor) -> list[LawRange]:
    """Those that the house's list gives, or else those of the default field of that name."""
    namesakes = filter(None, map(default_fields().get, (field.name, *field.synonyms)))
    return list(map(LawRange.of, field.norms)) or [law for each in namesakes for law in _table()[each]]
