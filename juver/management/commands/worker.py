from typing import Any

from corpus.management.base import JuverCommand
from juver.launcher.supervisor import supervise, workers


class Command(JuverCommand):
    help = "Do background work for a server that shares this database and storage. Ctrl-C ends it."

    def handle(self, **_: Any) -> None:
        self.answer({"working": True}, "Waiting for work. Ctrl-C ends it.")
        self.stdout.flush()
        supervise(workers())
