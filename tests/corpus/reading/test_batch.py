import contextlib
import subprocess
import sys
import time
from itertools import count, islice
from multiprocessing import active_children

import psutil
import pytest

from chains.search.indexed import stems_of_parsed
from corpus.reading import limits, parse, worker
from corpus.reading.batch import read_all
from corpus.reading.document import Failure
from corpus.reading.sources import Source
from corpus.text.messages import Message
from tests.corpus.reading import faulty_reader
from tests.corpus.reading.files import DECISION, row
from tools.data import ROOT


def test_outcomes_come_in_order_with_failures_and_skipped_sources_in_their_places():
    sources = [Source("r.jsonl", row(id=n, text=DECISION), row=n) for n in range(1, 451)]
    sources[10] = Source("r.jsonl", b"{", row=11)
    sources[20] = Failure("gone.pdf", Message("Gone."))
    outcomes = [outcome for _, outcome in read_all(sources, known=lambda _: {sources[30].fingerprint})]
    assert (outcomes[10].source, outcomes[20].source, outcomes[30]) == ("r.jsonl:11", "gone.pdf", [])
    read = [outcome[0].id for outcome in outcomes if isinstance(outcome, list) and outcome]
    assert read == [str(n) for n in range(1, 451) if n not in (11, 21, 31)]


@pytest.mark.parametrize("rows", [1, 450])
def test_what_is_derived_comes_with_each_document(rows):
    sources = [Source("r.jsonl", row(id=n, text=f"Kündigungen {n}"), row=n + 1) for n in range(rows)]
    derived = [
        outcome[0].derived[stems_of_parsed].text
        for _, outcome in read_all(sources, derivers=[stems_of_parsed])
    ]
    assert derived == [f"{n} kundig {n}" for n in range(rows)]


def test_reading_runs_only_a_little_ahead_and_leaves_no_process_when_abandoned():
    before = set(active_children())
    results = read_all(Source("r.jsonl", row(id=n, text="Satz."), row=n) for n in count(1))
    assert [outcome[0].id for _, outcome in islice(results, 2)] == ["1", "2"]
    results.close()
    assert set(active_children()) <= before


@pytest.mark.parametrize(
    ("fault", "seconds", "cause"),
    [("crash", 60, "crashed"), ("hang", 1, "too long"), ("grow", 60, "more memory")],
)
def test_a_source_that_brings_down_its_reader_fails_alone(fault, seconds, cause, monkeypatch):
    monkeypatch.setattr(worker, "read", faulty_reader.read)
    monkeypatch.setattr(limits, "READER_SECONDS", seconds)
    monkeypatch.setattr(limits, "READER_MEMORY_BYTES", 200 * limits.MEGABYTE)
    sources = [Source("before", b"text"), Source(fault, b"%PDF"), Source("after", b"%PDF")]
    before, failed, after = (outcome for _, outcome in read_all(sources))
    assert (before, after) == (["before"], ["after"])
    assert cause in str(failed.cause)


def test_no_process_outlives_a_killed_parent():
    command = [sys.executable, "-m", "tests.corpus.reading.faulty_reader"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        pids = list(map(int, parent.stdout.readline().split()))
        parent.kill()
    deadline = time.monotonic() + 20
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert list(map(is_running, pids)) == [False, False]


def is_running(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def test_an_unexpected_error_is_logged_without_the_documents_words(monkeypatch, caplog):
    def fail(source, threads):
        raise KeyError(source.data)

    monkeypatch.setattr(parse, "parse", fail)
    [(_, failure)] = read_all([Source("a.txt", b"Geheimnis")])
    assert "KeyError" in str(failure.cause)
    assert "Geheimnis" not in caplog.text + str(failure.cause)


def test_within_a_job_even_a_small_file_is_read_under_guard(monkeypatch):
    monkeypatch.setattr("corpus.reading.batch.multiprocessing.parent_process", lambda: "the queue")
    outcomes = read_all([Source("small.txt", b"Ein Satz.")])
    [document] = next(outcomes)[1]
    assert (document.body.text, len(active_children())) == ("Ein Satz.", 1)
    outcomes.close()
