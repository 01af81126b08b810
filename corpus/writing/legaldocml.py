"""A document as LegalDocML (Akoma Ntoso 3.0), laid out as the federal case-law portal does."""

import re
from collections.abc import Iterable
from itertools import groupby

from lxml import etree

from corpus.norms.norm import Norm
from corpus.reading.document import HEADNOTE, RUBRUM, SUGGESTED, Metadata, ParsedDocument
from corpus.reading.formats.legaldocml import SECTIONS, UNKNOWN_DATE
from corpus.reading.raw import Block
from corpus.writing.elements import Element, add, as_bytes
from corpus.writing.paragraphs import court_sections, paragraphs_of

_NAMESPACES = {"akn": "http://docs.oasis-open.org/legaldocml/ns/akn/3.0", "ris": "http://example.com/0.1/"}
AKN, RIS = (f"{{{address}}}" for address in _NAMESPACES.values())
_TAGS = {section: tag for tag, section in SECTIONS.items() if section != RUBRUM}
_VERSION = re.compile(r"(?:(\d{4}) ?)?(?:vom (\d\d)\.(\d\d)\.(\d{4}))?")
_SOURCE = "#juver"


def write_legaldocml(document: ParsedDocument) -> bytes:
    root = etree.Element(AKN + "akomaNtoso", nsmap=_NAMESPACES)
    is_contract = document.kind == "contract"
    whole = (
        add(root, AKN + "doc", name="Vertrag")
        if is_contract
        else add(root, AKN + "judgment", name="Entscheidung")
    )
    meta = add(whole, AKN + "meta")
    _add_identification(meta, document)
    _add_analysis(add(meta, AKN + "analysis", source=_SOURCE), document)
    _add_court(add(add(meta, AKN + "proprietary", source=_SOURCE), RIS + "meta"), document.metadata)
    if is_contract:
        _add_paragraphs(add(whole, AKN + "mainBody"), paragraphs_of(document.body))
    else:
        _add_judgment(whole, document)
    return as_bytes(root)


def _add_identification(meta: Element, document: ParsedDocument) -> None:
    identification = add(meta, AKN + "identification", source=_SOURCE)
    metadata = document.metadata
    aliases = {"Dokumentnummer": document.id, "Aktenzeichen": metadata.docket, "ECLI": metadata.ecli}
    for level in ("FRBRWork", "FRBRExpression", "FRBRManifestation"):
        element = add(identification, AKN + level)
        add(element, AKN + "FRBRthis", value=document.id)
        add(element, AKN + "FRBRuri", value=document.id)
        for name, value in aliases.items():
            if value and level == "FRBRWork":
                add(element, AKN + "FRBRalias", name=name, value=value)
        add(element, AKN + "FRBRdate", date=str(metadata.date or UNKNOWN_DATE), name="Entscheidungsdatum")
        add(element, AKN + "FRBRauthor", href="#gericht")
    add(identification[0], AKN + "FRBRcountry", value="de")
    add(identification[1], AKN + "FRBRlanguage", language="deu")


def _add_analysis(analysis: Element, document: ParsedDocument) -> None:
    if document.chain:
        status = {RIS + "status": SUGGESTED} if document.chain_is_suggestion else {}
        references = add(analysis, AKN + "otherReferences", source=_SOURCE)
        for (name, has_place), norms in groupby(document.chain, key=_heading):
            law = add(add(references, AKN + "implicitReference", **status), RIS + "referenzNormen")
            add(law, RIS + "abkuerzung", name)
            for norm in norms if has_place else ():
                _add_provision(add(law, RIS + "einzelnorm"), norm)
    if document.metadata.title:
        texts = add(add(analysis, AKN + "otherAnalysis", source=_SOURCE), RIS + "dokumentarischeKurztexte")
        add(add(texts, RIS + "titelzeile"), AKN + "p", document.metadata.title)


def _heading(norm: Norm) -> tuple[str, bool]:
    """A whole law, or an entry that is no norm, stands by itself."""
    return (norm.law, True) if norm.place else (norm.text, False)


def _add_provision(provision: Element, norm: Norm) -> None:
    add(provision, RIS + "bezeichnung", norm.place)
    if not (version := _VERSION.fullmatch(norm.version)):
        add(provision, RIS + "fassung", norm.version)
        return
    if version[2]:
        add(provision, RIS + "fassungsdatum", version.expand(r"\4-\3-\2"))
    if version[1]:
        add(provision, RIS + "jahr", version[1])


def _add_court(meta: Element, metadata: Metadata) -> None:
    add(meta, RIS + "dokumenttyp", metadata.decision_type)
    court = add(meta, RIS + "gericht")
    court_type, _, seat = metadata.court.partition(" ")
    for tag, value in {
        "gerichtstyp": court_type,
        "gerichtsort": seat,
        "spruchkoerper": metadata.chamber,
    }.items():
        add(court, RIS + tag, value)


def _add_judgment(judgment: Element, document: ParsedDocument) -> None:
    sections = list(court_sections(document.body))
    rubrum = sections.pop(0)[1] if sections and sections[0][0] == RUBRUM else [Block("")]
    header = add(judgment, AKN + "header")
    for block in rubrum:
        add(header, AKN + "p", block.text)
    body = add(judgment, AKN + "judgmentBody")
    headnote = [Block(line) for line in document.metadata.headnote.splitlines()]
    if headnote or not sections:
        _add_paragraphs(add(body, AKN + "introduction", **{RIS + "domainTerm": HEADNOTE}), headnote)
    for name, blocks in sections:
        _add_paragraphs(add(body, AKN + _TAGS.get(name, "motivation"), **{RIS + "domainTerm": name}), blocks)


def _add_paragraphs(parent: Element, blocks: Iterable[Block]) -> None:
    for block in blocks:
        if not block.heading and not block.margin_number:
            add(parent, AKN + "p", block.text)
            continue
        container = add(
            parent, AKN + "hcontainer", name="randnummer" if block.margin_number else "ueberschrift"
        )
        if block.margin_number:
            add(container, AKN + "num", str(block.margin_number))
        if block.heading:
            add(container, AKN + "heading", block.text)
        else:
            add(add(container, AKN + "content"), AKN + "p", block.text)
    if not len(parent):
        add(parent, AKN + "p")  # the schema allows no empty part
