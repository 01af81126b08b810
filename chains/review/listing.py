"""What the queue shows of each decision on a page."""

from collections.abc import Sequence
from typing import NamedTuple

from chains.models import Chain, Review
from chains.records.labels import lacking_labels
from chains.records.loading import whole_records
from chains.records.models import RecordSettings
from chains.review.colleagues import Holders, holders_of
from chains.review.editing import Norms
from corpus.reading.record import Field, FieldValue


class QueueRow(NamedTuple):
    chain: Chain
    norms: Norms  # those that a review would start from
    request_for_look: Review | None
    holders: Holders
    fields_of_law: FieldValue | None
    lacking: list[str]


def queue_rows(keys: Sequence[int]) -> list[QueueRow]:
    found = (
        Chain.objects.select_related("document", "suggestion")
        .prefetch_related("assignee", "claimed_by")
        .defer("rejected", "document__printed_chain")
        .defer("suggestion__candidates", "suggestion__answer", "suggestion__before_habits")
        .in_bulk(keys)
    )
    chains = [found[key] for key in keys if key in found]
    handed_on = [chain for chain in chains if chain.state == Chain.State.SECOND_LOOK]
    asked = Review.objects.filter(chain__in=handed_on, action=Review.Action.SECOND_LOOK)
    requests = {review.chain_id: review for review in asked.select_related("user").order_by("pk")}
    holders = holders_of(chains)
    records, kept = whole_records([chain.document for chain in chains]), RecordSettings.current().kept
    return [
        QueueRow(
            chain,
            requests.get(chain.pk, chain).norms,
            requests.get(chain.pk),
            holders[chain.pk],
            records[chain.pk].get(Field.FIELDS_OF_LAW) if Field.FIELDS_OF_LAW in kept else None,
            lacking_labels(records[chain.pk], kept) if chain.state == Chain.State.APPROVED else [],
        )
        for chain in chains
    ]
