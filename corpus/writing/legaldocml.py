"""A document as LegalDocML (Akoma Ntoso 3.0), by the federal case-law portal's schema for decisions."""

import re
from collections.abc import Iterable
from itertools import groupby
from urllib.parse import quote

from lxml import etree

from corpus.norms.norm import Norm
from corpus.reading.document import (
    DISSENT,
    FACTS,
    HEADNOTE,
    REASONS,
    RUBRUM,
    SUGGESTED,
    TENOR,
    Metadata,
    ParsedDocument,
)
from corpus.reading.formats.legaldocml import UNKNOWN_DATE
from corpus.reading.raw import Block
from corpus.writing.elements import Element, add, as_bytes
from corpus.writing.paragraphs import court_sections, paragraphs_of

_NAMESPACES = {
    "akn": "http://docs.oasis-open.org/legaldocml/ns/akn/3.0",
    "ris": "http://rechtsinformationen.bund.de/schema/ris/0.1",
    "xsi": "http://www.w3.org/2001/XMLSchema-instance",
}
AKN, RIS, XSI = (f"{{{address}}}" for address in _NAMESPACES.values())
_DECISION = "/akn/ontology/de/concept/documenttype/bund/rechtsprechung/entscheidung"
# The element and the type of each part of the text.
_PARTS = {
    HEADNOTE: ("introduction", "leitsatz"),
    TENOR: ("decision", "tenor"),
    FACTS: ("background", "tatbestand"),
    REASONS: ("motivation", "gruende"),
    DISSENT: ("motivation", "abweichendeMeinung"),
}
_OTHER_PART = ("motivation", "sonstigerLangtext")
# Each of the portal's elements must say in words what it is; most are their own name.
_TERMS = {
    "abkuerzung": "Abkürzung",
    "aktenzeichenListe": "Liste der Aktenzeichen",
    "dokumentarischeKurztexte": "Dokumentarische Kurztexte",
    "referenzNormen": "Norm",
    "spruchkoerper": "Spruchkörper",
}
_DATED_VERSION = re.compile(r"(?:(\d{4}) ?)?(?:vom (\d\d)\.(\d\d)\.(\d{4}))?")
_SOURCE = "#juver"


def write_legaldocml(document: ParsedDocument) -> bytes:
    root = etree.Element(AKN + "akomaNtoso", nsmap=_NAMESPACES)
    is_contract = document.kind == "contract"
    whole = (
        add(root, AKN + "doc", name="Vertrag") if is_contract else add(root, AKN + "judgment", name=_DECISION)
    )
    meta = add(whole, AKN + "meta")
    _add_identification(meta, document)
    analysis = add(meta, AKN + "analysis", source=_SOURCE)
    _add_references(analysis, document)
    _add_title(analysis, document.metadata.title)
    _add_organisations(add(meta, AKN + "references", source=_SOURCE), document.metadata)
    _add_case_data(add(meta, AKN + "proprietary", source=_SOURCE), document.metadata)
    if is_contract:
        _add_paragraphs(add(whole, AKN + "mainBody"), paragraphs_of(document.body))
    else:
        _add_judgment(whole, document)
    return as_bytes(root)


def _add_ris(parent: Element, name: str, text: str = "", **attributes: str) -> Element:
    return add(parent, RIS + name, text, domainTerm=_TERMS.get(name, name.capitalize()), **attributes)


def _add_identification(meta: Element, document: ParsedDocument) -> None:
    identification = add(meta, AKN + "identification", source=_SOURCE)
    metadata, address = document.metadata, quote(document.id, safe="", errors="replace")
    aliases = {"Dokumentnummer": document.id, "Aktenzeichen": metadata.docket, "ECLI": metadata.ecli}
    for level in ("FRBRWork", "FRBRExpression", "FRBRManifestation"):
        element = add(identification, AKN + level)
        add(element, AKN + "FRBRthis", value=address)
        add(element, AKN + "FRBRuri", value=address)
        for name, value in aliases.items():
            if value and level == "FRBRWork":
                add(element, AKN + "FRBRalias", name=name, value=value, eId=name.lower())
        add(element, AKN + "FRBRdate", date=str(metadata.date or UNKNOWN_DATE), name="Entscheidungsdatum")
        add(element, AKN + "FRBRauthor", href="#gericht")
    add(identification[0], AKN + "FRBRcountry", value="deu")
    add(identification[1], AKN + "FRBRlanguage", language="deu")


