"""A decision's own docket number among those in its head, as typed or as OCR reads it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from corpus.reading.head import Fact, Head
from corpus.text.courts import COURT, is_appeal_court, is_federal
from corpus.text.dockets import DOCKET, LABEL, docket_key

_LABEL = rf"(?:In der |In den verbundenen )?(?:{LABEL}|A[rsx][.:])[^\w(]*"
_SEAT = r"(?![IVX]+ |(?:O?VG|VGH|Au|AN|R[NO]|Verg|Az)\b)[^\W\d]{2,}"
_OPENS_NUMBER = r"(?:O?VG|VGH|BVerwG) ?(?:\d|[IlS]\w? )"
_NAME = rf"(?!{_OPENS_NUMBER}){COURT}(?:[ -]{_SEAT})*[^\w(]*"
# What may stand before the own number on its line.
_LEAD = re.compile(rf"[^\w(]*(?:(?P<label>{_LABEL})|(?P<name>{_NAME}(?:{_LABEL})?))?")
_DOCKET = re.compile(rf"(?:(?<![\w/.-])|(?<=[Zz]\.)|(?<=^-)){DOCKET}")
_BETWEEN = r"[\s,;+–-]*(?:(?:und|u\.|sowie|verbunden mit)\s)?"
_JOINED = re.compile(rf"(?P<between>{_BETWEEN})(?P<docket>{DOCKET})")
_ANY_FORM = re.compile(r"^Aktenzeichen:?\s(?P<docket>[^\n]{0,30}\d[^\n]{0,10})$", re.MULTILINE)
_AFTER_DASH = re.compile(r"^\W*[-–] (?:Az\.:? )?(?P<docket>(?=.*\d)[\w./()-]+(?: [\w./()-]+){0,2})\W*$")
_OTHER_CASE = re.compile(
    r"Vorinstanz|Instanz|[Vv]orgehend|[Nn]achgehend|Verfahrensgang|\bvom\b|\bv\. |[Vv]gl\.|\balt:|[Ff]rüher"
)
_LETTERHEAD = re.compile(r"(?i:verk\w{1,2}nde[tl]\W+am|Urkundsbeamt|Zustellung an|im Namen des Volkes)")
_SHORT_LINE = 90
_SENATE = re.compile(r"(?:[A-Za-z]+[ -](?=\d))?(?P<senate>\d+)")

# What marks a number as the court's below: how it begins, its register, or a court or town behind it.
_FIRST_INSTANCE = re.compile(r"VG |(?:[MWB]|Au|AN|R[NO]) \d+ \w+ \d\d\.|S \d+ [A-Z]|[\d-]+ (?:O|Ca|HK ?O) ")
_USUALLY_FIRST_INSTANCE = re.compile(r"\d+ (?:K|F|KLs|Ns|Ds|Ls) ")
_NAMES_ITS_COURT = re.compile(
    r" ?\(?(?:[VLAS]G|ArbG)"
    r"| (?!Verk|Gro[ßs]|Abschr|Ausf|Seite|Mitg|Schr)[A-Z][a-zäöü]{3}"
)

_COURT_LETTERS = re.compile(r"(?<![\w-])(?P<higher>[O0QÖ]{1,2} ?)?[VY]{1,2}[GC6](?= ?[\dIl])")
_L_AS_I = re.compile(r"(?:(?<=\d )|(?<=\d))I(?= \d+[/.]\d)")  # these courts have a register L
_LOOKALIKES = {"0": "OoQD", "1": "lIıi|!t]", "2": "Zz", "5": "Ss$", "6": "G", "7": "T?", "8": "B", "9": "gS"}
_AS_DIGITS = str.maketrans({sign: digit for digit, signs in reversed(_LOOKALIKES.items()) for sign in signs})
_AS_LETTERS = str.maketrans("14580$|!l", "LASBOSLLL")
_DIGIT = rf"[\d{re.escape(''.join(_LOOKALIKES.values()))}]"
_REGISTER = r"(?P<register>[A-Z14580$|!l]??[A-Z]|[A-Z][a-z]{1,2}|[A-Z]?[14580$|!l])"
_YEAR = rf"(?P<year>{_DIGIT}{{2}}|(?<=\d\d[.,])\d{{3,5}})"  # Bavaria has the year first
_NUMBER = rf"(?P<serial>{_DIGIT}{{1,5}}) ?(?P<stroke>[/.,:]) ?{_YEAR}(?![\w/])"
_NUMBER_WITHOUT_STROKE = r"(?P<serial>\d{1,5}?)(?P<stroke>[71|lI ]?)(?P<year>\d\d)(?![\w/]|[.,]\d| \d\d\b)"
_DATE = re.compile(r"\d\d?[., ]+\d\d?[., ]+(?:19|20)\d\d\b|\d\d?\.\d\d?\.\d\d\b")
_PREFIX = re.compile(r"(?:BVerwG|OVG|VGH|VG|Au|AN|R[NO]|[MW])(?= ?\d| [IlS]) ?")
_WRITE_A_DOT = ("VG Berlin", "OVG Berlin", "BVerwG")
_STRAY_DOT = re.compile(r"\d{3}\.\d{3}")  # neither Berlin's "246.11" nor Bavaria's "08.1191"
_LONGEST = len("12 LB 12345/20")
_SAME_NUMBER = 2  # edits between two readings of one number


class _Candidate(NamedTuple):
    docket: str
    line: int
    is_set_off: bool  # it opens its line, or follows a label or the court's name
    is_doubtful: bool
    is_mended: bool = False
    names_its_court: bool = False


def find_docket(head: Head, after_own_date: str, court: str = "", chamber: str = "") -> Fact[str]:
    """`after_own_date` is the rest of a line such as "BGH, Urteil vom 3. Mai 2010 - 1 StR 1/10"."""
    senate = _senate_of(court, chamber)
    if (cited := _DOCKET.search(after_own_date)) and _LEAD.fullmatch(after_own_date, 0, cited.start()):
        return Fact(_with_joined(cited, is_alone=is_federal(court)), _is_misread(head, cited, senate))
    candidates = [c for c in _candidates(head, court, senate) if not _is_from_below(c, court)]
    is_found = any(c.is_set_off or head.is_scanned for c in candidates)
    if not is_found and (labelled := _ANY_FORM.search(head.text)):
        return Fact(labelled["docket"], head.is_scanned)
    if candidates:
        return _best(candidates, head, court, senate)
    if cited:
        return Fact(_tidy(cited[0]), _is_misread(head, cited, senate))
    other_form = _AFTER_DASH.search(after_own_date)
    return Fact(other_form["docket"], head.is_scanned) if other_form else Fact("")


def _senate_of(court: str, chamber: str) -> str:
    """The number that the docket number should begin with, where the chamber's name tells it."""
    has_senates = is_appeal_court(court) and not court.startswith("LAG")
    if (is_federal(court) and court != "BVerwG") or (has_senates and "enat" not in chamber):
        return ""
    number = re.search(r"\d+", chamber)
    return number[0] if number else ""


