"""A decision's record in the `meta` of LegalDocML."""

import re
from collections.abc import Iterator

from corpus.caselaw.parts import parse_reference
from corpus.norms import lands
from corpus.reading.document import ParsedDocument
from corpus.reading.formats.legaldocml import SOURCE
from corpus.reading.formats.legaldocml_record import TERMS
from corpus.reading.record import FINAL, Field, Record
from corpus.reading.stated import LABELS
from corpus.writing.elements import Element, add
from corpus.writing.legaldocml_elements import AKN, JUVER, RIS, XSI, add_court, add_ris, described
from corpus.writing.record import confirmed, status_of

_JOURNAL_AND_PLACE = re.compile(r"(\D+?) ((?:\d|§|Nr\b).*)")
_EUROPEAN_COURTS = {"EuGH": "EU", "EuG": "EU", "EGMR": "Europarat"}


def add_classification(meta: Element, record: Record) -> None:
    """`ris:sachgebiet` demands a number from the portal's own list, so a field of law is a keyword too."""
    if entries := list(_entries(record, Field.KEYWORDS, Field.FIELDS_OF_LAW)):
        classification = add(meta, AKN + "classification", source=SOURCE)
        for _, value, attributes in entries:
            add(classification, AKN + "keyword", dictionary="", showAs=value, value=value, **attributes)


def add_references(references: Element, record: Record) -> None:
    """Each in its wording, and in its parts if it has those that the schema demands."""
    entries = _entries(record, Field.PRIOR_INSTANCES, Field.REPORTERS, Field.CASES)
    for number, (field, value, attributes) in enumerate(entries, 1):
        reference = add(references, AKN + "implicitReference", showAs=value, **attributes)
        if field == Field.REPORTERS:
            _add_reporter(reference, value)
        else:
            _add_decision(reference, value, field == Field.PRIOR_INSTANCES, f"dokumenttyp-{number}")


def add_case_data(proprietary: Element, document: ParsedDocument) -> None:
    """`ris:meta` must say whether the decision is final. Until that is known, its fields stand without it."""
    metadata, finality = document.metadata, confirmed(document.record, Field.FINALITY)
    parent = add(proprietary, RIS + "meta") if finality else proprietary

    def typed(name: str) -> dict[str, str]:
        return {} if finality else {XSI + "type": f"ris:{name}"}

    add_ris(parent, "dokumenttyp", metadata.decision_type, eId="dokumenttyp", **typed("dokumenttyp"))
    add_court(parent, metadata.court, metadata.chamber, refersTo="#gericht", **typed("gericht"))
    if finality:
        regions = add_ris(parent, "regionen")
        for region in lands.of_court(metadata.court) or [_EUROPEAN_COURTS.get(metadata.court, "DEU")]:
            add_ris(regions, "region", region)
    if finality or metadata.docket:
        dockets = add_ris(parent, "aktenzeichenListe", **typed("aktenzeichenListe"))
        add_ris(dockets, "aktenzeichen", metadata.docket, refersTo="#aktenzeichen")
    if finality:
        add_ris(parent, "rechtskraft", "Ja" if finality == FINAL else "Nein")
    for field in LABELS:
        value = document.record.get(field)
        has_its_place = bool(finality) if field == Field.FINALITY else field in TERMS
        if value is not None and not (has_its_place and value.values):
            add(
                proprietary, JUVER + "field", " ".join(value.values), name=field, **status_of(value, "status")
            )


def _entries(record: Record, *fields: Field) -> Iterator[tuple[Field, str, dict[str, str]]]:
    for field in fields:
        for value in record[field].values if field in record else ():
            yield field, value, described(TERMS[field], record[field].is_suggestion)


def _add_reporter(reference: Element, written: str) -> None:
    if parts := _JOURNAL_AND_PLACE.fullmatch(written):
        reporter = add_ris(reference, "fundstelle")
        add_ris(add_ris(reporter, "periodikum"), "abkuerzung", parts[1])
        add_ris(reporter, "zitatstelle", parts[2])


def _add_decision(reference: Element, written: str, is_prior: bool, key: str) -> None:
    """The portal's own number and path for that decision are not known here, and stay empty."""
    case = parse_reference(written)
    if not (case.court and case.date):
        return
    if is_prior:
        decision = add_ris(reference, "vorgehendeEntscheidung")
        add_ris(decision, "dokumenttyp", case.decision_type, eId=key)
        add_ris(decision, "entscheidungsdatum", str(case.date))
        add_ris(decision, "dokumentnummer")
        add_ris(decision, "aktenzeichen", case.docket)
        add_court(decision, case.court)
    else:
        decision = add_ris(reference, "referenzRechtsprechung")
        add_ris(decision, "richtung", "aktiv")
        add_ris(decision, "referenzArt", "caselaw")
        for unknown in ("relativerPfad", "artDerZitierung", "dokumentnummer"):
            add_ris(decision, unknown)
        add_court(decision, case.court)
        add_ris(decision, "entscheidungsdatum", str(case.date))
        add_ris(decision, "dokumenttyp", case.decision_type, eId=key)
        add_ris(decision, "aktenzeichen", case.docket)
