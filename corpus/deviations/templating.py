"""Makes a contract a template of its collection, or an ordinary contract again."""

from django.db import transaction

from corpus.deviations.models import Template
from corpus.models import Document
from corpus.passages.events import StandardChanged
from corpus.text.messages import Message, Refusal


@transaction.atomic
def set_template(document: Document, use: bool) -> None:
    if not use:
        Template.objects.filter(document=document).delete()
    elif document.kind == Document.Kind.CONTRACT and document.has_text:
        Template.objects.get_or_create(document=document)
    else:
        raise Refusal(Message("Only a contract can be a template."))
    StandardChanged(document.collection).publish()
