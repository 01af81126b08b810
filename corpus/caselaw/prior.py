"""The decisions of the lower courts, as a decision's own head and Tenor name them."""

import re
from collections.abc import Iterator

from corpus.caselaw import grammar
from corpus.caselaw.citation import CaseCitation, CaseReference
from corpus.caselaw.parts import parse_reference
from corpus.reading.document import RUBRUM, TENOR, Body, Metadata
from corpus.text.identity import DecisionId

LONGEST_LINE = 200  # of a list
LONGEST_SECTION = 6000  # characters; in a longer Rubrum or Tenor, the reasons have begun unnoticed

_LABEL = re.compile(r"(?m)^\W{0,3}(?:Vorinstanz(?:en)?|[Vv]orgehend|Verfahrensgang)\b:?")
_ENTRY = re.compile(r"[^\n;]+?(?=[\n;]| [Vv]orgehend| [Nn]achgehend|$)")
_CHALLENGED = re.compile(
    rf"(?<![\w-])(?:{grammar.TYPE}(?: (?:des|der|dem|beim|bei dem) [^()]{{0,60}}?)??|und) "
    r"(?:des|der|beim|dem) "
    rf"{grammar.NAMED_COURT}"
    rf"(?:(?: {grammar.DASH} [^()]{{3,60}}? {grammar.DASH}| \([^()]{{3,60}}\))? vom {grammar.DATE})?"
    rf"(?:(?:[ ,(]|{grammar.DASH})+(?:Az\.?:? )?{grammar.DOCKET})?"
)


def find_prior_instances(body: Body, metadata: Metadata) -> list[CaseCitation]:
    """Each once, at its first place."""
    own = DecisionId.of(metadata.court, metadata.docket, metadata.date)
    found: list[CaseCitation] = []
    for citation in (*_listed(body.text), *_challenged(body)):
        named = citation.reference.decision_id
        if not named.court or named.court == own.court or (own.date and named.date and named.date > own.date):
            continue
        for at, earlier in enumerate(found):
            if _is_same(earlier.reference, citation.reference):
                found[at] = earlier._replace(reference=earlier.reference.completed_by(citation.reference))
                break
        else:
            found.append(citation)
    return found


def _is_same(one: CaseReference, other: CaseReference) -> bool:
    """Two courts rarely decide one case on one day, and a list spells a court in its own way."""
    return bool(one.date and one.date == other.date) or not one.contradicts(other)


def _listed(text: str) -> Iterator[CaseCitation]:
    for label in _LABEL.finditer(text):
        for entry in _ENTRY.finditer(text, label.end(), label.end() + 5 * LONGEST_LINE):
            if not entry[0].strip():
                continue
            reference = parse_reference(entry[0])
            is_later = "nachgehend" in entry[0].lower()
            if (
                is_later
                or len(entry[0]) > LONGEST_LINE
                or not (reference.court and (reference.date or reference.docket))
            ):
                break
            yield CaseCitation(entry.start(), entry.end(), reference)


def _challenged(body: Body) -> Iterator[CaseCitation]:
    for name, start, end in body.sections:
        if name in (RUBRUM, TENOR):
            text = " ".join(body.text[start : min(end, start + LONGEST_SECTION)].split("\n")).replace(
                "\xa0", " "
            )
            decision_type = ""
            for found in _CHALLENGED.finditer(text):
                reference = parse_reference(found[0])
                # "die Urteile des OVG vom … und des VG vom …"
                if reference.decision_type or (decision_type and reference.date):
                    decision_type = reference.decision_type or decision_type
                    reference = reference.completed_by(CaseReference(decision_type=decision_type))
                    yield CaseCitation(start + found.start(), start + found.end(), reference)
