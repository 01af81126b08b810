"""How many workers the slow queue can keep busy."""

from corpus.models import Job

IDLE_ROUNDS = 20  # without any slow job, before workers are let go


class Demand:
    """It only falls when all is done: any worker might be the one that is at a long job."""

    def __init__(self) -> None:
        self.workers = 0
        self._last = 0
        self._idle_rounds = 0

    def measure(self) -> None:
        due = Job.objects.due().filter(slow=True).count()
        self._idle_rounds = 0 if due else self._idle_rounds + 1
        lasting, self._last = min(due, self._last), due  # brief jobs are done before a worker has started
        self.workers = 0 if self._idle_rounds >= IDLE_ROUNDS else max(self.workers, lasting)
