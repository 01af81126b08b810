from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from corpus.caselaw.finding import find_cases
from corpus.caselaw.prior import find_prior_instances
from corpus.management.base import JuverCommand
from corpus.reading.document import ParsedDocument
from corpus.reading.unsure import notices_of, unsure_of


class Command(JuverCommand):
    help = "Read documents and show what is in them. Stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or a ZIP")

    def handle(self, *, paths: list[str], **_: Any) -> None:
        for document in self.documents(paths):
            self.answer(_row(document), _summary(document))


def _row(document: ParsedDocument) -> dict[str, Any]:
    body = document.body
    return {
        "id": document.id,
        "source": document.source,
        "format": document.format,
        "kind": document.kind,
        **{name: value or None for name, value in asdict(document.metadata).items()},
        "chain": [norm.as_json() for norm in document.chain],
        "text": body.text,
        "sections": [section._asdict() for section in body.sections],
        "margin_numbers": [number._asdict() for number in body.margin_numbers],
        "sentences": body.sentences,
        "citations": [
            {"start": start, "end": end, "norms": [norm.as_json() for norm in norms]}
            for start, end, norms in body.citations
        ],
        "cases": [case.as_json() for case in find_cases(body.text, document.metadata.court)],
        "prior_instances": [case.as_json() for case in find_prior_instances(body, document.metadata)],
        "pages": [page._asdict() for page in body.pages],
        "repairs": [repair._asdict() for repair in body.repairs],
        "unsure": _unsure(document),
        "notices": _notices(document),
    }


def _unsure(document: ParsedDocument) -> tuple[str, ...]:
    is_decision = document.kind == "decision" and document.body.text
    return unsure_of(document.metadata, document.doubts) if is_decision else ()


def _notices(document: ParsedDocument) -> list[str]:
    return [str(notice) for notice in (*document.notices, *notices_of(_unsure(document), document.doubts))]


def _summary(document: ParsedDocument) -> str:
    body, metadata = document.body, document.metadata
    facts = [document.kind, metadata.court, metadata.date, metadata.docket, metadata.title]
    lines = [
        f"{document.id} ({document.source}, {document.format})",
        ", ".join(str(fact) for fact in facts if fact),
        f"{len(body.sections)} sections, {len(body.sentences)} sentences, {len(body.citations)} citations",
        ", ".join(norm.text for norm in document.chain),
        *_notices(document),
    ]
    return "\n  ".join(filter(None, lines))
