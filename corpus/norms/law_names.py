"""From a law's name as written to its usual abbreviation: aliases, titles, EU acts, books and Länder."""

import re
from functools import lru_cache
from typing import NamedTuple

from corpus.norms import agreements, lands, laws
from corpus.norms.full_titles import end_of_source
from corpus.norms.grammar import LABELS, ORDINALS, ROMAN, VERSION, any_of
from corpus.norms.laws import Law

LONGEST_NAME = 400

_LAND_AFTER = re.compile(
    rf"\s(?:(?:des|für\sdas)\s(?:Land|Freistaat)(?:es)?\s)?({any_of(lands.SUFFIXES)})(?![\w-])"
)

_NUMERALS = {number: numeral for numeral, number in ROMAN.items()}
_BOOK = re.compile(r"SGB[ -]?([IVX]+|\d\d?)", re.IGNORECASE)
_NTH = rf"((?:{any_of(ORDINALS)})(?=e)|\d\d?(?=\.)|[IVX]+(?=\.))(?:e[ns]?|\.)\sBuch(?:e?s)?"
_CODE = r"Sozialgesetzbuch(?:e?s)?"
_SPELLED_BOOK = re.compile(
    rf"{_NTH}\s(?:des\s)?(?:{_CODE}|SGB)|{_CODE}[\s(-]{{1,3}}(?:SGB[\s)-]{{1,4}})?(?:{_NTH}|([IVX]+)\b)",
    re.IGNORECASE,
)

_UNION = r"EU|EG|EWG"
_EU_FORMS = (("RA", "RaBes"), ("BES", "Bes"), ("RL", "RL"), ("RICHT", "RL"))
EU_ACT = re.compile(
    r"(?P<kind>(?:Delegierten?\s|Durchführungs|Sechsten?\s|E[UG]-)?(?:[Vv]erordnung|[Rr]ichtlinie)|D?VO|RL"
    r"|Rahmenbeschluss(?:es)?|E(?:U|W?G)(?:V|RL|RaBes|Bes)|E[UG]-(?:VO|RL))\s?(?:des\sRates\s)?"
    rf"(?:[(\[<]?\s?(?P<before>{_UNION})(?:,\sEuratom)?\s?[)\]>]?\s?)?(?:Nr\.?\s?)?"
    rf"(?P<first>\d{{1,4}})\s?/\s?(?P<second>\d{{1,4}})(?!\d)(?:\s?/\s?(?P<after>{_UNION}|JI)\b)?",
    re.IGNORECASE,
)

