"""Gives each decision its chain, and keeps that in step with the document."""

from collections.abc import Sequence

from django.db.models import F, QuerySet

from chains.events import ModelSwitched
from chains.models import Chain, Review, Suggestion
from chains.suggestions.suggesting import suggest_backlog_later
from corpus.events import DocumentCorrected, DocumentsStored, ImportFinished, receiver
from corpus.models import Document


@receiver(DocumentsStored)
def on_stored(event: DocumentsStored) -> None:
    _create_chains([document for document, _ in event.documents if document.kind == Document.Kind.DECISION])


@receiver(ImportFinished)
def on_imported(event: ImportFinished) -> None:
    suggest_backlog_later()


@receiver(ModelSwitched)
def on_model_switched(event: ModelSwitched) -> None:
    suggest_backlog_later()


@receiver(DocumentCorrected)
def on_corrected(event: DocumentCorrected) -> None:
    document = event.document
    chains = Chain.objects.filter(pk=document.pk)
    if chains.exists():
        Suggestion.objects.filter(pk=document.pk).delete()
        _follow_kind(chains, document)
        _follow_printed_chain(chains, document)
    elif document.kind == Document.Kind.DECISION:
        _create_chains([document])
    suggest_backlog_later()


def _follow_kind(chains: QuerySet[Chain], document: Document) -> None:
    """What turns out to be a contract leaves the queue, but keeps its history in case it comes back."""
    if document.is_reviewable:
        returning = chains.filter(state=Chain.State.REFERENCE)
        returning.filter(origin=Chain.Origin.APPROVED).update(state=Chain.State.APPROVED)
        returning.update(state=Chain.State.NEW)
    else:
        chains.update(state=Chain.State.REFERENCE)


def _follow_printed_chain(chains: QuerySet[Chain], document: Document) -> None:
    """A new printed chain always enters the history, and becomes gold unless an editor approved one."""
    printed = document.printed_chain
    last = Review.objects.filter(chain=document.pk, action=Review.Action.PRINTED).last()
    if printed != (last.norms if last else ()):
        Review.objects.create(chain_id=document.pk, action=Review.Action.PRINTED, norms=printed)
        unapproved = chains.exclude(origin=Chain.Origin.APPROVED)
        unapproved.update(gold=printed, origin=Chain.Origin.PRINTED, revision=F("revision") + 1)


def _create_chains(decisions: Sequence[Document]) -> None:
    chains = Chain.objects.bulk_create(
        Chain(
            document=decision,
            collection_id=decision.collection_id,
            state=Chain.State.NEW if decision.has_text else Chain.State.REFERENCE,
            origin=Chain.Origin.PRINTED if decision.printed_chain else Chain.Origin.NONE,
            gold=decision.printed_chain,
        )
        for decision in decisions
    )
    printed = [chain for chain in chains if chain.gold]
    Review.objects.bulk_create(
        Review(chain=chain, action=Review.Action.PRINTED, norms=chain.gold) for chain in printed
    )
