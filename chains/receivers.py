"""Gives each decision its chain, and keeps that in step with the document."""

from collections.abc import Mapping

from django.db.models import F, QuerySet

from chains.events import ModelSwitched
from chains.models import Chain, Review, Suggestion
from chains.suggestions.suggesting import suggest_backlog_later
from corpus.events import DocumentCorrected, DocumentsStored, GoldChainsWanted, ImportFinished, receiver
from corpus.models import Document
from corpus.norms.land_context import chain_with_lands
from corpus.norms.norm import Norm
from corpus.reading.document import Body


@receiver(DocumentsStored)
def on_stored(event: DocumentsStored) -> None:
    decisions = (pair for pair in event.documents if pair[0].kind == Document.Kind.DECISION)
    _create_chains({decision: _gold(decision, parsed.body) for decision, parsed in decisions})


@receiver(ImportFinished)
def on_imported(event: ImportFinished) -> None:
    suggest_backlog_later()


@receiver(ModelSwitched)
def on_model_switched(event: ModelSwitched) -> None:
    suggest_backlog_later()


@receiver(GoldChainsWanted)
def on_gold_wanted(event: GoldChainsWanted) -> None:
    chains = Chain.objects.filter(document__in=event.documents)
    event.gold.update(chains.values_list("pk", "gold"))
    event.approved.update(chains.filter(origin=Chain.Origin.APPROVED).values_list("pk", flat=True))


@receiver(DocumentCorrected)
def on_corrected(event: DocumentCorrected) -> None:
    document = event.document
    chains = Chain.objects.filter(pk=document.pk)
    if chains.exists():
        Suggestion.objects.filter(pk=document.pk).delete()
        _follow_kind(chains, document)
        _follow_printed_chain(chains, document)
    elif document.kind == Document.Kind.DECISION:
        _create_chains({document: _gold(document, document.content.body)})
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
    printed = _gold(document, document.content.body)
    last = Review.objects.filter(chain=document.pk, action=Review.Action.PRINTED).last()
    if printed != (last.norms if last else ()):
        Review.objects.create(chain_id=document.pk, action=Review.Action.PRINTED, norms=printed)
        unapproved = chains.exclude(origin=Chain.Origin.APPROVED)
        unapproved.update(gold=printed, origin=Chain.Origin.PRINTED, revision=F("revision") + 1)


def _gold(decision: Document, body: Body) -> tuple[Norm, ...]:
    """The printed chain, in which a Land's law has its Land."""
    printed = decision.printed_chain
    return tuple(chain_with_lands(printed, decision.court, body.norms)) if printed else ()


def _create_chains(golds: Mapping[Document, tuple[Norm, ...]]) -> None:
    chains = Chain.objects.bulk_create(
        Chain(
            document=decision,
            collection_id=decision.collection_id,
            state=Chain.State.NEW if decision.has_text else Chain.State.REFERENCE,
            origin=Chain.Origin.PRINTED if gold else Chain.Origin.NONE,
            gold=gold,
        )
        for decision, gold in golds.items()
    )
    printed = [chain for chain in chains if chain.gold]
    Review.objects.bulk_create(
        Review(chain=chain, action=Review.Action.PRINTED, norms=chain.gold) for chain in printed
    )
