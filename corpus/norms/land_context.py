"""Gives a Land's law its Land: from the document's own definition, or else from the court."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache

from corpus.norms import lands
from corpus.norms.context import DEFINITION
from corpus.norms.laws import by_title, title_key
from corpus.norms.norm import Citation, Norm

_TITLE_LENGTH = 300
_NO_LAND = "-"  # the document defines the name as something that is no Land's law
_SOME_LAND = "?"  # it defines it as a Land's law, without naming the Land
_TITLE = re.compile(
    r"(?P<opened>[(\[–-]\s?)?(?<![\w-])(?:[\w-]{4,30}e[nrs]?\s)?"
    r"(?P<word>[\w-]{0,60}(?:[Gg]esetz|[Oo]rdnung|[Ss]atzung|[Vv]erfassung|[Vv]ertrag))(?:e?s)?\b"
)
_OTHER_ISSUER = re.compile(r"\bBundes\b|BGBl|Geschäftsordnung|[Ss]atzung|[Vv]ertrag|[Kk]irch(?:lich|enge)")
_LAND_ISSUER = re.compile(r"\bLandes[a-zäöü-]|\bG(?:VO?Bl|Bl|V\.)")
_MARKERS = {"WG": "§", "LV": "Art."}  # else these are the Wechselgesetz and a Leistungsverzeichnis
_WORD = re.compile(r"[\w-]+")
_FEDERAL = re.compile(r"[\s(-]{1,2}(?:des\s)?Bund(?:es)?\b")


@cache
def _doubtful_names() -> frozenset[str]:
    return lands.NAMESAKES | lands.shared_names()


def with_lands(text: str, citations: list[Citation], court: str) -> list[Citation]:
    """The citations, with "KAG" as "KAG NW" wherever the Land is certain."""
    cited = {citation.norms[0].law for citation in citations}
    if cited.isdisjoint(_doubtful_names()):
        return citations
    codes = {name: _land_of(name, text, court, cited) for name in cited & _doubtful_names()}
    return [
        citation._replace(norms=tuple(_in_land(norm, code) for norm in citation.norms))
        if (code := codes.get(citation.norms[0].law) or _by_its_articles(citation.norms[0], court))
        and not _FEDERAL.search(text, citation.start, citation.end + len(" (des Bundes)"))
        else citation
        for citation in citations
    ]


def chain_with_lands(chain: Iterable[Norm], court: str, cited: Iterable[Norm] = ()) -> tuple[Norm, ...]:
    """A decision's chain with the Länder that its citations have, or without those, its court."""
    chain = tuple(dict.fromkeys(chain))
    if _doubtful_names().isdisjoint(norm.law for norm in chain):
        return chain
    sections = {(norm.law, norm.section) for norm in cited}
    laws = {law for law, _ in sections}
    seat = lands.of_court(court)

    def placed(norm: Norm) -> Norm:
        if norm.law not in _doubtful_names() or (norm.law in laws and not _by_its_articles(norm, court)):
            return norm
        names = lands.in_each_land(norm.law)
        codes = [code for code, name in names.items() if (name, norm.section) in sections]
        if len(codes) != 1 and (lands.lacks_land(norm.law) or _by_its_articles(norm, court)):
            codes = list(seat)
        return _in_land(norm, codes[0]) if len(codes) == 1 else norm

    return tuple(dict.fromkeys(map(placed, chain)))


def _by_its_articles(norm: Norm, court: str) -> str:
    """The federal VwVfG counts in §§, so a Bavarian court's "Art. 48 VwVfG" is Bavaria's."""
    is_article = norm.marker == "Art." and norm.law in lands.NAMESAKES
    return "BY" if is_article and lands.of_court(court) == ("BY",) else ""


def _in_land(norm: Norm, code: str) -> Norm:
    """Bavaria's acts have articles, so there "§ 5 GO" is some Geschäftsordnung. The others' have §§."""
    if norm.section and norm.marker != _MARKERS.get(norm.law, norm.marker):
        return norm
    is_act = norm.law.endswith(("G", "GO", "KrO"))
    if is_act and norm.section and norm.marker == ("§" if code == "BY" else "Art."):
        return norm
    return replace(norm, law=lands.land_law(norm.law, code).name)


def _land_of(name: str, text: str, court: str, cited: set[str]) -> str:
    defined = _defined_land(name, text)
    if defined == _NO_LAND or (not defined and name in lands.NAMESAKES):
        return ""
    if defined not in ("", _SOME_LAND):
        return defined
    seat = lands.of_court(court)
    if len(seat) == 1:
        return seat[0]
    # A federal or joint court: the Land with which the text cites this law elsewhere.
    codes = {code for code, law in lands.in_each_land(name).items() if law in cited}
    if not codes and seat:
        codes = {split[1] for law in cited if (split := lands.split_land(law))}.intersection(seat)
    return codes.pop() if len(codes) == 1 else ""


def _defined_land(name: str, text: str) -> str:
    """What the title says that stands before "(IFG)" or "- IFG -". Empty where there is none."""
    for use in _closing_a_definition(name).finditer(text):
        at = use.start()
        if DEFINITION.search(text, max(at - 30, 0), at) and (title := _title_before(text, at)):
            if _OTHER_ISSUER.search(title):
                return _NO_LAND
            codes = list(filter(None, map(lands.of_word, _WORD.findall(title))))
            if codes or _LAND_ISSUER.search(title):
                return codes[0] if codes else _SOME_LAND
            is_federal = any(by_title(title_key(word)) == name for word in _WORD.findall(title))
            return _NO_LAND if is_federal else ""
    return ""


@lru_cache(maxsize=200)
def _closing_a_definition(name: str) -> re.Pattern[str]:
    return re.compile(
        rf"{re.escape(name)}(?<=[\s(\[„\"]{re.escape(name)})(?=[“\"]?\s?[)\],;]|\s[-–]|\svom\s)"
    )


def _title_before(text: str, end: int) -> str:
    """From the last title on. A short title in brackets goes with the long one before it."""
    stretch = re.split(r"[§\n]|Art\.", text[max(end - _TITLE_LENGTH, 0) : end])[-1]
    titles = [title for title in _TITLE.finditer(stretch) if not stretch.endswith("durch ", 0, title.start())]
    if len(titles) > 1 and titles[-1]["opened"]:
        titles.pop()
    return stretch[titles[-1].start() :] if titles else ""
