"""Finds the statute citations in a text, and the references to commentaries that look like them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from corpus.norms import commentary, lands
from corpus.norms.agreements import agreement
from corpus.norms.context import ShortNames, Unnamed, infer_annexes, infer_laws, settle_lists
from corpus.norms.full_titles import end_of_source
from corpus.norms.grammar import COMMON_PLACES, GAP, SECTION_LABELS, VERSION, VERSION_MARK
from corpus.norms.land_context import with_lands
from corpus.norms.law_names import (
    ABBREVIATION,
    LawMention,
    abbreviated_law,
    looks_like_statute,
    spelled_law_at,
    with_version,
)
from corpus.norms.laws import Law, is_well_known, marker_of
from corpus.norms.norm import Citation
from corpus.norms.places import norms_at
from corpus.norms.rules import find_rules
from corpus.norms.versions import NAMED_VERSION, version_before_name, version_in, version_of

_VERSIONS = rf"(?>(?:\s{VERSION}){{0,3}})"
_EARLY_VERSION = rf"(?>\s(?P<early>{VERSION_MARK}|[(<]\s?{VERSION_MARK}\s?[)>])|)"
_BRIDGE = rf"{GAP}(?>analog\s|entsprechend\s(?=[A-Z])|)(?>(?P<article>(?:de[rs]|zu[mr]|diese[rs])\s+)?)"
_ABBREVIATED = rf"(?P<abbreviation>{ABBREVIATION})(?P<version>{_VERSIONS})"
# This only notes that a name may begin here.
_SPELLED = r"(?P<word>(?!R(?:d?n|dnr|dNr|d?z)\b)(?=[A-ZÄÖÜ0-9]|(?<=de[rs]\s)|[a-zäöü-]{4,20}sche[ns]?\s))"
_CANDIDATE = re.compile(
    rf"(?P<places>{COMMON_PLACES}){_EARLY_VERSION}(?>{_BRIDGE}(?:{_ABBREVIATED}|{_SPELLED})|)"
)
_NAME = re.compile(rf"{_ABBREVIATED}|{_SPELLED}")
_ADJECTIVES = re.compile(
    r"(?:(?:[a-zäöüß-]{2,30},?|Kraft|Streitjahr|\d[\d.]{1,9}|(?<=\.\s)[A-Z][a-zä]{2,8})\s){0,9}"
    r"(?:(?!(?:gegen|neben|zwischen|wegen|einen|diesen|[smk]einen|ihren|deren|dessen)\s)[a-zäöüß-]{3,30}en"
    r"|[\w-]{3,30}sche[ns]?|sog\.|Berliner|Thüringer|Hamburger|Bremer|Brandenburger|Bonner)\s"
)
_OF_A_PLACE = re.compile(r"(?:sche[ns]?|[Ss]chweizer|ausländ\w+)$")
_HOME = re.compile(r"(?:bundes)?deutsche|europäische|inländische", re.IGNORECASE)
_SECTION_AFTER_ANNEX = re.compile(r",\s(?=§)")
_SOURCE_MAY_FOLLOW = re.compile(r",?\s[(<]?(?:in\s|i\.?\s?d|vom\s|hier\s)")
# Unless they are cited so, "BV" and "GBV" are a Betriebsvereinbarung, which is the parties' own text.
_WORKS_AGREEMENTS = {"BayVerf": "Art", "GBV": "§", "KBV": "§"}
_FOOTNOTE_MARK = re.compile(
    r"\[(?<= \[)\d{1,3}(?:[a-z]|[-–, \d]{1,20})?\]"
)  # as the readers write a raised number
_HAS_VERSION = re.compile(r"[an]F|vom")
# Insurers' standard terms: "AVB", "BB-BUZ", "AFB".
_TERMS = re.compile(r"\w\wB \d\d|A[A-Z][a-z]?B(?:[-/]\w+)?|B(?:B|UZ|BR)(?:[-/]\w+)?|AVB\w+|MB/[A-Z]+")
_SECTIONS = ("§", "Art", "Para")
_LATE_VERSION = re.compile(_VERSIONS)
_LAW_BEFORE = re.compile(rf"(?<![\w/-])({ABBREVIATION})({_VERSIONS})\s$")
_ENDING_IN_A_WORD = ("TA Lärm ", "TA Luft ", "AGB-Banken ", "AGB-Sparkassen ")
_LIST_GOES_ON = re.compile(r"(?:,|\sund|\ssowie|\si\.?\s?V\.?\s?m\.?)\s(?=\d)")
_GOES_ON = re.compile(f"{_SOURCE_MAY_FOLLOW.pattern}|{_LIST_GOES_ON.pattern}")  # one test for most citations
_SERIAL_NUMBER = re.compile(r"\s\d+[/.]\d")  # of a docket number
_LONGEST_SEQUEL = 200
_OTHER_DOCUMENT = re.compile(r"\w*(?:[Vv]ertrag|[Ss]atzung|[Bb]edingungen|[Vv]ereinbarung|AGB)")


def find_citations(text: str, *, implicit_laws: bool = True, court: str = "") -> list[Citation]:
    """The citations in the order of the text.

    With `implicit_laws`, a bare "§ 5" takes its law from the citations around it. That is wrong for a
    contract, where it means the contract's own clause. The deciding `court` tells whose "KAG" is meant.
    """
    if "[" in text:
        text = _FOOTNOTE_MARK.sub(lambda mark: " " * len(mark[0]), text)
    citations: list[Citation] = []
    unnamed: list[Unnamed] = []
    annexes: list[Unnamed] = []
    lists: dict[int, str] = {}  # the places that may be read in several ways, by their citation's start
    names = ShortNames(text)
    for match in _CANDIDATE.finditer(text):
        start, places = match.start(), match["places"]
        if places[0] != "§" and text[start - 1 : start].isalpha():
            continue
        is_section = places.startswith(_SECTIONS)
        if not is_section and (cut := _SECTION_AFTER_ANNEX.search(places)):
            annexes.append(Unnamed(start, start + cut.start(), places[: cut.start()], "", False))
            match = _CANDIDATE.match(text, start + cut.end()) or match
            start, places, is_section = match.start(), match["places"], True
        mention = _law_after(match, names)
        if not mention and (match["article"] or match.lastgroup == "word"):
            mention = _law_after_adjectives(match, names)
        if not mention and _SOURCE_MAY_FOLLOW.match(text, match.end("places")):
            mention = _law_after_version(text, match.end("places"), names)
        end = mention.end if mention else match.end("early" if match["early"] else "places")
        if commentary.is_reference(text, start, end):
            continue
        if mention:
            if _is_cited(mention, places, implicit_laws):
                law = with_version(mention.law, match["early"]) if match["early"] else mention.law
                spelled = end != match.end()
                goes_on = spelled or _GOES_ON.match(text, end)
                if goes_on and (spelled or _SOURCE_MAY_FOLLOW.match(text, end)):
                    law, end = _with_source(text, law, end, spelled)
                citations.append(Citation(start, end, norms_at(places, law)))
                if places[1] == "§" and "Abs" in places:
                    lists[start] = places
                if goes_on and is_section and _LIST_GOES_ON.match(text, end):
                    citations += _sequels(text, end, "Artt." if places[0] == "A" else "§§")
        elif law_first := _law_before(text, start, citations[-1].end if citations else 0):
            begins, law = law_first
            if is_section or marker_of(law.name) not in SECTION_LABELS:
                citations.append(Citation(begins, end, norms_at(places, law)))
        elif not is_section:
            if "An" in places or places.startswith("Zeichen"):
                annexes.append(Unnamed(start, end, places, "", bool(match["article"])))
        elif implicit_laws and not commentary.follows_work(text, start):
            is_foreign = bool(match["article"] or _OTHER_DOCUMENT.match(text, end + 1))
            unnamed.append(Unnamed(start, end, places, match["early"] or "", is_foreign))
    if citations and (unnamed or annexes):
        inferred = infer_laws(text, unnamed, citations) + infer_annexes(text, annexes, citations)
        citations = sorted(citations + inferred)
    if rules := find_rules(text):
        citations = sorted(citations + rules, key=lambda citation: (citation.start, -citation.end))
    if len(citations) > 1:
        citations = _without_overlaps(settle_lists(citations, lists) if lists else citations)
    return with_lands(text, citations, court) if citations else citations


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


def _law_after_adjectives(match: re.Match[str], names: ShortNames) -> LawMention | None:
    """As in "des deutschen Umwandlungssteuergesetzes", "des früheren AuslG" and "des Berliner IFG"."""
    words = _ADJECTIVES.match(match.string, match.end("article") if match["article"] else match.end())
    name = _NAME.match(match.string, words.end()) if words else None
    if not words or not name or any(map(_is_foreign, words[0].split())):
        return None
    mention = _law_after(name, names)
    if not mention:
        return None
    law = mention.law
    code = next(filter(None, map(lands.of_adjective, words[0].split())), "")
    if code and " " not in law.name and not lands.split_land(law.name):
        law = lands.land_law(law.name, code)
    return mention._replace(law=with_version(law, "" if law.version else version_in(words[0])))


def _law_after_version(text: str, start: int, names: ShortNames) -> LawMention | None:
    """As in "§ 5 in der alten Fassung des VVG". A little-known name there is an amending act's."""
    version, at = version_before_name(text, start) or ("", 0)
    name = _NAME.match(text, at) if at else None
    mention = _law_after(name, names) if name else None
    if not mention or not is_well_known(mention.law.name):
        return None
    return mention._replace(law=with_version(mention.law, version))


