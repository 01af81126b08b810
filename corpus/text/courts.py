"""The deciding court, named as it is cited: `BGH`, `OLG München`, `OVG Berlin-Brandenburg`."""

import re
from functools import lru_cache

from rapidfuzz import fuzz, process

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
_SHORT_IN_ANY_CASE = {short.lower(): short for short in _SHORT.values()}
_ONE_WORD = [name for name in _SHORT if " " not in name]
_LIKE_A_NAME = 86  # of 100
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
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
    "Bundes": "des Bundes",
    "Frankfurt": "Frankfurt am Main",
    "Freiburg im Breisgau": "Freiburg",
    "Halle (Saale)": "Halle",
    "Neustadt": "Neustadt an der Weinstraße",
    "Frankfurt an der Oder": "Frankfurt (Oder)",
}
# A court that its Land has only once is cited by the Land or by its seat. Each gets one of the two names.
_OTHER_NAMES = {
    "VGH München": "Bayern",
    "LSG München": "Bayern",
    "VerfGH München": "Bayern",
    "VGH Baden-Württemberg": "Mannheim",
    "VGH Hessen": "Kassel",
    "OVG Mecklenburg-Vorpommern": "Greifswald",
    "OVG Niedersachsen": "Lüneburg",
    "OVG Nordrhein-Westfalen": "Münster",
    "OVG Rheinland-Pfalz": "Koblenz",
    "OVG Saarland": "Saarlouis",
    "OVG Sachsen": "Bautzen",
    "OVG Sachsen-Anhalt": "Magdeburg",
    "OVG Schleswig-Holstein": "Schleswig",
    "OVG Thüringen": "Weimar",
    "VG Saarland": "Saarlouis",
    "VG Schleswig-Holstein": "Schleswig",
    "OLG Brandenburg": "Brandenburg an der Havel",
    "OLG Saarland": "Saarbrücken",
    "OLG Schleswig-Holstein": "Schleswig",
    "OLG Thüringen": "Jena",
    "LSG Baden-Württemberg": "Stuttgart",
    "LSG Berlin-Brandenburg": "Potsdam",
    "LSG Hessen": "Darmstadt",
    "LSG Mecklenburg-Vorpommern": "Neustrelitz",
    "LSG Niedersachsen-Bremen": "Celle",
    "LSG Nordrhein-Westfalen": "Essen",
    "LSG Rheinland-Pfalz": "Mainz",
    "LSG Saarland": "Saarbrücken",
    "LSG Sachsen": "Chemnitz",
    "LSG Sachsen-Anhalt": "Halle",
    "LSG Schleswig-Holstein": "Schleswig",
    "LSG Thüringen": "Erfurt",
    "LAG Baden-Württemberg": "Stuttgart",
    "LAG Hessen": "Frankfurt am Main",
    "LAG Mecklenburg-Vorpommern": "Rostock",
    "LAG Niedersachsen": "Hannover",
    "LAG Rheinland-Pfalz": "Mainz",
    "LAG Saarland": "Saarbrücken",
    "LAG Sachsen": "Chemnitz",
    "LAG Sachsen-Anhalt": "Halle",
    "LAG Schleswig-Holstein": "Kiel",
    "LAG Thüringen": "Erfurt",
    "FG Baden-Württemberg": "Stuttgart",
    "FG Berlin-Brandenburg": "Cottbus",
    "FG Hessen": "Kassel",
    "FG Mecklenburg-Vorpommern": "Greifswald",
    "FG Niedersachsen": "Hannover",
    "FG Rheinland-Pfalz": "Neustadt an der Weinstraße",
    "FG Saarland": "Saarbrücken",
    "FG Sachsen": "Leipzig",
    "FG Sachsen-Anhalt": "Dessau-Roßlau",
    "FG Schleswig-Holstein": "Kiel",
    "FG Thüringen": "Gotha",
    "VerfG Brandenburg": "Potsdam",
    "VerfGH Nordrhein-Westfalen": "Münster",
    "VerfGH Rheinland-Pfalz": "Koblenz",
    "VerfGH Sachsen": "Leipzig",
    "VerfGH Thüringen": "Weimar",
}
_USUAL_NAME = {f"{usual.partition(' ')[0]} {seat}": usual for usual, seat in _OTHER_NAMES.items()}
_CONTRACTIONS = {
    "BayVGH": "VGH München",
    "BayLSG": "LSG München",
    "BayVerfGH": "VerfGH München",
    "HessVGH": "VGH Hessen",
    "VGH BW": "VGH Baden-Württemberg",
    "NdsOVG": "OVG Niedersachsen",
    "SächsOVG": "OVG Sachsen",
    "ThürOVG": "OVG Thüringen",
}
_FRANKFURT = re.compile(r"Frankfurt ?(?:(?P<main>(?:/ ?|a\. ?|\()M(?:ain|\.)?\)?)|/ ?Oder)(?!\w)")
_HIGHER = frozenset({"OLG", "KG", "BayObLG", "OVG", "VGH", "LAG", "LSG"})

