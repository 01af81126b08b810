"""Sentences of the Gründe as material for a Leitsatz. No Django."""

import re
from collections.abc import Mapping
from math import sqrt

from chains.subjects.nouns import stems_of_title
from corpus.reading.document import REASONS, Body, Span
from corpus.text.patterns import ENUMERATOR, one_line

SHORTEST, LONGEST = 80, 600  # characters
STATES_A_CONDITION = 1.5

_BRACKET = re.compile(r" ?\(((?:[^()]|\([^()]*\))*)\)")
_POINTS_ELSEWHERE = re.compile(r"(?:[Vv]gl|[Ss]iehe|s\.|so auch|st\. ?Rspr|stRspr|ebenso)")
_GIVES_A_SOURCE = re.compile(r"\bRn\b|\baaO|a\.a\.O|Drucks|(?:Urt|Beschl)[\w.]* v|[A-Z]{2}\w* \d+, \d")
_NUMBERING = re.compile(rf"^(?:{ENUMERATOR} )+")
_OF_THIS_CASE = re.compile(
    r"Kläger|Beklagte|Angeklagte|Antrags(?:tell|gegn)er|Beschwerdeführer|Beigeladene|Senat|Beschwerde\b"
    r"|(?:Berufungs|Land|Oberlandes|Landesarbeits|Landessozial|[Vv]erwaltungs)gericht|Mitangeklagte"
    r"|Revision\b|Streitfall|\b(?:hier|vorliegend\w*|war|waren|hatte|hatten|wurde|sei|seien|habe|hätte|könne)\b"
)
_LEANS_BACK = re.compile(
    r"(?:Dies\w*|Das (?:gilt|ist)|Da(?:bei|nach|zu|her|mit|für|ran)|Hier\w+|Denn|Sie|Er)\b"
)
_CONDITION = re.compile(r"\b(?:wenn|sofern|soweit|grundsätzlich|regelmäßig|voraus|nur)\b")


def as_headnote(passage: str) -> str:
    """Without its numbering, and without the authorities in brackets."""
    return _NUMBERING.sub("", _BRACKET.sub(_unless_authority, one_line(passage)))


def _unless_authority(bracket: re.Match[str]) -> str:
    return "" if _POINTS_ELSEWHERE.match(bracket[1]) or _GIVES_A_SOURCE.search(bracket[1]) else bracket[0]


def rule_sentences(body: Body, keywords: Mapping[str, float], most: int) -> list[Span]:
    """Those that speak of the keywords in general terms, the likeliest first. `keywords` weighs stems."""
    reasons = [section for section in body.sections if section.name == REASONS]
    scores = {}
    for span in body.sentences:
        if span.end - span.start < SHORTEST or not any(s.start <= span.start < s.end for s in reasons):
            continue
        sentence = body.text[span.start : span.end]
        weight = sum(keywords.get(stem, 0) for stem in stems_of_title(sentence))
        if weight and SHORTEST <= len(sentence := as_headnote(sentence)) <= LONGEST:
            scores[span] = (weight / sqrt(sqrt(len(sentence))), sentence)
    ranked = sorted(
        (-score * (STATES_A_CONDITION if _CONDITION.search(sentence) else 1), span)
        for span, (score, sentence) in scores.items()
        if sentence[0].isupper()
        and sentence.endswith(".")
        and not (_LEANS_BACK.match(sentence) or _OF_THIS_CASE.search(sentence))
    )
    return [span for _, span in ranked[:most]]
