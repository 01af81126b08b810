"""LegalDocML (Akoma Ntoso) judgments, as the federal case-law portal writes them."""

from collections.abc import Iterator

from lxml import etree

from corpus.norms.notation import parse_chain
from corpus.reading.document import (
    DISSENT,
    FACTS,
    HEADNOTE,
    REASONS,
    RUBRUM,
    TENOR,
    TITLE,
    Metadata,
)
from corpus.reading.formats.decision_xml import editorial_blocks, in_section, numbered_lines
from corpus.reading.formats.legaldocml_record import read_record
from corpus.reading.formats.markup import blocks_of
from corpus.reading.formats.markup_changes import apply_changes
from corpus.reading.formats.xml import Element, attribute, name_of, text_of
from corpus.reading.raw import Block, RawDocument
from corpus.reading.record import EDITORIAL, OFFICIAL, Field, FieldValue
from corpus.reading.stated import marks_suggestion, stated
from corpus.text.dates import parse_date
from corpus.text.messages import Message, Refusal

UNKNOWN_DATE = "9999-12-31"  # the schema demands a date
SOURCE = "#juver"  # of an export's metadata
_SECTIONS = {"decision": TENOR, "background": FACTS, "motivation": REASONS}
_LONG_REASONS = "Entscheidungsgründe"
_DATA = ("docNumber", "docketNumber", "docDate", "courtType", "docType")
_WITHOUT_TEXT = Message("The portal has published only this decision’s data, and not its text.")


def read_legaldocml(root: Element) -> RawDocument:
    document = next(root.iter("{*}judgment", "{*}doc"), None)
    is_contract = document is not None and document.get("name") == "Vertrag"
    if document is None or (name_of(document) == "doc" and not is_contract):
        raise Refusal(Message("This LegalDocML file holds no judgment."))
    if _has_draft_layout(document):
        raise Refusal(
            Message(
                "This LegalDocML file has the portal’s older layout, in which Tenor and Gründe stand in each"
                " other’s place. Fetch it again from the portal."
            )
        )
    is_announced = document.find("{*}judgmentBody//{*}placeholder") is not None
    notices = apply_changes(document)
    _tidy(document)
    metadata = _metadata(document)
    if is_contract:
        blocks = [block for body in document.iter("{*}mainBody") for block in blocks_of(body)]
    elif blocks := [*_rubrum(document, metadata.title), *_sections(document)]:
        blocks = editorial_blocks(metadata) + blocks
    lacks_text = is_announced and not any(block.section in _SECTIONS.values() for block in blocks)
    return RawDocument(
        "legaldocml",
        tuple(blocks),
        id=_alias(document, "dokumentnummer")
        or next((e.get("value", "") for e in document.iter("{*}FRBRthis")), ""),
        kind="contract" if is_contract else "decision",
        metadata=metadata,
        chain=tuple(parse_chain("\n".join(_chain_entries(document)))),
        chain_is_suggestion=any(
            marks_suggestion(attribute(e, "status"))
            for e in document.iterfind(".//{*}implicitReference[{*}referenzNormen]")
        ),
        record=_headnote_kind(document) | read_record(document),
        notices=(*notices, *[_WITHOUT_TEXT] * lacks_text),
    )


def _has_draft_layout(judgment: Element) -> bool:
    """It kept the Leitsatz in `motivation`, the Tenor in `introduction` and the reasons in `decision`."""
    parts = judgment.findall("{*}judgmentBody/*")
    named = {(name_of(part), block.get("name")) for part in parts for block in part.iterfind("{*}block")}
    if named & {("introduction", TENOR), ("decision", REASONS), ("decision", _LONG_REASONS)}:
        return True
    return "/WD17}" in judgment.tag and not any(attribute(part, "domainterm") for part in parts)


def _tidy(document: Element) -> None:
    for body in document.iterfind("{*}judgmentBody"):
        etree.strip_elements(body, "{*}placeholder", with_tail=False)
    for link in document.iter("{*}ref", "{*}a"):
        if attribute(link, "domainterm") == "Randnummernverlinkung":
            before = link.getprevious()
            lead = (before.tail if before is not None else next(link.iterancestors()).text) or ""
            link.text = " " * lead.endswith(".") + (link.text or "").strip()


