"""How fast deviations are, in CPU time: `python -m benchmarks.deviations_speed long|alike|table|change`.

long    Contracts of 200 and 2,000 pages, made of treaties: the check, the Standard text tab, an assessment.
alike   One contract among 200 and among 2,000 that differ only in their blanks.
table   A contract with a price table of 200 columns by 20 rows.
change  Adding a house clause to the mined decisions, and trashing one of them, with the jobs that follow.
"""

# ruff: noqa: B023 (each function is called at once)

import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.mining import juver
from corpus.deviations.checking.check import compare
from corpus.deviations.checking.standard import Family
from tests.corpus.deviations.checking.standards import body, standard_of
from tests.corpus.deviations.families import HIRE, edited, employment
from tools.data import DATA, rows

PAGE = 2500  # characters


def timed(name: str, work: Callable[[], Any], times: int = 1) -> Any:
    spent = []
    for _ in range(times):
        start, result = time.process_time(), work()
        spent.append(time.process_time() - start)
    print(f"{name}: {1000 * statistics.median(spent):.0f} ms")
    return result


def alike() -> None:
    draft = body(edited(HIRE, "zwei Wochen", "zwei Tagen", "brutto", "netto"))
    for count in (200, 2000):
        texts = [employment(n, Name=f"Anna {_name(n)}", Gehalt=2000 + n) for n in range(count)]
        standard = timed(f"{count}: reading and learning", lambda: standard_of(texts))
        timed("  first check", lambda: standard.check(draft, "contract"))
        timed("  each further one", lambda: standard.check(draft, "contract"), 9)


def _name(number: int) -> str:
    return "".join(random.Random(number).choices("aeioulmnrst", k=8)).capitalize()


def table() -> None:
    def priced(n: int) -> str:
        draw = random.Random(n)
        cells = (" | ".join(f"{draw.randrange(100, 999)},50 EUR" for _ in range(200)) for _ in range(20))
        return "\n".join(
            [employment(n), "Anlage 1 Preise", *(f"Ware {_name(at)} | {row}" for at, row in enumerate(cells))]
        )

    standard, draft = standard_of(map(priced, range(12))), body(priced(12))
    timed("first check against twelve signed contracts", lambda: standard.check(draft, "contract"))
    timed("each further one", lambda: standard.check(draft, "contract"), 3)
    template = body(priced(1))
    timed("against a template", lambda: compare(draft, Family.prescribed("Vorlage", template)))


def long() -> None:
    """The long ones are other treaties than the mined ones, one after the other."""
    treaties = [row["text"] for row in rows("passages/treaties")]
    whole = "\n".join(text for number, text in enumerate(treaties) if number % 3)
    texts = {pages: whole[: whole.index("\n", pages * PAGE)] for pages in (200, 2000)}
    for pages, text in texts.items():
        draft, template = body(text.replace("schriftlich", "mündlich")), body(text)
        timed(
            f"{pages} pages against a template",
            lambda: compare(draft, Family.prescribed("Vorlage", template)),
        )
    with tempfile.TemporaryDirectory() as home:
        for name, some in (("mined", treaties[::3]), ("long", texts.values())):
            (path := Path(home, f"{name}.jsonl")).write_text(
                "\n".join(json.dumps({"kind": "contract", "text": t}) for t in some)
            )
            juver(home, "ingest", str(path), "--collection", "treaties")
            if name == "mined":
                juver(home, "mine", "treaties")
        _time_the_tab(_client(home))


def _time_the_tab(client: Any) -> None:
    from corpus.deviations.standards import standard_of as stored_standard
    from corpus.models import Document

    for document in Document.objects.filter(source__contains="long").select_related("content").order_by("pk"):
        standard, url = stored_standard(document.collection), f"/documents/{document.pk}/deviations/"
        assert standard.mined.families
        pages = len(document.content.text) // PAGE
        checked = timed(f"{pages} pages against the mined treaties", lambda: standard.check_stored(document))
        timed(f"  checking again and storing {len(checked.deviations)} findings", lambda: client.get(url))
        page = timed("  the tab", lambda: client.get(f"{url}?page=3"), 3)
        print(f"  it has {len(page.content) // 1000} kB")
        fields = {"key": document.findings.filter(is_listed=True).last().key, "state": "confirmed"}
        timed(
            "  an assessment", lambda: client.post(f"{url}judge/", fields, headers={"HX-Request": "true"}), 3
        )


def change() -> None:
    with tempfile.TemporaryDirectory() as home:
        juver(home, "ingest", str(DATA / "passages/bgh-criminal.jsonl.gz"), "--collection", "decisions")
        juver(home, "mine", "decisions")
        client = _client(home)
        timed("checking all decisions", _run_jobs)
        clause = {
            "name": "Auslagen",
            "text": "Die Kosten des Dolmetschers fallen der Landeskasse zur Last, soweit er notwendig war.",
        }
        from django.urls import reverse

        timed(
            "adding a house clause",
            lambda: (client.post(reverse("passages:new-clause", args=[1]), clause), _run_jobs()),
        )
        timed(
            "trashing a decision",
            lambda: (client.post(reverse("corpus:delete-document", args=[100])), _run_jobs()),
        )


def _client(home: str) -> Any:
    os.environ.update(JUVER_HOME=home, DJANGO_SETTINGS_MODULE="juver.settings")
    import django

    django.setup()
    from django.test import Client

    import juver.tasks  # noqa: F401
    from corpus.models import User

    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_user("erika", role="editor"))
    return client


def _run_jobs() -> None:
    from corpus.jobs import runner
    from corpus.models import Job

    while job := Job.objects.filter(
        state="waiting", task__in=["check-deviations", "withdraw-trashed"]
    ).first():
        runner.run(job.pk)


if __name__ == "__main__":
    parts = {"long": long, "alike": alike, "table": table, "change": change}
    parts.get("".join(sys.argv[1:]), lambda: sys.exit(__doc__))()
