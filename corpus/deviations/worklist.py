"""A collection's findings by what editors have made of them."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from corpus.deviations.models import AcceptedVariant, Assessment, Finding
from corpus.models import Collection, Document

State = Assessment.State


def findings_in(state: str, collections: QuerySet[Collection] | list[Collection]) -> QuerySet[Finding]:
    """The most serious first."""
    findings = Finding.objects.filter(document__collection__in=collections, document__deleted_at=None)
    findings = findings.filter(is_listed=True).order_by("-score", "document", "start", "key")
    assessments = Assessment.objects.filter(document=OuterRef("document"), key=OuterRef("key"))
    flagged, dismissed = (Exists(assessments.filter(state=own)) for own in (State.CONFIRMED, State.DISMISSED))
    accepted = Exists(
        AcceptedVariant.objects.filter(
            collection=OuterRef("document__collection"), wording=OuterRef("wording")
        )
    )
    conditions: dict[str, list[Any]] = {
        State.OPEN: [
            Q(score__gt=0) | Exists(assessments.filter(state=State.OPEN)),
            ~flagged,
            ~dismissed,
            ~accepted,
        ],
        State.CONFIRMED: [flagged],
        State.DISMISSED: [dismissed, ~accepted],
        State.ACCEPTED: [accepted, ~flagged],
    }
    return findings.filter(*conditions[state])


def open_counts(collections: QuerySet[Collection] | list[Collection]) -> dict[int, int]:
    """How many material deviations wait for an editor, by the collection's id."""
    waiting = findings_in(State.OPEN, collections).filter(score__gt=0).order_by()
    return dict(waiting.values_list("document__collection").annotate(Count("pk")))


def uncompared_contracts(collection: Collection) -> QuerySet[Document]:
    """They have no findings, and yet are not in order."""
    contracts = collection.documents.filter(kind=Document.Kind.CONTRACT, deleted_at=None, template=None)
    return contracts.filter(standard_check__is_compared=False).order_by("-pk")


def no_longer_found(collection: Collection) -> QuerySet[Assessment]:
    """Flags whose sentence was corrected since, or has become standard."""
    found = Finding.objects.filter(document=OuterRef("document"), key=OuterRef("key"))
    flags = Assessment.objects.filter(
        document__collection=collection, document__deleted_at=None, state=State.CONFIRMED
    )
    return (
        flags.filter(~Exists(found))
        .select_related("document")
        .prefetch_related("notes__user")
        .order_by("-at")
    )
