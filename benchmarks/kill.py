"""Kills real processes at random moments of real work, and then looks for what was lost or doubled.

Runs on PostgreSQL under `.ci/with-postgres`. It needs no data set: it works on the sample collection's texts.
"""

import argparse
import itertools
import random
import sys
import time
from collections import Counter
from contextlib import suppress

import psutil

from benchmarks.editor import Editor, decisions, faults, settle
from tests.installation import end, is_alive, temporary_installation, until

JOB_OF = {
    "archive": "read-part",
    "upload": "read-uploads",
    "OCR": "read-uploads",
    "training": "train",
    "mining": "mine",
}
ROUND = ["archive", "OCR", "training", "mining", "upload", "OCR", "mining"]  # then all jobs may finish
VICTIMS = ["worker", "web server", "everything", "worker", "launcher"]


def victims(server: psutil.Popen, victim: str, phase: str) -> list[psutil.Process]:
    if victim in ("everything", "launcher"):
        return [server, *(server.children(recursive=True) if victim == "everything" else [])]
    role = "web" if victim == "web server" else "quick" if phase in ("upload", "OCR") else "slow"
    leaders = [child for child in server.children() if is_alive(child) and role in child.cmdline()]
    # Mostly the process that does the work, which a cluster starts first; else any, readers included.
    families = [[*leader.children(), leader, *leader.children(recursive=True)] for leader in leaders]
    return [family[0] if random.random() < 0.7 else random.choice(family) for family in families]


def kill_during(phase: str, victim: str, server: psutil.Popen, editor: Editor) -> bool:
    """Whether the kill came while that work was running."""
    from django.db.models import F

    from corpus.models import Job

    jobs = Job.objects.filter(task=JOB_OF[phase])
    running = jobs.filter(state=Job.State.RUNNING)
    editor.begin(phase)
    if phase in ("upload", "OCR"):  # in the long wait for the others, uploads would pile up
        editor.is_busy.set()
    far_enough = running.filter(done__gte=F("total") * random.uniform(-0.2, 0.9))
    if phase == "archive":  # its parts are yet to be cut
        until(jobs.exists, 600)
    until(lambda: far_enough.exists() or not jobs.unfinished().exists(), 600)
    editor.is_busy.set()
    time.sleep(random.uniform(0, 1 if phase == "training" else 0.3))
    doomed, family, is_hit = victims(server, victim, phase), server.children(recursive=True), running.exists()
    for process in doomed:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    editor.is_busy.clear()
    if server in doomed:
        end(server)
        until(lambda: not any(map(is_alive, family)), 30)
    return is_hit


def main(kills: int) -> None:
    with temporary_installation() as installation:
        installation.adopt()
        from django.db import connection

        from chains.training.models import TrainingConfig
        from corpus.models import Job

        # Training is asked for below.
        TrainingConfig.objects.filter(pk=TrainingConfig.current().pk).update(retrain_after=0)

        server, hits = installation.serve(), Counter()
        try:
            editor = Editor(installation)
            editor.send(decisions(40))
            settle()
            editor.start()
            for number, phase, victim in zip(
                range(1, kills + 1), itertools.cycle(ROUND), itertools.cycle(VICTIMS)
            ):
                hits[phase] += kill_during(phase, victim, server, editor)
                if not is_alive(server):
                    server = installation.serve()
                if number % len(ROUND) == 0 or number == kills:
                    settle()
        finally:
            end(server)
        found = list(faults(editor))
        print(f"{connection.display_name}: {kills} kills; while the work ran: {dict(hits)}")
        print(f"Acknowledged: {len(editor.acknowledged)} uploads, {len(editor.approvals)} approvals")
        print(f"Jobs: {Job.objects.count()}, of which {Job.objects.filter(attempts__gt=1).count()} ran again")
        print(*found or ["Nothing is lost or doubled, and all jobs finished."], sep="\n")
        sys.exit(bool(found))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    main(parser.parse_args().kills)