_WORD = r"[A-ZÄÖÜe][a-zäöüß]{0,30}+-?+[A-ZÄÖÜ][\wäöüß]{0,30}+(?>(?:-?/?(?<=[/-])[A-ZÄÖÜ]\w{0,30}+){0,3})"
# A Land, or what tells tax treaties apart: "DBA USA".
_ADDITION = rf"\s(?:{any_of(lands.SUFFIXES)}|DDR|EKD)|(?<=DBA)\s[A-Z]{{3}}"
ABBREVIATION = (
    r"(?:SGB[\s-]?(?:[IVX]{1,4}|1?[0-9])\b|(?:VV|KV)\s(?:RVG|GKG|GNotKG|FamGKG)\b|(?:RVG|GKG)\s(?:VV|KV)\b"
    r"|VO[BL]\s[ABC]\b|(?:Rom|Brüssel|Dublin)[\s-]I{1,3}[ab]?[\s-]VO\b|LugÜ\sII?\b|G\s?10\b"
    rf"|TA[\s-]L(?:ärm|uft)\b|AVV\sBaulärm\b|AGB\s(?:Banken|Sparkassen)\b|(?:A[RU]B|V[GH]B)\s[5-9]\d\b"
    rf"|{agreements.QUALIFIED}"
    rf"|(?>(?:\d\d?|II)\.\s?|(?:{any_of(lands.PREFIXES)})\.?\s|){_WORD}(?>(?:{_ADDITION})(?![\w-])|))"
)
_ABBREVIATION = re.compile(ABBREVIATION)
_STATUTE_ENDING = re.compile(r"(?:G|GB|[a-zäöü]V|O|StV|RL|Ü|Übk|Abk|Verf)$")
_SPELLED_ENDING = re.compile(r"(?:gesetz(?:buch)?|verordnung|ordnung|staatsvertrag)(?=e?s?$)", re.IGNORECASE)
_WITH_ABBREVIATION = re.compile(rf"[\w -]*(?:[Gg]esetz|[Oo]rdnung)\w* \(({ABBREVIATION})\)")
_OF_THE_FEDERATION = re.compile(r"(\w+)[ -]\(?Bund\)?")
_NUMBER_LAST = re.compile(r"(\w+V) (\d\d?)")  # juris's "BImSchV 12"
_NUMBERED = re.compile(r"(\d\d?)\. ?(?:(\w+V)O|Bundes-Immissionsschutzverordnung)")
_SPELLED_NUMBER = re.compile(r"(\w{3,20}t)e[nr]?\s(\w+V|Bundes-Immissionsschutzverordnung)O?\b")
_ONES = (
    "",
    "einund",
    "zweiund",
    "dreiund",
    "vierund",
    "fünfund",
    "sechsund",
    "siebenund",
    "achtund",
    "neunund",
)
_SERIAL_NUMBERS = {
    **ORDINALS,
    **{
        f"{stem}zehnt": str(n)
        for n, stem in enumerate(("drei", "vier", "fünf", "sech", "sieb", "acht", "neun"), 13)
    },
    **{
        f"{one}{ten}st": f"{tens}{ones}"
        for tens, ten in enumerate(("zwanzig", "dreißig", "vierzig"), 2)
        for ones, one in enumerate(_ONES)
    },
}
_QUALIFIER = re.compile(r"[A-ZÄÖÜ\d][\w/-]*")
_NEXT_WORD = re.compile(r",?\s{0,3}(\w[\w/-]{0,80})")
_VERSIONS = re.compile(
    rf"(?<!\S){VERSION}|(?<!\S)[an]\.?f\b\.?|(?<!\S)\(?(?:i\.? ?d\.? ?F\b|in der (?=.*Fassung)|Fassung\b).*"
)
_OLD_OR_NEW = re.compile(r"(?:[(<] ?)?\b([an])(?:\.? ?[Ff]\b\.?|(?:lter?|euer?) Fassung)(?: ?[)>])?")

# What stands beside a section and looks like a law: courts, reports, margin numbers, a party's own terms.
_NO_LAWS = re.compile(
    r"(?:BGH|BVerfG|BVerwG|BAG|BFH|BSG|BPatG|EuGH|EGMR|RG|OLG|OVG|VGH|LSG|BayObLG)(?:E|Z|St|R|K|/NV)?"
    r"|LG|AG|FG|VG|Rd?N[rn]?|RZ|MüKo.*|Münch.*|Beck.*|N(?:JW|StZ|ZA|ZI|VwZ|ZS)(?:-RR)?|ZIP|WM|MDR|B[GS]t?Bl"
    r"|B[TR]-.*|AP|EzA|SozR|AGB|GmbH|EUR|DM|[IVX]+"
)
# Words of a contract's heading that have the shape of an abbreviation: "HAFTUNG", "SEPA-Lastschrift".
_PLAIN_WORD = re.compile(r"[\w-]*[A-ZÄÖÜ]{7}[\w-]*|(?!DBA|TV)[A-Z]+-[A-ZÄÖÜ][a-zäöüß]{5,}")


class LawMention(NamedTuple):
    law: Law
    end: int
    known: bool  # else it only looks like the name of a law


