"""Rules whose places have no word before them: "R 4.2 Abs. 1 EStR", "H 15.6 EStH", "A.2.2.1 AKB".

They are found from the rule's name, since a search at every capital letter would slow all texts down.
"""

import re

from corpus.norms import laws
from corpus.norms.grammar import ABRIDGED_PLACES, RARE_PLACES
from corpus.norms.norm import Citation
from corpus.norms.places import norms_at

_LOOK_BACK = 70
_GUIDELINES = re.compile(r"St(?:[RH](?:(?<=\b[ELKU]St.)|(?<=\b(?:Gew|Erb)St.))|AE)\b")
_GUIDELINES_BY_TITLE = re.compile(r"steuer-Richtlinien\b")
_MOTOR_TERMS_OR_DISEASE = re.compile(r"K(?:(?<=AK)B\b|(?<=\bBK))")  # one search, for a rare letter
_CITATION = re.compile(
    rf"(?<![\w.])(?:(?P<places>{RARE_PLACES})|A\s(?P<section>{ABRIDGED_PLACES})(?=\s(?:de[rs]\s)?USt))"
    r"(?:\s\([^()\n]{{3,40}}\)|\s„[^“\n]{{3,40}}“)?\s(?:de[rs]\s)?"
    r"(?P<name>\w{1,3}St[RH]|UStAE|AKB|\w{4,12}steuer-Richtlinien)$"
)
_NAME_FIRST = re.compile(rf"\b(?P<name>\w{{1,3}}St[RH]|AKB)\s(?P<places>{RARE_PLACES})")
# The Anwendungserlass follows the AO's sections: "AEAO zu § 122 Nr. 1.7" or "Nr. 1.7 AEAO zu § 122".
_NUMBER = r"(?:Nr|Tz|Ziff)\.?\s(\d{1,2}(?:\.\d{1,2}){0,4})"
_DECREE = re.compile(
    rf"(?:{_NUMBER}\s(?:des\s)?)?AEAO\szu\s(§\s\d{{1,3}}[a-z]?\b)(?:\sAO\b)?(?:,?\s{_NUMBER})?"
)
# An occupational disease goes by its number in the BKV's annex. Spelled out, that is a usual citation.
_DISEASE = re.compile(
    r"BK(?:[\s-]Nr\.?)?\s((?:1[1-3]|2[1-4]|4[1-3]|[356]1)[0-2]\d)"
    r"(?![\w/]|[.,]\d|\s(?:de[rs]\s)?(?:Anl|BKV))"
)
_YEAR = re.compile(r"\s((?:19|20)\d\d)\b")


def find_rules(text: str) -> list[Citation]:
    ends = [name.end() for name in _GUIDELINES.finditer(text)] if "St" in text else []
    if "steuer-Richtlinien" in text:
        ends += (name.end() for name in _GUIDELINES_BY_TITLE.finditer(text))
    citations = list(map(_in_decree, _DECREE.finditer(text))) if "AEAO" in text else []
    for mark in _MOTOR_TERMS_OR_DISEASE.finditer(text):
        if mark[0] == "KB":
            ends.append(mark.end())
        elif disease := _DISEASE.match(text, mark.start() - 1):
            citations.append(_disease(disease))
    for end in ends:
        found = _CITATION.search(text, max(end - _LOOK_BACK, 0), end) or _NAME_FIRST.search(
            text, max(end - len("ErbStR"), 0), end + _LOOK_BACK
        )
        if found and found.end("name") == end and (law := _law(found["name"])):
            year = _YEAR.match(text, found.end())
            places = found["places"] or f"Abschn. {found['section']}"
            norms = norms_at(places, law._replace(version=year[1]) if year else law)
            citations.append(Citation(found.start(), (year or found).end(), norms))
    return citations


def _law(name: str) -> laws.Law | None:
    return laws.by_abbreviation(laws.by_title(laws.title_key(name)) or name)


def _disease(found: re.Match[str]) -> Citation:
    return Citation(*found.span(), norms_at(f"Anlage 1 Nr. {found[1]}", laws.Law("BKV")))


def _in_decree(found: re.Match[str]) -> Citation:
    number = found[1] or found[3]
    return Citation(
        *found.span(), norms_at(f"{found[2]} Nr. {number}" if number else found[2], laws.Law("AEAO"))
    )
