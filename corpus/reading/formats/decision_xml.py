"""XML with an element for each field: rechtsprechung-im-internet, BayernRecht and publishers' own."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from corpus.norms.notation import parse_chain
from corpus.reading.document import FACTS, HEADNOTE, REASONS, TENOR, TITLE, Metadata
from corpus.reading.formats.decision_elements import FIELDS, PARTS, is_known, is_whole, known_in, unknown_in
from corpus.reading.formats.markup import blocks_of, has_own_text, lines_of, mark_paragraphs, plain_text
from corpus.reading.formats.markup_changes import apply_changes
from corpus.reading.formats.text import text_blocks
from corpus.reading.formats.xml import Element, attribute, name_of, text_of
from corpus.reading.printed_fields import decisions_before, has_editorial_mark
from corpus.reading.raw import Block, RawDocument
from corpus.reading.record import EDITORIAL, OFFICIAL, Field, FieldValue
from corpus.reading.sections import follows_tenor, section_opened_by
from corpus.reading.stated import LABELS, marks_suggestion, split_values, stated
from corpus.text.dates import parse_date
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import ONLY_ENUMERATORS, paragraphs

_FORMATS = {"dokument": "rii-xml", "byrecht-rspr": "bayernrecht-xml"}
_EDITORS_HEADNOTES = ("sonstosatz", "orientierungssatz")
_LONGEST_UNKNOWN_FIELD = 300  # characters; more may be a part of the decision
_TYPES = {"Bes": "Beschluss", "Urt": "Urteil", "Ent": "Entscheidung", "GeB": "Gerichtsbescheid"}


def read_decision(root: Element) -> RawDocument:
    """A decision or contract, also as the one entry of a list. `sources` takes longer lists apart."""
    listed = [child for child in root if not is_known(child) and is_whole(child)]
    if len(listed) > 1:
        raise Refusal(Message("This XML file holds no decision in a known format."))
    return _read(listed[0] if listed else root)


def in_section(blocks: list[Block], section: str, heading: str) -> list[Block]:
    """The blocks as a section of a decision, under a heading unless they bring their own."""
    if blocks and heading and not any(section_opened_by(block.text) for block in blocks[:1]):
        blocks = [Block(heading, heading=True), *blocks]
    return [replace(block, section=section) for block in blocks]


def editorial_blocks(metadata: Metadata) -> list[Block]:
    return [
        *in_section([Block(metadata.title, heading=True)] if metadata.title else [], TITLE, ""),
        *in_section(list(map(Block, metadata.headnote.splitlines())), HEADNOTE, HEADNOTE),
    ]


def numbered_lines(elements: Iterable[Element]) -> str:
    """A Leitsatz or several, each on one line with its number."""
    lines = [line for element in elements for line in lines_of(element).splitlines()]
    return "".join(line + (" " if ONLY_ENUMERATORS.fullmatch(line) else "\n") for line in lines).strip()


def _read(root: Element) -> RawDocument:
    notices = (*apply_changes(root), *_left_out(root))
    fields: dict[str, list[Element]] = defaultdict(list)
    blocks: list[Block] = []
    for element in known_in(root):
        if (name := name_of(element)) in PARTS:
            blocks += in_section(_paragraphs(element), *PARTS[name])
        else:
            fields[FIELDS.get(name, "court")].append(element)
    blocks = _with_reasons_out_of_tenor(blocks, is_portal=name_of(root) == "dokument")
    metadata = _metadata(fields)
    chain = tuple(parse_chain(_printed_chain(fields)))
    is_contract = name_of(root) == "vertrag"
    if not (blocks or (chain and (metadata.title or metadata.headnote))):
        if metadata.docket:
            raise Refusal(Message("There is no text in this document."))
        raise Refusal(Message("This XML file holds no decision in a known format."))
    portals_format = _FORMATS.get(root.tag.rpartition("}")[2])
    return RawDocument(
        portals_format or "publisher-xml",
        (*editorial_blocks(metadata), *blocks) if blocks and not is_contract else tuple(blocks),
        id=_first(fields["id"]) or attribute(root, "doknr"),
        kind="contract" if is_contract else "decision",
        metadata=metadata,
        chain=chain,
        chain_is_suggestion=any(
            marks_suggestion(attribute(e, "status")) for e in fields["chain"] + fields["norm"]
        ),
        record=_headnote_kind(fields["headnote"], bool(portals_format)) | _record(fields),
        notices=notices,
    )


def _left_out(root: Element) -> list[Message]:
    long = (element for element in unknown_in(root) if len(text_of(element)) > _LONGEST_UNKNOWN_FIELD)
    names = ", ".join(dict.fromkeys(element.tag.rpartition("}")[2] for element in long))
    notice = Message(
        "Juver does not know these XML elements, and left out their text: %(names)s", {"names": names[:200]}
    )
    return [notice] if names else []


def _record(fields: dict[str, list[Element]]) -> dict[Field, FieldValue]:
    record: dict[Field, FieldValue] = {}
    for field in LABELS:
        elements = fields[field]
        values = [value for element in elements for value in _values(field, element, len(elements) > 1)]
        statuses = (attribute(inner, "status") for element in elements for inner in element.iter("*"))
        record |= stated(field, values, "".join(statuses))
    return record


def _values(field: Field, element: Element, is_one: bool) -> list[str]:
    """An element lists values in elements or in its text, or is one value, perhaps in parts."""
    if entries := [child for child in element if FIELDS.get(name_of(child)) == field]:
        return [value for entry in entries for value in _values(field, entry, is_one=True)]
    text = lines_of(element)
    if len(element) and not has_own_text(element) and "\n" not in text:
        text, is_one = " ".join(map(str, element.itertext())), True
    if field == Field.PRIOR_INSTANCES:
        return decisions_before(text, is_one)
    return [text] if is_one else split_values(field, text)


def _headnote_kind(headnotes: list[Element], is_portal: bool) -> dict[Field, FieldValue]:
    """A portal's `leitsatz` is the court's unless it says otherwise. A publisher's may be anyone's."""
    texts = {element: text for element in headnotes if (text := text_of(element))}
    if any(map(has_editorial_mark, texts.values())):
        return {}  # analysis reads these marks in every format
    kinds = {EDITORIAL if name_of(e) in _EDITORS_HEADNOTES else OFFICIAL * is_portal for e in texts}
    return stated(Field.HEADNOTE_KIND, kinds if len(kinds) == 1 else ())


def _with_reasons_out_of_tenor(blocks: list[Block], is_portal: bool) -> list[Block]:
    """Short orders come with all their text in the element for the Tenor."""
    has_reasons = any(block.section in (FACTS, REASONS) for block in blocks)
    moved, section = [], TENOR
    for before, block in pairwise([Block(""), *blocks]):
        if block.section != TENOR or before.section != TENOR:
            section = block.section
        elif (opened := section_opened_by(block.text)) in (FACTS, REASONS):
            section = opened
        elif section == TENOR and before.text != TENOR:
            begins_numbering = is_portal and block.margin_number == 1 and not has_reasons
            section = REASONS if begins_numbering or follows_tenor(block.text) else TENOR
        moved.append(block if section == block.section else replace(block, section=section))
    return moved


def _paragraphs(element: Element) -> list[Block]:
    mark_paragraphs(element)
    blocks = blocks_of(element)
    # Without markup for paragraphs, the line breaks are all there is to go by.
    unmarked = len(blocks) == 1 and not blocks[0].margin_number and has_own_text(element)
    return text_blocks(plain_text(element)) if unmarked else blocks


def _first(elements: list[Element]) -> str:
    return next(filter(None, map(text_of, elements)), "")


def _dockets(elements: list[Element]) -> str:
    """Those of joined cases stand side by side."""
    filled = [element for element in elements if text_of(element)]
    return ", ".join(dict.fromkeys(text_of(e) for e in filled if e.getparent() is filled[0].getparent()))


def _metadata(fields: dict[str, list[Element]]) -> Metadata:
    return Metadata(
        court=f"{_first(fields['court'])} {_first(fields['seat'])}".strip(),
        chamber=_first(fields["chamber"]),
        date=parse_date(_first(fields["date"])),
        docket=_dockets(fields["docket"]),
        ecli=_first(fields["ecli"]),
        decision_type=_TYPES.get(written := _first(fields["type"]), written),
        title=numbered_lines(fields["title"]).replace("\n", " "),
        headnote=numbered_lines(fields["headnote"]),
    )


def _printed_chain(fields: dict[str, list[Element]]) -> str:
    """The NORM elements are standardized, so they count before the free text of NORMENKETTE."""
    nested = [inner for chain in fields["chain"] for inner in chain.iter() if name_of(inner) == "norm"]
    entries = [" ".join(" ".join(map(str, norm.itertext())).split()) for norm in fields["norm"] or nested]
    free = ("\n".join(block.text for block in _paragraphs(chain)) for chain in fields["chain"])
    return paragraphs("\n".join(entries)) or "\n".join(free)
