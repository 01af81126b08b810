"""The deciding court, named as it is cited: `BGH`, `OLG München`, `OVG Berlin-Brandenburg`."""

import re
from functools import lru_cache

_SOLE = {
    "Bundesverfassungsgericht": "BVerfG",
    "Bundesgerichtshof": "BGH",
    "Bundesverwaltungsgericht": "BVerwG",
    "Bundesfinanzhof": "BFH",
    "Bundesarbeitsgericht": "BAG",
    "Bundessozialgericht": "BSG",
    "Bundespatentgericht": "BPatG",
    "Oberstes Landesgericht": "BayObLG",
    "Oberste Landesgericht": "BayObLG",
    "Kammergericht": "KG",
    "Europäischer Gerichtshof": "EuGH",
    "Gerichtshof der Europäischen Union": "EuGH",
    "Gericht der Europäischen Union": "EuG",
}
_SEATED = {
    "Oberlandesgericht": "OLG",
    "Landgericht": "LG",
    "Amtsgericht": "AG",
    "Oberverwaltungsgericht": "OVG",
    "Verwaltungsgerichtshof": "VGH",
    "Verwaltungsgericht": "VG",
    "Finanzgericht": "FG",
    "Landesarbeitsgericht": "LAG",
    "Arbeitsgericht": "ArbG",
    "Landessozialgericht": "LSG",
    "Sozialgericht": "SG",
    "Landesverfassungsgericht": "LVerfG",
    "Verfassungsgerichtshof": "VerfGH",
    "Verfassungsgericht": "VerfG",
    "Staatsgerichtshof": "StGH",
    "Anwaltsgerichtshof": "AGH",
    "Truppendienstgericht": "TDG",
    "Vergabekammer": "Vergabekammer",
}
_SHORT = {name.lower(): short for name, short in (_SOLE | _SEATED).items()}
_ADJECTIVES = {
    "bayer": "Bayern",
    "brandenburgisch": "Brandenburg",
    "hamburgisch": "Hamburg",
    "hessisch": "Hessen",
    "niedersächsisch": "Niedersachsen",
    "pfälzisch": "Zweibrücken",
    "saarländisch": "Saarland",
    "sächsisch": "Sachsen",
    "schleswig-holsteinisch": "Schleswig-Holstein",
    "thüringer": "Thüringen",
    "hanseatisch": "",
}
_SEATS = {
    "NRW": "Nordrhein-Westfalen",
    "Nrw": "Nordrhein-Westfalen",
    "NW": "Nordrhein-Westfalen",
    "Saarlandes": "Saarland",
}

_LONG = "|".join(sorted(_SHORT, key=len, reverse=True))
_ABBREVIATED = "|".join(sorted({*_SHORT.values(), "LArbG"}, key=len, reverse=True))
COURT = rf"(?:(?i:(?:(?:{'|'.join(_ADJECTIVES)})[a-z]{{0,6}}\.?\s)?(?:{_LONG}))|(?:{_ABBREVIATED})\b)"
_NAME = re.compile(
    rf"(?i:(?:(?P<land>{'|'.join(_ADJECTIVES)})[a-z]{{0,6}}\.?\s)?(?P<long>{_LONG})(?:e?s\b)?)|\b(?P<short>{_ABBREVIATED})\b"
)
_NO_PLACE = (
    r"(?i:\w*urteil|\w*beschlu\w+|Gerichtsbescheid|Im|In|Az|Aktenzeichen|Geschäfts\w+|Abschrift|Ausfertigung"
    r"|Senat|Kammer|Dr|Verkündet)\b"
)
_PLACE = rf"(?!{_NO_PLACE})(?:(?i:Bad|St\.|Sankt) )?[A-ZÄÖÜ][^\W\d_]+(?:-\s?[A-ZÄÖÜ][^\W\d_]+)?"
_SEAT = re.compile(
    r"[\s-]?(?:(?i:für das Land|des Landes|des Freistaates|für das|des|der Freien Hansestadt|in)\s)?"
    rf"(?P<seat>{_PLACE}"
    rf"(?: (?i:am|an der|in der|im|i\. ?d\.|a\. ?d\.) (?!NAMEN|Namen){_PLACE}| ?\((?i:Oder|Saale)\)| II?\b)?)"
)
_LINE_START = re.compile(r"\W*(?:\w\W+)?(?:Gericht:\s?)?")
_ECLI_COURTS = {short.upper(): short for short in _SOLE.values()} | {"C": "EuGH", "T": "EuG"}
_DOCKET_COURTS = (
    (re.compile(r"C-"), "EuGH"),
    (re.compile(r"T-"), "EuG"),
    (re.compile(r"BVerwG "), "BVerwG"),
    (re.compile(r"[12] Bv[A-Z] "), "BVerfG"),
    (re.compile(r"\d StR |[IVX]+a? Z[RBA] "), "BGH"),
    (re.compile(r"\d+ A[ZB][RNB] "), "BAG"),
    (re.compile(r"B \d+ [A-Z]+ \d+/\d+ [A-Z]"), "BSG"),
)


def find_court(head: str, formula: str) -> str:
    """The court that a line of the head begins with, or else the one that "hat … beschlossen"."""
    position = 0
    for line in head.split("\n"):
        start = _LINE_START.match(line)
        name = _NAME.match(head, position + start.end()) if start else None
        position += len(line) + 1
        if name and (court := _cited(name)) and (len(line) < 120 or " vom " in line[:80]):
            return court
    name = _NAME.search(formula, 0, 120)
    return _cited(name) if name else ""


def _cited(name: re.Match[str]) -> str:
    short = name["short"] or _SHORT[name["long"].lower()]
    if short in _SOLE.values():
        return short
    seat = _ADJECTIVES[name["land"].lower()] if name["land"] else ""
    found = _SEAT.match(name.string, name.end())
    if found and not (seat and (found[0][0] == "\n" or short != "VG")):
        seat = re.sub(r"-\s", "-", found["seat"])
        seat = _SEATS.get(seat) or (_in_small_letters(seat) if seat.isupper() else seat)
    if not seat:
        return "" if name["short"] else short  # "VG 2 K 46.11" is a docket number
    return f"{short} {_SEATS.get(seat, seat)}"


def _in_small_letters(seat: str) -> str:
    seat = re.sub(r"(?<=FRANKFURT) ?AM ?", " AM ", seat).title()
    return re.sub(r" (?:Am|An|Der|In|Im)\b", lambda word: word[0].lower(), seat).replace(" Ii", " II")


def court_of_ecli(ecli: str) -> str:
    return _ECLI_COURTS.get(ecli.split(":")[2].upper(), "") if ecli else ""


def court_of_docket(docket: str) -> str:
    """The federal and EU courts have registers that no other court uses."""
    return next((court for register, court in _DOCKET_COURTS if register.match(docket)), "")


@lru_cache(maxsize=1000)
def court_key(court: str) -> str:
    """A court's name without what differs between its spellings."""
    name = _NAME.match(court.strip())
    return re.sub(r"[\W_]", "", (name and _cited(name)) or court).casefold()
