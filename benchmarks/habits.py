"""Repeats an editor's corrections on real decisions, and times how new models and habits reach the open ones.

python -m benchmarks.habits [--decisions N]
"""

import argparse
import json
import os
import time
from collections import Counter
from collections.abc import Callable
from tempfile import TemporaryDirectory

from corpus.norms.norm import SECTION, Norm
from juver.cli import set_up
from tools.data import rows

Norms = tuple[Norm, ...]

FIELDS = ("id", "court", "chamber", "date", "docket", "text")


def has(norms: Norms, section: Norm) -> bool:
    return any(norm.at(SECTION) == section for norm in norms)


def run_jobs() -> float:
    """As one worker would. Gives the CPU seconds."""
    from corpus.jobs import runner
    from corpus.models import Job

    started = time.process_time()
    while job := Job.objects.filter(state=Job.State.WAITING).order_by("pk").first():
        runner.run(job.pk)
    return time.process_time() - started


def store(decisions: list[dict[str, str]]) -> None:
    from corpus.ingest.intake import ingest
    from corpus.models import Collection, Job
    from corpus.reading.sources import Source

    lines = (json.dumps({name: row.get(name) for name in FIELDS}).encode() for row in decisions)
    sources = [Source("decisions.jsonl", line, number) for number, line in enumerate(lines, 1)]
    ingest(sources, Collection.objects.create(name="Archiv"), on_failure=print)
    Job.objects.all().delete()


def correct(times: int, concerned: Norm, change: Callable[[Norms], Norms]) -> None:
    """Approve that many decisions with the change, and count the other open ones that still need it."""
    from chains.models import Chain
    from chains.review import reviewing
    from chains.suggestions.suggesting import current_suggestion
    from corpus.models import User

    def needing() -> list[Chain]:
        waiting = Chain.objects.filter(state=Chain.State.NEW).select_related("suggestion").order_by("pk")
        return [
            c for c in waiting if has(c.suggested, concerned) and set(change(c.suggested)) != set(c.suggested)
        ]

    editor, _ = User.objects.get_or_create(username="editor")
    before = needing()
    corrected = [chain for chain in before if change(chain.suggested)][:times]
    seconds, others = [0.0], len(before) - len(corrected)
    for chain in corrected:
        shown = current_suggestion(chain)
        reviewing.approve(
            chain, editor, reviewing.WorkingCopy.beside(shown, chain.revision, change(shown.norms))
        )
        seconds.append(run_jobs())
    print(
        f"{concerned}: after {len(corrected)} corrections, {len(needing())} of {others} "
        f"others still need it; the jobs after an approval took at most {max(seconds):.2f} CPU s"
    )


def removal(section: Norm) -> Callable[[Norms], Norms]:
    return lambda norms: tuple(norm for norm in norms if norm.at(SECTION) != section)


def measure(decisions: int) -> None:
    from chains.models import Suggestion
    from chains.suggestions.suggesting import suggest_backlog_later
    from chains.training.live import live_model
    from chains.training.models import TrainingConfig
    from chains.training.reports import outcome
    from chains.training.runs import train

    administrative = [row for row in rows("verdicts/more-courts") if "VwGO" in row["text"]]
    store(administrative + rows("passages/bgh-criminal")[: decisions - len(administrative)])
    live_model()
    TrainingConfig.objects.update(retrain_after=0)
    suggest_backlog_later()
    print(f"Suggestions for {decisions:,} decisions: {run_jobs():.1f} CPU s")
    suggested = Suggestion.objects.values_list("norms", flat=True)
    procedural = Counter(n for norms in suggested for n in {n.at(SECTION) for n in norms} if n.law == "VwGO")
    [(commonest, _)] = procedural.most_common(1)
    joining, dropping = Norm("StGB", "54"), Norm("StPO", "154")
    correct(5, commonest, removal(commonest))
    correct(10, Norm("StGB", "55"), lambda norms: norms if has(norms, joining) else (*norms, joining))
    correct(9, dropping, removal(dropping))
    print(outcome(train("ranker", {})))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--decisions", type=int, default=2665)
    decisions = parser.parse_args().decisions
    with TemporaryDirectory() as home:
        os.environ["JUVER_HOME"] = home
        set_up()
        from juver.upgrade import bring_up_to_date

        bring_up_to_date()
        measure(decisions)


if __name__ == "__main__":
    main()
