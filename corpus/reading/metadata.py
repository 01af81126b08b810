"""Court, chamber, date, docket number, ECLI and type, read from the head of a decision.

Only the head counts: what stands in the Tenor or the reasons is about other decisions.
"""

import datetime
import re

from rapidfuzz import fuzz

from corpus.reading.document import Metadata
from corpus.text.courts import COURT, court_of_docket, court_of_ecli, find_court
from corpus.text.dockets import find_docket
from corpus.text.patterns import MONTHS

_HEAD_CHARACTERS = 12_000
_WORD = re.compile(r"\w")
_HEAD_END = re.compile(
    r"\n\W?(?:Tenor|Tatbestand|Gründe|Entscheidungsgründe|Urteilsformel|Sachverhalt"
    r"|Vorgeschichte des Rechtsstreits|Rechtlicher Rahmen)\b(?: ?:|\W*$)"
    r"|[ \n](?P<formula>für\sRecht\serkannt|beschlossen"
    r"|folgende[ns]?\s(?:[A-Z][a-z]+)?(?i:Urteil|Beschlu(?:ss|ß)|Gerichtsbescheid))(?: ?:|\W*$)",
    re.MULTILINE,
)

_TYPE = (
    r"(?i:(?:(?:Teil|End|Schluss|Grund|Zwischen|Vorbehalts|Anerkenntnis|Verzichts|Ergänzungs|Versäumnis)-?){0,2}"
    r"urteil|(?:Kammer|Nichtannahme|Hinweis|Vorlage|Teil)?beschlu(?:ss|ß)|Gerichtsbescheid|Verfügung|Entscheidung"
    r"|Urt\.|Beschl\.)"
)
_SHORT_TYPES = {"Urt.": "Urteil", "Beschl.": "Beschluss"}
_TYPE_LINE = re.compile(
    rf"^\W*(?:Entscheidungsart: ?|Dokumenttyp: ?)?({_TYPE})(?:\W*$| vom\b| des Gerichts| DES )", re.M
)
_TYPE_IN_CAPITALS = re.compile(r"\b([A-ZÄ]*(?:URTEIL|BESCHLU(?:SS|ß)|GERICHTSBESCHEID))\b")

_DIGIT = r"[\dlIıO]"
_DATE = (
    rf"(?P<date>(?<![\w.]){_DIGIT}{{1,2}} ?(?:[.,] ?{_DIGIT}{{1,2}} ?[.,] ?"
    r"|[.,]?\s?[A-Z]\w{2,9}[.,]?\s?)"
    rf"(?:19|2[0O]){_DIGIT}{{2}}(?!\d)|\d\d?\.\d\d?\.\d\d(?![\d.]?\w| ?\|)|\d{{4}}-\d\d-\d\d)"
)
_DATE_PARTS = re.compile(r"(\w\w?) ?[.,]?\s?(\w+?) ?[.,]?\s?(\w{4}|\d\d)")
_AS_DIGITS = str.maketrans("lIıO", "1110")

# "BGH, Urteil vom 3. Mai 2010 - 1 StR 1/10", and the same without a court or over several lines.
_OWN_CITATION = re.compile(
    rf"^(?:{COURT}[^\n,;:()]{{0,40}}?(?: \([^\n()]{{1,30}}\))?,? ?)?(?P<type>{_TYPE})"
    rf"(?: des (?:\d+\. |Fach|Großen )?(?i:Senats|Gerichts\w*)(?: \([^\n()]{{1,30}}\))?)?"
    rf",?\s(?:vom|v\.)\s?{_DATE}"
    rf"(?= *$|\W+(?:Az|Rs|[\w(). ]{{0,22}}\d)|\. - )(?P<rest>.*)",
    re.MULTILINE,
)
_LABELLED_DATE = re.compile(rf"^(?:Entscheidungsdatum|Datum|Verkündungsdatum):?\s{_DATE}", re.MULTILINE)
_TITLE_DATE = re.compile(rf"^\W?[Vv]om\s{_DATE}(?=\W*$| in de[rm] | [A-Z]\w+,?$)", re.MULTILINE)
_EU_TITLE_DATE = re.compile(rf"^(?:URTEIL|BESCHLUSS) DES GERICHTS.*\s{_DATE}", re.MULTILINE)
_PRONOUNCED = re.compile(rf"[Vv]erk\w{{1,2}}ndet\W+(?:[^\n]{{0,45}}?\s)??am\W+(?:[^\n]{{0,45}}?\s)??{_DATE}")
_FORMULA = re.compile(r"\b(?:hat|erlässt|erläßt|ergeht)\s")
_DECIDED_ON = re.compile(rf"(?<!Verhandlung )(?<!zum )\bam\W{{0,3}}{_DATE}")
_HEARD_ON = re.compile(
    rf"(?:[Vv]erhandlung|Sitzung|Beratung|Entscheidung|Anhörung)\w*\W+(?:vom|am)\W{{0,3}}"
    rf"(?:[^\n]{{0,60}}? und (?:vom )?)?{_DATE}"
)
_DATE_LINE = re.compile(rf"^(?:[A-Z][\w -]+, (?:den )?)?{_DATE}$", re.MULTILINE)

