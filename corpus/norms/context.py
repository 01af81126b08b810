"""Laws that only the rest of the document reveals: short names that it defines, and laws left unnamed."""

import re
from bisect import bisect_left
from typing import NamedTuple

from corpus.norms import agreements, outline
from corpus.norms.full_titles import dated_law_at
from corpus.norms.law_names import (
    ABBREVIATION,
    EU_ACT,
    LawMention,
    abbreviated_law,
    eu_law,
    looks_like_statute,
    spelled_law_at,
    with_version,
)
from corpus.norms.laws import Law, marker_of
from corpus.norms.norm import Citation, Norm
from corpus.norms.places import norms_at, possible_readings, read_places

MOST_SHORT_NAMES = 40  # each costs one search through the text
_TITLE_LENGTH = 450
_NEAR = 80
_ACT_MEMORY = 3_000

_DEFINING = (
    r"(?:im\s[Ff]olgenden|[Nn]achfolgend|[Nn]achstehend|[Kk]ünftig|fortan|kurz)(?:\s(?:auch|nur|kurz))?"
)
DEFINITION = re.compile(rf"(?:[(\[]|[-–;]\s|{_DEFINING}:?\s)[„\"]?$")
_TITLE_START = re.compile(
    r"\b(?:Verordnung|Richtlinie|Rahmenbeschluss|VO|RL|Gesetz|[A-ZÄÖÜ][\w-]{1,80}(?:gesetz|ordnung))"
)
_AGREEMENT = re.compile(r"\b\w{0,20}[Tt]arifvertrag")
_WORD = re.compile(r"[\w-]{1,80}")
_DIRECTIVE = re.compile(r"R(?:ichtlinie|L)\s(?:\(E|\d)")
_REGULATION = re.compile(r"V(?:erordnung|O)\s(?:\(E|Nr|\d)")
_GENERIC_ACT = re.compile(r"(?:Richtlinie|Verordnung|RL|VO)$")
_TITLE_WITH_ABBREVIATION = re.compile(
    r"(?:\w{1,40}(?:e[nrs]?|-,|-\sund)\s){0,3}[\w-]{0,80}(?:[Gg]esetz|[Oo]rdnung)(?:buch)?(?:es|s)?\b(?P<rest>[^§;()\n]{0,220}?)"
    rf"\s(?:[(\[<]\s?(?:[^§()\n]{{0,60}}?[-–:,]\s)?|[-–]\s)(?P<abbreviation>{ABBREVIATION})(?:\s\d{{4}})?(?:\s?[-–])?[)\]\s,;]"
)
_POSSESSIVES = ("dessen ", "deren ", "seinem ", "seinen ", "ihrem ", "ihren ")
_NAME = re.compile(
    rf"\b(?!(?<=[/(<])E(?:U|W?G)\b)(?:(?P<abbreviation>{ABBREVIATION})|Richtlinie|Verordnung"
    r"|[A-ZÄÖÜ][\w-]{0,60}(?:esetz|rdnung|ertrag|plan|atzung|ereinbarung|edingungen))"
)
_ANNEXED_TO = re.compile(r"\s\(?zu\s")
_TOGETHER_WITH = re.compile(r"\s(?:i\.?\s?V\.?\s?m\.?|in\sVerbindung\smit)\s(?:de[mr]\s|lfd\.\s)?")
_HEADING = re.compile(r"\s*(?:\n|$|[-–:]?\s?[A-ZÄÖÜ(])")


class Unnamed(NamedTuple):
    """Places without a law beside them."""

    start: int
    end: int
    places: str
    version: str
    is_foreign: bool  # they belong to something that is no law: "§ 5 des Vertrags"


class ShortNames:
    """The names that one document gives to laws: "Richtlinie 2008/94/EG (im Folgenden: InsRL)"."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._defined: dict[str, Law | None] = {}

    def law_at(self, start: int) -> LawMention | None:
        """The law whose spelled-out name begins here."""
        mention = spelled_law_at(self._text, start)
        if mention and mention.known:
            return mention
        if titled := _TITLE_WITH_ABBREVIATION.match(self._text, start):
            found = abbreviated_law(titled["abbreviation"])
            if found and (found[1] or looks_like_statute(found[0].name)):
                return LawMention(found[0], titled.end("rest"), known=True)
        word = _WORD.match(self._text, start)
        may_be_defined = word and (mention or word[0].lower().endswith(("richtlinie", "verordnung")))
        if word and may_be_defined and (law := self.law_called(word[0], start)):
            return LawMention(law, word.end(), known=True)
        if not mention and (dated := dated_law_at(self._text, start)):
            return LawMention(*dated, known=True)
        return mention

    def law_called(self, name: str, at: int) -> Law | None:
        if _GENERIC_ACT.match(name):
            return self._last_act(name, at)
        if name not in self._defined and len(self._defined) < MOST_SHORT_NAMES:
            self._defined[name] = self._definition(name)
        return self._defined.get(name)

    def _definition(self, name: str) -> Law | None:
        """The listed law whose title stands before the name's first use, if that use defines it."""
        first = self._text.find(name)
        if not DEFINITION.search(self._text, max(first - 30, 0), first):
            return None
        earliest = max(first - _TITLE_LENGTH, self._text.rfind("\n", max(first - _TITLE_LENGTH, 0), first), 0)
        if name in agreements.KINDS:
            starts = [title.start() for title in _AGREEMENT.finditer(self._text, earliest, first)]
            spelled = agreements.spelled_agreement_at(self._text, starts[-1]) if starts else None
            return spelled[0] if spelled else None
        law = None
        for title in _TITLE_START.finditer(self._text, earliest, first):
            mention = spelled_law_at(self._text, title.start())
            is_amended = "ung der " in self._text[max(title.start() - 8, 0) : title.start()] and law
            if mention and mention.known and mention.end <= first and not is_amended:
                is_act = EU_ACT.match(self._text, title.start())
                law = mention.law if is_act or first - mention.end < _NEAR // 2 else None
        return law

    def _last_act(self, name: str, at: int) -> Law | None:
        """The directive or regulation that was last named."""
        opening = _DIRECTIVE if name[0] == "R" else _REGULATION
        starts = [found.start() for found in opening.finditer(self._text, max(at - _ACT_MEMORY, 0), at)]
        act = EU_ACT.match(self._text, starts[-1]) if starts else None
        return eu_law(act) if act else None