def _add_references(analysis: Element, document: ParsedDocument) -> None:
    """One `implicitReference` for each thing that the decision refers to."""
    references = add(analysis, AKN + "otherReferences", source=_SOURCE)
    status = {RIS + "status": SUGGESTED} if document.chain_is_suggestion else {}
    for (name, has_place), norms in groupby(document.chain, key=_heading):
        reference = add(references, AKN + "implicitReference", **{RIS + "domainTerm": "Norm"}, **status)
        law = _add_ris(reference, "referenzNormen")
        _add_ris(law, "abkuerzung", name)
        for norm in norms if has_place else ():
            _add_provision(_add_ris(law, "einzelnorm"), norm)
    if not len(references):
        analysis.remove(references)


def _heading(norm: Norm) -> tuple[str, bool]:
    """A whole law, or an entry that is no norm, stands by itself. The schema has no field for "aF"."""
    if not norm.place:
        return norm.text, False
    return norm.law if _DATED_VERSION.fullmatch(norm.version) else f"{norm.law} {norm.version}", True


def _add_provision(provision: Element, norm: Norm) -> None:
    _add_ris(provision, "bezeichnung", norm.place)
    if version := _DATED_VERSION.fullmatch(norm.version):
        if version[2]:
            _add_ris(provision, "fassungsdatum", version.expand(r"\4-\3-\2"))
        if version[1]:
            _add_ris(provision, "jahr", version[1])


def _add_title(analysis: Element, title: str) -> None:
    if title:
        texts = _add_ris(add(analysis, AKN + "otherAnalysis", source=_SOURCE), "dokumentarischeKurztexte")
        add(_add_ris(texts, "titelzeile"), AKN + "p", title)


def _add_organisations(references: Element, metadata: Metadata) -> None:
    for key, name in {"juver": "Juver", "gericht": metadata.court}.items():
        add(
            references,
            AKN + "TLCOrganization",
            eId=key,
            href=f"/akn/ontology/organizations/de/{key}",
            showAs=name,
        )


def _add_case_data(proprietary: Element, metadata: Metadata) -> None:
    """The fields of `ris:meta`, without that element, which would have to say if the decision is final."""

    def add_field(name: str, text: str = "", **attributes: str) -> Element:
        return _add_ris(proprietary, name, text, **{XSI + "type": f"ris:{name}"}, **attributes)

    add_field("dokumenttyp", metadata.decision_type, eId="dokumenttyp")
    court = add_field("gericht", refersTo="#gericht")
    court_type, _, seat = metadata.court.partition(" ")
    _add_ris(court, "gerichtstyp", court_type)
    for name, value in {"gerichtsort": seat, "spruchkoerper": metadata.chamber}.items():
        if value:
            _add_ris(court, name, value)
    if metadata.docket:
        _add_ris(add_field("aktenzeichenListe"), "aktenzeichen", metadata.docket, refersTo="#aktenzeichen")


def _add_judgment(judgment: Element, document: ParsedDocument) -> None:
    sections = list(court_sections(document.body))
    rubrum = sections.pop(0)[1] if sections and sections[0][0] == RUBRUM else [Block("")]
    header = add(judgment, AKN + "header")
    for block in rubrum:
        add(header, AKN + "p", block.text)
    body = add(judgment, AKN + "judgmentBody")
    headnote = [Block(line) for line in document.metadata.headnote.splitlines()]
    for name, blocks in [(HEADNOTE, headnote)] * bool(headnote or not sections) + sections:
        tag, type = _PARTS.get(name, _OTHER_PART)
        _add_paragraphs(
            add(body, AKN + tag, **{RIS + "domainTerm": name, XSI + "type": f"ris:{type}"}), blocks
        )


def _add_paragraphs(parent: Element, blocks: Iterable[Block]) -> None:
    for block in blocks:
        if not block.heading and not block.margin_number:
            add(parent, AKN + "p", block.text)
            continue
        name = "Randnummer" if block.margin_number else "Überschrift"
        container = add(parent, AKN + "hcontainer", name=name, **{RIS + "domainTerm": name})
        if block.margin_number:
            add(container, AKN + "num", str(block.margin_number))
        if block.heading:
            add(container, AKN + "heading", block.text)
        else:
            add(add(container, AKN + "content"), AKN + "p", block.text)
    if not len(parent):
        add(parent, AKN + "p")  # the schema allows no empty part
