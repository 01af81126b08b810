"""Finds the statute citations in a text, and the references to commentaries that look like them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from corpus.norms import commentary
from corpus.norms.context import ShortNames, Unnamed, infer_laws
from corpus.norms.full_titles import end_of_source
from corpus.norms.grammar import PLACES, VERSION, VERSION_MARK
from corpus.norms.law_names import (
    ABBREVIATION,
    LawMention,
    abbreviated_law,
    looks_like_statute,
    spelled_law_at,
    with_version,
)
from corpus.norms.laws import Law, marker_of
from corpus.norms.norm import Citation
from corpus.norms.places import norms_at

_VERSIONS = rf"(?>(?:\s{VERSION}){{0,3}})"
_EARLY_VERSION = rf"(?>\s(?P<early>{VERSION_MARK}|[(<]\s?{VERSION_MARK}\s?[)>])|)"
_BRIDGE = r"\s*+(?>analog\s|entsprechend\s(?=[A-Z])|)(?>(?P<article>(?:de[rs]|zu[mr]|diese[rs])\s+)?)"
_ABBREVIATED = rf"(?P<abbreviation>{ABBREVIATION})(?P<version>{_VERSIONS})"
_SPELLED = r"(?P<word>(?=[A-ZÄÖÜ0-9]|[a-zäöü-]{4,20}ischen\s))"  # only notes that a name may begin here
_CANDIDATE = re.compile(rf"(?P<places>{PLACES}){_EARLY_VERSION}(?>{_BRIDGE}(?:{_ABBREVIATED}|{_SPELLED})|)")
_SECTIONS = ("§", "Art", "Para")
_LATE_VERSION = re.compile(_VERSIONS)
_LAW_BEFORE = re.compile(rf"(?<![\w/-])({ABBREVIATION})({_VERSIONS})\s$")
_LIST_GOES_ON = re.compile(r"(?:,|\sund|\ssowie|\si\.?\s?V\.?\s?m\.?)\s(?=\d)")
_SERIAL_NUMBER = re.compile(r"\s\d+[/.]\d")  # of a docket number
_LONGEST_SEQUEL = 200
_OTHER_DOCUMENT = re.compile(r"\w*(?:[Vv]ertrag|[Ss]atzung|[Bb]edingungen|[Vv]ereinbarung|AGB)")


def find_citations(text: str, *, implicit_laws: bool = True) -> list[Citation]:
    """The citations in the order of the text.

    With `implicit_laws`, a bare "§ 5" takes its law from the citations around it. That is wrong for a
    contract, where it means the contract's own clause.
    """
    citations: list[Citation] = []
    unnamed: list[Unnamed] = []
    names = ShortNames(text)
    for match in _CANDIDATE.finditer(text):
        start, places = match.start(), match["places"]
        is_section = places.startswith(_SECTIONS)
        mention = _law_after(match, names)
        end = mention.end if mention else match.end("early" if match["early"] else "places")
        is_inside_word = places[0] != "§" and text[start - 1 : start].isalpha()
        if is_inside_word or commentary.is_reference(text, start, end):
            continue
        if mention:
            if mention.known or (is_section and (implicit_laws or looks_like_statute(mention.law.name))):
                end = end_of_source(text, end, spelled=end != match.end())
                citations.append(
                    Citation(start, end, norms_at(places, with_version(mention.law, match["early"] or "")))
                )
                if is_section and _LIST_GOES_ON.match(text, end):
                    citations += _sequels(text, end, "Artt." if places[0] == "A" else "§§")
        elif law_first := _law_before(text, start, citations[-1].end if citations else 0):
            begins, law = law_first
            if is_section or marker_of(law.name) == "Nr.":
                citations.append(Citation(begins, end, norms_at(places, law)))
        elif is_section and implicit_laws and not commentary.follows_work(text, start):
            is_foreign = bool(match["article"] or _OTHER_DOCUMENT.match(text, end + 1))
            unnamed.append(Unnamed(start, end, places, match["early"] or "", is_foreign))
    if citations and unnamed:
        citations = sorted(citations + infer_laws(text, unnamed, citations))
    return _without_overlaps(citations)


def find_commentary(text: str) -> list[Citation]:
    """References such as "Fischer, StGB, § 266 Rn. 164". The spans cover the places only."""
    references = []
    for match in _CANDIDATE.finditer(text):
        start, places = match.start(), match["places"]
        named = abbreviated_law(match["abbreviation"]) if match["abbreviation"] else None
        end = match.end() if named else match.end("places")
        is_reference = commentary.is_reference(text, start, end) or (
            not named and commentary.follows_work(text, start)
        )
        if is_reference and places.startswith(_SECTIONS):
            law = named[0] if named else commentary.law_before(text, start)
            references += [Citation(start, end, norms_at(places, law))] if law else []
    return references


def _law_after(match: re.Match[str], names: ShortNames) -> LawMention | None:
    if name := match["abbreviation"]:
        found = _abbreviated(name, match["version"])
        if found and found[1] and name not in ("EGV", "EUV"):  # a regulation's number may follow these
            return LawMention(found[0], match.end(), True)
        if spelled := spelled_law_at(match.string, match.start("abbreviation")):
            return spelled
        if found and not found[1] and (defined := names.law_called(name, match.start())):
            return LawMention(with_version(defined, match["version"]), match.end(), True)
        return LawMention(found[0], match.end(), found[1]) if found else None
    mention = names.law_at(match.end()) if match.lastgroup == "word" else None
    if not mention:
        return None
    version = _LATE_VERSION.match(match.string, mention.end)
    assert version  # it matches the empty text too
    return LawMention(with_version(mention.law, version[0]), version.end(), mention.known)


def _sequels(text: str, end: int, sign: str) -> Iterator[Citation]:
    """In "§§ 46 ArbGG, 91 ZPO" one sign serves several laws."""
    while link := _LIST_GOES_ON.match(text, end):
        match = _CANDIDATE.match(sign + text[link.end() : link.end() + _LONGEST_SEQUEL])
        if not match or not match["abbreviation"] or "§" in match["places"][len(sign) :]:
            return
        found = _abbreviated(match["abbreviation"], match["version"])
        end = link.end() + match.end() - len(sign)
        is_reference = _SERIAL_NUMBER.match(text, end) or commentary.is_reference(text, link.end(), end)
        if not found or not found[1] or is_reference:
            return
        yield Citation(
            link.end(), end, norms_at(match["places"], with_version(found[0], match["early"] or ""))
        )


@lru_cache(maxsize=5_000)
def _abbreviated(name: str, version: str) -> tuple[Law, bool] | None:
    found = abbreviated_law(name)
    return (with_version(found[0], version), found[1]) if found else None


def _law_before(text: str, start: int, earliest: int) -> tuple[int, Law] | None:
    """Where a known law's name begins that stands directly before a place: "BGB § 823"."""
    if start < 3 or not (text[start - 2].isupper() or text[start - 2].isdigit()):
        return None
    match = _LAW_BEFORE.search(text, max(start - 30, earliest), start)
    found = _abbreviated(match[1], match[2]) if match else None
    return (match.start(), found[0]) if match and found and found[1] else None


def _without_overlaps(citations: list[Citation]) -> list[Citation]:
    """A title may hold a citation of its own: "§ 1 der Verordnung zu § 5 BGB"."""
    kept = citations[:1]
    for citation in citations[1:]:
        if citation.start >= kept[-1].end:
            kept.append(citation)
    return kept
