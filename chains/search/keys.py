"""Norms as the index knows them: whatever the version, the case of the law, or § for Artikel. No Django."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

from chains.search.words import Term
from corpus.norms import lands
from corpus.norms.norm import SECTION, Norm

LONGEST = 200
LONGEST_RANGE = 500  # §§; a longer one is found by its ends alone
ANY_LETTER = "*"  # "§ 312*" stands for the §§ 312a, 312b, … inside a range
SOME_LETTER = "+"  # "§ 312+" stands for one of them, which a search for the range finds
_WRITTEN_RANGE = re.compile(r"(?=\b(\d+)\s?(?:bis|[-–])\s?(?:§\s?|Art\.\s?)?(\d+)\b)")


class NormKey(NamedTuple):
    place: str  # empty for a whole law
    law: str  # empty for that place in any law

    @classmethod
    def of(cls, norm: Norm) -> Self:
        place = " ".join(map(str, norm.path)).replace("Art.", "§", 1)
        return cls(place.casefold()[:LONGEST], norm.law.casefold()[:LONGEST])

    @property
    def term(self) -> Term:
        """One word for the full-text index: a number too long to stand in any text."""
        digest = hashlib.blake2b("|".join(self).encode(), digest_size=7).digest()
        return Term((f"{int.from_bytes(digest):018}",))


def lineage(norm: Norm) -> list[Norm]:
    """From the law down to the norm itself."""
    path = norm.path
    return [] if norm.unparsed else [Norm.from_path(norm.law, path[:n]) for n in range(len(path) + 1)]


def sections_in(norm: Norm) -> list[Norm]:
    """Each § of a range such as "§§ 305 bis 340 BGB", or else the norm itself."""
    ends = re.fullmatch(r"(\d+)\D* bis ((\d+)\D*)", f"{norm.section} {norm.following}")
    if not ends or norm.depth != SECTION:
        return [norm]
    first, last = int(ends[1]), int(ends[3])
    inside = range(first, last) if last - first <= LONGEST_RANGE else ()
    numbers = [norm.section, *(name for n in inside for name in (f"{n}{ANY_LETTER}", str(n + 1))), ends[2]]
    return [Norm(norm.law, number, marker=norm.marker) for number in dict.fromkeys(numbers)]


def with_ranges(norms: Sequence[Norm], written: str) -> tuple[Norm, ...]:
    """A short range is read as its numbered §§. Joined again, it covers the lettered ones between them."""
    found = list(norms)
    for first, last in _WRITTEN_RANGE.findall(written) if len(norms) > 1 else ():
        for start in [norm for norm in found if norm.section == first and norm.depth == SECTION]:
            whole = replace(start, following=f"bis {last}")
            numbers = {section.section for section in sections_in(whole)} - {first}
            inside = [n for n in found if n.section in numbers and replace(n, section=first) == start]
            if int(first) < int(last) and len(inside) == int(last) - int(first):
                found = [whole if norm == start else norm for norm in found if norm not in inside]
    return tuple(found)


def stand_ins(norm: Norm) -> list[Norm]:
    """What else it is indexed under, so that ranges and their §§ find each other."""
    return [*sections_in(norm)[1:], *_without_letter(norm, SOME_LETTER)]


def _without_letter(norm: Norm, sign: str) -> list[Norm]:
    lettered = re.fullmatch(r"(\d+)[a-z*]+", norm.section)
    return [Norm(norm.law, lettered[1] + sign, marker=norm.marker)] if lettered else []


def keys_sought(norm: Norm) -> list[NormKey]:
    """The keys under which the index has what a search for this norm finds.

    "§ 8 KAG" is that of any Land.
    """
    sections = sections_in(norm)
    gaps = [section for section in sections if section.section.endswith(ANY_LETTER)]
    sections += (each for gap in gaps for each in _without_letter(gap, SOME_LETTER))
    sections += _without_letter(norm, ANY_LETTER) if norm.depth == SECTION else ()
    keys = list(map(NormKey.of, sections))
    in_lands = lands.in_each_land(norm.law).values() if norm.law and lands.lacks_land(norm.law) else ()
    return keys + [NormKey(key.place, law.casefold()) for law in in_lands for key in keys]


@lru_cache(20_000)
def keys_finding(norm: Norm) -> frozenset[NormKey]:
    """The key of every query that finds this norm."""
    keys = [NormKey.of(level) for level in (*lineage(norm), *stand_ins(norm))]
    return frozenset(keys + [NormKey(key.place, "") for key in keys if key.place])


def stems_finding(norms: Iterable[Norm]) -> list[str]:
    return list(set[str]().union(*map(_stems_finding, norms)))


@lru_cache(20_000)
def _stems_finding(norm: Norm) -> tuple[str, ...]:
    return tuple(key.term.stems[0] for key in keys_finding(norm))