@lru_cache(maxsize=5_000)
def abbreviated_law(name: str) -> tuple[Law, bool] | None:
    """The law behind something that matches `ABBREVIATION`, and whether the tables know it."""
    name = " ".join(name.split())
    if _NO_LAWS.fullmatch(name):
        return None
    if law := _known_abbreviation(name):
        return law, True
    if law := agreements.agreement(name):
        return law, False
    return None if _PLAIN_WORD.fullmatch(name) else (Law(name), False)


def looks_like_statute(name: str) -> bool:
    return bool(_STATUTE_ENDING.search(name) or (_SPELLED_ENDING.search(name) and "gesetz" in name.lower()))


def spelled_law_at(text: str, start: int) -> LawMention | None:
    """The law whose number or title, in any inflection, begins at `start`."""
    if act := EU_ACT.match(text, start):
        return LawMention(eu_law(act), act.end(), known=True)
    if book := _SPELLED_BOOK.match(text, start):
        number = book[1] or book[2] or book[3]
        if law := _book(ORDINALS.get(number.lower(), number)):
            return LawMention(law, book.end(), known=True)
    numbered = _SPELLED_NUMBER.match(text, start)
    serial = _SERIAL_NUMBERS.get(numbered[1].lower()) if numbered else None
    if numbered and serial and (law := _known_abbreviation(f"{serial}. {numbered[2]}")):
        return LawMention(law, numbered.end(), known=True)
    if agreement := agreements.spelled_agreement_at(text, start):
        return LawMention(*agreement, known=False)
    listed = _title_at(text, start)
    if listed and not _LAND_AFTER.match(text, listed.end):
        return listed
    return _unlisted_title_at(text, start) or listed


def eu_law(act: re.Match[str]) -> Law:
    """juris's form of an EU act: number before year until 2014, year before number since."""
    kind, first, second = act["kind"].upper(), act["first"], act["second"]
    form = next((form for sign, form in _EU_FORMS if sign in kind), "V")
    in_kind = re.match(_UNION, kind)
    union = (act["before"] or act["after"] or (in_kind[0] if in_kind else "")).upper()
    is_juris = in_kind and "-" not in kind
    if form != "V" and not is_juris:  # the Official Journal has always put a directive's year first
        year = _year(first)
        if year < 2015:
            first, second = second, first
    else:
        year = _year(first if 2015 <= int(first) <= 2060 and not 1999 <= int(second) <= 2014 else second)
    if union not in ("EU", "EG", "EWG"):
        union = "EWG" if year < 1994 else "EG" if year < 2010 else "EU"
    name = f"{union}{form} {first}/{second}"
    return laws.by_abbreviation(name) or Law(name)


def _year(number: str) -> int:
    return int(number) + (0 if len(number) == 4 else 1900 if int(number) > 50 else 2000)


@lru_cache(maxsize=5_000)
def named_law(written: str) -> tuple[Law, bool] | None:
    """The law and version that a whole text names, in any case, and whether the tables know it."""
    written = " ".join(written.split())
    if not written or len(written) > LONGEST_NAME:
        return None
    name = " ".join(_VERSIONS.sub("", written).split())
    versions = _VERSIONS.findall(written)
    if versions and (dated := laws.by_abbreviation(f"{name} {versions[0]}")) and dated.name not in name:
        return with_version(dated, " ".join(versions[1:])), True  # the year tells two conventions apart
    name = name.removeprefix("des ").removeprefix("der ")
    if law := _known_abbreviation(name):
        return with_version(law, " ".join(versions)), True
    titled = _WITH_ABBREVIATION.fullmatch(name)
    if titled and (law := _known_abbreviation(titled[1])):
        return with_version(law, " ".join(versions)), True
    spelled = spelled_law_at(name, 0)
    if spelled and end_of_source(name, spelled.end, spelled=True) >= len(name.rstrip(".)")):
        return with_version(spelled.law, " ".join(versions)), spelled.known
    if law := agreements.agreement(name):
        return with_version(law, " ".join(versions)), False
    if _is_unlisted_abbreviation(name) or name.partition(" ")[0] in ("Gesetz", "Verordnung"):
        return with_version(Law(name), " ".join(versions)), False
    return None