_LONG = "|".join(sorted(_SHORT, key=len, reverse=True))
_ABBREVIATED = "|".join(sorted({*_SHORT.values(), "LArbG"}, key=len, reverse=True))
COURT = rf"(?:(?i:(?:(?:{'|'.join(_ADJECTIVES)})[a-z]{{0,6}}\.?\s)?(?:{_LONG}))|(?:{_ABBREVIATED})\b)"
_NAME = re.compile(
    rf"(?i:(?:(?P<land>{'|'.join(_ADJECTIVES)})[a-z]{{0,6}}\.?\s)?(?P<long>{_LONG})(?:e?s\b)?)|\b(?P<short>{_ABBREVIATED})\b"
)
_LONG_OF = {short: name for name, short in _SEATED.items()}
_LAND_AND_SHORT = re.compile(
    rf"^(?P<land>(?i:{'|'.join(_ADJECTIVES)})[a-z]{{0,6}}\.?) (?P<short>{'|'.join(_LONG_OF)})\b"
)
_NO_PLACE = (
    r"(?i:\w*urteil|\w*beschlu\w+|Gerichtsbescheid|Im|In|Az|Aktenzeichen|Geschäfts\w+|Abschrift|Ausfertigung"
    r"|Senat|Kammer|Dr|Verkündet)\b"
)
_PLACE = rf"(?!{_NO_PLACE})(?:(?i:Bad|St\.|Sankt) )?[A-ZÄÖÜ][^\W\d_]+(?:-\s?[A-ZÄÖÜ][^\W\d_]+)?"
_SEAT = re.compile(
    r"[\s-]?(?:(?i:für das Land|des Landes|des Freistaate?s|für das|des"
    r"|der Freien (?:und )?Hansestadt|in)\s)?"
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
    position, head = 0, _with_frankfurt_spelled_out(head)
    for line in head.split("\n"):
        start = _LINE_START.match(line)
        name = _NAME.match(head, position + start.end()) if start else None
        position += len(line) + 1
        if name and (court := _cited(name)) and (len(line) < 120 or " vom " in line[:80]):
            return court
    name = _NAME.search(_with_frankfurt_spelled_out(formula), 0, 120)
    return _cited(name) if name else ""


def _cited(name: re.Match[str]) -> str:
    short = (name["short"] or _SHORT[name["long"].lower()]).replace("LArbG", "LAG")
    if short in _SOLE.values():
        return short
    seat = _ADJECTIVES[name["land"].lower()] if name["land"] else ""
    found = _SEAT.match(name.string, name.end())
    if found and not (seat and (found[0][0] == "\n" or short != "VG")):
        seat = re.sub(r"-\s", "-", found["seat"])
        seat = _SEATS.get(seat) or (_in_small_letters(seat) if seat.isupper() else seat)
    if not seat:
        return "" if name["short"] else short  # "VG 2 K 46.11" is a docket number
    court = f"{short} {_SEATS.get(seat, seat)}"
    return _USUAL_NAME.get(court, court)


def _in_small_letters(seat: str) -> str:
    seat = re.sub(r"(?<=FRANKFURT) ?AM ?", " AM ", seat).title()
    return re.sub(r" (?:Am|An|Der|In|Im)\b", lambda word: word[0].lower(), seat).replace(" Ii", " II")


def court_of_ecli(ecli: str) -> str:
    return _ECLI_COURTS.get(ecli.split(":")[2].upper(), "") if ecli else ""


def court_of_docket(docket: str) -> str:
    """The federal and EU courts have registers that no other court uses."""
    return next((court for register, court in _DOCKET_COURTS if register.match(docket)), "")


@lru_cache(maxsize=1000)
def cited_court(written: str) -> str:
    """A court's one name, from any of its usual ones. What says more, or something else, stays as it is."""
    court = _with_frankfurt_spelled_out(" ".join(written.split()))
    court = _CONTRACTIONS.get(court.replace(". ", ""), court)
    court = _LAND_AND_SHORT.sub(lambda found: f"{found['land']} {_LONG_OF[found['short']]}", court)
    if not (name := _NAME.match(court)):
        return court
    seat = _SEAT.match(court, name.end())
    is_whole = (seat or name).end() == len(court)
    return (is_whole and _cited(name)) or court


def _with_frankfurt_spelled_out(text: str) -> str:
    return _FRANKFURT.sub(lambda town: "Frankfurt am Main" if town["main"] else "Frankfurt (Oder)", text)


@lru_cache(maxsize=1000)
def court_key(court: str) -> str:
    """A court's name without what differs between its spellings: its kind, and after a space its seat."""
    court = cited_court(court.title() if court.islower() else court)
    kind, _, seat = court.partition(" ")
    court = cited_court(f"{_SHORT_IN_ANY_CASE.get(kind.lower(), kind)} {seat}")
    name = _NAME.match(court)
    kind, _, seat = ((name and _cited(name)) or court).casefold().translate(_UMLAUTS).partition(" ")
    return " ".join(filter(None, (re.sub(r"[\W_]", "", part) for part in (kind, seat))))


def is_appeal_court(court: str) -> bool:
    """Whether it stands between a first instance and a federal court."""
    return court.partition(" ")[0] in _HIGHER


def lacks_seat(court: str) -> bool:
    return court in _SEATED.values()


def is_federal(court: str) -> bool:
    return court in _SOLE.values() and court not in _HIGHER


def with_courts_mended(head: str) -> str:
    """With the right spelling for each court's long name that OCR has damaged."""

    def mended(word: re.Match[str]) -> str:
        if _NAME.search(word[0]):
            return word[0]
        found = process.extractOne(word[0].lower(), _ONE_WORD, scorer=fuzz.ratio, score_cutoff=_LIKE_A_NAME)
        return found[0].title() if found and abs(len(found[0]) - len(word[0])) <= 1 else word[0]

    return re.sub(r"[^\W\d]{11,25}", mended, head)