_ECLI = re.compile(
    r"ECLI ?: ?(?:DE|EU) ?: ?[A-Z][A-Za-z0-9]{0,6} ?: ?\d{4} ?: ?[A-Za-z0-9.]{0,40}[A-Za-z0-9]"
)
_BODY = r"(?:[A-ZÄÖÜ][a-zäöüß]+(?:senat|kammer)|Senat|Kammer)"
_CHAMBER = re.compile(
    rf"(?<![\w.])(?P<numbered>(?:\d{{1,3}}[a-z]?|[IVX]{{1,4}}a?)[.,] ?(?:[Gg]roße |[Kk]leine )?{_BODY}"
    r"|(?:Erste|Zweite|Dritte|Vierte|Fünfte|Sechste|Siebte|Achte|Neunte|Zehnte|Große)r? (?:Senat|Kammer)"
    r"|Kartellsenat|Fachsenat|Senat für [A-Z]\w+sachen|Kammer \d{1,3})s?\b"
    r"(?P<senate> des (?:Ersten|Zweiten) Senats| für (?:Strafsachen|Zivilsachen|Handelssachen))?"
)


def find_metadata(text: str) -> Metadata:
    head = _head(text)
    citation = _OWN_CITATION.search(head)
    verbs = list(_FORMULA.finditer(head))
    formula = head[verbs[-1].start() :] if verbs else ""
    ecli = found_ecli[0].replace(" ", "") if (found_ecli := _ECLI.search(head)) else ""
    docket = find_docket(head, citation["rest"] if citation else "")
    decision_type = _type(head, citation)
    # In a text without a head, "hat" is just a verb, and the court near it is the lower one.
    named = find_court(head, formula if docket or decision_type else "")
    court = court_of_docket(docket) or court_of_ecli(ecli) or named
    docket = docket.removeprefix("BVerwG ")  # the official collections leave it out
    if not (court or docket or decision_type):
        return Metadata()  # a contract or a letter has dates too
    return Metadata(
        court, _chamber(head, formula), _date(head, formula, citation), docket, ecli, decision_type
    )


def _head(text: str) -> str:
    lines = (" ".join(line.split()) for line in text[:_HEAD_CHARACTERS].split("\n"))
    text = "".join("\n" + line for line in lines if _WORD.search(line))
    end = _HEAD_END.search(text)
    if not end:
        return text
    return text[: end.end() if end["formula"] else end.start()]


def _type(head: str, citation: re.Match[str] | None) -> str:
    found = _TYPE_LINE.search(head) or _TYPE_IN_CAPITALS.search(head)
    name = (found[1] if found else citation["type"] if citation else "").capitalize().replace("ß", "ss")
    if not name and head.rstrip(" :.").endswith(("erkannt", "beschlossen")) and _CHAMBER.search(head):
        return "Urteil" if "erkannt" in head[-12:] else "Beschluss"
    return _SHORT_TYPES.get(name, name)


def _chamber(head: str, formula: str) -> str:
    # The formula reads "Der 1. Strafsenat … hat" or "hat die 2. Kammer"; a Leitsatz may name other senates.
    start = head.rfind("\n", 0, len(head) - len(formula)) if formula else len(head)
    found = _CHAMBER.search(head, max(start, 0))
    for line in head.split("\n"):
        found = found or (_CHAMBER.search(line) if len(line) < 70 else None)
    if not found:
        return ""
    name = re.sub(r"[.,] ?", ". ", found["numbered"]) + (found["senate"] or "")
    return re.sub(r"e Senat", "er Senat", name)


def _date(head: str, formula: str, citation: re.Match[str] | None) -> datetime.date | None:
    """The surest statement wins: a judgment bears the day of its pronouncement, not of the hearing."""
    statements = (
        (_LABELLED_DATE, head),
        (_TITLE_DATE, head),
        (_OWN_CITATION, citation[0] if citation else ""),
        (_EU_TITLE_DATE, head),
        (_PRONOUNCED, head),
        (_DECIDED_ON, formula),
        (_HEARD_ON, formula),
        (_DATE_LINE, head[:400]),
    )
    dates = (_parse_date(found["date"]) for pattern, text in statements for found in pattern.finditer(text))
    return next(filter(None, dates), None)


def _parse_date(written: str) -> datetime.date | None:
    try:
        if not (parts := _DATE_PARTS.fullmatch(written)):
            return datetime.date.fromisoformat(written)
        day, year = (int(part.translate(_AS_DIGITS)) for part in (parts[1], parts[3]))
        if year < 100:
            year += 2000 if year < 50 else 1900
        return datetime.date(year, _month(parts[2]), day)
    except ValueError:
        return None


def _month(written: str) -> int:
    if len(written) <= 2:
        return int(written.translate(_AS_DIGITS))
    name = written.lower()
    scores = sorted(
        (
            (100 if month.startswith(name) else fuzz.ratio(name, month), number)
            for number, month in enumerate(map(str.lower, MONTHS), 1)
        ),
        reverse=True,
    )
    # "Juai" is as near to June as to July.
    return scores[0][1] if scores[0][0] >= 70 and scores[0][0] > scores[1][0] else 0