def _candidates(head: Head, court: str, senate: str) -> Iterator[_Candidate]:
    text, at = _COURT_LETTERS.sub(_court_letters, head.text.replace("_", " ")), 0
    if head.is_scanned and court.startswith(("VG", "OVG")):
        text = _L_AS_I.sub("1", text)
    is_after_label = False
    for number, whole in enumerate(text.split("\n")):
        line, start, at = _OTHER_CASE.split(whole, maxsplit=1)[0], at, at + len(whole) + 1
        lead = _LEAD.match(line)
        assert lead
        is_plain = (len(whole) < _SHORT_LINE and line == whole) or _LETTERHEAD.search(line)
        for found in _DOCKET.finditer(text, start, start + len(line)):
            is_set_off = found.start() - start <= lead.end()
            if (is_set_off or is_plain) and not (head.is_scanned and _STRAY_DOT.search(found[0])):
                whole_match = _DOCKET.match(text, found.start()) or found
                docket = _with_joined(whole_match, is_alone=not is_appeal_court(court))
                names_its_court = bool(_NAMES_ITS_COURT.match(text, found.end()))
                yield _Candidate(
                    docket, number, is_set_off, _is_misread(head, found, senate), False, names_its_court
                )
        is_announced = bool(is_after_label or lead["label"] or lead["name"])
        if mended := _mended(line[lead.end() :], court, senate, is_announced, head.is_scanned):
            yield _Candidate(mended, number, is_set_off=True, is_doubtful=True, is_mended=True)
        is_after_label = bool(lead["label"]) and lead.end() == len(line)


