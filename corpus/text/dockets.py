"""The docket numbers (Aktenzeichen) of German and EU courts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_FOUR_DIGITS = r"\d{4}(?= (?:Ls|Ds|Cs|Gs|OWi|Js|IN|IK)\b)"  # before other letters they are a year
_SENATE = rf"(?:{_FOUR_DIGITS}|\d{{1,3}}(?:[a-z]|[-/]\d{{1,2}})?|[IVX][IVXl|]{{0,3}}a?|l{{1,3}}[IVX]?)"
_REGISTER = (
    r"(?!(?:vom|am|bis|und|von|im|in|zu|ab)\b)"  # a search box is read in either case
    r"[A-Z][A-Za-zÄÖÜ]{0,7}(?:-[A-Za-z]{1,4})?"
    r"(?: (?:(?<=HK )O|OWi|Owi|Bs|RsSt|AuslA?|Vollz|Reha|Kart|Baul)\b)?"
    r"(?: ?\([A-Za-zÜ]{1,5}\))?"
)
_SERIAL = r"\d{1,6}(?: ?(?:-|–|\+|und|,) ?\d{1,5})?"
_YEAR = r"(?:19|20)?\d\d"
_NUMBER = rf"(?:{_SERIAL} ?/ ?{_YEAR}|\d{{1,5}}\.\d{{2,5}})(?!\d|\.\d)"
# "B 1 KR 11/13 R", "7 K 1621/10.F", "20 U 124/19 Bau", "7 E 3280/06 (V)", "L 32 AS 12/22 B ER"
_PROSECUTORS_REGISTER = r"\d{1,4} (?:[A-Z]?Js|Ss\w*|Zs|AR|HEs)(?:[ -]OWi)? "
_SECOND_NUMBER = rf"(?:{_PROSECUTORS_REGISTER})?\d{{1,6}}/\d\d\b"
_BRACKETS = rf" ?\((?:\w{{1,4}}|{_SECOND_NUMBER})\)"
_SUFFIX = (
    rf"(?:\.[A-Z][A-Za-z]{{0,2}}\b|{_BRACKETS}| VS-NfD"
    r"| (?![VLAS]G|O[LV]G)(?:[A-Z]{1,3}|Kg)(?:,(?:[A-Z]{1,3}|Kg))*\b(?![ .]?\d)"
    r"| (?:Bau|Kost|Kart|Fin|Ver|OWi|Erb|Vollz|Ge|We|Me|e|jug|Ns|NBs|KLs|Ls|Ds)\b)?"
    rf"(?:{_BRACKETS}| ?[-–] ?{_SECOND_NUMBER}"
    rf"|[ /.-](?:ER|PKH|RG|WA|ZVW|KL|NZB|EK|B|A|(?<=EK )[A-Z]{{1,2}})\b(?![ .]?\d)){{0,2}}"
)
_COURT = r"(?:BVerwG|OVG|VGH|VG)"  # "VG 2 K 46.11"
_DIVISION = r"\(\d{1,3}[a-z]?(?: [A-Z][A-Za-z]{0,3})?\) ?"  # "(250 Ds) 231 Js 1234/21"
# The instance ("L 7 U 396/16") or the Bavarian seat ("Au 5 K 18.1428").
_PREFIX = r"(?:(?:OLG(?= \d+ Ss)|[BLSMWAD]|Au|AN|R[NO]|PL|DL|NC) ?)?"
_WITHOUT_SENATE = (
    r"(?:(?:Anw|PatAnw|Not|Ri|Stb|Wp)(?:Z|St)|StB|AK|K[ZVR][RBZ]|En[VZ][RBZ]|BLw|LwZ[RBA]|GS(?:St|Z)|GrS|GmS-OGB"
    r"|VGS|AR(?:Not|Anw)|Verg|Kart|VerfGH|VfGBbg|LVerfG|StGH|AGH)(?: ?\(\w{1,4}\))?"
)
# A criminal case carries the prosecutor's number too: "18 KLs 505 Js 165/21", "1 OLG 2 Ss 12/20".
_PROSECUTOR = rf"(?:-? ?{_PROSECUTORS_REGISTER})?"
_WITH_SENATE = (
    rf"{_PREFIX}(?:[IVX]{{1,3}}-)?{_SENATE}[ -]?(?:\(\d{{1,3}}\) )?{_REGISTER} ?{_PROSECUTOR}{_NUMBER}"
)
_EU = r"[CTF] ?[-‑–] ?\d{1,4}/\d\d"
_OTHER = rf"{_WITHOUT_SENATE} {_NUMBER}|Vf\. ?\d{{1,3}}-[IVX]{{1,4}}a?-\d\d"
# Without the court before it and the letters behind it, which a citation may leave out.
BARE_DOCKET = rf"(?:{_WITH_SENATE}|{_EU}|{_OTHER})"
DOCKET = rf"(?:(?:{_COURT} ?|{_DIVISION})?{_WITH_SENATE}{_SUFFIX}|{_EU}(?: P(?:PU)?\b)?|{_OTHER})"
LABEL = r"(?:Aktenzeichen|Gesch[äa]fts(?:nummer|zeichen|-?Nr\.?)|A[Zz2]\.?|Gz\.?|Rechtssachen?|Rs\.)"

_END = re.compile(r"[-/.](?<=[\dIVXa].)\d{2,5}\b(?![./]\d)")
_BEFORE_END = re.compile(rf"(?<![\w/.-]){BARE_DOCKET}$")
_LONGEST = 32

_LEAD = re.compile(rf"[^\w(]*(?:{LABEL}[\s.:]*)?(?:(?:{_COURT}|BGH|BFH|BAG|BSG|BVerfG) ?)?", re.IGNORECASE)
_ONE_NUMBER = re.compile(
    rf"(?<!\w)(?:{_COURT} ?|{_DIVISION})?(?P<bare>{BARE_DOCKET})|(?<=[ ,])(?P<sequel>\d{{1,6}}/\d\d)\b",
    re.IGNORECASE,
)
_FORMER = re.compile(r"\([^()]*/[^()]*\)")  # "I R 49/21 (I R 39/10)"
_PARTS = re.compile(rf"(?P<stem>.*?)(?P<serial>{_SERIAL}) ?/ ?(?:19|20)?(?P<year>\d\d)")
# What a citation may leave out: the Bavarian seat, and the numeral of an OLG in Nordrhein-Westfalen.
_SEAT = re.compile(r"^[A-Za-z]{1,2} ?(?=\d+ ?[A-Za-z]+ ?\d\d\.\d{3})|^[IVXivx]{1,3} ?- ?(?=\d)")
_PADDING = re.compile(r"(?<=\d\d\.)(?=\d{3})0+")  # "4 K 07.01333"
_LONGEST_RANGE = 50
_LONGEST_FIELD = 2000


class Docket(NamedTuple):
    """A docket number without what differs between its spellings."""

    numbers: tuple[str, ...]  # joined cases have several
    additions: frozenset[str]  # the "R" or "(B)" behind a single number


@lru_cache(maxsize=1000)
def parse_docket(written: str) -> Docket:
    """One of an unknown form is known by all its letters and digits."""
    written = " ".join(written[:_LONGEST_FIELD].split())
    lead = _LEAD.match(written)
    text = written[lead.end() if lead else 0 :]
    if not ((first := _ONE_NUMBER.match(text)) and first["bare"]):
        return Docket(tuple(filter(None, [_letters(written)])), frozenset())
    numbers = _numbers(first["bare"])
    rest, last = text[first.end() :], first["bare"]
    for further in _ONE_NUMBER.finditer(_FORMER.sub("", rest)):
        parts = _PARTS.fullmatch(last)
        last = further["bare"] or (parts["stem"] if parts else "") + further["sequel"]
        numbers += _numbers(last)
    additions = re.findall(r"[^\W_]+", rest.lower()) if len(numbers) == 1 else []
    return Docket(tuple(dict.fromkeys(numbers)), frozenset(additions))


def docket_key(docket: str) -> str:
    """Its numbers as `parse_docket` gives them, with a space between those of joined cases."""
    return " ".join(parse_docket(docket).numbers)


def filing_year(docket: str) -> int | None:
    """The last two digits of the year in which the case came to the court."""
    found = re.search(r"\b(\d\d)\.\d{3}|[/.](?:19|20)?(\d\d)\b", docket)
    return int(found[1] or found[2]) if found else None


def _numbers(bare: str) -> list[str]:
    """There are three cases in "AK 53 - 55/24", and two in "StB 2 und 3/22"."""
    bare = _SEAT.sub("", bare)
    if not (parts := _PARTS.fullmatch(bare)):
        return [_letters(_PADDING.sub("", bare))]
    serials = [int(serial) for serial in re.findall(r"\d+", parts["serial"])]
    if re.search("[-–]", parts["serial"]) and 0 < serials[1] - serials[0] < _LONGEST_RANGE:
        serials = list(range(serials[0], serials[1] + 1))
    return [_letters(f"{parts['stem']}{serial}{parts['year']}") for serial in serials]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


def dockets_in(text: str) -> Iterator[tuple[int, str]]:
    """The offset and bare form of each docket number. They are found by their ends, which is far quicker."""
    for end in _END.finditer(text):
        start = max(end.end() - _LONGEST, 0)
        if found := _BEFORE_END.search(re.sub(r"\s", " ", text[start : end.end()])):
            yield start + found.start(), found[0]
