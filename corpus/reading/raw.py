"""What a format's reader gives: clean paragraphs, and whatever the format itself states."""

from dataclasses import dataclass, field

from corpus.norms.norm import Norm
from corpus.reading.document import Kind, Metadata, Repair, Span
from corpus.reading.record import Record
from corpus.text.messages import Message


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item or table row. Its text holds no line break and no margin number."""

    text: str
    heading: bool = False  # set where the layout shows it; analysis finds more by their wording
    margin_number: int | None = None
    section: str = ""  # where the format names it; analysis finds it otherwise
    page: int | None = None  # the index of the page on which the block begins
    page_breaks: tuple[int, ...] = ()  # offsets into `text` at which each following page begins
    doubtful: tuple[Span, ...] = ()  # offsets into `text`
    repairs: tuple[Repair, ...] = ()  # offsets into `text`


@dataclass(frozen=True, slots=True)
class RawDocument:
    """A document before analysis. What is left empty is looked for in the text."""

    format: str  # "pdf", "image", "docx", …
    blocks: tuple[Block, ...]
    id: str = ""
    kind: Kind | None = None
    metadata: Metadata = field(default_factory=Metadata)
    chain: tuple[Norm, ...] = ()
    chain_is_suggestion: bool = False
    record: Record = field(default_factory=dict)
    collection: str = ""
    scanned: tuple[bool, ...] = ()  # one for each page: whether OCR read it
    notices: tuple[Message, ...] = ()