def _is_foreign(word: str) -> bool:
    """ "österreichischen" and "Schweizer" name a law that only shares its title with a German one."""
    return bool(_OF_A_PLACE.search(word)) and not lands.of_adjective(word) and not _HOME.match(word)


def _is_cited(mention: LawMention, places: str, implicit_laws: bool) -> bool:
    """A name that no table lists needs a § before it, or must look like a law's."""
    name = mention.law.name
    if name in _WORKS_AGREEMENTS and not places.startswith(_WORKS_AGREEMENTS[name]):
        return False
    if mention.known:
        return True
    if places.startswith(_SECTIONS):
        return implicit_laws or looks_like_statute(name)
    if places.startswith("Tarifstelle") or (agreement(name) and not places.startswith("Präambel")):
        return True
    return bool(_TERMS.fullmatch(name)) or ("An" in places and looks_like_statute(name) and " " not in name)


def _with_source(text: str, law: Law, end: int, spelled: bool) -> tuple[Law, int]:
    """The law in the version that is named after it, and the end of the whole citation."""
    source_end = end_of_source(text, end, spelled)
    named = NAMED_VERSION.match(text, end) or NAMED_VERSION.match(text, source_end)
    version = version_of(named) if named else ""
    is_new = version and not _HAS_VERSION.search(law.version)
    return (with_version(law, version) if is_new else law), source_end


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
    last = text[max(start - 2, 0)]
    if not (last.isupper() or last.isdigit() or text.endswith(_ENDING_IN_A_WORD, 0, start)):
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
