"""One training run: learn without the held-out decisions, test, and only then learn them too."""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db import transaction

from chains.methods.contract import Training
from chains.methods.go_live import ExtraEdits
from chains.methods.registry import DEFAULT, MethodSpec, method_named
from chains.methods.trained import Trained
from chains.training import archives, checks, habits, live, versions
from chains.training.dataset import DatasetRow, load_dataset, purged_meanwhile
from chains.training.eligibility import nothing_usable
from chains.training.fitting import answered_in, fit, predict, test_set, training_sets
from chains.training.models import TrainingConfig, TrainingCounts, ValidationResult, Version
from chains.training.scopes import by_scope
from corpus.jobs.locks import exclusive
from corpus.models import Collection, Document, User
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
    started = time.monotonic()
    live.live_model()  # first: loading an outdated model makes the starter live
    config = TrainingConfig.current()
    if spec.name == config.method:
        TrainingConfig.objects.update(approvals=0)
        habits.compare_printed_chains(list(by_scope(Collection.objects.kept())))
    rows = load_dataset(stage(progress, 0, 10))
    sets = training_sets(spec, rows)
    if not sets:
        raise Refusal(nothing_usable(spec))
    version = Version.objects.create(
        method=spec.name,
        options=dict(options),
        user=user,
        baseline=next(
            (name for s in sets if (name := live.live_name(config, s)) != live.STARTER), live.STARTER
        ),
        file=archives.new_name(),
        scopes=list(sets),
        learned=sorted({row.key for own in sets.values() for row in own}) if spec.learns_words else [],
    )
    run = _Run(version, is_contender=spec.name == config.method)
    try:
        for done, (scope, everything) in enumerate(sets.items()):
            step = stage(progress, 10 + 85 * done // len(sets), 10 + 85 * (done + 1) // len(sets))
            run.train(scope, everything, answered_in(scope, sets, rows), step)
    except BaseException:
        archives.delete(version)  # a purge meanwhile could not remove what was stored after it
        raise
    version.validation = _validation(run)
    version.seconds = time.monotonic() - started
    _finish(version, list(run.learned.values()), run.results, config.live_id)
    return version


@dataclass
class _Run:
    """Trains a version's models one after the other, and gathers what the test needs."""

    version: Version
    is_contender: bool  # it is of the live method, and so may go live by itself
    learned: dict[int, DatasetRow] = field(default_factory=dict)
    results: list[ValidationResult] = field(default_factory=list)
    extra_edits: ExtraEdits = field(default_factory=ExtraEdits)

    def train(
        self, scope: int, everything: list[DatasetRow], own: list[DatasetRow], progress: Progress
    ) -> None:
        """`own` are the decisions that this scope's model will answer."""
        version, spec, baseline = self.version, self.version.spec, live.live_model(scope=scope)
        scratch = archives.checkpoints(spec.name) / str(scope)
        scratch.mkdir(parents=True, exist_ok=True)
        learned, held = _split(spec, everything, test_set(own))
        refit = _is_worth_refitting(spec, learned, everything)
        model = fit(
            spec, learned, Training(version.options, stage(progress, 0, 45 if refit else 95), scratch)
        )
        starter = live.starter(DEFAULT).method
        results = list(checks.held_out_results(version, model, baseline.for_testing(), starter, held))
        if refit:
            archives.store(version.validation_model_file(scope), model)
            del model
            model = fit(spec, everything, Training(version.options, stage(progress, 50, 95), scratch))
            learned, version.has_validation_model = everything, True
        archives.store(version.model_file(scope), model)
        self.learned |= {row.key: row for row in learned}
        self.results += results
        if self.is_contender:
            self._compare(model, baseline.method, results, own)

    def _compare(
        self, model: Trained, baseline: Trained, results: list[ValidationResult], own: list[DatasetRow]
    ) -> None:
        extra, tested = self.extra_edits, {result.document_id for result in results}
        extra.held_out += [
            result.edits - result.baseline_edits
            for result in results
            if result.edits is not None and result.baseline_edits is not None
        ]
        corrections = checks.corrections(baseline, [row for row in own if row.key not in tested])
        extra.corrections += checks.extra_edits(model, baseline, corrections)
        if not extra.is_tested:
            extra.check += checks.extra_edits(model, baseline, checks.latest(own) or checks.sample())


def _split(
    spec: MethodSpec, rows: list[DatasetRow], held: list[DatasetRow]
) -> tuple[list[DatasetRow], list[DatasetRow]]:
    """What to learn first, and what to test on. Nothing is held out where no test could come of it."""
    if spec.has_starter and spec.learns:
        known = predict(live.starter(spec.name).method, held)
        held = [row for row, suggestion in known if not suggestion.remembered]
    rest = [row for row in rows if not row.is_held_out]
    return (rest, held) if held and (rest or not spec.learns) else (rows, [])


def _validation(run: _Run) -> Validation:
    if not run.is_contender:
        return Validation.ALTERNATIVE
    if run.extra_edits.is_worse:
        return Validation.WORSE
    return Validation.PASSED if run.extra_edits.is_tested else Validation.UNTESTED


def _is_worth_refitting(
    spec: MethodSpec, learned: Sequence[DatasetRow], everything: Sequence[DatasetRow]
) -> bool:
    """Always where an approval was held out, however the test ends: an admin may make any version live."""
    if sum(row.origin == "approved" for row in everything) > sum(row.origin == "approved" for row in learned):
        return True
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
