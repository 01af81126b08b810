"""One training run: learn without the held-out decisions, test, and only then learn them too."""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from django.db import transaction

from chains.methods.contract import Training
from chains.methods.metrics import Score, chain_score
from chains.methods.registry import MethodSpec, method_named
from chains.methods.trained import Trained
from chains.training import archives, live, versions
from chains.training.dataset import DatasetRow, load_dataset, purged_meanwhile
from chains.training.eligibility import nothing_usable
from chains.training.fitting import fit, learnable, predict, test_set
from chains.training.models import TrainingConfig, TrainingCounts, ValidationResult, Version
from chains.training.reports import BaselineComparison
from corpus.jobs.locks import exclusive
from corpus.models import Document, User
from corpus.text.messages import Refusal
from corpus.text.progress import Progress, silent, stage

MIN_REFIT_SHARE = 0.05  # the held-out share of the decisions above which a second fit pays

Validation = Version.Validation


def train(
    method: str, options: Mapping[str, str], user: User | None = None, progress: Progress = silent
) -> Version:
    spec = method_named(method)
    spec.check(options)
    with exclusive(f"training {method}"):  # a killed run's lock ends with it
        return _run(spec, options, user, progress)


def _run(spec: MethodSpec, options: Mapping[str, str], user: User | None, progress: Progress) -> Version:
    started, baseline = time.monotonic(), live.live_model()
    config = TrainingConfig.current()  # afterwards: loading an outdated model makes the starter live
    if spec.name == config.method:
        TrainingConfig.objects.update(approvals=0)
    rows = load_dataset(stage(progress, 0, 10))
    everything = learnable(spec, rows)
    if spec.learns and not everything:
        raise Refusal(nothing_usable(spec))
    version = Version.objects.create(
        method=spec.name,
        options=dict(options),
        user=user,
        baseline=baseline.name,
        file=archives.new_name(),
        learned=[row.key for row in everything] if spec.learns_words else [],
    )
    scratch = archives.checkpoints(spec.name)
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        learned, held = _split(spec, everything, test_set(rows))
        refit = _is_worth_refitting(spec, learned, everything)
        model = fit(spec, learned, Training(options, stage(progress, 10, 50 if refit else 95), scratch))
        results = _test(version, model, baseline, held)
        version.validation = _validation(results) if spec.name == config.method else Validation.ALTERNATIVE
        if refit and version.validation != Validation.WORSE:
            archives.store(version.validation_model_file, model)
            del model
            model = fit(spec, everything, Training(options, stage(progress, 55, 95), scratch))
            learned, version.has_validation_model = everything, True
        archives.store(version.file, model)
    except BaseException:
        archives.delete(version)  # a purge meanwhile could not remove what was stored after it
        raise
    version.seconds = time.monotonic() - started
    _finish(version, learned, results, config.live_id)
    return version


def _split(
    spec: MethodSpec, rows: list[DatasetRow], held: list[DatasetRow]
) -> tuple[list[DatasetRow], list[DatasetRow]]:
    """What to learn first, and what to test on. Nothing is held out where no test could come of it."""
    if spec.has_starter and spec.learns:
        known = predict(live.starter(spec.name).method, held)
        held = [row for row, suggestion in known if not suggestion.remembered]
    rest = [row for row in rows if not row.is_held_out]
    return (rest, held) if held and (rest or not spec.learns) else (rows, [])


def _test(
    version: Version, model: Trained, baseline: live.LiveModel, held: Sequence[DatasetRow]
) -> list[ValidationResult]:
    own, others = _scores(model, held), _scores(baseline.for_testing(), held)
    results = []
    for key, (precision, recall) in own.items():
        result = ValidationResult(version=version, document_id=key, precision=precision, recall=recall)
        result.baseline_precision, result.baseline_recall = others.get(key, (None, None))
        results.append(result)
    return results


def _scores(model: Trained, held: Sequence[DatasetRow]) -> dict[int, Score]:
    return {
        row.key: chain_score(row.chain, [candidate.norm for candidate in suggestion.norms])
        for row, suggestion in predict(model, held)
        if not suggestion.remembered
    }


def _validation(results: Sequence[ValidationResult]) -> Validation:
    comparison = BaselineComparison.of(results)
    if comparison is None or comparison.baseline is None:
        return Validation.UNTESTED
    return Validation.WORSE if round(comparison.own - comparison.baseline, 9) < 0 else Validation.PASSED


def _is_worth_refitting(
    spec: MethodSpec, learned: Sequence[DatasetRow], everything: Sequence[DatasetRow]
) -> bool:
    before, after = (sum(row.has_text for row in rows) for rows in (learned, everything))
    return not spec.extra and after - before > MIN_REFIT_SHARE * after


def _finish(
    version: Version, learned: Sequence[DatasetRow], results: list[ValidationResult], baseline: int | None
) -> None:
    with transaction.atomic():
        config = TrainingConfig.locked()
        is_wanted = Version.objects.filter(pk=version.pk, erased="").exists()
        if is_wanted:
            version.save()
            _record(version, learned, results)
            # An admin who chose another version meanwhile keeps their choice.
            if version.validation in (Validation.PASSED, Validation.UNTESTED) and config.live_id == baseline:
                versions.switch(config, version, version.user)
            versions.erase_old(config, version)
    archives.delete_checkpoints(version.method)
    versions.erase_abandoned(version.method)
    if not is_wanted:
        raise purged_meanwhile()


def _record(version: Version, learned: Sequence[DatasetRow], results: list[ValidationResult]) -> None:
    """Documents and collections can be purged during a run: only those that remain are referred to."""
    stored = dict(Document.objects.values_list("pk", "collection"))
    ValidationResult.objects.bulk_create(result for result in results if result.document_id in stored)
    origins: dict[int, Counter[str]] = defaultdict(Counter)
    for row in learned:
        if row.key in stored:
            origins[stored[row.key]][row.origin] += 1
    TrainingCounts.objects.bulk_create(
        TrainingCounts(version=version, collection_id=collection, **counts)
        for collection, counts in origins.items()
    )