def _is_misread(head: Head, found: re.Match[str], senate: str) -> bool:
    """OCR is often unsure of a lone figure or letter. The chamber's name vouches for the senate."""
    usual = re.match(rf"(?:O?VG ?)?{senate} ?[ABKLS] (?=\d)", found[0]) if senate else None
    return head.is_doubtful(found.string, found.start() + (usual.end() if usual else 0), found.end())


def _court_letters(found: re.Match[str]) -> str:
    return "OVG" if found["higher"] else "VG"


def _with_joined(first: re.Match[str], is_alone: bool) -> str:
    """An appeal court's number is not alone: the lower court's may follow it, and is no joined case."""
    dockets, end = [_tidy(first[0])], first.end()
    while further := _JOINED.match(first.string, end):
        docket = _tidy(further["docket"])
        is_listed = re.search(r"[,+a-z]", further["between"]) and "\n" not in further["between"]
        is_alike = _stem(docket) == _stem(dockets[0])
        if sum([bool(is_listed), is_alike, is_alone]) < 2:
            break
        dockets.append(docket)
        end = further.end()
    return ", ".join(dict.fromkeys(dockets))


def _stem(docket: str) -> str:
    return re.sub(r"\d+[/.]\d.*", "", docket)


def _mended(text: str, court: str, senate: str, is_announced: bool, is_scanned: bool) -> str:
    """The number that `text` begins with, where OCR took letters for digits or digits for letters."""
    prefix = found[0] if (found := _PREFIX.match(text)) else ""
    text = text.removeprefix(prefix)
    known = "".join(f"[{digit}{re.escape(_LOOKALIKES.get(digit, ''))}]" for digit in senate)
    shapes = _shapes(known, is_announced or bool(prefix), is_scanned, is_whole_line=len(text) <= _LONGEST)
    found = next(filter(None, (re.match(shape, text) for shape in shapes)), None)
    if not found or _DATE.match(text) or not re.search(r"\d", found["serial"] + found["year"]):
        return ""
    first = senate if re.fullmatch(known, found["senate"]) else found["senate"].translate(_AS_DIGITS)
    serial, year = (found[part].translate(_AS_DIGITS) for part in ("serial", "year"))
    has_dot = found["stroke"] != "/" and (len(year) > 2 or court.startswith(_WRITE_A_DOT))
    number = f"{serial}.{year}" if has_dot else f"{serial}/{year}"
    return " ".join([*prefix.split(), first, _register(found["register"], court), number])


def _shapes(senate: str, is_announced: bool, is_scanned: bool, is_whole_line: bool) -> Iterator[str]:
    """The less there is to say that a docket number stands here, the more must be left of it."""
    if senate:
        gap = "[ .]{0,2}" if is_scanned else r"\.? "
        yield rf"(?P<senate>{senate})[ .]?{_REGISTER}{gap}{_NUMBER}"
    if is_announced:
        yield rf"(?P<senate>{_DIGIT}{{1,2}})[ .]?{_REGISTER}\.? {_NUMBER}"
    if is_whole_line:
        yield rf"(?=.*/)(?P<senate>\d\d?)[ .]?{_REGISTER}\.? {_NUMBER}"
    if not is_scanned:
        return
    if is_announced or (is_whole_line and senate):
        digits = r"\d\d?" if is_announced else senate
        yield rf"(?P<senate>{digits})[ .]?(?P<register>[A-Z]{{1,2}})[ .]?{_NUMBER_WITHOUT_STROKE}"
    if is_announced and senate:
        yield rf"(?P<senate>{senate})[ .]?{_REGISTER}[ .]?{_NUMBER_WITHOUT_STROKE}"


