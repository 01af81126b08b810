"""What the review page shows of the record."""

from typing import Any, NamedTuple

from chains.models import Chain
from chains.records.editing import Fields
from chains.records.labels import LABELS
from chains.records.links import Target, targets_of
from chains.records.loading import suggestions_of, whole_records
from chains.records.rules import REFERRING, RULES, Values, lacking
from corpus.models import User
from corpus.reading.record import Field

CHANGED = "changed"  # beside the origins


class ValueRow(NamedTuple):
    value: str
    places: str  # offsets into the text, as "3-14 15-92"
    is_offer: bool  # not in the field, but one key away
    target: Target | None


class FieldSection(NamedTuple):
    name: Field
    label: str
    status: str  # empty where nothing is known
    is_open: bool
    is_empty: bool
    rows: list[ValueRow]


class FieldDiff(NamedTuple):
    label: str
    added: Values
    removed: Values

    @property
    def is_unchanged(self) -> bool:
        return not (self.added or self.removed)


def record_context(chain: Chain, user: User, fields: Fields) -> dict[str, Any]:
    if not fields:
        return {}
    document = chain.document
    record = whole_records([document])[document.pk]
    suggested, lack = suggestions_of(document), lacking(record)
    references = [value for field in REFERRING if field in fields for value in fields[field].values]
    targets = targets_of(references, document, user)
    sections = []
    for field, (values, before) in fields.items():
        places = {each.value: each.places for each in suggested.get(field, ())}
        is_filled = field in (Field.TITLE, Field.HEADNOTE) and before
        offers = (
            [] if is_filled else [value for value in RULES[field].options or places if value not in values]
        )
        rows = [
            ValueRow(
                value,
                " ".join(f"{start}-{end}" for start, end in places.get(value, ())),
                value not in values,
                targets.get(value) if field in REFERRING else None,
            )
            for value in RULES[field].options or (*values, *offers)
        ]
        standing = record.get(field)
        if values != before:
            status = CHANGED
        elif standing and standing.values == values:
            status = standing.origin.value
        else:  # it has moved on since this page was opened
            status = "suggested" if values else ""
        is_open = field in lack or status == CHANGED
        sections.append(FieldSection(field, str(LABELS[field]), status, is_open, not values, rows))
    return {
        "fields": sections,
        "open_fields": [section.label for section in sections if section.is_open],
        "slips": sum(target.is_contradicted for target in targets.values()),
        "is_ready": chain.state == Chain.State.APPROVED and not document.unsure,
    }


def field_diffs(fields: Fields) -> list[FieldDiff]:
    return [
        FieldDiff(
            str(LABELS[field]),
            tuple(value for value in values if value not in before),
            tuple(value for value in before if value not in values),
        )
        for field, (values, before) in fields.items()
    ]
