"""What the imported laws say about norms. Bulk functions make a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from corpus.norms import laws, outline
from corpus.norms.grammar import SECTION_LABELS
from corpus.norms.norm import Norm, Part
from corpus.norms.subdivisions import is_cited, lines_of, parts_below
from corpus.statutes.completion import choices
from corpus.statutes.models import Provision, Statute


class WordingLine(NamedTuple):
    level: int
    text: str
    is_cited: bool


class WordingSubsection(NamedTuple):
    number: str
    lines: list[WordingLine]
    is_cited: bool


@dataclass(frozen=True)
class ProvisionText:
    norm: Norm
    law_title: str
    is_imported: bool = False  # the law is
    is_missing: bool = False
    heading: str = ""
    division: str = ""
    status: str = ""  # the last amendment that the text includes
    subsections: tuple[WordingSubsection, ...] = ()  # all that the provision has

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


def wording(norm: Norm) -> ProvisionText:
    statute = Statute.objects.filter(law=norm.law).first()
    if statute is None:
        return ProvisionText(norm, laws.title_of(norm.law))
    address = _address(norm)
    provision = statute.provisions.filter(place=address.place).first()
    is_missing = _is_missing(norm, provision)
    if provision is None:
        return ProvisionText(norm, statute.title, True, is_missing, status=statute.status)
    subsections = tuple(_subsection(number, text, address) for number, text in provision.subsections)
    return ProvisionText(
        norm,
        statute.title,
        True,
        is_missing,
        provision.heading,
        provision.division,
        statute.status,
        subsections,
    )


def headings(norms: Iterable[Norm]) -> dict[Norm, str]:
    """The headings of those norms that have one. A whole law has its title."""
    norms = set(norms)
    titles = {norm: laws.title_of(norm.law) for norm in norms if norm.law and not norm.path}
    titles |= {norm: provision.heading for norm, provision in _provisions(norms).items()}
    return {norm: title for norm, title in titles.items() if title}


def missing(norms: Iterable[Norm]) -> set[Norm]:
    """The norms whose law is imported, and lacks or has repealed their section or Absatz."""
    norms = set(norms)
    imported = set(Statute.objects.filter(law__in={norm.law for norm in norms}).values_list("law", flat=True))
    norms = {norm for norm in norms if norm.law in imported}
    provisions = _provisions(norms)
    return {norm for norm in norms if _is_missing(norm, provisions.get(norm))}


def complete(typed: str) -> list[tuple[Norm, str]]:
    """Choices with their headings, best first. Only imported laws have headings to show and search."""
    norms = choices(typed)
    titles = headings(norms)
    return [(norm, titles.get(norm, "")) for norm in norms]


def finer(norm: Norm) -> list[Norm]:
    """The norms one level down: Absätze, and in an imported law also sentences, numbers and letters."""
    address = _address(norm)
    provision = Provision.objects.filter(statute=norm.law, place=address.place).first()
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


def _provisions(norms: set[Norm]) -> dict[Norm, Provision]:
    keys = {norm: (norm.law, _address(norm).place) for norm in norms if norm.path}
    rows = Provision.objects.filter(
        statute__in={law for law, _ in keys.values()}, place__in={place for _, place in keys.values()}
    )
    found = {(row.statute_id, row.place): row for row in rows.only("statute", "place", "heading", "numbers")}
    return {norm: found[key] for norm, key in keys.items() if key in found}


def _is_missing(norm: Norm, provision: Provision | None) -> bool:
    """Annexes are laid out too freely to tell."""
    if not norm.path or norm.marker not in SECTION_LABELS:
        return False
    return provision is None or _address(norm).subsection not in ("", *provision.numbers)


def _leading_to_cited(lines: list[WordingLine]) -> list[WordingLine]:
    """The cited items, the items that hold them, and the text around the list."""
    kept: list[WordingLine] = []
    level = 1  # a line above this level belongs to what has been kept
    for line in reversed(lines):
        if line.is_cited or line.level < level:
            kept.append(line)
            level = max(line.level, 1)
    return kept[::-1] if any(line.is_cited for line in kept) else lines


def _subsection(number: str, text: str, address: _Address) -> WordingSubsection:
    is_meant = number == address.subsection
    lines = [
        WordingLine(line.level, line.text, is_meant and is_cited(line, address.parts))
        for line in lines_of(text)
    ]
    return WordingSubsection(number, lines, is_meant and bool(number))
