"""What pages call the fields."""

from django.utils.translation import gettext_lazy as _

from corpus.reading.record import Field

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
