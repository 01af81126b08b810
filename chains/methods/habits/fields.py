"""A decision's field of law, as far as its court and docket number tell."""

import re
from functools import lru_cache

from corpus.text.messages import Message

FIELDS = {
    "civil": Message("Civil law"),
    "criminal": Message("Criminal law"),
    "administrative": Message("Administrative law"),
    "tax": Message("Tax law"),
    "labour": Message("Labour law"),
    "social": Message("Social law"),
    "constitutional": Message("Constitutional law"),
}

_COURTS = {
    "constitutional": re.compile(r"Verf|StGH|verfassungs|staatsgerichtshof", re.IGNORECASE),
    "administrative": re.compile(r"\b(?:BVerwG|OVG|(?:Bay)?VGH?)\b|(?i:verwaltungsgericht)"),
    "tax": re.compile(r"\b(?:BFH|FG)\b|(?i:finanz)"),
    "labour": re.compile(r"\b(?:BAG|LAG|L?ArbG)\b|(?i:arbeitsgericht)"),
    "social": re.compile(r"\b[BL]?SG\b|(?i:sozialgericht)"),
}
_ORDINARY_COURT = re.compile(
    r"\b(?:BGH|BayObLG|OLG|KG|LG|AG)\b|(?i:bundesgerichtshof|(?:landes|land|amts|kammer)gericht)"
)
_CRIMINAL_REGISTER = re.compile(
    r"(?<![A-Za-z])(?:StRR?|St[BE]|ARs|AK|BGs|GSSt|Ss\w*|Ws|O?RVs|RBs|ORb?s|\w*OWi|K?Ls|Ks|Ns|NBs|[CDGJQ]s)"
    r"(?![A-Za-z])"
)


@lru_cache(maxsize=4096)
def field_of(court: str, docket: str) -> str:
    """A key of `FIELDS`, or "" where they do not tell."""
    for field, courts in _COURTS.items():
        if courts.search(court):
            return field
    if _CRIMINAL_REGISTER.search(docket):
        return "criminal"
    return "civil" if docket and _ORDINARY_COURT.search(court) else ""
