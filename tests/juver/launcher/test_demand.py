from corpus.jobs import runner
from corpus.models import Job
from juver.launcher.demand import IDLE_ROUNDS, Demand
from tests.corpus.jobs.test_runner import TITLE, greeting


def test_workers_come_for_a_lasting_backlog_and_go_only_when_all_is_done(db):
    demand = Demand()

    def after(rounds):
        for _ in range(rounds):
            demand.measure()
        return demand.workers

    first, *_ = [runner.enqueue(greeting, TITLE, slow=True, number=number) for number in range(3)]
    assert (after(1), after(1)) == (0, 3)
    Job.objects.exclude(pk=first.pk).update(state=Job.State.DONE)
    assert after(IDLE_ROUNDS) == 3
    Job.objects.update(state=Job.State.DONE)
    assert (after(IDLE_ROUNDS - 1), after(1)) == (3, 0)
