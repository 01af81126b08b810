"""The version that a court spells out: "in der bis zum 31.12.2022 geltenden Fassung"."""

import re

from corpus.norms.grammar import AMENDING_ACT
from corpus.text.dates import parse_date
from corpus.text.messages import Refusal

DATE = r"\d\d?\.\s?(?:[A-Z][a-zä]{2,8}\s|\d\d?\.\s?)\d{4}"
NAMED_VERSION = re.compile(
    r",?\s[(<]?(?:hier\s(?:anzuwenden\s)?)?(?:"
    r"(?:in\s(?:der\s|seiner\s|ihrer\s|(?=alter|neuer|früherer))|i\.\s?d\.\s)"
    r"(?P<which>(?:[^§;.\n]|(?<=\d)\.|\.(?=\s\d{4}\b)){0,110}?)Fassung|i\.?\s?d\.?\s?F\b\.?)"
    rf"(?:(?P<source>\s(?:de[rs]|durch|von)\s(?:[^§;.()\n]|(?<=\d)\.|(?<=rt|Nr)\.){{0,120}}?|)\svom\s(?P<date>{DATE})"
    rf"|\sde[rs]\s(?P<act>{AMENDING_ACT}))?"
)
_OF_A_LAW = re.compile(r"(Fassung|F\.?)\sde[rs]\s")
_LONGEST_WORDING = 160
_PAST = re.compile(
    r"\b(?:bis|vor|alte|früher|damal|seinerzeit|ursprünglich|vormal|ehemal|aufgehoben|außer\sKraft|bisherig)"
    r"|[Ss]treit(?:jahr|zeit|ig|befangen|gegenständ)|[Zz]eit(?:raum|punkt)|Tatzeit|\bam\s\d|\bJahre?\s\d"
)
_PRESENT = re.compile(r"\b(?:ab|seit|neue)")
_APPLIED = re.compile(r"hier|maßge|anzuwend|anwendbar|einschlägig|\w\s(?:geltend|gültig)")
_AMENDED_BY = re.compile(r"\s(?:de[rs]|durch|von|bis|vor)\s(?!(?:Neub|B)ekanntmachung)")
_COMMENCED = re.compile(r"in\sKraft\s(?:getreten|tretend)")
_ANY = re.compile(r"jeweil|derzeit|aktuell|heut|gegenwärtig|jetz|nunmehr|weiterhin|Bekanntmachung")


def version_of(named: re.Match[str]) -> str:
    """As much as the words tell: "aF", "nF", juris's "vom 20.12.2011" or "idF BilMoG"."""
    which = named["which"] or ""
    if _ANY.search(which):
        return ""
    if _ANY.search(named["source"] or ""):
        return version_in(which)
    try:
        date = parse_date(named["date"] or "")
    except Refusal:
        date = None
    if date:
        return f"{'aF ' if _PAST.search(which) else ''}vom {date:%d.%m.%Y}"
    if version := version_in(which):
        return version
    if named["act"]:
        return f"idF {named['act']}"
    is_named = (
        _APPLIED.search(which) or _COMMENCED.search(which) or _AMENDED_BY.match(named.string, named.end())
    )
    return "aF" if is_named else ""


def version_before_name(text: str, start: int) -> tuple[str, int] | None:
    """The version in " in der bis 2007 geltenden Fassung des VVG", and where the name after it begins."""
    link = _OF_A_LAW.search(text, start, start + _LONGEST_WORDING)
    named = NAMED_VERSION.fullmatch(text, start, link.end(1)) if link else None
    return (version_of(named) if named["which"] else "", link.end()) if link and named else None


def version_in(words: str) -> str:
    """What words such as "damals geltenden" say of a law."""
    if _ANY.search(words) or _COMMENCED.search(words):
        return ""
    if _PAST.search(words):
        return "aF"
    return "nF" if _PRESENT.search(words) else ""
