"""LegalDocML (Akoma Ntoso) judgments, as the federal case-law portal writes them."""

from collections.abc import Iterator

from corpus.norms.notation import parse_chain
from corpus.reading.document import DISSENT, FACTS, REASONS, RUBRUM, SUGGESTED, TENOR, Metadata
from corpus.reading.formats.decision_xml import editorial_blocks, in_section, numbered_lines
from corpus.reading.formats.markup import Element, attribute, blocks_of, name_of, text_of
from corpus.reading.raw import Block, RawDocument
from corpus.text.dates import parse_date
from corpus.text.messages import Message, Refusal

SECTIONS = {"header": RUBRUM, "decision": TENOR, "background": FACTS, "motivation": REASONS}
UNKNOWN_DATE = "9999-12-31"  # the schema demands a date
_OTHER_DECISIONS = ("vorgehend", "nachgehend", "previousdecision", "ensuingdecision", "implicitreference")


def read_legaldocml(root: Element) -> RawDocument:
    document = next(root.iter("{*}judgment", "{*}doc"), None)
    is_contract = document is not None and document.get("name") == "Vertrag"
    if document is None or (name_of(document) == "doc" and not is_contract):
        raise Refusal(Message("This LegalDocML file holds no judgment."))
    metadata = _metadata(document)
    if is_contract:
        blocks = [block for body in document.iter("{*}mainBody") for block in blocks_of(body)]
    elif blocks := list(_sections(document)):
        blocks = editorial_blocks(metadata) + blocks
    references = list(document.iter("{*}otherReferences"))
    return RawDocument(
        "legaldocml",
        tuple(blocks),
        id=_alias(document, "dokumentnummer")
        or next((e.get("value", "") for e in document.iter("{*}FRBRthis")), ""),
        kind="contract" if is_contract else "decision",
        metadata=metadata,
        chain=tuple(parse_chain("\n".join(entry for element in references for entry in _entries(element)))),
        chain_is_suggestion=any(
            attribute(e, "status") == SUGGESTED for e in document.iter("{*}implicitReference")
        ),
    )


def _sections(judgment: Element) -> Iterator[Block]:
    for part in (*judgment.findall("{*}header"), *judgment.findall("{*}judgmentBody/*")):
        name, term = name_of(part), attribute(part, "domainterm")
        if name != "introduction":
            section = term if term in (DISSENT, RUBRUM) else SECTIONS.get(name, REASONS)
            heading = term if term == "Entscheidungsgründe" else "" if section == RUBRUM else section
            yield from in_section(blocks_of(part), section, heading)


def _metadata(document: Element) -> Metadata:
    def own(*names: str) -> list[Element]:
        """The elements that describe this decision, not the ones before and after it."""
        found = (e for name in names for e in document.iter(f"{{*}}{name}"))
        return [
            e for e in found if not any(name_of(above) in _OTHER_DECISIONS for above in e.iterancestors())
        ]

    def first(*names: str) -> str:
        return next(filter(None, map(text_of, own(*names))), "")

    dates = (e.get("date", "") for e in (*own("docDate"), *document.findall(".//{*}FRBRWork/{*}FRBRdate")))
    headnotes = [e for e in own("introduction") if attribute(e, "domainterm") in ("", "Leitsatz")]
    return Metadata(
        court=f"{first('gerichtstyp')} {first('gerichtsort')}".strip() or first("courtType"),
        chamber=first("spruchkoerper", "judicialBody"),
        date=parse_date(next(dates, "").replace(UNKNOWN_DATE, "")),
        docket=_alias(document, "aktenzeichen") or first("aktenzeichen", "docNumber", "docketNumber"),
        ecli=_alias(document, "ecli"),
        decision_type=first("dokumenttyp", "docType"),
        title=numbered_lines(own("titelzeile", "docTitle", "shortTitle")[:1]).replace("\n", " "),
        headnote=numbered_lines(headnotes) or numbered_lines(own("orientierungssatz")),
    )


def _alias(document: Element, name: str) -> str:
    aliases = document.iter("{*}FRBRalias")
    return next((alias.get("value", "") for alias in aliases if alias.get("name", "").lower() == name), "")


def _entries(references: Element) -> Iterator[str]:
    """The chain's entries in the style of juris, from which the portal's data comes."""
    for abbreviation in references.iter("{*}abkuerzung"):
        law = text_of(abbreviation)
        provisions = list(abbreviation.itersiblings("{*}einzelnorm"))
        if not provisions:
            yield law
        for provision in provisions:
            said = {name_of(field): text_of(field) for field in provision}
            day = parse_date(said.get("fassungsdatum", ""))
            version = (said.get("jahr"), said.get("fassung"), f"vom {day:%d.%m.%Y}" if day else "")
            yield " ".join(filter(None, (said.get("bezeichnung"), law, *version)))
