"""Editors' corrections of what was read. What depends on it follows."""

from collections.abc import Sequence
from typing import cast

from django.db import transaction

from corpus import events
from corpus.models import Content, Document
from corpus.reading.document import Kind


def correct_text(document: Document, revision: int, start: int, end: int, text: str) -> bool:
    """False where someone else corrected the text after `revision`; nothing is changed then."""
    from corpus.reading.parse import reanalyse

    content = document.content
    if content.revision != revision:
        return False
    body = reanalyse(content.body, cast(Kind, document.kind), start, end, text)
    with transaction.atomic():
        unchanged = Content.objects.filter(pk=content.pk, revision=revision)
        if not unchanged.update(revision=revision + 1, **Content.columns(body)):
            return False
        events.DocumentCorrected(Document.objects.get(pk=document.pk)).publish()
    return True


@transaction.atomic
def correct_metadata(document: Document, changed: Sequence[str]) -> None:
    document.describe(document.metadata)
    document.save(update_fields=[*changed, "docket_key"])
    if "kind" in changed and document.has_text:
        # A contract's "§ 5" is its own clause, and a decision's is a statute's: read the text anew.
        correct_text(document, document.content.revision, 0, 0, "")
    elif changed:
        events.DocumentCorrected(document).publish()
