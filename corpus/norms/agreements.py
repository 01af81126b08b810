"""Collective agreements, which only their trade and region tell apart: "MTV Einzelhandel NRW"."""

import re

from corpus.norms import lands
from corpus.norms.grammar import any_of
from corpus.norms.laws import Law

_KINDS = {"mantel": "MTV", "rahmen": "RTV", "bundesrahmen": "BRTV", "entgelt": "ETV", "gehalts": "GTV"}
_KINDS |= {"lohn": "LTV", "entgeltrahmen": "ERTV", "": "TV"}
KINDS = tuple(_KINDS.values())
# A word after the name belongs to it only if it names a trade: not so in "nach § 4 MTV Anspruch auf".
_TRADE = (
    r"(?:[A-ZÄÖÜ][a-zäöüß]{1,20}-\sund\s)?"
    r"(?:[A-ZÄÖÜ][\w-]{0,30}(?:handel|gewerbe|industrie|handwerk|wirtschaft|reinigung|gewerblich|verkehr|bau"
    r"|waren|branche|personal|betriebe|dienste|dienstleistungen|kliniken|anlagen)"
    r"|[\w-]{4,25}(?:sche|ende)n?\sIndustrie|Papier|Stahl|Holz|Kunststoff|Elektro|Touristik|Tageszeitungen"
    r"|Angestellte|Arbeiter|Ärzte|Banken|Bau|Bodenpersonal|Bund|Chemie|Cockpit|Druck|Energie|Gastronomie"
    r"|Kabine|Länder|Logistik|Metall|Pflege|Redakteure|Sicherheit|Systemgastronomie|Textil|Versicherungen"
    r"|Zeitarbeit|Caritas|Diakonie|Apotheken|Bäcker|Dachdecker|Friseure?|Maler|Piloten)"
)
_REGION = any_of(lands.SUFFIXES)
_SHORT_WORD = r"(?![IVX]+\b|B(?:AG|GB|GH)\b|[LA]AG\b|AP\b)(?:[A-Z]{2,5}(?:-[A-Z]\w{1,20})?|UmBw|FlexAZ)"
_ABBREVIATION = (
    r"(?:(?:[MREGLVHZ]|[BEG][RMB]?|[A-Z][a-zäöü]{2,20})TV|TV(?!öD|-L\b)Ü?|AVR)(?:[-/]\w{1,30}){0,3}"
)
# So does any noun before a region, or after "TV", which alone names nothing.
_NOUN = rf"(?:(?<=\bTV\s)|(?=\w{{4,30}}\s(?:{_REGION})(?![\w-])))[A-ZÄÖÜ][a-zäöüß]{{3,30}}"
QUALIFIED = rf"{_ABBREVIATION}(?:\s(?:{_REGION}|{_TRADE}|{_SHORT_WORD}|{_NOUN})(?![\w-])){{1,3}}"
_NAME = re.compile(QUALIFIED)
_FILLER = (
    r"(?:\s(?:für|de[nrs]|die|das|i[mn]|Land(?:es)?|Beschäftigten|Arbeitnehmer"
    r"|[a-zäöü-]{4,25}en(?!\sIndustrie))){0,6}"
)
_SPELLED = re.compile(
    rf"(?:(?P<kind>(?i:{'|'.join(_KINDS)}))[Tt]arifvertrag(?:e?s)?"
    rf"|(?P<short>{'|'.join(KINDS)})(?=\s(?:für|de[rs])\s))"
    rf"{_FILLER}\s(?P<trade>{_TRADE})s?\b"
    rf"(?:{_FILLER}\s(?P<region>{_REGION})(?![\w-]))?"
)


def agreement(name: str) -> Law | None:
    """The agreement of this qualified abbreviation, with one spelling for each region."""
    if not _NAME.fullmatch(name):
        return None
    trade, _, region = name.rpartition(" ")
    code = lands.SUFFIXES.get(region)
    return Law(f"{trade} {lands.region_name(code)}" if code else name)


def spelled_agreement_at(text: str, start: int) -> tuple[Law, int] | None:
    """As in "Manteltarifvertrags für den Einzelhandel in Nordrhein-Westfalen"; with its end."""
    found = _SPELLED.match(text, start)
    if not found:
        return None
    region = lands.region_name(lands.SUFFIXES[found["region"]]) if found["region"] else ""
    kind = found["short"] or _KINDS[found["kind"].lower()]
    trade = re.sub(r"(?<=e)n(?=\sIndustrie)", "", found["trade"])
    return Law(" ".join(f"{kind} {trade[0].upper()}{trade[1:]} {region}".split())), found.end()
