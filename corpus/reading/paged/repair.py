"""Mending what OCR misreads in citations. Tesseract's German model has no §: it writes $, 8 or &."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from corpus.norms import laws
from corpus.reading.document import Repair, Span
from corpus.reading.raw import Block

_NUMBER = r"\d{1,4}(?: ?[a-z]\b)?(?!\d|[.,/]\d{1,3}\b(?! [A-Z][a-z]*[A-Z]))"
_NUMBERS = rf"{_NUMBER}(?:(?:, ?| ?[-–] ?| (?:und|bis|oder|sowie) ){_NUMBER}){{0,12}}"
_FINER = (
    r"(?:A[bh]s(?:atz|ätze)?|S[aä]tze?|S(?=\.? ?\d)|Nrn?|Nummer|Ziff"
    r"|Buchst|Alt(?:ernative)?|Halbs(?:atz)?|Rn|Rd[nN]r?|Rz|ff|f(?=\.)|a\.? ?F|\(\d(?=\))|i\.? ?V\.? ?m)\b"
)
_SPELLED_LAW = (
    r"(?:(?:de[rs]|diese[rs]) )?(?:[\w-]+ ){0,2}?[\w-]*(?i:gesetz|ordnung|vertrag|satzung|bedingungen)"
)
_SIGN = re.compile(
    r"(?<![^\s(\[/,;„\"])(?P<sign>[$&§8S53]{0,2}[$&](?:[$&§]|[8S53](?= \d))?"
    r"|[8S5]{1,2}(?= )|3(?= )|[8S]§|88(?=\d+, ?\d)|8(?=[1-9]))"
    rf"(?=(?P<space> ?)(?P<numbers>{_NUMBERS})"
    rf"(?:,? ?(?P<finer>{_FINER})| (?P<spelled>{_SPELLED_LAW})"
    r"|(?: [IVXl]{1,4}(?: \d\d?)?)? (?P<word>[^\W_]+))?)"
)
_LEAD = re.compile(
    r"(?:\b(?:gemäß|gem\.|i\. ?V\. ?m\.|iVm|i\. ?S\. ?[dv]\.|Sinne (?:des|von)|vgl\.|analog"
    r"|Aufl\.(?: \d{4})?,?|aaO,?|a\.a\.O\.,?|\d zu)) $",
    re.I,
)
_WEAK_LEAD = re.compile(r"(?:\b(?:nach|des|der|den|aus|auf|gegen|in|mit|zu)\b ?|\()$", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?:[§$&]|\b(?:Art|Artikel|Abs|Absatz|Satz|S|Nrn?|Nummer|Ziff|[KV]V"
    r"|Ziffer|Rn|Rdn|Alt|Anlage|Seite)\b\.?) ?$"
)
_LAW_BEFORE = re.compile(r"[A-Z] $")
_SENTENCE_START = re.compile(r"^$|[a-zäöüß)]{4}\. $")
_IN_LIST = re.compile(r"\d(?: ?[a-z]|\.| ff?\.)?(?:,| und| bis| oder| sowie| ?[-–])? $")
_HEADING = re.compile(r"\S{1,2} ?\d\d?[a-z]?(?: [A-ZÄÖÜ][^.|\d]{3,80})?")
_UNLISTED_LAW = re.compile(r"[A-Z]\w{0,8}[a-zäöü][A-Z]{0,2}(?:G|VO?|O)")
_MONEY = re.compile(r"Mio|Mrd|Million|Milliarde|Dollar|US")

_ROMAN = re.compile(
    r"(?:(?<=\bSGB )|(?<=\bBGBl\. )|(?<=\bBStBl ))(?!\d+\b)[IVXl1|]{1,4}(?![\w|])"
    r"|\b[IVX][IVXl]{1,3}(?=\.| Z[RBA] )"
    r"|^[IVXl|]{1,4}(?=\.(?: |$))|(?<=[\da-z] )[IVXl|]{1,4}(?=(?: \d\d?)? [A-Z][a-z]*[A-Z])"
)
_PLACE_NUMBER = re.compile(r"(?:[§$]|\b(?:Art|Abs|Nr)\.|\bSatz) (?P<number>[\dlIıO|]{1,4})(?=[a-h]?[ ,;)])")
_PLACE_WORD = re.compile(r"(?<=[\da-z] )(?:A[bh]s[,:]|Ahs\.|Nr[,:]|Sa[lf]z|Satr)(?= ?\d| [lı] )")
_LAW = re.compile(
    r"(?:§|\bArt\.) ?\d(?:[\d ,.]|Abs|Satz|Nr|S\b|und|ff|[a-z]\b){0,40}? "
    r"(?P<law>(?!Abs|Satz|Nr|und)[^\W_]{3,8})\b"
)
_LOOKALIKES = {
    "l": "It",
    "1": "I",
    "ı": "i",
    "I": "tl",
    "i": "t",
    "0": "O",
    "8": "B",
    "6": "G",
    "C": "G",
    "5": "S",
}
_AS_ROMAN = str.maketrans("l1|", "III")
_AS_DIGITS = str.maketrans("lIı|O", "11110")
_TELLTALE = re.compile(r"\$ ?\d|88? \d|SGB [IVX]{0,3}l")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def repair(block: Block) -> Block:
    """The block as it was most likely printed, each change recorded. For text that OCR read."""
    for find in (_place_words, _numerals, _signs, _law_names):  # each relies on what the one before mended
        block = _edited(block, find(block.text))
    return block


def repair_if_misread(blocks: Sequence[Block]) -> list[Block]:
    """For text of unknown origin: makes only those changes that no typed text could call for."""
    has_signs = any("§" in block.text for block in blocks)
    return [
        _edited(block, _unmistakable(block.text, has_signs)) if _TELLTALE.search(block.text) else block
        for block in blocks
    ]


def _unmistakable(text: str, has_signs: bool) -> Iterator[_Edit]:
    for found in _SIGN.finditer(text):
        is_odd = "$" in found["sign"] or (not has_signs and found["sign"] in ("8", "88") and found["space"])
        if is_odd and _is_cited(found) and _is_sign(found):
            yield _sign_edit(found)
    for found in _ROMAN.finditer(text):
        if text.endswith("SGB ", 0, found.start()) and "l" in found[0]:
            yield _Edit(*found.span(), found[0].translate(_AS_ROMAN))


def _signs(text: str) -> Iterator[_Edit]:
    return (_sign_edit(found) for found in _SIGN.finditer(text) if _is_sign(found))


def _sign_edit(found: re.Match[str]) -> _Edit:
    """One § often comes out as two different characters, and §§ as two alike."""
    sign = found["sign"]
    several = not re.fullmatch(_NUMBER, found["numbers"]) or (found["finer"] or "").startswith("f")
    double = len(sign) > 2 or (len(sign) == 2 and (several or sign[0] == sign[1]))
    return _Edit(*found.span(), "§" * (1 + double) + ("" if found["space"] else " "))


def _is_cited(found: re.Match[str]) -> bool:
    """Whether what follows the number can only be the rest of a citation."""
    word = found["word"] or ""
    return bool(found["finer"] or found["spelled"] or _UNLISTED_LAW.fullmatch(word) or _law_meant(word))


def _is_sign(found: re.Match[str]) -> bool:
    sign, text = found["sign"], found.string
    before = text[max(found.start() - 16, 0) : found.start()]
    follows_law = bool(_LAW_BEFORE.search(before) and _law_meant(before.split()[-1].lstrip("(")))
    is_heading = not before and bool(_HEADING.fullmatch(text))
    if "$" in sign or "§" in sign:
        if _MONEY.match(found["word"] or ""):
            return False
        looks_like_law = sum(map(str.isupper, found["word"] or "")) > 1
        is_no_amount = found["numbers"][-1].isalpha() or (
            len(found["numbers"]) < 3 and _WEAK_LEAD.search(before)
        )
        is_led = follows_law or is_no_amount or _LEAD.search(before)
        return bool(len(sign) > 1 or _is_cited(found) or looks_like_law or is_heading or is_led)
    if _COUNTED.search(before):
        return False
    if not found["space"] and "&" not in sign:  # "(8349 Abs. 2 StPO)", but not "§§ 812, 823 BGB"
        is_too_high = bool(re.match(r"\d{3}", found["numbers"]))  # no law has a § 8265
        is_led = _LEAD.search(before) or _WEAK_LEAD.search(before) or _SENTENCE_START.search(before)
        return _is_cited(found) and bool(is_led or is_too_high)
    if sign[0] in "S53":  # juris writes "Abs 1 S 1 BGB"
        return _is_cited(found) and not found["spelled"] and not _IN_LIST.search(before)
    is_led = _LEAD.search(before) or (follows_law and not before.endswith("SGB "))
    return _is_cited(found) or bool(is_led) or (is_heading and len(sign) == 1)


def _numerals(text: str) -> Iterator[_Edit]:
    for found in _ROMAN.finditer(text):
        yield _Edit(*found.span(), found[0].translate(_AS_ROMAN))
    for found in _PLACE_NUMBER.finditer(text):
        if not re.fullmatch("[Il|]{2,}|I|O+", found["number"]):  # "Art. II" is a Roman numeral
            yield _Edit(*found.span("number"), found["number"].translate(_AS_DIGITS))


def _place_words(text: str) -> Iterator[_Edit]:
    for found in _PLACE_WORD.finditer(text):
        yield _Edit(*found.span(), {"A": "Abs.", "N": "Nr.", "S": "Satz"}[found[0][0]])


def _law_names(text: str) -> Iterator[_Edit]:
    for found in _LAW.finditer(text):
        if law := _law_meant(found["law"]):
            yield _Edit(*found.span("law"), law)


def _law_meant(word: str) -> str:
    """The law that this abbreviation names, or the one well-known law that looks like it."""
    if sum(not letter.islower() for letter in word) < 2 and not word[1:].endswith(("G", "O")):
        return ""
    if word == "SGB":
        return word
    if law := laws.by_abbreviation(word):
        return law.name if law.name.lower() == word.lower() and laws.is_well_known(law.name) else word
    guesses = (
        word[:at] + other + word[at + 1 :]
        for at, read in enumerate(word)
        for other in _LOOKALIKES.get(read, "")
    )
    known = {law.name for law in map(laws.by_abbreviation, guesses) if law and laws.is_well_known(law.name)}
    return known.pop() if len(known) == 1 else ""


def _edited(block: Block, candidates: Iterable[_Edit]) -> Block:
    edits: list[_Edit] = []
    for edit in sorted(candidates):
        if edit.text != block.text[edit.start : edit.end] and (not edits or edit.start >= edits[-1].end):
            edits.append(edit)
    if not edits:
        return block
    ends = [0, *(edit.end for edit in edits)]
    shifts = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in edits)]

    def moved(offset: int) -> int:
        return offset + shifts[bisect_right(ends, offset) - 1]

    kept = (block.text[start : edit.start] + edit.text for start, edit in zip(ends, edits, strict=False))
    repairs = [Repair(moved(old.start), moved(old.end), old.read_as) for old in block.repairs]
    repairs += [
        Repair(moved(e.start), moved(e.start) + len(e.text.rstrip()), block.text[e.start : e.end])
        for e in edits
    ]
    # A word that was repaired whole is shown as that, and no longer as doubtful.
    settled = {(edit.start, edit.end) for edit in edits} | {(edit.start - 1, edit.end) for edit in edits}
    return replace(
        block,
        text="".join(kept) + block.text[ends[-1] :],
        page_breaks=tuple(map(moved, block.page_breaks)),
        doubtful=tuple(
            Span(moved(start), moved(end)) for start, end in block.doubtful if (start, end) not in settled
        ),
        repairs=tuple(sorted(repairs)),
    )
