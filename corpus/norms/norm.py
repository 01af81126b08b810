"""The one type for a statute provision, wherever it was written."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

LAW, SECTION, SUBSECTION = 1, 2, 3  # depths; each finer part adds one
_NUMBER = re.compile(r"(\d{0,12})(\D*)")


class Part(NamedTuple):
    """One step down into a law, such as `Part("Satz", "2")` or `Part("Buchst.", "a")`."""

    label: str
    number: str

    def __str__(self) -> str:
        return f"{self.label} {self.number}".rstrip()


@dataclass(frozen=True, slots=True)
class Norm:
    law: str = ""  # the usual abbreviation, one per law
    section: str = ""  # the § or Artikel: "823", "100g"
    subsection: str = ""  # the Absatz, where it stands directly below the section
    parts: tuple[Part, ...] = ()  # whatever is finer, in the order written
    marker: str = "§"  # what the section is: "§", "Art.", "Nr.", "Anl.", …
    following: str = ""  # "f.", "ff." or, for a long range of sections, "bis 340"
    version: str = ""  # "aF", "2009 vom 18.12.2013"
    unparsed: str = ""  # a chain's entry that is no norm, as written; all else is then empty

    @classmethod
    def from_path(cls, law: str, path: tuple[Part, ...], following: str = "", version: str = "") -> Self:
        if not path:
            return cls(law, version=version)
        marker, section = path[0]
        if len(path) > 1 and path[1].label == "Abs.":
            return cls(law, section, path[1].number, path[2:], marker, following, version)
        return cls(law, section, "", path[1:], marker, following, version)

    @property
    def path(self) -> tuple[Part, ...]:
        """Every step from the law down to this norm. Empty for a whole law."""
        if not self.section and self.marker == "§":
            return ()
        subsection = (Part("Abs.", self.subsection),) if self.subsection else ()
        return (Part(self.marker, self.section), *subsection, *self.parts)

    @property
    def depth(self) -> int:
        """The least depth at which `at` loses no part."""
        if self.parts:
            return SUBSECTION + len(self.parts)
        return SUBSECTION if self.subsection else SECTION if self.path else LAW

    @property
    def place(self) -> str:
        """The norm without its law and version: "§ 823 Abs. 1"."""
        words = " ".join(filter(None, (*map(str, self.path), self.following)))
        return "§" + words if self.following and self.marker == "§" and len(self.path) == 1 else words

    @property
    def text(self) -> str:
        """The plain style, "§ 823 Abs. 1 BGB", which parses back to this norm."""
        return self.unparsed or " ".join(filter(None, (self.place, self.law, self.version)))

    def __str__(self) -> str:
        return self.text

    def at(self, depth: int) -> "Norm":
        """Cut to a depth (1 law, 2 section, 3 subsection, 4 and more finer), without version and "ff."."""
        if self.unparsed:
            return self
        if depth <= LAW:
            return Norm(self.law)
        if depth == SECTION:
            return Norm(self.law, self.section, marker=self.marker)
        return Norm(self.law, self.section, self.subsection, self.parts[: depth - SUBSECTION], self.marker)

    def coarser(self) -> "Norm":
        """One level up, in the same version. A section stays as it is: a law alone says too little."""
        if self.parts:
            return replace(self, parts=self.parts[:-1], following="")
        return replace(self, subsection="", following="") if self.subsection else self

    def covers(self, other: "Norm") -> bool:
        """Whether this is `other` or one of its parents. Without a version it covers every version."""
        if self.unparsed or other.unparsed or self.following:
            return self == other
        if self.law != other.law or self.version not in ("", other.version):
            return False
        path = self.path
        return other.path[: len(path)] == path

    def sort_key(self) -> tuple[Any, ...]:
        """By law, then numerically: § 9, § 10, § 10a. Annexes and unparsed entries come last."""
        steps = [(_natural(number), label) for label, number in self.path]
        is_annex = self.marker not in ("§", "Art.")
        return self.unparsed, self.law.casefold(), is_annex, steps, self.following, self.version

    def as_json(self) -> dict[str, Any]:
        """Always law, section, subsection and text; the other fields only where they are set."""
        optional = {
            "parts": [list(part) for part in self.parts],
            "marker": "" if self.marker == "§" else self.marker,
            "following": self.following,
            "version": self.version,
            "unparsed": self.unparsed,
        }
        always = {"law": self.law, "section": self.section, "subsection": self.subsection, "text": self.text}
        return always | {name: value for name, value in optional.items() if value}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            stored["law"],
            stored.get("section", ""),
            stored.get("subsection", ""),
            tuple(Part(*part) for part in stored.get("parts", ())),
            stored.get("marker", "§"),
            stored.get("following", ""),
            stored.get("version", ""),
            stored.get("unparsed", ""),
        )


class Citation(NamedTuple):
    start: int
    end: int
    norms: tuple[Norm, ...]


def without_parents(norms: Iterable[Norm]) -> tuple[Norm, ...]:
    """Each norm once and in the order given, less those beside which a finer one stands."""
    distinct = dict.fromkeys(norms)
    parents = {
        Norm.from_path(norm.law, norm.path[:length], version=version)
        for norm in distinct
        for length in range(len(norm.path))
        for version in {"", norm.version}
    }
    return tuple(norm for norm in distinct if norm not in parents)


def _natural(number: str) -> list[tuple[int, str]]:
    return [(int(digits or 0), rest) for digits, rest in _NUMBER.findall(number)]