def infer_laws(text: str, unnamed: list[Unnamed], citations: list[Citation]) -> list[Citation]:
    """Citations for those unnamed places whose law the named ones make likely."""
    starts = [citation.start for citation in citations]
    cited: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for citation in citations:
        for norm in citation.norms:
            cited.setdefault((norm.marker, norm.section), []).append((citation.start, norm.law))
    foreign: set[tuple[str, str]] = set()
    inferred = []
    for start, end, places, version, is_foreign in unnamed:
        section = read_places(places)[0].path[0]
        if is_foreign or (text[start - 1 : start] in "\n" and _HEADING.match(text, end)):
            foreign.add(section)
            continue
        index = bisect_left(starts, start)
        if text.endswith(_POSSESSIVES, 0, start):
            law = _last_named(text, start)
        else:
            ahead = citations[index : index + 1]
            law = _law_ahead(text, end, section, ahead) or _nearest(cited.get(section), start)
            if not law and section not in foreign and index:
                law = _law_behind(text, start, section, citations[index - 1])
        if law:
            inferred.append(Citation(start, end, norms_at(places, with_version(Law(law), version))))
    return inferred


def infer_annexes(text: str, annexes: list[Unnamed], citations: list[Citation]) -> list[Citation]:
    """An annex belongs to the law that it is "zu § 41 StVO" of, or that it is cited "i.V.m."."""
    starts = [citation.start for citation in citations]
    inferred = []
    for start, end, places, _, is_foreign in annexes:
        index = bisect_left(starts, start)
        if index < len(starts) and _ANNEXED_TO.fullmatch(text, end, starts[index]):
            norm = citations[index].norms[0]
        elif index and not is_foreign and _TOGETHER_WITH.fullmatch(text, citations[index - 1].end, start):
            norm = citations[index - 1].norms[-1]
            if _NAME.match(text, end + 1) or text.startswith(" zu", end):  # some other text's annex
                continue
        else:
            continue
        inferred.append(Citation(start, end, norms_at(places, Law(norm.law))))
    return inferred


def settle_lists(citations: list[Citation], lists: dict[int, str]) -> list[Citation]:
    """ "§§ 2 Abs. 1, 3" names § 2 Abs. 3 if the rest of the text cites that, and never § 3."""
    cited: set[tuple[str, str, str]] = set()

    def is_cited(norm: Norm) -> bool:
        if not cited:
            sure = (norm for start, _, norms in citations if start not in lists for norm in norms)
            cited.update((n.law, n.section, subsection) for n in sure for subsection in ("", n.subsection))
        return (norm.law, norm.section, norm.subsection) in cited

    def settled(citation: Citation) -> Citation:
        usual = citation.norms
        for norms in possible_readings(lists[citation.start], Law(usual[0].law, usual[0].version)):
            new, dropped = set(norms) - set(usual), set(usual) - set(norms)
            if all(map(is_cited, new)) and not any(map(is_cited, dropped)):
                return citation._replace(norms=norms)
        return citation

    return [settled(citation) if citation.start in lists else citation for citation in citations]


def _law_ahead(text: str, end: int, section: tuple[str, str], ahead: list[Citation]) -> str:
    """In "§ 5 (Haftung) und § 6 BGB" the law comes once, at the end."""
    if (
        not ahead
        or ahead[0].start - end > _NEAR
        or re.search(r"[.;:]\s[A-ZÄÖÜ]|\n", text[end : ahead[0].start])
    ):
        return ""
    norm = ahead[0].norms[0]
    return norm.law if norm.marker == section[0] and _may_have(norm.law, section[1]) else ""


def _last_named(text: str, start: int) -> str:
    """The law of "nach dessen § 2": the last law or agreement that is named, if that is a listed law."""
    names = list(_NAME.finditer(text, max(start - _TITLE_LENGTH, 0), start))
    for name in reversed(names):
        if not name["abbreviation"] or EU_ACT.match(text, name.start()):
            spelled = spelled_law_at(text, name.start())
            return spelled.law.name if spelled and spelled.known else ""
        if (found := abbreviated_law(name[0])) and (found[1] or looks_like_statute(name[0])):
            return found[0].name
    return ""


def _nearest(cited: list[tuple[int, str]] | None, start: int) -> str:
    """The law with which the same section was last cited, or else is first cited."""
    return cited[max(bisect_left(cited, (start, "")) - 1, 0)][1] if cited else ""


def _law_behind(text: str, start: int, section: tuple[str, str], behind: Citation) -> str:
    norm = behind.norms[-1]
    is_near = start - behind.end < 1_000 and text.find("\n", behind.end, start) < 0
    law = is_near and (_last_named(text, start) if _NAME.search(text, behind.end, start) else norm.law)
    return law if law and section[0] in (norm.marker, marker_of(law)) and _may_have(law, section[1]) else ""


def _may_have(law: str, section: str) -> bool:
    known = outline.sections(law)
    return not known or section in known