def _register(written: str, court: str) -> str:
    if written.isalpha() and written.istitle():
        return written
    if written == "0":
        return "O" if court.startswith("LG") else "C"
    return "".join(dict.fromkeys(written.translate(_AS_LETTERS)))  # "8B" is one letter read twice


def _is_from_below(candidate: _Candidate, court: str) -> bool:
    if court == "BVerwG":
        return candidate.docket.startswith(("VG ", "OVG ", "VGH "))
    return is_appeal_court(court) and bool(_FIRST_INSTANCE.match(candidate.docket))


def _best(candidates: list[_Candidate], head: Head, court: str, senate: str) -> Fact[str]:
    """A head names its own number before the lower court's, and may name it more than once."""
    is_appeal = is_appeal_court(court)

    def fits(candidate: _Candidate) -> bool:
        found = _SENATE.match(candidate.docket)
        return bool(found and found["senate"] == senate)

    def may_be_from_below(candidate: _Candidate) -> bool:
        looks_so = candidate.names_its_court or _USUALLY_FIRST_INSTANCE.match(candidate.docket)
        return is_appeal and bool(looks_so) and not fits(candidate)

    def rank(c: _Candidate) -> tuple[int, ...]:
        is_guess = c.is_mended and not (is_appeal and head.is_scanned)
        return not fits(c), may_be_from_below(c), is_guess, not c.is_set_off, c.line, c.is_mended

    first = min(candidates, key=rank)
    key = docket_key(first.docket)
    alike = [c for c in candidates if Levenshtein.distance(docket_key(c.docket), key) <= _SAME_NUMBER]
    alike = [c for c in alike if fits(c) == fits(first)] if head.is_scanned else [first]

    def lines_with(candidate: _Candidate) -> int:
        return len({c.line for c in alike if docket_key(c.docket) == docket_key(candidate.docket)})

    best = min(alike, key=lambda c: (c.is_mended, c.is_doubtful, -lines_with(c), rank(c)))
    rivals = [c for c in alike if not c.is_doubtful and docket_key(c.docket) != docket_key(best.docket)]
    is_misread = best.is_mended or (best.is_doubtful and lines_with(best) == 1) or bool(rivals)
    is_misfit = (
        bool(senate) and not fits(best) and (head.is_scanned or is_appeal) and best.docket[0].isdigit()
    )
    # Where nothing vouches for an appeal court's only number, its own may have been lost to OCR.
    is_lone = is_appeal and head.is_scanned and not senate and not best.docket.startswith("OVG")
    return Fact(best.docket, is_misread or is_misfit or is_lone or may_be_from_below(best))


def _tidy(docket: str) -> str:
    """Puts back the spaces that OCR or tight type swallowed, and the I that OCR read as l."""
    docket = re.sub(r"(?<=\d)-(?=[A-Z])(?![IVX]+a?-)", " ", docket)
    docket = re.sub(r"^[IVXl|]+(?=a? ?[A-Z])", lambda senate: re.sub(r"[l|]", "I", senate[0]), docket)
    docket = (
        re.sub(r"(?<=[A-Za-z)])(?=\d)|(?<=\d)(?=[A-Z(])", " ", docket)
        if " " in docket or "/" in docket
        else docket
    )
    return re.sub(r" ?/ ?", "/", re.sub(r"^([CTF]) ?[-‑–] ?", r"\1-", docket)).replace("‑", "-")
