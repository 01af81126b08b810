"""Training and evaluation in the background: on request, and after a number of approvals."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F

from chains.methods.registry import method_named
from chains.models import Chain
from chains.training.evaluation import evaluate
from chains.training.models import TrainingConfig
from chains.training.reports import outcome
from chains.training.runs import train
from corpus.jobs.runner import enqueue
from corpus.jobs.tasks import Task, task
from corpus.models import AuditEntry, Job, User
from corpus.text.messages import Message


@transaction.atomic
def after_approval() -> None:
    config = TrainingConfig.current()
    TrainingConfig.objects.update(approvals=F("approvals") + 1)
    if TrainingConfig.objects.filter(retrain_after__gt=0, approvals__gte=F("retrain_after")).update(
        approvals=0
    ):
        retrain_later(config)


def retrain_later(config: TrainingConfig) -> None:
    """Train the live method again, as it was set up."""
    spec = method_named(config.method)
    if spec.learns and not spec.extra and Chain.objects.teachable().exists():
        train_later(spec.name, config.live.options if config.live else {})


def train_later(method: str, options: Mapping[str, str], user: User | None = None) -> Job:
    title = Message("Training %(method)s", {"method": method})
    return enqueue(training, title, slow=True, user=user, method=method, options=dict(options))


def evaluate_later(user: User) -> Job:
    return enqueue(evaluation, Message("Evaluating the methods"), slow=True, user=user)


def recent_jobs(of: Task) -> list[Job]:
    """Those that are under way, or else the last one, which tells how it ended."""
    jobs = of.jobs()
    return list(jobs.unfinished() or jobs.reverse()[:1])


def recent_trainings() -> list[Job]:
    """How a run ended names the live model, so it is no longer told once another has been made live."""
    switch = AuditEntry.objects.filter(action=AuditEntry.Action.MODEL).order_by("pk").last()
    return [
        job
        for job in recent_jobs(training)
        if not (switch and job.finished_at and job.finished_at < switch.at)
    ]


@task("train")
def training(job: Job, method: str, options: dict[str, str]) -> Message:
    return outcome(train(method, options, job.user, job.report))


@task("evaluate")
def evaluation(job: Job) -> Message | None:
    return evaluate(progress=job.report)
