"""A law cited in full: "Gesetz zur Änderung … (XYZG) vom 17. Juli 2017 (BGBl. I S. 2522)"."""

import re

from corpus.norms.laws import Law
from corpus.norms.versions import DATE

_DATE = rf"vom\s{DATE}"
_GAZETTE_NAME = r"(?:[A-Za-z]{0,5}G(?:VO?)?Bl|K?ABl|GV\.|BAnz|Bundesgesetzblatt|Amtsblatt)"
_GAZETTE = (
    rf"(?:\s[(\[<]\s?{_GAZETTE_NAME}[^()\[\]<>§\n]{{0,140}}+[)\]>]"
    rf"|(?:,|\s-)?\s{_GAZETTE_NAME}\w{{0,3}}+\.?(?>(?:,?\s(?:I{{1,3}}|L|S\.?|Nr\.?|\d{{1,5}})(?!\w)){{1,6}}))"
)
_WORDS = r"(?:[^.;:§()\[\]<>\n]|\((?:EU|EG|EWG)\)|\.(?=\s?\d)|(?<=\d)\.)"
_SUBJECT = rf"\s(?:über|zu[mr]?|betreffend|für|gegen)\s{_WORDS}{{3,300}}?"
_SHORT_NAME = r"(?:\s[(\[<][^§()\[\]<>\n]{2,120}+[)\]>]|\s[-–]\s[^§()\n]{2,90}?\s[-–])"
_AS_OF = (
    r"\s(?:in\sder\sFassung|i\.?\s?d\.?\s?F\.?)(?:\s(?:der\sBekanntmachung|des\sGesetzes|der\sVerordnung))?"
)
_AMENDED = rf",\szuletzt\sgeändert\s(?:durch|mit)\s[^§()\n]{{3,80}}?{_DATE}{_GAZETTE}?"
_SOURCE = rf"{_SHORT_NAME}?(?:{_AS_OF})?\s{_DATE}"

_AFTER_ABBREVIATION = re.compile(rf"(?:{_AS_OF})?\s{_DATE}{_GAZETTE}(?:{_AMENDED})?")
_AFTER_TITLE = re.compile(rf"{_SOURCE}{_GAZETTE}?(?:{_AMENDED})?|(?:{_SUBJECT})?(?:{_SOURCE})?{_GAZETTE}")
_ISSUER = re.compile(
    rf"\s(?:des\sEuropäischen\sParlamente?s\sund\sdes\sRates|des\sRates|der\sKommission)(?:\s{_DATE})?"
    rf"(?:{_SUBJECT}(?:{_GAZETTE}|(?=\s[(<-]))|{_GAZETTE})?"
)
_UNLISTED = re.compile(
    rf"(?:(?:[A-ZÄÖÜ][a-zäöüß]{{3,25}}ten|\d{{1,3}}\.)\s)?(?P<kind>Gesetz|Verordnung)(?:es)?"
    rf"(?P<subject>{_SUBJECT})??(?={_SOURCE})"
)
_PLAIN_WORDS = re.compile(r"(?:\s(?!Art|Anl|Anh)[^\W\d][^\W\d-]*+(?!\S)){0,12}")


def end_of_source(text: str, end: int, spelled: bool) -> int:
    """Where the citation ends whose law's name ends at `end`, with any date and gazette after it."""
    rest = (
        (_ISSUER.match(text, end) or _AFTER_TITLE.match(text, end))
        if spelled
        else _AFTER_ABBREVIATION.match(text, end)
    )
    return rest.end() if rest else end


def dated_law_at(text: str, start: int) -> tuple[Law, int] | None:
    """A law that no table lists, mostly an amending one, named by the first words of its title."""
    title = _UNLISTED.match(text, start)
    if not title:
        return None
    words = _PLAIN_WORDS.findall(title["subject"] or "")[0]
    return Law(" ".join((title["kind"], *words.split())).removesuffix(" und")), title.end()
