"""What the full-text index holds of a document. No Django, so that the reading processes can work it out."""

from typing import Any, NamedTuple

from chains.records.rules import RecordWords, searchable
from chains.search.keys import stems_finding, with_ranges
from chains.search.words import stemmed, topics
from corpus.norms.norm import Citation, Norm
from corpus.reading.document import Body, Metadata, ParsedDocument


class Stems(NamedTuple):
    """Each with spaces between them."""

    text: str
    gist: str


class StoredText(NamedTuple):
    key: int
    revision: int
    metadata: Metadata
    identifier: str
    text: str
    norms: list[dict[str, Any]]  # those cited, as stored
    citations: list[tuple[int, int, list[int]]]  # each with its places in `norms`
    record: RecordWords

    @property
    def body(self) -> Body:
        norms = list(map(Norm.from_json, self.norms))
        cited = (Citation(start, end, tuple(norms[at] for at in ats)) for start, end, ats in self.citations)
        return Body(self.text, citations=tuple(cited))


IndexedState = tuple[int, int, Metadata, RecordWords]


def stems_to_index(identifier: str, metadata: Metadata, body: Body, record: RecordWords) -> Stems:
    names = [identifier, metadata.court, metadata.docket, metadata.ecli]
    head = stemmed(" ".join([*names, metadata.title, metadata.headnote, record.about]))
    words = stemmed(body.text)
    cited = {
        norm for start, end, norms in body.citations for norm in with_ranges(norms, body.text[start:end])
    }
    text = head + words + stemmed(record.references) + stems_finding(cited)
    return Stems(" ".join(text), " ".join(head + topics(words)))


def stems_of_parsed(parsed: ParsedDocument) -> Stems:
    return stems_to_index(parsed.id, parsed.metadata, parsed.body, searchable(parsed.record))


def stems_of_stored(texts: list[StoredText]) -> dict[IndexedState, Stems]:
    """Each under all that it was worked out from, so that a change meanwhile is noticed."""
    return {
        (each.key, each.revision, each.metadata, each.record): stems_to_index(
            each.identifier, each.metadata, each.body, each.record
        )
        for each in texts
    }
