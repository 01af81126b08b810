"""Reports as files."""

import io
from collections.abc import Iterable

from django.http import FileResponse
from django.utils import translation
from django.utils.text import slugify

from corpus.accounts.access import Request
from corpus.deviations.checking.report import ReportLine, as_word
from corpus.deviations.checking.results import Checked
from corpus.models import AuditEntry, Document
from corpus.reading.document import Body


def word_report(body: Body, checked: Checked, lines: Iterable[ReportLine] | None = None) -> bytes:
    """In German, like the contract, whatever the language of the pages. `lines` are read in German too."""
    with translation.override("de"):
        comments = (
            [ReportLine(found) for found in checked.deviations if found.is_shown]
            if lines is None
            else list(lines)
        )
        return as_word(body, checked, comments, translation.gettext)


def download(request: Request, document: Document, data: bytes, format: str) -> FileResponse:
    subject = f"{document.audit_name} (deviations.{format})"
    AuditEntry.record(request.user, AuditEntry.Action.EXPORTED, subject, document.collection)
    name = (
        f"{slugify(str(document))[:80] or document.pk}-{slugify(translation.gettext('Deviations'))}.{format}"
    )
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=name)
