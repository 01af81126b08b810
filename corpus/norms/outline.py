"""Which sections, Absätze and Buchstaben the commonly cited federal laws had in April 2026. No wording."""

import gzip
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from pathlib import Path

from corpus.norms.norm import Norm

TABLE = Path(__file__).parent / "data" / "outlines.tsv.gz"


def laws() -> Collection[str]:
    return _lines().keys()


@lru_cache(maxsize=512)
def sections(law: str) -> Mapping[str, str]:
    """The law's sections in force, in order, each with its Absätze joined by commas. Empty if unknown."""
    return dict(entry.partition(":")[::2] for entry in _lines().get(law, ["", ""])[1].split())


def subsections(law: str, section: str) -> list[str]:
    """The numbers of a section's Absätze. Empty where it is undivided or unknown."""
    return sections(law).get(section, "").replace(",", " ").split()


def exists(norm: Norm) -> bool | None:
    """Whether the law has this section and Absatz. None where the table cannot tell."""
    known = sections(norm.law)
    if not known or norm.marker not in ("§", "Art.") or not norm.section:
        return None
    if norm.marker != _lines()[norm.law][0]:
        return False
    return norm.section in known and norm.subsection in ("", *subsections(norm.law, norm.section))


def letters(norm: Norm, number: str) -> str:
    """The Buchstaben of this Nummer in the norm's Absatz, less those that also end a Nummer of its own."""
    return _letters(norm.law).get(f"{norm.section}:{norm.subsection}:{number}", "")


@lru_cache(maxsize=512)
def _letters(law: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in _lines().get(law, ["", "", ""])[2].split())


@cache
def _lines() -> dict[str, list[str]]:
    """For each law, what it counts, its sections, and the Nummern that have Buchstaben."""
    lines = gzip.decompress(TABLE.read_bytes()).decode().split("\n")
    return {law: rest for law, *rest in (line.split("\t") for line in lines)}
