"""Editors' corrections of what was read. What depends on it follows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from django.db import transaction

from corpus import events
from corpus.models import Content, Document
from corpus.reading.document import NAMING, Kind, Metadata

if TYPE_CHECKING:
    from corpus.reading.metadata import HeadFacts

FROM_THE_HEAD = (*NAMING, "chamber", "ecli", "decision_type")


def correct_text(
    document: Document, revision: int, start: int, end: int, text: str, is_checked: bool = False
) -> bool:
    """False where someone else corrected the text after `revision`; nothing is changed then."""
    from corpus.reading.metadata import read_head
    from corpus.reading.parse import reanalyse

    content = document.content
    if content.revision != revision:
        return False
    body = reanalyse(content.body, cast(Kind, document.kind), start, end, text, document.court, is_checked)
    before, after = read_head(content.body), read_head(body)
    with transaction.atomic():
        unchanged = Content.objects.filter(pk=content.pk, revision=revision)
        if not unchanged.update(revision=revision + 1, **Content.columns(body)):
            return False
        corrected = Document.objects.select_for_update(no_key=True).get(pk=document.pk)
        if corrected.kind == Document.Kind.DECISION:
            _follow_head(corrected, before.metadata, after, is_checked and start == 0)
        if corrected.court != document.court:
            _read_anew(corrected)
        else:
            events.DocumentCorrected(corrected).publish()
    return True


def _follow_head(document: Document, before: Metadata, after: "HeadFacts", is_checked: bool) -> None:
    """What an editor typed under Details, or the file stated apart from its text, stays."""
    values = {}
    for name in FROM_THE_HEAD:
        stored, old, new = (getattr(each, name) for each in (document, before, after.metadata))
        is_open = name in document.unsure and (not stored or new != old)
        if new and new != stored and (is_open or stored == old or (not stored and new != old)):
            values[name] = new
    document.describe(replace(document.metadata, **values))
    is_read = {name: getattr(document, name) == getattr(after.metadata, name) for name in NAMING}
    document.doubts = [
        name
        for name in NAMING
        if (name in document.doubts or name in values)
        and (not is_read[name] or (name in after.doubts and not is_checked))
    ]
    document.save(update_fields=[*FROM_THE_HEAD, "docket_key", "doubts"])


def _read_anew(document: Document) -> None:
    """A contract's "§ 5" is its own clause, and a decision's is a statute's, maybe of the court's Land."""
    from corpus.reading.analysis import with_sentences_and_citations

    content = Content.objects.select_for_update().get(pk=document.pk)
    body = with_sentences_and_citations(content.body, cast(Kind, document.kind), document.court)
    Content.objects.filter(pk=content.pk).update(revision=content.revision + 1, **Content.columns(body))
    events.DocumentCorrected(Document.objects.get(pk=document.pk)).publish()


@transaction.atomic
def correct_metadata(document: Document, changed: Sequence[str]) -> None:
    """The editor has seen all fields, so none is doubtful any longer."""
    document.describe(document.metadata)
    document.doubts = []
    document.save(update_fields=[*changed, "docket_key", "doubts"])
    if {"kind", "court"} & set(changed) and document.has_text:
        _read_anew(document)
    elif changed:
        events.DocumentCorrected(document).publish()
