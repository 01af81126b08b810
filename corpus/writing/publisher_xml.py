"""A document as publisher XML, with the elements that the norm-chain thesis describes."""

from collections.abc import Iterable

from lxml import etree

from corpus.norms.notation import format_chain
from corpus.reading.document import DISSENT, FACTS, RUBRUM, SUGGESTED, TENOR, ParsedDocument
from corpus.reading.raw import Block
from corpus.reading.record import Field, Record
from corpus.writing.elements import Element, add, as_bytes
from corpus.writing.paragraphs import court_sections, paragraphs_of
from corpus.writing.record import status_of

_TAGS = {RUBRUM: "RUBRUM", TENOR: "TENOR", FACTS: "TATBESTAND", DISSENT: "ABWMEINUNG"}
_RECORD_TAGS = {  # of the field, and of each value if it may have several
    Field.HEADNOTE_KIND: ("LEITSATZART", ""),
    Field.FIELDS_OF_LAW: ("SACHGEBIETE", "SACHGEBIET"),
    Field.KEYWORDS: ("SCHLAGWORTE", "SCHLAGWORT"),
    Field.PRIOR_INSTANCES: ("VORINSTANZEN", "VORINSTANZ"),
    Field.CASES: ("ZITIERUNGEN", "ZITIERUNG"),
    Field.REPORTERS: ("FUNDSTELLEN", "FUNDSTELLE"),
    Field.FINALITY: ("RECHTSKRAFT", ""),
}


def write_publisher_xml(document: ParsedDocument) -> bytes:
    metadata = document.metadata
    root = etree.Element("VERTRAG" if document.kind == "contract" else "ENTSCHEIDUNG")
    fields = {
        "DOKNR": document.id,
        "AN": metadata.court,
        "SPRUCHKOERPER": metadata.chamber,
        "TYP": metadata.decision_type,
        "DATUM": metadata.date.isoformat() if metadata.date else "",
        "AZ": metadata.docket,
        "ECLI": metadata.ecli,
        "TITEL": metadata.title,
    }
    for tag, value in fields.items():
        if value:
            add(root, tag, value)
    if document.chain:
        status = {"STATUS": SUGGESTED} if document.chain_is_suggestion else {}
        add(root, "NORMENKETTE", format_chain(document.chain), **status)
        for norm in document.chain:
            add(root, "NORM", format_chain([norm], "lines"), **status)
    _add_record(root, document.record)
    if metadata.headnote:
        _add_paragraphs(add(root, "LEITSATZ"), map(Block, metadata.headnote.splitlines()))
    if document.kind == "contract":
        _add_paragraphs(add(root, "ABSCHNITT"), paragraphs_of(document.body))
    else:
        for name, blocks in court_sections(document.body):
            _add_paragraphs(add(root, _TAGS.get(name, "GRUENDE")), blocks)
    return as_bytes(root)


def _add_record(root: Element, record: Record) -> None:
    for field, (tag, entry) in _RECORD_TAGS.items():
        if (value := record.get(field)) is not None:
            element = add(root, tag, "" if entry else "".join(value.values), **status_of(value, "STATUS"))
            for text in value.values if entry else ():
                add(element, entry, text)


def _add_paragraphs(parent: Element, blocks: Iterable[Block]) -> None:
    for block in blocks:
        number = {"RN": str(block.margin_number)} if block.margin_number else {}
        add(parent, "UEBERSCHRIFT" if block.heading else "ABSATZ", block.text, **number)
