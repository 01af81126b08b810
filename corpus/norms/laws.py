"""The names of laws: the federal register, which `tools.law_tables` computes, and a curated table."""

import gzip
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from corpus.norms import outline
from corpus.norms.grammar import ROMAN

TABLES = Path(__file__).parent / "data"
_PUNCTUATION = re.compile(r"[\W_]+")
_INSIDE_WORDS = re.compile(r"[^\w\s]+")
_ENDING = re.compile(r"(?<=\w)(?:e[nmr]?s?|s)\b")
_EU_ACT = re.compile(r"E(?:U|W?G)(?:V|RL|RaBes|Bes) \d")
_BOOK = re.compile(r"SGB ([IVX]+)")
_YEAR = re.compile(r" (?:19|20)\d\d(?:-\d\d)?$")
_BY_CASE = {"ATG": "AltTZG"}  # AtG is the Atomgesetz


class Law(NamedTuple):
    """A law by its usual abbreviation. Some names stand for one version of it."""

    name: str
    version: str = ""


class _Curated(NamedTuple):
    by_abbreviation: dict[str, Law]
    by_title: dict[str, str]
    titles: dict[str, str]
    markers: dict[str, str]
    juris_names: dict[Law, str]


def abbreviation_key(name: str) -> str:
    return _PUNCTUATION.sub("", name).casefold()


def title_key(title: str) -> str:
    """A title without case, punctuation and inflection."""
    return " ".join(_ENDING.sub("", _INSIDE_WORDS.sub("", title).casefold()).split())


def by_abbreviation(name: str) -> Law | None:
    key = abbreviation_key(_BY_CASE.get(name, name))
    if law := _curated().by_abbreviation.get(key):
        return law
    laws = _lookup("abbreviations", key)
    return Law(name if name in laws else laws[0]) if laws else None


def by_title(key: str) -> str:
    """The law with this `title_key`, or nothing."""
    return _curated().by_title.get(key) or "".join(_lookup("title-keys", key)[:1])


def registered_under(key: str) -> list[str]:
    """Every law that the federal register lists under this `title_key`."""
    return _lookup("title-keys", key)


def without_year(name: str) -> str:
    return _YEAR.sub("", name)


def opens_title(key: str) -> bool:
    """Whether some title goes on after the words of this `title_key`."""
    return key in _curated_openings() or any(_starting("title-keys", key + " "))


def title_of(law: str) -> str:
    return _curated().titles.get(law) or "".join(_lookup("titles", law)[:1])


def marker_of(law: str) -> str:
    """What the law counts: "§", "Art.", "Nr." or, in tax guidelines, "Abschn.", "R" or "H"."""
    return _curated().markers.get(law) or ("Art." if _EU_ACT.match(law) else "§")


def juris_name(law: Law) -> str:
    """The name and version as juris prints them."""
    names = _curated().juris_names
    if law in names:
        return names[law]
    name = names.get(Law(law.name), law.name)
    if book := _BOOK.fullmatch(name):
        name = f"SGB {ROMAN.get(book[1], book[1])}"
    return f"{name} {law.version}".rstrip()


def is_well_known(law: str) -> bool:
    return law in _curated().markers or law in outline.laws()


def complete_laws(prefix: str, limit: int = 10) -> list[str]:
    """The laws whose abbreviation or title begins so: well-known ones first, then short ones."""
    key, words = abbreviation_key(prefix), title_key(prefix)
    if not key:
        return []
    curated = _curated()
    abbreviated = {law.name for name, law in curated.by_abbreviation.items() if name.startswith(key)}
    abbreviated.update(row[1] for row in _starting("abbreviations", key))
    titled = {law for title, law in curated.by_title.items() if title.startswith(words)}
    titled.update(row[1] for row in islice(_starting("title-keys", words), 500))
    exact = by_abbreviation(prefix)

    def rank(law: str) -> tuple[bool, bool, bool, int, str]:
        return Law(law) != exact, not is_well_known(law), law not in abbreviated, len(law), law

    return sorted(abbreviated | titled, key=rank)[:limit]


def curated_rows(table: str) -> list[list[str]]:
    lines = (TABLES / f"{table}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _rows(table: str) -> list[str]:
    """A register's sorted lines. Searching them is quicker than building a dictionary at each start."""
    return gzip.decompress((TABLES / f"{table}.tsv.gz").read_bytes()).decode().split("\n")


def _starting(table: str, prefix: str) -> Iterator[list[str]]:
    rows = _rows(table)
    for index in range(bisect_left(rows, prefix), len(rows)):
        if not rows[index].startswith(prefix):
            return
        yield rows[index].split("\t")


def _lookup(table: str, key: str) -> list[str]:
    return next(_starting(table, key + "\t"), [])[1:]


@cache
def _curated() -> _Curated:
    curated = _Curated({}, {}, {}, {}, {})
    for law, curated_marker, juris, aliases, titles in curated_rows("curated-laws"):
        curated.markers[law] = curated_marker
        curated.titles[law] = titles.partition("|")[0]
        curated.by_title.update((title_key(title), law) for title in titles.split("|"))
        if juris:
            curated.juris_names[Law(law)] = juris
        for alias in filter(None, (law, juris, *aliases.split("|"))):
            name, _, version = alias.partition("=")
            curated.by_abbreviation[abbreviation_key(name)] = Law(law, version)
            if version:
                curated.juris_names.setdefault(Law(law, version), name)
    return curated


@cache
def _curated_openings() -> frozenset[str]:
    titles = map(str.split, _curated().by_title)
    return frozenset(" ".join(words[:length]) for words in titles for length in range(1, len(words)))
