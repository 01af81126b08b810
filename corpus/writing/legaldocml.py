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
    TENOR,
    Body,
    Metadata,
    ParsedDocument,
)
from corpus.reading.formats.legaldocml import SOURCE, UNKNOWN_DATE
from corpus.reading.raw import Block
from corpus.reading.record import EDITORIAL, Field
from corpus.writing.elements import Element, add, as_bytes
from corpus.writing.legaldocml_elements import AKN, NAMESPACES, XSI, add_ris, described
from corpus.writing.legaldocml_record import add_case_data, add_classification, add_references
from corpus.writing.paragraphs import court_sections, paragraphs_of
from corpus.writing.record import confirmed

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
_DATED_VERSION = re.compile(r"(?:(\d{4}) ?)?(?:vom (\d\d)\.(\d\d)\.(\d{4}))?")


def write_legaldocml(document: ParsedDocument) -> bytes:
    root = etree.Element(AKN + "akomaNtoso", nsmap=NAMESPACES)
    is_contract = document.kind == "contract"
    whole = (
        add(root, AKN + "doc", name="Vertrag") if is_contract else add(root, AKN + "judgment", name=_DECISION)
    )
    meta = add(whole, AKN + "meta")
    _add_identification(meta, document)
    add_classification(meta, document.record)
    analysis = add(meta, AKN + "analysis", source=SOURCE)
    _add_references(analysis, document)
    headnote = document.metadata.headnote
    is_editors = confirmed(document.record, Field.HEADNOTE_KIND) == EDITORIAL
    _add_short_texts(analysis, document.metadata.title, headnote if is_editors else "")
    _add_organisations(add(meta, AKN + "references", source=SOURCE), document.metadata)
    add_case_data(add(meta, AKN + "proprietary", source=SOURCE), document)
    if is_contract:
        _add_paragraphs(add(whole, AKN + "mainBody"), paragraphs_of(document.body))
    else:
        _add_judgment(whole, document.body, "" if is_editors else headnote)
    return as_bytes(root)


def _add_identification(meta: Element, document: ParsedDocument) -> None:
    identification = add(meta, AKN + "identification", source=SOURCE)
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
    references = add(analysis, AKN + "otherReferences", source=SOURCE)
    for (name, has_place), norms in groupby(document.chain, key=_heading):
        reference = add(
            references, AKN + "implicitReference", **described("Norm", document.chain_is_suggestion)
        )
        law = add_ris(reference, "referenzNormen")
        add_ris(law, "abkuerzung", name)
        for norm in norms if has_place else ():
            _add_provision(add_ris(law, "einzelnorm"), norm)
    add_references(references, document.record)
    if not len(references):
        analysis.remove(references)


def _heading(norm: Norm) -> tuple[str, bool]:
    """A whole law, or an entry that is no norm, stands by itself. The schema has no field for "aF"."""
    if not norm.place:
        return norm.text, False
    return norm.law if _DATED_VERSION.fullmatch(norm.version) else f"{norm.law} {norm.version}", True


def _add_provision(provision: Element, norm: Norm) -> None:
    add_ris(provision, "bezeichnung", norm.place)
    if version := _DATED_VERSION.fullmatch(norm.version):
        if version[2]:
            add_ris(provision, "fassungsdatum", version.expand(r"\4-\3-\2"))
        if version[1]:
            add_ris(provision, "jahr", version[1])


def _add_short_texts(analysis: Element, title: str, editors_headnote: str) -> None:
    if title or editors_headnote:
        texts = add_ris(add(analysis, AKN + "otherAnalysis", source=SOURCE), "dokumentarischeKurztexte")
        add(add_ris(texts, "titelzeile"), AKN + "p", title)
        if editors_headnote:
            _add_paragraphs(add_ris(texts, "orientierungssatz"), map(Block, editors_headnote.splitlines()))


def _add_organisations(references: Element, metadata: Metadata) -> None:
    for key, name in {"juver": "Juver", "gericht": metadata.court}.items():
        add(
            references,
            AKN + "TLCOrganization",
            eId=key,
            href=f"/akn/ontology/organizations/de/{key}",
            showAs=name,
        )


def _add_judgment(judgment: Element, text: Body, courts_headnote: str) -> None:
    sections = list(court_sections(text))
    rubrum = sections.pop(0)[1] if sections and sections[0][0] == RUBRUM else [Block("")]
    header = add(judgment, AKN + "header")
    for block in rubrum:
        add(header, AKN + "p", block.text)
    body = add(judgment, AKN + "judgmentBody")
    headnote = [Block(line) for line in courts_headnote.splitlines()]
    for name, blocks in [(HEADNOTE, headnote)] * bool(headnote or not sections) + sections:
        tag, type = _PARTS.get(name, _OTHER_PART)
        _add_paragraphs(add(body, AKN + tag, **described(name), **{XSI + "type": f"ris:{type}"}), blocks)


def _add_paragraphs(parent: Element, blocks: Iterable[Block]) -> None:
    for block in blocks:
        if not block.heading and not block.margin_number:
            add(parent, AKN + "p", block.text)
            continue
        name = "Randnummer" if block.margin_number else "Überschrift"
        container = add(parent, AKN + "hcontainer", name=name, **described(name))
        if block.margin_number:
            add(container, AKN + "num", str(block.margin_number))
        if block.heading:
            add(container, AKN + "heading", block.text)
        else:
            add(add(container, AKN + "content"), AKN + "p", block.text)
    if not len(parent):
        add(parent, AKN + "p")  # the schema allows no empty part
