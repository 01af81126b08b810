"""The Länder: their names, the names of their laws, and the Land that a court sits in."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from corpus.norms import laws
from corpus.norms.grammar import any_of
from corpus.norms.laws import Law


class _Land(NamedTuple):
    name: str
    adjective: str
    prefixes: str  # of its laws' abbreviations
    suffixes: str


# By juris's code.
_LANDS = {
    "BW": _Land("Baden-Württemberg", "baden-württembergisch", "", "BW B-W Bad.-Württ."),
    "BY": _Land("Bayern", "bayerisch", "Bay", "BY Bay"),
    "BE": _Land("Berlin", "berliner", "Bln Berl", "BE Bln"),
    "BB": _Land("Brandenburg", "brandenburgisch", "Bbg", "BB Bbg"),
    "BR": _Land("Bremen", "bremisch", "Brem", "BR HB"),
    "HA": _Land("Hamburg", "hamburgisch", "Hmb Hamb Hbg", "HA HH"),
    "HE": _Land("Hessen", "hessisch", "Hess", "HE"),
    "MV": _Land("Mecklenburg-Vorpommern", "mecklenburg-vorpommersch", "", "MV M-V"),
    "ND": _Land("Niedersachsen", "niedersächsisch", "Nds", "ND NI Nds"),
    "NW": _Land("Nordrhein-Westfalen", "nordrhein-westfälisch", "", "NW NRW"),
    "RP": _Land("Rheinland-Pfalz", "rheinland-pfälzisch", "RhPf", "RP RLP RhPf Rh.-Pf."),
    "SL": _Land("Saarland", "saarländisch", "Saarl", "SL"),
    "SN": _Land("Sachsen", "sächsisch", "Sächs", "SN"),
    "ST": _Land("Sachsen-Anhalt", "sachsen-anhaltisch", "", "ST LSA"),
    "SH": _Land("Schleswig-Holstein", "schleswig-holsteinisch", "", "SH S-H Schl.-H."),
    "TH": _Land("Thüringen", "thüringer", "Thür", "TH"),
}
_PREFIXED = ("BY", "SN", "TH")  # these name all their laws with the prefix
PREFIXES = {prefix: code for code, land in _LANDS.items() for prefix in land.prefixes.split()}
PREFIXES |= {f"{prefix.lower()}.": code for prefix, code in PREFIXES.items()}  # "nds. SOG"
SUFFIXES = {suffix: code for code, land in _LANDS.items() for suffix in (*land.suffixes.split(), land.name)}
_ADJECTIVES = {laws.title_key(land.adjective): code for code, land in _LANDS.items()}
_ADJECTIVES |= {"thüringisch": "TH", "hamburg": "HA", "brem": "BR", "brandenburg": "BB"}
_NAMES = {land.name: code for code, land in _LANDS.items()} | {"NRW": "NW", "Saarlandes": "SL"}

# Federal laws whose abbreviation Länder use too. They stay federal unless a document defines them otherwise.
NAMESAKES = frozenset(
    {"AbgG", "ArchG", "FAG", "GastG", "IFG", "KHG", "KWG", "RDG", "StVollzG", "SÜG", "UIG", "UVPG"}
    | {"VersG", "VersammlG", "VwKostG", "VwVG", "VwVfG", "VwZG"}
)

_WITH_LAND = re.compile(
    rf"({any_of(PREFIXES)})\.? ?([A-ZÄÖÜ]\S+)|(\S{{2,}}?)[ -]({any_of(SUFFIXES)})"
    r"|(\S+(?:[a-z][A-Z]|G))(NW|NRW|BW|Bbg|Bln)"
)
_COURT_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_NOT_OF_A_LAND = re.compile(
    r"Bundes|Europ|\b(?:BGH|BVerfG|BVerwG|BAG|BFH|BSG|BPatG|EuGH?|EGMR|TDG|Bund|Truppen)"
)
_NAMED_COURTS = {"KG": "BE", "Kammergericht": "BE", "BayObLG": "BY", "BayVGH": "BY", "BayVerfGH": "BY"}


def land_law(name: str, code: str) -> Law:
    """A Land's law of this abbreviation or title."""
    name = abbreviation_of(name) or name
    prefix = _LANDS[code].prefixes
    is_prefixed = code in _PREFIXED and not name.endswith(("gesetz", "ordnung"))
    name = prefix + name.removeprefix(prefix) if is_prefixed else f"{name} {code}"
    return laws.by_abbreviation(name) or Law(name)


def split_land(name: str) -> tuple[str, str] | None:
    """The abbreviation and the Land's code in "KAG NRW" or "ThürKAG"."""
    found = _WITH_LAND.fullmatch(name)
    if not found:
        return None
    code = PREFIXES[found[1]] if found[1] else SUFFIXES[found[4] or found[6]]
    return found[2] or found[3] or found[5], code


def in_each_land(name: str) -> dict[str, str]:
    """What this law is called in each Land, by the Land's code."""
    return {code: land_law(name, code).name for code in _LANDS}


def lacks_land(name: str) -> bool:
    """Whether this is the name of a Land's law that does not say which Land's: "KAG"."""
    return name in shared_names()


def abbreviation_of(title: str) -> str:
    """That of a title which several Länder use, such as "Kommunalabgabengesetz"."""
    return _shared_titles().get(laws.title_key(title), "")


def of_adjective(word: str) -> str:
    return "" if word in _NAMES else _ADJECTIVES.get(laws.title_key(word), "")


def of_word(word: str) -> str:
    """The Land that a name or an adjective stands for."""
    return _NAMES.get(word) or of_adjective(word)


def region_name(code: str) -> str:
    """As the names of collective agreements have it."""
    return "NRW" if code == "NW" else _LANDS[code].name


@lru_cache(maxsize=1_000)
def of_court(court: str) -> tuple[str, ...]:
    """The court's Land; two for a joint court; none for a federal court or an unknown seat."""
    if _NOT_OF_A_LAND.search(court):
        return ()
    words = _COURT_WORD.findall(court)
    for word in reversed(words):
        if code := of_word(word) or _NAMED_COURTS.get(word) or _seats().get(word):
            return (code,)
        places = (_NAMES.get(part) or _seats().get(part) for part in word.split("-"))
        if codes := tuple(dict.fromkeys(filter(None, places))):  # "Berlin-Brandenburg", "Hamburg-Altona"
            return codes
    return ()


@cache
def _seats() -> dict[str, str]:
    return {seat: code for code, seats in laws.curated_rows("court-seats") for seat in seats.split()}


@cache
def shared_names() -> frozenset[str]:
    return frozenset(name for name, *_ in laws.curated_rows("land-laws"))


@cache
def _shared_titles() -> dict[str, str]:
    return {
        laws.title_key(title): name for name, *titles in laws.curated_rows("land-laws") for title in titles
    }
