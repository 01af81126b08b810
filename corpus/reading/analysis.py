"""From a reader's paragraphs to one text with its structure, the same way for every format."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import accumulate, groupby, pairwise

from corpus.norms.citations import find_citations
from corpus.norms.notation import parse_chain
from corpus.reading import limits
from corpus.reading.clauses import NAMED_DIVISION, find_headings, name_clauses
from corpus.reading.document import (
    CHAIN,
    FACTS,
    HEADNOTE,
    REASONS,
    RUBRUM,
    TITLE,
    Body,
    Kind,
    MarginNumber,
    Metadata,
    Page,
    ParsedDocument,
    Repair,
    Section,
    Span,
)
from corpus.reading.metadata import HeadFacts, read_head, with_cited_court
from corpus.reading.printed_fields import read_printed_fields
from corpus.reading.raw import Block, RawDocument
from corpus.reading.sections import has_parts, name_sections, section_opened_by, split_label
from corpus.reading.sentences import find_sentences
from corpus.text.dates import is_plausible
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import ENUMERATOR, ONLY_ENUMERATORS, OPENS_ITEM

_OPENING = 12_000  # characters in which a document says what it is
_OPEN_LINE = re.compile(rf"(?<=[\w,])\n(?!{ENUMERATOR} )")
_SPEAKS_OF_A_CASE = re.compile(
    r"Kläger|Beklagte|Angeklagte|Antragsteller|Beschwerdeführer|Revision|Berufung|Senat|Kammer|Urteil|Beschlu"
)
_SPEAKS_OF_A_CONTRACT = re.compile(
    r"Vertragspart|Vertragssta|[Dd]iese[smr]? (?:Vertrag|Abkommen|Vereinbarung)|Geschäftsbedingungen|AGB"
    r"|Kunde|Bestellung|Auftragnehmer|Vermieter|Verkäufer|vereinbar|[a-z]vertrag\b|VERTRAG"
)
_NAMES_A_CONTRACT = re.compile(r"(?:\S+ )?\S*(?:vertrag|vereinbarung|bedingungen)", re.IGNORECASE)


def analyse(raw: RawDocument, *, id: str, source: str, fingerprint: str) -> ParsedDocument:
    blocks = [block for block in raw.blocks if block.text]
    check_length(sum(len(block.text) for block in blocks))
    kind = raw.kind or _kind(raw, blocks)
    body = _body(blocks, kind, raw.scanned)
    decision = kind == "decision"
    metadata, doubts = _completed(raw.metadata, body) if decision else (_titled(raw.metadata, body), ())
    printed, body = read_printed_fields(body, metadata) if decision else ({}, body)
    body = with_sentences_and_citations(body, kind, metadata.court)
    return ParsedDocument(
        id=raw.id or id,
        source=source,
        format=raw.format,
        fingerprint=fingerprint,
        kind=kind,
        metadata=metadata,
        doubts=doubts,
        body=body,
        chain=raw.chain
        or (tuple(parse_chain(_printed(body, CHAIN).replace(" | ", " "))) if decision else ()),
        chain_is_suggestion=raw.chain_is_suggestion,
        record={**printed, **raw.record},
        collection=raw.collection,
        notices=raw.notices,
    )


def with_sentences_and_citations(body: Body, kind: Kind, court: str = "") -> Body:
    # A contract's "§ 5" without a law is one of its own clauses.
    citations = find_citations(body.text, implicit_laws=kind == "decision", court=court)
    return replace(body, sentences=find_sentences(body.text), citations=tuple(citations))


def check_length(characters: int) -> None:
    if characters > limits.TEXT_CHARACTERS:
        raise Refusal(
            Message(
                "This text is longer than the limit of %(limit)s million characters. Split it.",
                {"limit": limits.TEXT_CHARACTERS // 1_000_000},
            )
        )


def _kind(raw: RawDocument, blocks: Sequence[Block]) -> Kind:
    # A contract may have a clause named "Gründe".
    if raw.metadata.court or (has_parts(blocks) and not _NAMES_A_CONTRACT.fullmatch(blocks[0].text)):
        return "decision"
    opening = "\n".join(block.text for block in blocks[:200])[:_OPENING]
    clauses = sum(1 for line in opening.split("\n") if NAMED_DIVISION.match(line) and not line.endswith("."))
    as_contract = 2 * clauses + len(_SPEAKS_OF_A_CONTRACT.findall(opening))
    as_case = 2 * len(_SPEAKS_OF_A_CASE.findall(opening)) + 2 * bool(raw.chain)
    return "contract" if as_contract > as_case + 1 else "decision"


def _body(blocks: Sequence[Block], kind: Kind, scanned: tuple[bool, ...]) -> Body:
    text = "\n".join(block.text for block in blocks)
    starts = list(accumulate((len(block.text) + 1 for block in blocks), initial=0))
    placed = list(zip(starts, blocks, strict=False))
    if kind == "contract":
        headings = find_headings(blocks)
        names = name_clauses(blocks, headings)
    else:
        names = [(name, 0) for name in name_sections(blocks)]
        headings = [_heads(block, name) for block, (name, _) in zip(blocks, names, strict=True)]
    sections, first = [], 0
    for (name, _), run in groupby(names):
        last = first + len(list(run))
        sections.append(Section(name, starts[first], starts[last] - 1))
        first = last
    return Body(
        text=text,
        sections=tuple(sections),
        headings=tuple(Span(at, at + len(b.text)) for (at, b), h in zip(placed, headings, strict=True) if h),
        margin_numbers=tuple(MarginNumber(b.margin_number, at) for at, b in placed if b.margin_number),
        pages=_pages(placed, scanned, len(text)),
        doubtful=tuple(Span(at + s.start, at + s.end) for at, b in placed for s in b.doubtful),
        repairs=tuple(Repair(at + r.start, at + r.end, r.read_as) for at, b in placed for r in b.repairs),
    )


def _heads(block: Block, section: str) -> bool:
    if block.heading or section_opened_by(block.text) == section != RUBRUM:
        return True
    return section in (FACTS, REASONS) and bool(ONLY_ENUMERATORS.fullmatch(block.text))


def _pages(placed: list[tuple[int, Block]], scanned: tuple[bool, ...], length: int) -> tuple[Page, ...]:
    """One for each page of the file. A page without text begins and ends where the next one begins."""
    starts: list[int] = []
    for at, block in placed:
        if block.page is not None:
            starts += [at] * (block.page + 1 - len(starts))
            starts += [at + offset for offset in block.page_breaks]
    starts += [length] * (len(scanned) + 1 - len(starts))
    return tuple(Page(*span, read) for span, read in zip(pairwise(starts), scanned, strict=False))


def _printed(body: Body, name: str) -> str:
    """What the sections of this name say, without their labels."""
    lines = (line for s in body.sections if s.name == name for line in body.text[s.start : s.end].split("\n"))
    return "\n".join(rest for line in lines if any(map(str.isalnum, rest := split_label(line)[1])))


def _completed(stated: Metadata, body: Body) -> HeadFacts:
    """What the format leaves open, the decision's head may tell. Its reasons speak of other decisions."""
    stated, head = with_cited_court(stated), read_head(body)
    found = replace(
        head.metadata,
        title=_printed(body, TITLE).replace("\n", " "),
        headnote=_OPEN_LINE.sub(" ", _printed(body, HEADNOTE)),
    )
    values = {f.name: getattr(stated, f.name) or getattr(found, f.name) for f in fields(Metadata)}
    doubts = [name for name in head.doubts if not getattr(stated, name)]
    if stated.date and not is_plausible(stated.date):
        doubts.append("date")
    return HeadFacts(Metadata(**values), tuple(doubts))


def _titled(stated: Metadata, body: Body) -> Metadata:
    """A contract's title is its first line, unless that is a clause or a sentence."""
    first = body.text[:_OPENING].partition("\n")[0]
    is_title = first[:1].isalpha() and len(first) < 200 and not first.endswith((".", ",", ":", ";"))
    if stated.title or not is_title or NAMED_DIVISION.match(first) or OPENS_ITEM.match(first):
        return stated
    return replace(stated, title=first)
