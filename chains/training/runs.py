"""One training run: learn without the held-out decisions, test, and only then learn them too."""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from django.db import transaction

from chains.methods.contract import Training
from chains.methods.metrics import Score, chain_score
from chains.methods.registry import Entry, method_named
from chains.methods.trained import Trained
from chains.training import archives, live, versions
from chains.training.examples import Lesson, gather, purged_meanwhile
from chains.training.models import Intake, Result, Setup, Version
from chains.training.reports import Comparison
from chains.training.trials import answers, fit, learnable, questions
from chains.training.usable import nothing_usable
from corpus.jobs.locks import exclusive
from corpus.models import Document, User
from corpus.text.messages import Refusal
from corpus.text.progress import Progress, silent, stage

WORTH_REFITTING = 0.05  # the held-out share of the decisions above which a second fit pays

Verdict = Version.Verdict


def train(
    method: str, options: Mapping[str, str], user: User | None = None, progress: Progress = silent
) -> Version:
    entry = method_named(method)
    entry.check(options)
    with exclusive(f"training {method}"):  # a killed run's lock ends with it
        return _run(entry, options, user, progress)


def _run(entry: Entry, options: Mapping[str, str], user: User | None, progress: Progress) -> Version:
    started, setup, rival = time.monotonic(), Setup.current(), live.live_model()
    if entry.name == setup.method:
        Setup.objects.update(approvals=0)
    lessons = gather(stage(progress, 0, 10))
    everything = learnable(entry, lessons)
    if entry.learns and not everything:
        raise Refusal(nothing_usable(entry))
    version = Version.objects.create(
        method=entry.name,
        options=dict(options),
        user=user,
        rival=rival.name,
        file=archives.new_name(),
        learned=[lesson.key for lesson in everything] if entry.learns_words else [],
    )
    scratch = archives.checkpoints(entry.name)
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        learned, held = _split(entry, everything, questions(lessons))
        refit = _is_worth_refitting(entry, learned, everything)
        model = fit(entry, learned, Training(options, stage(progress, 10, 50 if refit else 95), scratch))
        results = _test(version, model, rival, held)
        version.verdict = _verdict(results) if entry.name == setup.method else Verdict.ALTERNATIVE
        if refit and version.verdict != Verdict.WORSE:
            archives.store(version.trial_file, model)
            del model
            model = fit(entry, everything, Training(options, stage(progress, 55, 95), scratch))
            learned, version.has_trial = everything, True
        archives.store(version.file, model)
    except BaseException:
        archives.delete(version)  # a purge meanwhile could not remove what was stored after it
        raise
    version.seconds = time.monotonic() - started
    _finish(version, learned, results, setup.live_id)
    return version


def _split(entry: Entry, lessons: list[Lesson], held: list[Lesson]) -> tuple[list[Lesson], list[Lesson]]:
    """What to learn first, and what to test on. Nothing is held out where no test could come of it."""
    if entry.has_starter and entry.learns:
        known = answers(live.starter(entry.name).method, held)
        held = [lesson for lesson, suggestion in known if not suggestion.remembered]
    rest = [lesson for lesson in lessons if not lesson.is_held_out]
    return (rest, held) if held and (rest or not entry.learns) else (lessons, [])


def _test(version: Version, model: Trained, rival: live.LiveModel, held: Sequence[Lesson]) -> list[Result]:
    own, others = _scores(model, held), _scores(rival.for_testing(), held)
    results = []
    for key, (precision, recall) in own.items():
        result = Result(version=version, document_id=key, precision=precision, recall=recall)
        result.rival_precision, result.rival_recall = others.get(key, (None, None))
        results.append(result)
    return results


def _scores(model: Trained, held: Sequence[Lesson]) -> dict[int, Score]:
    return {
        lesson.key: chain_score(lesson.chain, [candidate.norm for candidate in suggestion.norms])
        for lesson, suggestion in answers(model, held)
        if not suggestion.remembered
    }


def _verdict(results: Sequence[Result]) -> Verdict:
    comparison = Comparison.of(results)
    if comparison is None or comparison.rival is None:
        return Verdict.UNTESTED
    return Verdict.WORSE if round(comparison.own - comparison.rival, 9) < 0 else Verdict.PASSED


def _is_worth_refitting(entry: Entry, learned: Sequence[Lesson], everything: Sequence[Lesson]) -> bool:
    before, after = (sum(lesson.has_text for lesson in lessons) for lessons in (learned, everything))
    return not entry.extra and after - before > WORTH_REFITTING * after


def _finish(version: Version, learned: Sequence[Lesson], results: list[Result], rival: int | None) -> None:
    with transaction.atomic():
        setup = Setup.locked()
        is_wanted = Version.objects.filter(pk=version.pk, erased="").exists()
        if is_wanted:
            version.save()
            _record(version, learned, results)
            # An admin who chose another version meanwhile keeps their choice.
            if version.verdict in (Verdict.PASSED, Verdict.UNTESTED) and setup.live_id == rival:
                versions.switch(setup, version, version.user)
            versions.erase_old(setup, version)
    archives.delete_checkpoints(version.method)
    versions.erase_abandoned(version.method)
    if not is_wanted:
        raise purged_meanwhile()


def _record(version: Version, learned: Sequence[Lesson], results: list[Result]) -> None:
    """Documents and collections can be purged during a run: only those that remain are referred to."""
    stored = dict(Document.objects.values_list("pk", "collection"))
    Result.objects.bulk_create(result for result in results if result.document_id in stored)
    origins: dict[int, Counter[str]] = defaultdict(Counter)
    for lesson in learned:
        if lesson.key in stored:
            origins[stored[lesson.key]][lesson.origin] += 1
    Intake.objects.bulk_create(
        Intake(version=version, collection_id=collection, **counts) for collection, counts in origins.items()
    )
