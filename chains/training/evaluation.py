"""Lets each method answer the held-out decisions, and counts the corpus. `figures` reads what it stores."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction

from chains.methods.contract import SuggestedChain, Training
from chains.methods.metrics import Outcome
from chains.methods.registry import METHODS, Entry, method_named
from chains.methods.trained import Trained
from chains.training import live
from chains.training.examples import Lesson, gather
from chains.training.figures import Grade
from chains.training.models import Census, Prediction, Setup
from chains.training.trials import answers, fit, learnable, questions
from corpus.models import Collection, Document
from corpus.norms.norm import SECTION
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress, silent, stage

QUICKLY_LEARNED = 3000  # decisions; on 50,000, the classifiers together would take over half an hour


def evaluate(methods: Sequence[str] = (), progress: Progress = silent) -> Message | None:
    """Without names: every method that is trained, or is quick to train for the occasion.

    The message names those among them that had to be left out.
    """
    entries = [method_named(name) for name in dict.fromkeys(methods)] or _usual_methods()
    lessons = gather(stage(progress, 0, 10))
    held, predictions, left_out = questions(lessons), [], []
    rest = [lesson for lesson in lessons if not lesson.is_held_out]
    is_large = not methods and sum(lesson.has_text for lesson in rest) > QUICKLY_LEARNED
    slow = [entry for entry in entries if is_large and not _is_ready(entry)]
    entries = [entry for entry in entries if entry not in slow]
    for done, entry in enumerate(entries if held else ()):
        step = stage(progress, 10 + 90 * done // len(entries), 10 + 90 * (done + 1) // len(entries))
        try:
            for name, model in _models(entry, rest, step):
                predictions += [_prediction(name, *answer) for answer in answers(model, held)]
        except Refusal:
            if methods:
                raise
            left_out.append(entry.name)
    _store(predictions, lessons)
    if not held:
        raise Refusal(
            Message(
                "No decision is held out yet. About one in five with a text and a gold or approved chain is, "
                "so approve a few more."
            )
        )
    return _absence(left_out, [entry.name for entry in slow])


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


def _is_ready(entry: Entry) -> bool:
    return entry.has_starter or bool(live.current_version(entry.name))


def _usual_methods() -> list[Entry]:
    usual = [entry for entry in METHODS.values() if not entry.extra or live.current_version(entry.name)]
    live_method = Setup.current().method
    return sorted(usual, key=lambda entry: entry.name != live_method)


def _models(entry: Entry, rest: Sequence[Lesson], progress: Progress) -> Iterator[tuple[str, Trained]]:
    if _is_ready(entry):
        current = live.live_model(entry.name)
        yield current.name, current.for_testing()
        if entry.has_starter and current.version:
            starter = live.starter(entry.name)
            yield starter.name, starter.method
    else:
        yield entry.name, fit(entry, learnable(entry, rest), Training(progress=progress))


def _prediction(model: str, lesson: Lesson, suggestion: SuggestedChain) -> Prediction:
    grade = Grade.of(Outcome.of(lesson.chain, suggestion))
    return Prediction(model=model, document_id=lesson.key, remembered=suggestion.remembered, grade=grade)


def _census(collection: int, lessons: Sequence[Lesson]) -> Census:
    chains = [{norm.at(SECTION) for norm in lesson.chain if norm.law} for lesson in lessons]
    return Census(
        collection_id=collection,
        words=Counter(lesson.words for lesson in lessons if lesson.has_text),
        chain_lengths=Counter(len(lesson.chain) for lesson in lessons),
        laws=Counter(law for chain in chains for law in {norm.law for norm in chain}),
        sections=Counter(norm.text for chain in chains for norm in chain if norm.section),
    )


def _store(predictions: Sequence[Prediction], lessons: Sequence[Lesson]) -> None:
    by_collection = defaultdict(list)
    for lesson in lessons:
        by_collection[lesson.collection].append(lesson)
    censuses = [_census(*collection) for collection in by_collection.items()]
    answered = {row.document_id for row in predictions}
    with transaction.atomic():
        Setup.locked()
        # Some may have been purged since.
        stored = set(Document.objects.filter(pk__in=answered).values_list("pk", flat=True))
        collections = set(Collection.objects.values_list("pk", flat=True))
        Prediction.objects.all().delete()
        Prediction.objects.bulk_create(row for row in predictions if row.document_id in stored)
        Census.objects.all().delete()
        Census.objects.bulk_create(row for row in censuses if row.collection_id in collections)