def with_version(law: Law, written: str) -> Law:
    if not written:
        return law
    version = _OLD_OR_NEW.sub(r"\1F", " ".join(written.split()))
    return Law(law.name, version if law.version in version.split() else f"{law.version} {version}".lstrip())


def _is_unlisted_abbreviation(name: str) -> bool:
    """Chains name laws that no table knows: "KonsÜbk Wien", "VersG FRA", "DBA-Schweiz"."""
    words = name.split()
    is_abbreviated = any(_ABBREVIATION.match(word) for word in words[:2]) or name.startswith("Verf ")
    return is_abbreviated and len(words) <= 4 and all(map(_is_qualifier, words[1:]))


def _is_qualifier(word: str) -> bool:
    """A country, a number or a short name, and not the note in "BGB Haftung"."""
    is_note = word.istitle() and word.isalpha() and len(word) > 4
    return bool(_QUALIFIER.fullmatch(word)) and not is_note and word not in LABELS


def _known_abbreviation(name: str) -> Law | None:
    if book := _BOOK.fullmatch(name):
        return _book(book[1])
    if law := laws.by_abbreviation(name):
        return Law(name) if lands.lacks_land(name) else law  # LWG is not LwG
    if (federal := _OF_THE_FEDERATION.fullmatch(name)) and federal[1] in lands.NAMESAKES:
        return Law(federal[1])
    if numbered := _NUMBER_LAST.fullmatch(name):
        return laws.by_abbreviation(f"{numbered[2]}. {numbered[1]}")
    if numbered := _NUMBERED.fullmatch(name):
        return laws.by_abbreviation(f"{numbered[1]}. {numbered[2] or 'BImSchV'}")
    land = lands.split_land(name)
    return lands.land_law(*land) if land and not agreements.agreement(name) else None


def _book(number: str) -> Law | None:
    numeral = _NUMERALS.get(number, number.upper())
    return Law(f"SGB {numeral}") if numeral in ROMAN else None


def _title_at(text: str, start: int) -> LawMention | None:
    """The longest listed title that begins here."""
    longest, key, at, goes_on = None, "", start, True
    while goes_on and (word := _NEXT_WORD.match(text, at)):
        key, law, goes_on = _next_in_title(key, word[1])
        at = word.end()
        if law:
            longest = LawMention(Law(law), at, known=True)
    return longest


@lru_cache(maxsize=5_000)
def _next_in_title(key: str, word: str) -> tuple[str, str, bool]:
    """The key with one more word, the law of that title, and whether a longer title begins so."""
    key = f"{key} {laws.title_key(word)}".lstrip()
    return key, laws.by_title(key), laws.opens_title(key)


@lru_cache(maxsize=5_000)
def _may_open_title(word: str) -> bool:
    return bool(_SPELLED_ENDING.search(word) or lands.of_adjective(word))


def _unlisted_title_at(text: str, start: int) -> LawMention | None:
    """A word such as "Landesbeamtengesetzes", perhaps after the adjective of a Land."""
    word = _NEXT_WORD.match(text, start)
    if not word or not _may_open_title(word[1]):
        return None
    code = lands.of_adjective(word[1])
    if code:
        word = _NEXT_WORD.match(text, word.end())
    ending = _SPELLED_ENDING.search(word[1]) if word else None
    if not word or not ending or ending.start() < 3 or not word[1][0].isupper():
        return None
    name = word[1][: ending.end()]
    if not code and (land := _LAND_AFTER.match(text, word.end())):
        code, word = lands.SUFFIXES[land[1]], land
    if not code:
        return LawMention(Law(lands.abbreviation_of(name) or name), word.end(), known=False)
    federal = laws.by_title(laws.title_key(name))
    return LawMention(lands.land_law(federal or name, code), word.end(), known=bool(federal))
