"""What closes a decision and is no part of its text: the judges' names, and the note on the lower court."""

import re

from corpus.passages.mining.sequences import SequenceItem
from corpus.reading.document import DISSENT, FACTS, REASONS, TENOR

_SECTIONS = frozenset({TENOR, FACTS, REASONS, DISSENT})
_TITLE = r"(?:gez\.|Dr\.|Prof\.|h\. ?c\.|v[ao]n(?: de[nr]?)?)"
_NAME = r"[A-ZÄÖÜ][^\W\d_A-Z]+(?:[-’'][^\W\d_]+)*"
_NAMES = re.compile(rf"(?:(?:{_TITLE}|{_NAME})(?:\s+|$))+")
_PREVENTED = re.compile(
    r"(?:gehindert|verhindert|kann\b.{0,40}\bnicht),? (?:selbst )?(?:zu )?unter(?:schreiben|zeichnen)"
    r"|\ban der (?:Unterschrift\w*|Unterzeichnung|Beifügung \w+ Unterschrift) (?:ge|ver)hindert"
)
_A_JUDGE = re.compile(r"\b(?:V?Ri(?:'?in)?[A-Z]\w*|V?Ri'?in|Richter(?:in)?|Vorsitzende[rn]?)\b")
_LOWER_COURT = re.compile(r"Vorinstanz(?:en)?:|[A-Z]\w{1,5} [^,]{2,40}, Entscheidung vom \d")
_LONGEST_NOTE = 200  # characters; reasons that discuss a missing signature take more
_HEADINGS = re.compile(r"(?:Tenor|Tatbestand|\w*[gG]ründe|Abweichende Meinung)\W*")


def is_signature(sentence: SequenceItem) -> bool:
    """Told by its form and not by its place, since an appendix or a correction may follow it."""
    text = sentence.text
    if sentence.section not in _SECTIONS or len(text) > _LONGEST_NOTE:
        return False
    if _NAMES.fullmatch(text):
        return not _HEADINGS.fullmatch(text)
    return bool(_LOWER_COURT.match(text) or (_PREVENTED.search(text) and _A_JUDGE.search(text)))
