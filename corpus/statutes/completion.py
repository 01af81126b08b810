"""Choices for a norm that is being typed: by number, by law, or by a word of its heading."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from corpus.norms import laws, outline
from corpus.norms.norm import Norm
from corpus.norms.notation import parse_chain
from corpus.norms.query import split_query
from corpus.statutes.models import Provision

CHOICES = 10
_LONGEST_INPUT = 200
# Where nothing else decides, these come first.
_CODES = ("BGB", "StGB", "ZPO", "StPO", "GG", "InsO", "HGB", "VwGO", "AO", "EStG", "FamFG", "GVG")
_OPEN_LABEL = re.compile(r"(?<=\w)\s(?:abs|satz|nr)\.?$", re.IGNORECASE)  # its number is yet to come
_NUMBER_FIRST = re.compile(r"((?:§+|art\w*\.?)?\s*\d.*?)\s*(?<![^\s\d])([^\W\d][\w/-]*)?", re.IGNORECASE)


def choices(typed: str) -> list[Norm]:
    typed = " ".join(unicodedata.normalize("NFC", typed[:_LONGEST_INPUT]).replace("\0", "").split())
    return list(dict.fromkeys(islice(_choices(typed), 2 * CHOICES)))[:CHOICES]


def _choices(typed: str) -> Iterator[Norm]:
    norms, words = split_query(_OPEN_LABEL.sub("", typed))
    whole = [norm for norm in norms if norm.law and norm.path and laws.by_abbreviation(norm.law)]
    if whole and not words:
        yield from whole
        if len(whole[-1].path) == 1:
            yield from _neighbours(whole[-1])
    elif begun := _NUMBER_FIRST.fullmatch(_OPEN_LABEL.sub("", typed)):
        if begun[2]:
            yield from _in_likely_laws(begun[0], "")  # the last word may be the numeral of "823 I"
        yield from _in_likely_laws(begun[1], begun[2] or "")
    else:
        named = list(map(Norm, laws.complete_laws(typed)))
        yield from (norm for norm in named[:3] if norm.law.casefold().startswith(typed.casefold()))
        yield from _by_heading(words, [norm.law for norm in norms if norm.law])
        yield from named


def _neighbours(norm: Norm) -> Iterator[Norm]:
    """A section's first Absätze, and then the sections whose number goes on: § 263a, after § 263."""
    for number in outline.subsections(norm.law, norm.section)[: CHOICES // 2]:
        yield replace(norm, subsection=number)
    longer = (section for section in outline.sections(norm.law) if section.startswith(norm.section))
    for section in sorted(longer, key=lambda section: (len(section), section.isdigit())):
        yield replace(norm, section=section)


def _in_likely_laws(place: str, beginning: str) -> list[Norm]:
    """The place in each law that begins so and may have it. Without a beginning, in the major codes."""
    names = laws.complete_laws(beginning, limit=60) if beginning else _CODES
    norms = [norm for law in names for norm in parse_chain(f"{place} {law}") if norm.law == law and norm.path]
    possible = (norm for norm in norms if outline.exists(norm) is not False)
    return sorted(possible, key=lambda norm: (not outline.exists(norm), _rank(norm.law)))


def _by_heading(words: str, within: list[str]) -> Iterator[Norm]:
    key = words.casefold()
    if len(key) < 3:
        return
    provisions = Provision.objects.filter(version__is_current=True)
    if within:
        provisions = provisions.filter(version__law__in=within)
    for word in key.split()[:6]:
        provisions = provisions.filter(heading_key__contains=word)
    found = provisions.values_list("heading_key", "version__law", "place")

    def rank(row: tuple[str, str, str]) -> tuple[bool, bool, bool, int]:
        heading, law, _ = row
        return not laws.is_well_known(law), law not in _CODES, not heading.startswith(key), len(heading)

    for _, law, place in sorted(found, key=rank)[:CHOICES]:
        yield from parse_chain(f"{place} {law}")[:1]


def _rank(law: str) -> int:
    return _CODES.index(law) if law in _CODES else len(_CODES)
