"""The decisions of the lower courts, as a decision names them in lists, its Rubrum, Tenor and opening."""

import re
from collections.abc import Iterator
from dataclasses import replace

from corpus.caselaw import grammar
from corpus.caselaw.citation import CaseCitation, CaseReference
from corpus.caselaw.parts import parse_reference
from corpus.reading.document import FACTS, REASONS, REFERENCES, RUBRUM, TENOR, Body, Metadata
from corpus.reading.printed_fields import LONGEST_ENTRY
from corpus.text.courts import lacks_seat, with_courts_mended
from corpus.text.identity import DecisionId

LONGEST_SECTION = 6000  # characters; in a longer Rubrum or Tenor, the reasons have begun unnoticed
LONGEST_HISTORY = 30_000  # characters of the facts, in which the motions stand
LONGEST_LIST = 1000
OPENING = 600  # characters of the reasons, which say what is challenged

_FIRST_INSTANCES = frozenset({"AG", "VG", "SG", "ArbG", "FG", "Vergabekammer", "TDG"})

# --- Lists

_LABEL = re.compile(
    r"(?m)^\W{0,3}(?:Vorinstanz(?:en)?|[Vv]orgehend|Verfahrensgang|Instanzenzug|[I12l]{1,2}\. Instanz)\b:?"
)
_ENTRY = re.compile(r"[^\n;]+?(?:\nAz\b[^\n;]+?)?(?=[\n;](?!Az\b)| [Vv]orgehend| [Nn]achgehend|$)")
_NEXT_IN_LINE = re.compile(rf"(?<={grammar.DASH}) (?={grammar.NAMED_COURT}, )")
# "I. VG Berlin vom 12. Oktober 2009⏎Az: VG 2 A 20.08", "VG Köln - 08.12.2022 - AZ: 20 K 2637/22"
_UNLABELLED = re.compile(
    rf"(?m)(?:^\(?|(?<!\w)(?=[IV]+\. ))(?:[IV]+\. )?(?P<entry>{grammar.NAMED_COURT}"
    rf"(?:,? {grammar.TYPE})?(?: vom|,| {grammar.DASH}) {grammar.DATE}"
    rf"(?:(?:[\s,]|{grammar.DASH})+(?:A[Zz]\.?:? )?(?:(?:O?VG|VGH) )?{grammar.DOCKET})?)"
)
_NUMBERED_LINE = re.compile(rf"(?m)^I\. {grammar.NAMED_COURT} vom ")
# The BGH ends its cover sheet with "BGH, Urteil vom … - V ZR 7/21 - OLG Köln⏎LG Bonn".
_COVER_LINE = re.compile(
    rf"(?m)^BGH, .*?\d/\d\d(?:\s|{grammar.DASH})+(?P<courts>.{{5,80}}(?:\n[AL]G .{{3,40}}$)?)"
)
_COURT = re.compile(grammar.NAMED_COURT)
# The administrative courts print the lower court's number under their own: "VG 2 A 68.06 Berlin".
_NUMBER_BELOW = re.compile(
    rf"(?<!\w)(?P<kind>O?VG|VGH) (?P<docket>{grammar.DOCKET})"
    r"(?: (?P<seat>(?!Verkündet|Mitget)[A-Z][a-zäöü]+)\b)?"
)
_LOST_SPACE = re.compile(r"(?<=\d)(?=[A-Z])")  # OCR reads "2A 130.06"

# --- Sentences

_HEARING = rf"(?:(?:vom|am) (?P<heard>{grammar.DATE}) (?:ergangene|verkündete)[ns]? )"
_BENCH = rf"(?: (?:des|der|dem|beim|bei dem) (?:(?!{grammar.TYPE}|gegen)[^()]){{0,60}}?)??"
_ASIDE = (
    rf"(?: {grammar.DASH} [^()]{{3,60}}? {grammar.DASH}| \([^()]{{3,60}}\)"
    rf"| (?:beim|bei dem) {grammar.NAMED_COURT})?"
)
_DECISION = re.compile(
    rf"(?<![\w-]){_HEARING}?(?P<named>(?:{grammar.TYPE}{_BENCH}|und) (?:des|der|beim|dem) "
    rf"{grammar.NAMED_COURT}(?:{_ASIDE},? vom {grammar.DATE})?"
    rf"(?:(?:[ ,(]|{grammar.DASH})+(?:Az\.?:? )?{grammar.DOCKET})?)"
)
_IS_CHALLENGE = re.compile(
    r"[Gg]egen|Revision|Berufung|[Bb]eschwerde|aufgehoben|geändert|wirkungslos|verletz"
)
# An earlier conviction whose sentence is merged into the new one is another case.
_OTHER_CASE = re.compile(
    r"(?:aus|durch|mit) (?:de[mn] |das )?(?:\w+en )?$|Einbeziehung(?:[^.]|\.(?<=\d\.)){0,200}$"
)
_AGAINST = re.compile(r"(?:gegen (?:das|den)|Revision (?:im|in dem)) $")
_MOTION_BEFORE = re.compile(r"(?:Abänderung|Änderung|Aufhebung) des $")
_MOTION_BEHIND = re.compile(r"(?:[^.;]|(?<=\d)\.){0,250}?(?:zu ändern|abzuändern|aufzuheben)")
_SPACE = re.compile(r"[\n\xa0\u202f]")


