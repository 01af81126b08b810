"""Sentence ends in German legal text, where most full stops end an abbreviation or an ordinal."""

import re
from collections.abc import Iterator

from corpus.reading.document import Span
from corpus.reading.vocabulary import ABBREVIATIONS, LEADING_ABBREVIATIONS, OPENERS
from corpus.text.patterns import ENUMERATOR, ONLY_ENUMERATORS

_MARK = r"""[.?!]["'“”‘’»«)\]]*"""  # with its closing quotes and brackets
_FIRST_WORD = r"""["'„“‚»«(\[]*(?P<word>[A-ZÄÖÜ]\w*\.?|[§\d…])"""
_CANDIDATE = re.compile(rf"(?P<mark>{_MARK}) (?=(?P<enumerator>{ENUMERATOR} )?{_FIRST_WORD})")
_LAST_WORD = re.compile(r"[^\W_]+$")
_ORDINAL = re.compile(r"\d{1,3}[a-z]?|[IVXL]+|[Xx]+")
_VOWEL = re.compile("[aeiouyäöü]", re.IGNORECASE)
_OPENING_ENDINGS = ("lich", "weise", "dings", "falls", "mehr", "dessen", "gemäß", "ens", "seits", "sofern")
_LONGEST_ASIDE = 400  # a bracket that closes later than this was probably never closed


def find_sentences(text: str) -> tuple[Span, ...]:
    """The sentences of a text with one paragraph a line. None runs over the end of its paragraph."""
    spans = []
    offset = 0
    for line in text.split("\n"):
        start = len(line) - len(line.lstrip())
        for end in _inner_ends(line):
            spans.append(Span(offset + start, offset + end))
            start = end + 1
        if start < (end := len(line.rstrip())):
            spans.append(Span(offset + start, offset + end))
        offset += len(line) + 1
    return tuple(spans)


def _inner_ends(line: str) -> Iterator[int]:
    start = 0
    for candidate in _CANDIDATE.finditer(line):
        at = candidate.start()
        token = line[max(line.rfind(" ", start, at) + 1, start) : at]
        if token.lstrip("([„") in LEADING_ABBREVIATIONS:
            continue
        end = candidate.end(1)
        if _ends_sentence(line, token, candidate) and not ONLY_ENUMERATORS.fullmatch(line, start, end):
            yield end
            start = end + 1


def _ends_sentence(line: str, token: str, candidate: re.Match[str]) -> bool:
    mark, enumerator, following = candidate.groups()
    opens = following in OPENERS or following.endswith(_OPENING_ENDINGS)
    if _inside_brackets(line, candidate.end(1)):
        return False
    if mark[0] != "." or len(mark) > 1:
        # After a closing quote or bracket the sentence often runs on: "(Bl. 3 d.A.) Klage erhoben".
        runs_on = enumerator or _is_shortened(token) or len(mark) > 1 or not following[0].isalpha()
        return opens or not runs_on
    if _is_shortened(token):
        return opens and not enumerator
    if line[candidate.end()] == "(" and not enumerator:
        return opens  # "… haftet. (Rn. 18)"
    return True


def _is_shortened(token: str) -> bool:
    """Whether a full stop after this token may belong to it: an abbreviation, an initial or an ordinal."""
    last = _LAST_WORD.search(token[-40:])
    if not last:
        return token.endswith((".", "…")) or not token
    word = last[0]
    if word.isdigit():
        return len(word) < 4
    if len(word) == 1 or word in ABBREVIATIONS or word.lower() in ABBREVIATIONS or _ORDINAL.fullmatch(word):
        return True
    if "." in token and len(word) < 5:
        return True
    return word.endswith(("str", "nr", "Nr")) or (word[1:].islower() and not _VOWEL.search(word))


def _inside_brackets(line: str, at: int) -> bool:
    since = max(at - _LONGEST_ASIDE, 0)
    opened = line.rfind("(", since, at)
    return opened > line.rfind(")", since, at) and line.find(")", at, at + _LONGEST_ASIDE) >= 0
