"""Keeps printed fields, suggestions and links in step with the documents."""

from chains.events import ModelSwitched
from chains.records.annotating import annotate_later, annotate_missing, suggest_subjects_anew
from chains.records.deciding import take_listed
from chains.records.index import index_records
from chains.records.models import Annotation, FieldReview, RecordSettings
from chains.records.printed import follow_text, store_printed
from chains.records.rules import LEARNED
from corpus import events
from corpus.events import receiver
from corpus.models import Document

TEACHING = FieldReview.objects.filter(field__in=LEARNED)


@receiver(events.DocumentsStored)
def on_stored(event: events.DocumentsStored) -> None:
    store_printed(event.documents)


@receiver(events.RecordListed)
def on_listed(event: events.RecordListed) -> None:
    changed, kept = take_listed(event.document, event.record)
    event.changed.update(changed)
    event.kept.update(kept)


@receiver(events.PartImported)
def on_part_imported(event: events.PartImported) -> None:
    annotate_missing(event.keys)


@receiver(events.ImportFinished)
def on_imported(event: events.ImportFinished) -> None:
    if event.collection.documents.filter(kind=Document.Kind.DECISION, annotation=None).exists():
        annotate_later()


@receiver(events.DocumentCorrected)
def on_corrected(event: events.DocumentCorrected) -> None:
    RecordSettings.locked()
    follow_text(event.document)
    was_annotated, _ = Annotation.objects.filter(pk=event.document.pk).delete()
    if event.document.kind == Document.Kind.DECISION:
        annotate_later()
    elif was_annotated or hasattr(event.document, "chain"):
        index_records([event.document])


@receiver(ModelSwitched)
def on_model_switched(event: ModelSwitched) -> None:
    if TEACHING.filter(pk__gt=RecordSettings.current().learned_until).exists():
        suggest_subjects_anew()


@receiver(events.AccessChanged)
def on_access_changed(event: events.AccessChanged) -> None:
    if TEACHING.exists():
        suggest_subjects_anew()


@receiver(events.DocumentsPurging)
def on_purging(event: events.DocumentsPurging) -> None:
    RecordSettings.locked()  # so that no link to them is written while they go
    if TEACHING.filter(review__chain__in=[document.pk for document in event.documents]).exists():
        suggest_subjects_anew()