def find_prior_instances(body: Body, metadata: Metadata) -> list[CaseCitation]:
    """Each once, at its first place, with all that its places say of it."""
    own = DecisionId.of(metadata.court, metadata.docket, metadata.date)
    candidates = list(_labelled(body.text))
    if _kind(metadata.court) not in _FIRST_INSTANCES:
        candidates += [*_unlabelled(body), *_challenged(body), *_in_motions(body), *_without_date(body)]
    found: list[CaseCitation] = []
    for citation in candidates:
        reference, named = citation.reference, citation.reference.decision_id
        is_later = own.date and named.date and named.date > own.date
        if not named.court or is_later or named.court in (own.court, own.court.partition(" ")[0]):
            continue
        for at, earlier in enumerate(found):
            if _is_same(earlier.reference, reference):
                found[at] = earlier._replace(reference=_completed(earlier.reference, reference))
                break
        else:
            found.append(citation._replace(reference=_with_seat(reference, found)))
    return [
        citation for citation in found if not lacks_seat(citation.reference.court) or citation.reference.date
    ]


def _kind(court: str) -> str:
    return court.partition(" ")[0]


def _is_same(one: CaseReference, other: CaseReference) -> bool:
    """Two courts rarely decide one case on one day, and a list spells a court in its own way."""
    if one.date and other.date:
        return one.date == other.date
    return not one.contradicts(other)


def _completed(one: CaseReference, other: CaseReference) -> CaseReference:
    has_better_name = " " in other.court and " " not in one.court
    return replace(one, court=other.court if has_better_name else one.court).completed_by(other)


def _with_seat(reference: CaseReference, before: list[CaseCitation]) -> CaseReference:
    """A "Beschluss des Landgerichts" is one of the Landgericht that was named before."""
    courts = (
        earlier.reference.court for earlier in before if _kind(earlier.reference.court) == reference.court
    )
    return replace(reference, court=next(courts, reference.court))


def _labelled(text: str) -> Iterator[CaseCitation]:
    for label in _LABEL.finditer(text):
        listed = _NEXT_IN_LINE.sub("\n", text[label.end() : label.end() + LONGEST_LIST])
        for entry in _ENTRY.finditer(listed):
            if not entry[0].strip():
                continue
            reference = parse_reference(with_courts_mended(entry[0]))
            is_entry = reference.court and (reference.date or reference.docket)
            if not is_entry or len(entry[0]) > LONGEST_ENTRY or "nachgehend" in entry[0].lower():
                break
            yield CaseCitation(label.end() + entry.start(), label.end() + entry.end(), reference)


def _sections(body: Body, *names: str, longest: int = LONGEST_SECTION) -> Iterator[tuple[int, str]]:
    for name, start, end in body.sections:
        if name in names:
            yield start, body.text[start : min(end, start + longest)].replace("\xa0", " ")


def _unlabelled(body: Body) -> Iterator[CaseCitation]:
    """In the head, or numbered at the very end, where an unnumbered line may be a citation."""
    end = max(len(body.text) - LONGEST_LIST, 0)
    closing = _NUMBERED_LINE.search(body.text, end)
    at_end = [(closing.start(), body.text[closing.start() :])] if closing else []
    for start, text in (*_sections(body, RUBRUM, REFERENCES), *at_end):
        for found in _UNLABELLED.finditer(text):
            reference = parse_reference(found["entry"])
            yield CaseCitation(start + found.start("entry"), start + found.end(), reference)


def _without_date(body: Body) -> Iterator[CaseCitation]:
    for start, text in _sections(body, RUBRUM):
        for line in _COVER_LINE.finditer(text):
            for name in _COURT.finditer(text, *line.span("courts")):
                yield CaseCitation(start + name.start(), start + name.end(), parse_reference(name[0]))
        for found in _NUMBER_BELOW.finditer(text):
            court = f"{found['kind']} {found['seat'] or ''}".strip()
            reference = CaseReference(court, docket=_LOST_SPACE.sub(" ", found["docket"]))
            yield CaseCitation(start + found.start(), start + found.end(), reference)


def _challenged(body: Body) -> Iterator[CaseCitation]:
    for start, text in _sections(body, RUBRUM, TENOR):
        if _IS_CHALLENGE.search(text):
            for before, _, citation in _decisions(start, text):
                if not _OTHER_CASE.search(before):
                    yield citation


def _in_motions(body: Body) -> Iterator[CaseCitation]:
    """A Tenor may only say "Die Berufung wird zurückgewiesen"."""
    sections = list(_sections(body, FACTS, longest=LONGEST_HISTORY)) or _sections(
        body, REASONS, longest=LONGEST_HISTORY
    )
    for start, text in sections:
        for before, behind, citation in _decisions(start, text):
            is_motion = _MOTION_BEFORE.search(before) or _MOTION_BEHIND.match(behind)
            is_subject = citation.start - start < OPENING and _AGAINST.search(before)
            if citation.reference.date and (is_motion or is_subject) and not _OTHER_CASE.search(before):
                yield citation


def _decisions(start: int, text: str) -> Iterator[tuple[str, str, CaseCitation]]:
    """Each "Urteil des Landgerichts …" with the words before and behind it."""
    text, decision_type = _SPACE.sub(" ", text), ""
    for found in _DECISION.finditer(text):
        reference = parse_reference(found["named"])
        # "die Urteile des OVG vom … und des VG vom …"
        if reference.decision_type or (decision_type and reference.date):
            decision_type = reference.decision_type or decision_type
            date = parse_reference(found["heard"] or "").date
            reference = reference.completed_by(CaseReference(decision_type=decision_type, date=date))
            before = text[max(found.start() - LONGEST_ENTRY, 0) : found.start()]
            behind = text[found.end() : found.end() + OPENING]
            yield before, behind, CaseCitation(start + found.start(), start + found.end(), reference)
