"""Stores the live model's suggestions: for one decision at once, or for the backlog in the background."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from chains.events import ChainsChanged
from chains.methods import contract
from chains.models import Chain, Suggestion
from chains.suggestions.comparison import disagreement
from chains.training.live import LiveModel, live_model
from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Content, Job
from corpus.text.messages import Message

BATCH = 25
BATCHES_A_JOB = 40  # then it queues again, so that training and mining get their turn
CANDIDATES = 20  # kept beside the chain's own norms


def current_suggestion(chain: Chain) -> Suggestion:
    """An approved chain keeps the suggestion that it was approved against."""
    model = live_model()
    stored = Suggestion.objects.filter(chain=chain).first()
    if stored is None or (stored.asked != model.name and chain.state != Chain.State.APPROVED):
        _suggest([chain.pk], model)
        # There is none if the text was corrected or purged meanwhile.
        stored = Suggestion.objects.filter(chain=chain).first()
        return stored or current_suggestion(get_object_or_404(Chain, pk=chain.pk))
    return stored


def candidate_json(candidate: contract.Candidate) -> dict[str, Any]:
    return candidate.norm.as_json() | {
        "score": round(candidate.score, 4),
        "passages": candidate.evidence.passages,
    }


def suggest_backlog_later() -> Job:
    return runner.enqueue(suggest_backlog, Message("Suggesting chains"), slow=True)


@task("suggest")
def suggest_backlog(job: Job) -> None:
    model = live_model()
    backlog = list(_backlog(model).values_list("pk", flat=True))
    done = Suggestion.objects.filter(asked=model.name).count()
    for start in range(0, min(len(backlog), BATCH * BATCHES_A_JOB), BATCH):
        job.report(done + start, done + len(backlog))
        _suggest(backlog[start : start + BATCH], model)
    if len(backlog) > BATCH * BATCHES_A_JOB:
        suggest_backlog_later()


def _backlog(model: LiveModel) -> QuerySet[Chain]:
    """First those without any suggestion, or each new model would put them behind the rest again.

    Of these, first those without a gold chain: they cannot be found by their chain until then.
    """
    return (
        Chain.objects.within(Collection.objects.kept())
        .exclude(state__in=[Chain.State.REFERENCE, Chain.State.APPROVED])
        .exclude(suggestion__asked=model.name)
        .alias(has_suggestion=Q(suggestion__isnull=False))
        .order_by("has_suggestion", "origin", "pk")
    )


def _suggest(keys: Sequence[int], model: LiveModel) -> None:
    contents = list(Content.objects.filter(pk__in=keys).select_related("document"))
    answers = _answers(contents, model)
    with transaction.atomic():
        chains = Chain.objects.select_for_update().order_by("pk").in_bulk(keys)
        revisions = dict(Content.objects.filter(pk__in=keys).values_list("pk", "revision"))
        Suggestion.objects.filter(pk__in=keys).update(asked=model.name)
        replaced = [
            _store(chains[content.pk], answer, model.name)
            for content, answer in answers.items()
            if revisions.get(content.pk) == content.revision  # evidence points into the text as it was read
        ]
        ChainsChanged([chain for chain in replaced if chain.is_suggestion]).publish()


def _answers(contents: Sequence[Content], model: LiveModel) -> dict[Content, contract.SuggestedChain]:
    """Beside a gold chain, an earlier suggestion is worth more than a memory of that chain.

    Without one, a memory is what editors decided on a parallel decision, and so the best start.
    """
    with_gold = Suggestion.objects.filter(pk__in=[content.pk for content in contents]).exclude(
        chain__origin=Chain.Origin.NONE
    )
    compared = set(with_gold.values_list("pk", flat=True))
    answers = {}
    for content in contents:
        case = contract.Case.of(content.body, content.document.metadata)
        # After each training this is true of a whole archive, and it takes a tenth of a suggestion's time.
        if content.pk in compared and case in model.method.fingerprint_index:
            continue
        [answer] = model.method.suggest([case])
        if not (answer.remembered and content.pk in compared):
            answers[content] = answer
    return answers


def _store(chain: Chain, answer: contract.SuggestedChain, model: str) -> Chain:
    norms = tuple(candidate.norm for candidate in answer.norms)
    others = [candidate for candidate in answer.candidates if candidate.norm not in norms]
    chain.suggestion = Suggestion(
        model=model,
        asked=model,
        remembered=answer.remembered,
        norms=norms,
        candidates=(*answer.norms, *others[:CANDIDATES]),
    )
    chain.suggestion.save()
    chain.confidence = fmean([candidate.score for candidate in answer.norms] or [0])
    chain.disagreement = disagreement(norms, chain.gold)
    chain.save(update_fields=["confidence", "disagreement"])
    return chain
