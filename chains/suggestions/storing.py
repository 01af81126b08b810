"""Writes suggestions in batches: new ones from the model, and stored ones anew after a change of habits."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from django.db import transaction

from chains.events import ChainsChanged
from chains.methods.contract import Case, SuggestedChain
from chains.methods.habits.following import as_candidates
from chains.methods.registry import DEFAULT
from chains.models import Chain, Suggestion
from chains.suggestions.answering import BATCH, HouseRules, ask
from chains.suggestions.comparison import disagreement
from chains.training import habits, live
from chains.training.scopes import by_scope, scope_of
from corpus.models import Collection, Content, Document

CANDIDATES = 20  # kept beside the chain's own norms
COLUMNS = ["model", "asked", "remembered", "norms", "candidates", "answer", "before_habits"]


def suggest(keys: Sequence[int]) -> None:
    """Ask the live model about these decisions."""
    scopes = defaultdict(list)
    for content in Content.objects.filter(pk__in=keys).select_related("document__collection"):
        scopes[scope_of(content.document.collection)].append(content)
    for scope, contents in scopes.items():
        model = live.live_model(scope=scope)
        answers, rules = _answers(contents, model, scope), HouseRules.of(scope)
        made = {
            content: _suggestion(content.document, answer, rules, name, asked=model.name)
            for content, (name, answer) in answers.items()
        }
        asked = [content.pk for content in contents]
        with transaction.atomic():
            chains = Chain.objects.select_for_update().order_by("pk").in_bulk(asked)
            revisions = dict(Content.objects.filter(pk__in=asked).values_list("pk", "revision"))
            Suggestion.objects.filter(pk__in=set(asked) - {content.pk for content in made}).update(
                asked=model.name
            )
            # Evidence points into the text as it was read.
            _write(
                [new for content, new in made.items() if revisions.get(content.pk) == content.revision],
                chains,
            )
        if (now := HouseRules.of(scope)).digest != rules.digest:  # `follow_habits` may have passed already
            readjust(asked, now)
        if any(chains[content.pk].gold for content in made if content.pk in chains):
            habits.recount()


def readjusted(stored: Suggestion, document: Document, rules: HouseRules) -> Suggestion:
    """As the house's rules of today make it. The model is not asked."""
    ranked = SuggestedChain((), stored.candidates)
    answer = stored.answer or replace(ranked, norms=as_candidates(stored.norms, ranked))
    return _suggestion(
        document, replace(answer, remembered=stored.remembered), rules, stored.model, stored.asked
    )


def differs(new: Suggestion, stored: Suggestion) -> bool:
    return (new.norms, new.before_habits) != (stored.norms, stored.before_habits)


@transaction.atomic
def readjust(keys: Sequence[int], rules: HouseRules) -> None:
    """The decisions are of one scope."""
    unapproved = Chain.objects.exclude(state=Chain.State.APPROVED)
    chains = unapproved.select_for_update().order_by("pk").in_bulk(keys)
    documents = Document.objects.only("court", "docket").in_bulk(chains)
    stored = Suggestion.objects.filter(pk__in=chains)
    pairs = ((readjusted(old, documents[old.pk], rules), old) for old in stored)
    _write([new for new, old in pairs if differs(new, old)], chains)


def withdraw_barred() -> None:
    """Take what a model that learned a restricted collection said elsewhere out of lists and search."""
    for scope, collections in by_scope(Collection.objects.all()).items():
        barred = Suggestion.objects.filter(chain__collection__in=collections, model__in=live.barred(scope))
        keys = list(barred.filter(chain__origin=Chain.Origin.NONE).values_list("pk", flat=True))
        for start in range(0, len(keys), BATCH):
            chains = Chain.objects.filter(pk__in=keys[start : start + BATCH])
            chains.update(confidence=1)
            Suggestion.objects.filter(chain__in=chains).delete()
            ChainsChanged(list(chains.select_related("suggestion"))).publish()
        # Beside a gold chain lists show no more of it than this, and habits are counted from it.
        barred.update(remembered=False)


def _answers(
    contents: Sequence[Content], model: live.LiveModel, scope: int
) -> dict[Content, tuple[str, SuggestedChain]]:
    """Each with the name of the model that gave it.

    Beside a gold chain, a prediction is worth more than a memory of that chain. So a suggestion from one of
    the model's predecessors stays, and one from a model that was given up makes way for the starter's.
    Without a gold chain, a memory is what editors decided on a parallel decision, and so the best start.
    """
    with_gold = Suggestion.objects.filter(pk__in=[content.pk for content in contents]).exclude(
        chain__origin=Chain.Origin.NONE
    )
    earlier = dict(with_gold.values_list("pk", "model"))
    predecessors = live.predecessors(model, scope) if earlier else set()
    cases = {content: Case.of(content.body, content.document.metadata) for content in contents}
    # After each training this is true of a whole archive, and it takes a tenth of a suggestion's time.
    learned = [c for c in contents if c.pk in earlier and cases[c] in model.method.fingerprint_index]

    def from_model(asked: live.LiveModel, wanted: list[Content]) -> dict[Content, tuple[str, SuggestedChain]]:
        answers = ask(asked, [cases[content] for content in wanted])
        return {content: (asked.name, answer) for content, answer in zip(wanted, answers, strict=True)}

    answers = from_model(model, [content for content in contents if content not in learned])
    for content, (_, answer) in list(answers.items()):
        if answer.remembered and earlier.get(content.pk) in predecessors:
            del answers[content]
    abandoned = [content for content in learned if earlier[content.pk] not in predecessors]
    return answers | (from_model(live.starter(DEFAULT), abandoned) if abandoned else {})


def _suggestion(
    document: Document, answer: SuggestedChain, rules: HouseRules, model: str, asked: str
) -> Suggestion:
    answer = _shortened(answer)
    chain, before_habits, deciding = rules.adjust(answer, document.court, document.docket)
    suggestion = Suggestion(
        chain_id=document.pk,
        model=model,
        asked=asked,
        remembered=answer.remembered,
        norms=tuple(candidate.norm for candidate in chain.norms),
        candidates=_shortened(chain).candidates,
        answer=None if chain.norms == answer.norms else answer,
        before_habits=before_habits if deciding else None,
    )
    suggestion.habits = deciding
    return suggestion


def _shortened(answer: SuggestedChain) -> SuggestedChain:
    """With the chain's own norms first among the candidates."""
    norms = {candidate.norm for candidate in answer.norms}
    others = [candidate for candidate in answer.candidates if candidate.norm not in norms]
    return replace(answer, candidates=(*answer.norms, *others[:CANDIDATES]))


def _write(suggestions: list[Suggestion], locked: dict[int, Chain]) -> None:
    Suggestion.objects.bulk_create(
        suggestions, update_conflicts=True, unique_fields=["chain"], update_fields=COLUMNS
    )
    chains = [locked[suggestion.pk] for suggestion in suggestions]
    for chain, suggestion in zip(chains, suggestions, strict=True):
        chain.suggestion = suggestion
        chain.confidence = fmean([c.score for c in suggestion.candidates[: len(suggestion.norms)]] or [0])
        chain.disagreement = disagreement(suggestion.norms, chain.gold)
    # The rows exist, so this updates them, in a fraction of the time that `bulk_update` takes.
    Chain.objects.bulk_create(
        chains,
        update_conflicts=True,
        unique_fields=["document"],
        update_fields=["confidence", "disagreement"],
    )
    ChainsChanged([chain for chain in chains if chain.is_suggestion]).publish()
