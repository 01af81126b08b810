"""What the imported laws say about norms, as of a decision's date if one is given.

Bulk functions make a fixed number of queries.
"""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from corpus.norms import laws, outline
from corpus.norms.grammar import SECTION_LABELS
from corpus.norms.norm import Norm, Part
from corpus.norms.subdivisions import is_cited, lines_of, parts_below
from corpus.statutes.completion import choices
from corpus.statutes.models import Provision
from corpus.statutes.versions import DatedVersion, versions_on

OMISSION = "…"


class WordingLine(NamedTuple):
    level: int
    text: str
    is_cited: bool
    is_unmarked: bool = False


class WordingSubsection(NamedTuple):
    number: str
    lines: list[WordingLine]
    is_cited: bool


@dataclass(frozen=True)
class ProvisionText:
    norm: Norm
    law_title: str
    dated: DatedVersion | None = None  # none where the law is not imported
    is_missing: bool = False
    heading: str = ""
    division: str = ""
    subsections: tuple[WordingSubsection, ...] = ()  # all that the provision has

    @property
    def is_imported(self) -> bool:
        return self.dated is not None

    @property
    def status(self) -> str:
        """The last amendment that the text includes."""
        return self.dated.version.status if self.dated else ""

    @property
    def cited(self) -> list[WordingSubsection]:
        """The cited Absatz, or all where none is named. Of a list, only the cited item."""
        named = [subsection for subsection in self.subsections if subsection.is_cited] or self.subsections
        return [subsection._replace(lines=_leading_to_cited(subsection.lines)) for subsection in named]


class _Address(NamedTuple):
    """Where a norm lies: its provision's place, and the way on inside it."""

    place: str
    subsection: str
    parts: tuple[Part, ...]


def wording(norm: Norm, date: datetime.date | None = None) -> ProvisionText:
    dated = versions_on({norm.law}, date).get(norm.law)
    if dated is None:
        return ProvisionText(norm, laws.title_of(norm.law))
    address, title = _address(norm), dated.version.title
    provision = dated.version.provisions.filter(place=address.place).first()
    is_missing = _is_missing(norm, provision)
    if provision is None:
        return ProvisionText(norm, title, dated, is_missing)
    subsections = tuple(_subsection(number, text, address) for number, text in provision.subsections)
    return ProvisionText(norm, title, dated, is_missing, provision.heading, provision.division, subsections)


def headings(norms: Iterable[Norm], date: datetime.date | None = None) -> dict[Norm, str]:
    """The headings of those norms that have one. A whole law has its title.

    Where the stored law is not that of `date`, the heading begins by saying so. A provision that the stored
    law lacks has these words alone.
    """
    norms = set(norms)
    versions = versions_on({norm.law for norm in norms}, date)
    provisions = _provisions(norms, versions)
    titles = {norm: laws.title_of(norm.law) for norm in norms if norm.law and not norm.path}
    for norm in norms:
        provision = provisions.get(norm)
        heading = provision.heading if provision else ""
        if norm.law in versions and (heading or _is_missing(norm, provision)):
            titles[norm] = ": ".join(filter(None, (versions[norm.law].caveat, heading)))
    return {norm: title for norm, title in titles.items() if title}


def missing(norms: Iterable[Norm], date: datetime.date | None = None) -> set[Norm]:
    """The norms whose law is imported, and lacks or has repealed their section or Absatz."""
    norms = set(norms)
    versions = versions_on({norm.law for norm in norms}, date)
    provisions = _provisions(norms, versions)
    return {norm for norm in norms if norm.law in versions and _is_missing(norm, provisions.get(norm))}


def complete(typed: str) -> list[tuple[Norm, str]]:
    """Choices with their headings, best first. Only imported laws have headings to show and search."""
    norms = choices(typed)
    titles = headings(norms)
    return [(norm, titles.get(norm, "")) for norm in norms]


def finer(norm: Norm, date: datetime.date | None = None) -> list[Norm]:
    """The norms one level down: Absätze, and in an imported law also sentences, numbers and letters."""
    address = _address(norm)
    dated = versions_on({norm.law}, date).get(norm.law)
    provision = dated.version.provisions.filter(place=address.place).first() if dated else None
    if provision is None:
        numbers = outline.subsections(norm.law, norm.section) if len(norm.path) == 1 else []
        below = [Part("Abs.", number) for number in numbers]
    elif provision.numbers and not address.subsection and not address.parts:
        below = [Part("Abs.", number) for number in provision.numbers]
    else:
        below = parts_below(dict(provision.subsections).get(address.subsection, ""), address.parts)
    return [Norm.from_path(norm.law, (*norm.path, part), version=norm.version) for part in below]


def _address(norm: Norm) -> _Address:
    path = norm.path
    length = 2 if len(path) > 1 and path[1].label == "§" else 1
    place, rest = " ".join(map(str, path[:length])), path[length:]
    if rest and rest[0].label == "Abs.":
        return _Address(place, rest[0].number, rest[1:])
    return _Address(place, "", rest)


def _provisions(norms: set[Norm], versions: dict[str, DatedVersion]) -> dict[Norm, Provision]:
    keys = {
        norm: (versions[norm.law].version.pk, _address(norm).place)
        for norm in norms
        if norm.path and norm.law in versions
    }
    rows = Provision.objects.filter(
        version__in={version for version, _ in keys.values()}, place__in={place for _, place in keys.values()}
    )
    found = {(row.version_id, row.place): row for row in rows.only("version", "place", "heading", "numbers")}
    return {norm: found[key] for norm, key in keys.items() if key in found}


def _is_missing(norm: Norm, provision: Provision | None) -> bool:
    """Annexes are laid out too freely to tell."""
    if not norm.path or norm.marker not in SECTION_LABELS:
        return False
    return provision is None or _address(norm).subsection not in ("", *provision.numbers)


def _leading_to_cited(lines: list[WordingLine]) -> list[WordingLine]:
    """The cited items, the items that hold them, and the text around the list. Gaps are shown.

    A list with an item that has no mark is shown whole: there is no telling which items that one governs.
    """
    deepest = min((line.level for line in lines if line.is_cited), default=0)
    if not deepest or any(line.is_unmarked and line.level <= deepest for line in lines):
        return lines
    kept: list[WordingLine] = []
    level = 1  # a line above this level belongs to what has been kept
    for line in reversed(lines):
        if line.is_cited or line.level < level:
            kept.append(line)
            level = max(line.level, 1)
        else:
            if kept and kept[-1].text == OMISSION:
                kept.pop()
            kept.append(WordingLine(line.level, OMISSION, False))
    return kept[::-1]


def _subsection(number: str, text: str, address: _Address) -> WordingSubsection:
    is_meant = number == address.subsection
    lines = [
        WordingLine(line.level, line.text, is_meant and is_cited(line, address.parts), line.is_unmarked)
        for line in lines_of(text)
    ]
    return WordingSubsection(number, lines, is_meant and bool(number))
