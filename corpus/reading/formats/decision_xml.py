"""XML with an element for each field: rechtsprechung-im-internet, BayernRecht and publishers' own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from corpus.norms.notation import parse_chain
from corpus.reading.document import (
    DISSENT,
    FACTS,
    HEADNOTE,
    REASONS,
    RUBRUM,
    SUGGESTED,
    TENOR,
    TITLE,
    Metadata,
)
from corpus.reading.formats.markup import (
    Element,
    attribute,
    blocks_of,
    has_own_text,
    lines_of,
    mark_paragraphs,
    name_of,
    text_of,
)
from corpus.reading.formats.text import text_blocks
from corpus.reading.raw import Block, RawDocument
from corpus.reading.sections import section_opened_by
from corpus.text.dates import parse_date
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import ONLY_ENUMERATORS, paragraphs

_FIELDS = {
    tag: field
    for field, tags in {
        "id": "doknr",
        "court": "an gertyp",
        "seat": "gerort",
        "chamber": "spruchkoerper senat kammer",
        "date": "datum entsch-datum entscheidungsdatum",
        "docket": "az aktenzeichen",
        "ecli": "ecli",
        "type": "doktyp typ dokumenttyp entscheidungsart",
        "title": "titel titelzeile",
        "headnote": "leitsatz leitsaetze sonstosatz orientierungssatz",
        "chain": "normenkette",
        "norm": "norm",
        "other": "vorinstanz vorinstanzen fundstelle fundstellen verfahrensgang",
    }.items()
    for tag in tags.split()
}
# Each with its section, and the heading that the element stands for.
_PARTS = {
    "rubrum": (RUBRUM, ""),
    "tenor": (TENOR, TENOR),
    "tatbestand": (FACTS, FACTS),
    "entscheidungsgruende": (REASONS, "Entscheidungsgründe"),
    "gruende": (REASONS, REASONS),
    "gründe": (REASONS, REASONS),
    "abwmeinung": (DISSENT, DISSENT),
    "sonstlt": (REASONS, ""),
    "abschnitt": ("", ""),
}
_FORMATS = {"dokument": "rii-xml", "byrecht-rspr": "bayernrecht-xml"}
_TYPES = {"Bes": "Beschluss", "Urt": "Urteil", "Ent": "Entscheidung", "GeB": "Gerichtsbescheid"}


def read_decisions(root: Element) -> list[RawDocument]:
    """One decision or contract, or a list of them."""
    listed = [child for child in root if name_of(child) not in _PARTS and _is_whole(child)]
    return [_read(element) for element in listed or [root]]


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


def _is_whole(element: Element) -> bool:
    names = {name_of(found) for found in _known(element)}
    return any(_FIELDS.get(name) in ("court", "docket", "date") for name in names) and not names.isdisjoint(
        _PARTS
    )


def _known(element: Element) -> Iterator[Element]:
    """The outermost known elements. A NORM or DATUM within the text marks a citation and is no field."""
    for child in element:
        name = name_of(child)
        if name in _FIELDS or name in _PARTS or (name == "gericht" and not len(child)):
            yield child
        else:
            yield from _known(child)


def _read(root: Element) -> RawDocument:
    fields: dict[str, list[Element]] = defaultdict(list)
    blocks: list[Block] = []
    for element in _known(root):
        if (name := name_of(element)) in _PARTS:
            blocks += in_section(_paragraphs(element), *_PARTS[name])
        else:
            fields[_FIELDS.get(name, "court")].append(element)
    metadata = _metadata(fields)
    chain = tuple(parse_chain(_printed_chain(fields)))
    is_contract = name_of(root) == "vertrag"
    if not (blocks or (chain and (metadata.title or metadata.headnote))):
        raise Refusal(Message("This XML file holds no decision in a known format."))
    return RawDocument(
        _FORMATS.get(name_of(root), "publisher-xml") if root.tag.islower() else "publisher-xml",
        (*editorial_blocks(metadata), *blocks) if blocks and not is_contract else tuple(blocks),
        id=_first(fields["id"]) or attribute(root, "doknr"),
        kind="contract" if is_contract else "decision",
        metadata=metadata,
        chain=chain,
        chain_is_suggestion=any(attribute(element, "status") == SUGGESTED for element in fields["chain"]),
    )


def _paragraphs(element: Element) -> list[Block]:
    mark_paragraphs(element)
    blocks = blocks_of(element)
    # Without markup for paragraphs, the line breaks are all there is to go by.
    unmarked = len(blocks) == 1 and not blocks[0].margin_number and has_own_text(element)
    return text_blocks("".join(map(str, element.itertext()))) if unmarked else blocks


def _first(elements: list[Element]) -> str:
    return next(filter(None, map(text_of, elements)), "")


def _metadata(fields: dict[str, list[Element]]) -> Metadata:
    return Metadata(
        court=f"{_first(fields['court'])} {_first(fields['seat'])}".strip(),
        chamber=_first(fields["chamber"]),
        date=parse_date(_first(fields["date"])),
        docket=_first(fields["docket"]),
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
