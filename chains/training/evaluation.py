"""Lets each method answer the held-out decisions, and counts the corpus. `scores` reads what it stores."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction

from chains.methods.contract import SuggestedChain, Training
from chains.methods.metrics import Outcome
from chains.methods.registry import METHODS, MethodSpec, method_named
from chains.methods.trained import Trained
from chains.training import live
from chains.training.dataset import DatasetRow, load_dataset
from chains.training.eligibility import nothing_usable
from chains.training.fitting import answered_in, fit, predict, test_set, training_sets
from chains.training.models import CorpusStats, Prediction, TrainingConfig
from chains.training.scores import DocumentScores
from corpus.models import Collection, Document
from corpus.norms.norm import SECTION
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress, silent, stage

MAX_AD_HOC_TRAINING = 3000  # decisions; on 50,000, the classifiers together would take over half an hour


def evaluate(methods: Sequence[str] = (), progress: Progress = silent) -> Message | None:
    """Without names: every method that is trained, or is quick to train just for this evaluation.

    The message names those among them that had to be left out.
    """
    specs = [method_named(name) for name in dict.fromkeys(methods)] or _usual_methods()
    rows = load_dataset(stage(progress, 0, 10))
    held, predictions, left_out = test_set(rows), [], []
    rest = [row for row in rows if not row.is_held_out]
    is_large = not methods and sum(row.has_text for row in rest) > MAX_AD_HOC_TRAINING
    slow = [spec for spec in specs if is_large and not _is_ready(spec)]
    specs = [spec for spec in specs if spec not in slow]
    for done, spec in enumerate(specs if held else ()):
        step = stage(progress, 10 + 90 * done // len(specs), 10 + 90 * (done + 1) // len(specs))
        try:
            for name, model, answered in _models(spec, rest, held, step):
                predictions += [_prediction(name, *answer) for answer in predict(model, answered)]
        except Refusal:
            if methods:
                raise
            left_out.append(spec.name)
    _store(predictions, rows)
    if not held:
        raise Refusal(
            Message(
                "No decision is held out yet. About one in five with a text and a gold or approved chain is, "
                "so approve a few more."
            )
        )
    return _absence(left_out, [spec.name for spec in slow])


def _absence(failed: Sequence[str], slow: Sequence[str]) -> Message | None:
    names: dict[str, str | int | float] = {"methods": ", ".join(failed or slow)}
    if failed:
        return Message("These methods could not be trained or read: %(methods)s.", names)
    if slow:
        return Message(
            "On a corpus of this size, these methods take part only once they are trained: %(methods)s.",
            names,
        )
    return None


def _is_ready(spec: MethodSpec) -> bool:
    return spec.has_starter or bool(live.current_version(spec.name))


def _usual_methods() -> list[MethodSpec]:
    usual = [spec for spec in METHODS.values() if not spec.extra or live.current_version(spec.name)]
    live_method = TrainingConfig.current().method
    return sorted(usual, key=lambda spec: spec.name != live_method)


def _models(
    spec: MethodSpec, rest: Sequence[DatasetRow], held: Sequence[DatasetRow], progress: Progress
) -> Iterator[tuple[str, Trained, Sequence[DatasetRow]]]:
    """Each with the decisions that it may answer: its mistakes are shown to all who can see those."""
    if not _is_ready(spec):
        if not (sets := training_sets(spec, rest)):
            raise Refusal(nothing_usable(spec))
        for scope, rows in sets.items():
            if answered := answered_in(scope, sets, held):
                yield spec.name, fit(spec, rows, Training(progress=progress)), answered
        return
    if version := live.current_version(spec.name):
        for scope in sorted({row.scope for row in held}):
            if (
                version.scope_for(scope) is not None
                and (current := live.live_model(spec.name, scope)).version
            ):
                yield current.name, current.for_testing(), [row for row in held if row.scope == scope]
    if spec.has_starter:
        starter = live.starter(spec.name)
        yield starter.name, starter.method, held


def _prediction(model: str, row: DatasetRow, suggestion: SuggestedChain) -> Prediction:
    scores = DocumentScores.of(Outcome.of(row.chain, suggestion))
    return Prediction(
        model=model, document_id=row.key, remembered=suggestion.remembered, scores=scores._asdict()
    )


def _stats(collection: int, rows: Sequence[DatasetRow]) -> CorpusStats:
    chains = [{norm.at(SECTION) for norm in row.chain if norm.law} for row in rows]
    return CorpusStats(
        collection_id=collection,
        words=Counter(row.words for row in rows if row.has_text),
        chain_lengths=Counter(len(row.chain) for row in rows),
        laws=Counter(law for chain in chains for law in {norm.law for norm in chain}),
        sections=Counter(norm.text for chain in chains for norm in chain if norm.section),
    )


def _store(predictions: Sequence[Prediction], rows: Sequence[DatasetRow]) -> None:
    by_collection = defaultdict(list)
    for row in rows:
        by_collection[row.collection].append(row)
    collection_stats = [_stats(*collection) for collection in by_collection.items()]
    answered = {row.document_id for row in predictions}
    with transaction.atomic():
        TrainingConfig.locked()
        # Some may have been purged since.
        stored = set(Document.objects.filter(pk__in=answered).values_list("pk", flat=True))
        collections = set(Collection.objects.values_list("pk", flat=True))
        Prediction.objects.all().delete()
        Prediction.objects.bulk_create(row for row in predictions if row.document_id in stored)
        CorpusStats.objects.all().delete()
        CorpusStats.objects.bulk_create(row for row in collection_stats if row.collection_id in collections)
