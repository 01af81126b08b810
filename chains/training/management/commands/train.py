from typing import Any

from django.core.management.base import CommandError, CommandParser

from chains.methods.registry import METHODS
from chains.training import live
from chains.training.models import TrainingConfig
from chains.training.reports import VersionReport, outcome, reports
from chains.training.runs import train
from corpus.management.base import JuverCommand
from corpus.models import Collection


class Command(JuverCommand):
    help = "Train on the stored gold and approved chains. The new model goes live unless it tests worse."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--method", metavar="NAME", help=f"{', '.join(METHODS)}; default: the live one")
        offered = {name: ", ".join(option.name for option in spec.options) for name, spec in METHODS.items()}
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="; ".join(f"{name}: {options}" for name, options in offered.items() if options),
        )

    def handle(self, *args: Any, method: str | None, option: list[str], **options: Any) -> None:
        if malformed := [typed for typed in option if "=" not in typed]:
            raise CommandError(f"Give an option as NAME=VALUE, not as {malformed[0]!r}.")
        method = method or TrainingConfig.current().method
        typed = live.current_options(method) | dict(pair.split("=", 1) for pair in option)
        version = train(method, typed, progress=self.progress)
        [report] = reports([version], Collection.objects.all())
        comparison = report.comparison
        row = {
            "model": str(version),
            "method": method,
            "options": version.options,
            "verdict": version.validation,
            "live": TrainingConfig.current().live_id == version.pk,
            "learned": {"gold": report.gold, "approved": report.approved, "references": report.references},
            "held_out": comparison.decisions if comparison else 0,
            "edits": comparison and comparison.edits,
            "rival_edits": comparison and comparison.baseline_edits,
            "f1": comparison and comparison.own,
            "rival": version.baseline,
            "rival_f1": comparison and comparison.baseline,
            "seconds": round(version.seconds, 1),
        }
        self.answer(row, "\n".join(_told(report)))


def _told(report: VersionReport) -> list[str]:
    version, comparison, lines = report.version, report.comparison, []
    if version.spec.learns:
        lines.append(
            f"Learned from {report.gold:,} printed chains, {report.approved:,} approved chains and "
            f"{report.references:,} reference entries in {version.seconds:.0f} s."
        )
    if version.options:
        lines.append("Options: " + ", ".join(f"{name}={value}" for name, value in version.options.items()))
    if comparison:
        baseline = "" if comparison.baseline is None else f" ({version.baseline}: {comparison.baseline:.3f})"
        lines.append(
            f"Section F1 on {comparison.decisions} held-out decisions: {comparison.own:.3f}{baseline}."
        )
    if comparison and comparison.edits is not None:
        others = comparison.baseline_edits
        baseline = "" if others is None else f" ({version.baseline}: {others:.2f})"
        lines.append(f"Edits a chain: {comparison.edits:.2f}{baseline}.")
    if version.has_validation_model:
        lines.append("After the test it learned the held-out decisions too.")
    lines.append(str(outcome(version)))
    if version.validation == version.Validation.ALTERNATIVE:
        lines.append(f"Use it with: juver suggest --method {version.method} PATH")
    return lines
