from typing import Any

from django.core.management.base import CommandError

from corpus.management.base import JuverCommand
from juver.doctor import examine


class Command(JuverCommand):
    help = "Check this installation. Says what is missing and how to get it."

    def handle(self, **_: Any) -> None:
        findings = list(examine())
        for finding in findings:
            self.answer(finding._asdict(), f"{finding.level:<7}{finding.subject:<16}{finding.text}")
        if any(finding.level == "fault" for finding in findings):
            raise CommandError("Mend the faults above.")
