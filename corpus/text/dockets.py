"""The docket numbers (Aktenzeichen) of German and EU courts, as typed or as OCR reads them."""

import re
from collections.abc import Iterator

_SENATE = r"(?:\d{1,3}(?:[a-z]|[-/]\d{1,2})?|[IVX][IVXl|]{0,3}a?|l{1,3}[IVX]?)"
_REGISTER = (
    r"(?!(?:vom|am|bis|und|von|im|in|zu|ab)\b)"  # a search box is read in either case
    r"[A-Z][A-Za-zÄÖÜ]{0,7}(?:-[A-Za-z]{1,4})?(?: ?\([A-Za-zÜ]{1,5}\))?"
)
_SERIAL = r"\d{1,6}(?: ?(?:-|–|\+|und|,) ?\d{1,5})?"
_YEAR = r"(?:19|20)?\d\d"
_NUMBER = rf"(?:{_SERIAL} ?/ ?{_YEAR}|\d{{1,5}}\.\d{{2,5}})(?!\d|\.\d)"
# "B 1 KR 11/13 R", "7 K 1621/10.F", "20 U 124/19 Bau", "7 E 3280/06 (V)"
_SUFFIX = (
    r"(?:\.[A-Z][A-Za-z]{0,2}\b| ?\(\w{1,3}\)| (?![VLAS]G)[A-Z]{1,3}\b(?![ .]?\d)"
    r"| (?:Bau|Kost|Kart|Fin|Ver|e)\b)?"
)
_COURT = r"(?:(?:BVerwG|OVG|VGH|VG) ?)?"  # "VG 2 K 46.11"
# The instance ("L 7 U 396/16") or the Bavarian seat ("Au 5 K 18.1428").
_PREFIX = r"(?:(?:[BLSMWAD]|Au|AN|R[NO]|PL|DL|NC) ?)?"
_WITHOUT_SENATE = (
    r"(?:(?:Anw|PatAnw|Not|Ri|Stb|Wp)(?:Z|St)|StB|AK|K[ZVR][RBZ]|En[VZ][RBZ]|BLw|LwZ[RBA]|GS(?:St|Z)|GrS|GmS-OGB"
    r"|VGS|AR(?:Not|Anw)|Verg|Kart|VerfGH|VfGBbg|LVerfG|StGH|AGH)(?: ?\(\w{1,4}\))?"
)
_WITH_SENATE = (
    rf"{_PREFIX}(?:[IVX]{{1,3}}-)?{_SENATE}[ -]?(?:\(\d{{1,3}}\) )?{_REGISTER} ?"
    rf"(?:\d{{1,4}} (?:Js|Ss\w*) )?{_NUMBER}"
)
_EU = r"[CTF][-‑–]\d{1,4}/\d\d"
_OTHER = rf"{_WITHOUT_SENATE} {_NUMBER}|Vf\. ?\d{{1,3}}-[IVX]{{1,4}}a?-\d\d"
_DOCKET = rf"(?:{_COURT}{_WITH_SENATE}{_SUFFIX}|{_EU}(?: P(?:PU)?\b)?|{_OTHER})"
# Without the court before it and the letters behind it, which a citation may leave out.
BARE_DOCKET = rf"(?:{_WITH_SENATE}|{_EU}|{_OTHER})"
_LABEL = r"(?:Aktenzeichen|Gesch[äa]fts(?:nummer|zeichen|-?Nr\.?)|A[Zz2]\.?|Gz\.?|Rechtssachen?)"
_LABELLED = re.compile(rf"^\W*(?:In der )?{_LABEL}\W*?\s?(?P<docket>{_DOCKET})", re.MULTILINE)
_LEADING = re.compile(rf"^[^\w\n]*(?:{_LABEL}[^\w\n]*)?(?P<docket>{_DOCKET})", re.MULTILINE)
_ANYWHERE = re.compile(rf"(?<![\w/.-])(?P<docket>{_DOCKET})")
_ANY_FORM = re.compile(r"^Aktenzeichen:?\s(?P<docket>[^\n]{0,30}\d[^\n]{0,10})$", re.MULTILINE)
_AFTER_DASH = re.compile(r"^\W*[-–] (?:Az\.:? )?(?P<docket>(?=.*\d)[\w./()-]+(?: [\w./()-]+){0,2})\W*$")
_OTHER_CASE = re.compile(
    r"Vorinstanz|Instanz|[Vv]orgehend|[Nn]achgehend|Verfahrensgang|\bvom\b|\bv\. |[Vv]gl\."
)
_SHORT_LINE = 90
_END = re.compile(r"[-/.](?<=[\dIVXa].)\d{2,5}\b(?![./]\d)")
_BEFORE_END = re.compile(rf"(?<![\w/.-]){BARE_DOCKET}$")
_LONGEST = 32


def docket_key(docket: str) -> str:
    """A docket number without what differs between its spellings."""
    return re.sub(r"[\W_]", "", docket).lower()


def dockets_in(text: str) -> Iterator[tuple[int, str]]:
    """The offset and bare form of each docket number. They are found by their ends, which is far quicker."""
    for end in _END.finditer(text):
        start = max(end.end() - _LONGEST, 0)
        if found := _BEFORE_END.search(re.sub(r"\s", " ", text[start : end.end()])):
            yield start + found.start(), found[0]


def find_docket(head: str, after_own_date: str) -> str:
    """The decision's own number. A head names it before the lower court's."""
    short_lines = "\n".join(
        line for line in head.split("\n") if len(line) < _SHORT_LINE and not _OTHER_CASE.search(line)
    )
    places = (
        (_LEADING, after_own_date),
        (_LEADING, head),
        (_LABELLED, head),
        (_ANY_FORM, head),
        (_ANYWHERE, short_lines),
        (_ANYWHERE, after_own_date),
        (_AFTER_DASH, after_own_date),
    )
    found = next(filter(None, (pattern.search(text) for pattern, text in places)), None)
    if not found:
        return ""
    return found["docket"] if found.re in (_ANY_FORM, _AFTER_DASH) else _tidy(found["docket"])


def _tidy(docket: str) -> str:
    """Puts back the spaces that OCR or tight type swallowed, and the I that OCR read as l."""
    docket = re.sub(r"(?<=\d)-(?=[A-Z])(?![IVX]+a?-)", " ", docket)
    docket = re.sub(r"^[IVXl|]+(?=a? ?[A-Z])", lambda senate: re.sub(r"[l|]", "I", senate[0]), docket)
    docket = (
        re.sub(r"(?<=[A-Za-z)])(?=\d)|(?<=\d)(?=[A-Z(])", " ", docket)
        if " " in docket or "/" in docket
        else docket
    )
    return re.sub(r" ?/ ?", "/", docket).replace("‑", "-")
