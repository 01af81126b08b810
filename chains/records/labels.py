"""What pages call the fields."""

from collections.abc import Container

from django.utils.translation import gettext_lazy as _

from chains.records.rules import lacking
from corpus.reading.record import Field, Record

LABELS = {
    Field.TITLE: _("Title"),
    Field.HEADNOTE: _("Headnote"),
    Field.HEADNOTE_KIND: _("Kind of headnote"),
    Field.FIELDS_OF_LAW: _("Fields of law"),
    Field.KEYWORDS: _("Keywords"),
    Field.REPORTERS: _("Published in"),
    Field.FINALITY: _("Finality"),
    Field.PRIOR_INSTANCES: _("Prior instances"),
    Field.CASES: _("Cited decisions"),
}


def lacking_labels(record: Record, kept: Container[Field]) -> list[str]:
    return [str(LABELS[field]) for field in lacking(record) if field in kept]