def _rubrum(judgment: Element, title: str) -> Iterator[Block]:
    """The portal's header holds only the decision's data and titles, and those are not the court's text."""
    lines = judgment.findall("{*}header/*")
    is_portals = any(_holds(line, "shortTitle") for line in lines)
    for line in lines:
        if not _holds(line, "shortTitle", "docTitle"):
            section = TITLE if is_portals and not _holds(line, *_DATA) else RUBRUM
            yield from in_section([block for block in blocks_of(line) if block.text != title], section, "")


def _holds(element: Element, *names: str) -> bool:
    return any(element.find(f".//{{*}}{name}") is not None for name in names)


def _sections(judgment: Element) -> Iterator[Block]:
    for part in judgment.iterfind("{*}judgmentBody/*"):
        name, term = name_of(part), attribute(part, "domainterm")
        if name != "introduction":
            section = term if term in (DISSENT, RUBRUM) else _SECTIONS.get(name, REASONS)
            heading = term if term == _LONG_REASONS else "" if section == RUBRUM else section
            yield from in_section(blocks_of(part), section, heading)


def own_elements(document: Element, *names: str) -> list[Element]:
    """Those that describe this decision. References to other decisions use the same names."""
    found = (element for name in names for element in document.iter(f"{{*}}{name}"))
    references = ("{*}implicitReference", "{*}vorgehendeEntscheidung")
    return [e for e in found if next(e.iterancestors(*references), None) is None]


def _headnotes(document: Element) -> dict[str, str]:
    """The Leitsatz and the Orientierungssatz, by their kind."""
    courts = (
        e for e in own_elements(document, "introduction") if attribute(e, "domainterm") in ("", HEADNOTE)
    )
    editors = own_elements(document, "orientierungssatz", "sonstigerOrientierungssatz")
    texts = {OFFICIAL: numbered_lines(courts), EDITORIAL: numbered_lines(editors)}
    return {kind: text for kind, text in texts.items() if text}


def _headnote_kind(document: Element) -> dict[Field, FieldValue]:
    """An export also writes a Leitsatz of unknown kind as `introduction`, and names the kind apart."""
    is_export = document.find(f"{{*}}meta/{{*}}identification[@source='{SOURCE}']") is not None
    return stated(Field.HEADNOTE_KIND, [] if is_export else list(_headnotes(document))[:1])


def _metadata(document: Element) -> Metadata:
    def own(*names: str) -> list[Element]:
        return own_elements(document, *names)

    def first(*names: str) -> str:
        return next(filter(None, map(text_of, own(*names))), "")

    dates = (e.get("date", "") for e in (*own("docDate"), *document.findall(".//{*}FRBRWork/{*}FRBRdate")))
    # Where a decision has no title, the portal shows its citation as one.
    titles = [
        e for e in own("titelzeile", "shortTitle", "docTitle") if e.find(".//*[@alternativeTo]") is None
    ]
    return Metadata(
        court=f"{first('gerichtstyp')} {first('gerichtsort')}".strip() or first("courtType"),
        chamber=first("spruchkoerper", "judicialBody"),
        date=parse_date(next(dates, "").replace(UNKNOWN_DATE, "")),
        docket=_alias(document, "aktenzeichen") or first("aktenzeichen", "docNumber", "docketNumber"),
        ecli=_alias(document, "ecli"),
        decision_type=first("dokumenttyp", "docType"),
        title=numbered_lines(own("titelzeile")[:1] or titles[:1]).replace("\n", " "),
        headnote=next(iter(_headnotes(document).values()), ""),
    )


def _alias(document: Element, name: str) -> str:
    aliases = document.iter("{*}FRBRalias")
    return next((alias.get("value", "") for alias in aliases if alias.get("name", "").lower() == name), "")


def _chain_entries(document: Element) -> Iterator[str]:
    """In the style of juris, from which the portal's data comes. Journals have an `abkuerzung` too."""
    for reference in document.iter("{*}referenzNormen", "{*}norm"):
        law = "".join(map(text_of, reference.iterfind("{*}abkuerzung")))
        provisions = reference.findall("{*}einzelnorm")
        if not provisions:
            yield law
        for provision in provisions:
            said = {name_of(field): text_of(field) for field in provision}
            day = parse_date(said.get("fassungsdatum", ""))
            version = (said.get("jahr"), said.get("fassung"), f"vom {day:%d.%m.%Y}" if day else "")
            yield " ".join(filter(None, (said.get("bezeichnung"), law, *version)))
