"""What the full-text index holds of a document. No Django, so that the reading processes can work it out."""

from typing import NamedTuple

from chains.search.keys import stems_finding
from chains.search.words import stemmed, topics
from corpus.reading.document import Body, Metadata, ParsedDocument


class Stems(NamedTuple):
    """Each with spaces between them."""

    text: str
    gist: str


def stems_to_index(identifier: str, metadata: Metadata, body: Body) -> Stems:
    names = [identifier, metadata.court, metadata.docket, metadata.ecli]
    head = stemmed(" ".join([*names, metadata.title, metadata.headnote]))
    words = stemmed(body.text)
    cited = {norm for citation in body.citations for norm in citation.norms}
    return Stems(" ".join(head + words + stems_finding(cited)), " ".join(head + topics(words)))


def stems_of_parsed(parsed: ParsedDocument) -> Stems:
    return stems_to_index(parsed.id, parsed.metadata, parsed.body)
