"""Times pages, API calls and commands on an installation of a given size.

Requests go over loopback to the real server, one at a time. Runs on PostgreSQL under `.ci/with-postgres`.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote, urlencode

from benchmarks import scale_data
from benchmarks.scale_data import ARCHIVE, MINED
from tests.installation import Answer, Installation, Visitor

OFTEN, SELDOM = 200, 10  # requests of each kind: an editor's daily ones, and the others
QUEUES = [
    "", "order=newest", "order=confidence", "order=disagreement", "state=approved", "page=7",
    "court=BGH&since=2015-01-01", "since=2010-01-01&until=2012-12-31&order=confidence",
]  # fmt: skip

EXPORTS = ["csv", "xlsx", "jsonl", "xml"]

Timed = tuple[str, Answer]


def p95(seconds: list[float]) -> float:
    return sorted(seconds)[-(-len(seconds) * 95 // 100) - 1]


def show(times: dict[str, list[float]]) -> None:
    print(f"{'':44}requests  median ms  p95 ms  worst ms")
    for name, seconds in times.items():
        figures = (1000 * figure(seconds) for figure in (median, p95, max))
        print(f"{name:44}{len(seconds):8}{'{:11.0f}{:8.0f}{:10.0f}'.format(*figures)}", flush=True)


def daily_work(visitor: Visitor) -> Iterator[Timed]:
    queries = scale_data.queries()
    for turn in range(OFTEN):
        yield "queue", visitor.get(f"/queue/?{(query := QUEUES[turn % len(QUEUES)])}")
        yield "next", (answer := visitor.post(f"/queue/next/?{query.replace('state=approved', '')}"))
        if (path := answer.headers["Location"]).endswith("/chain/"):
            yield "review", (page := visitor.get(path))
            yield "similar decisions", visitor.get(path.replace("chain/", "similar/"))
            form = {"action": "add", "typed": "823 I bgb", "work": page.work}
            yield "edit", (page := visitor.post(f"{path}edit/", form, htmx=True))
            yield "approve", visitor.approve(path, page, "")
        yield "search", visitor.get(f"/search/?{urlencode({'q': next(queries)})}")


def other_pages(visitor: Visitor, token: str) -> Iterator[Timed]:
    from corpus.models import Collection
    from corpus.passages.models import Passage

    mined, archive = (Collection.objects.get(name=name) for name in (MINED, ARCHIVE))
    documents, passages = list(mined.documents.values_list("pk", flat=True)), Passage.objects.of(mined)
    draw, queries, bearer = random.Random(0), scale_data.queries(), {"Authorization": f"Bearer {token}"}
    for passage in passages.order_by("-documents")[:SELDOM]:
        path = passage.graph.main_path()
        values = {
            "d": draw.choice(documents), "c": archive.pk, "m": mined.pk, "p": passage.key,
            "s": path[0].id, "t": path[-1].id, "n": quote(f"§ {draw.choice([263, 266, 73, 46, 52])} StGB"),
            "q": quote(next(queries)),
        }  # fmt: skip
        for page in PAGES.split():
            yield page, visitor.get(page.format(**values), bearer if page.startswith("/api/") else None)
        text = {"text": draw.choice(scale_data.real_decisions())["text"]}
        revision = json.loads(visitor.get(f"/api/documents/{values['d']}", bearer).body)["revision"]
        for page, body in {
            "/api/suggest": text,
            "/api/collections/{m}/deviations": text,
            "/api/documents/{d}/approval": {"revision": revision, "chain": "§ 263 StGB"},
        }.items():
            headers = bearer | {"Content-Type": "application/json"}
            yield (
                f"POST {page}",
                visitor.send("POST", page.format(**values), json.dumps(body).encode(), headers),
            )
        yield "POST delete a document", visitor.post(f"/trash/documents/{values['d']}/delete/")
        yield "POST restore a document", visitor.post(f"/trash/documents/{values['d']}/restore/")


PAGES = """
    / /collections/ /collections/{c}/ /collections/{c}/?page=999999 /collections/{c}/uploads/
    /collections/{c}/settings/ /collections/{c}/passages/ /collections/{c}/deviations/
    /collections/{m}/passages/ /collections/{m}/passages/statistics/ /collections/{m}/passages/{p}/
    /collections/{m}/passages/{p}/download/ /collections/{m}/passages/sentences/{s}/
    /collections/{m}/passages/sentences/{s}/to/{t}/ /collections/{m}/deviations/
    /documents/{d}/ /documents/{d}/details/ /documents/{d}/correct/ /documents/{d}/original/
    /documents/{d}/deviations/ /documents/{d}/deviations/report.docx /documents/{d}/export/?format=xml
    /documents/{d}/chain/evidence/?norm={n} /documents/{d}/chain/choices/?typed=26
    /search/ /search/norm/?norm={n} /statutes/ /statutes/wording/?norm={n} /training/ /training/evaluation/
    /trash/ /accounts/me/ /accounts/people/ /accounts/audit/ /accounts/tokens/
    /api/collections /api/documents/{d} /api/documents/{d}/suggestion /api/documents/{d}/deviations
    /api/documents/{d}/export?format=jsonl /api/collections/{m}/passages /api/search?q={q}
"""


def time_pages(installation: Installation) -> None:
    from chains.training.models import TrainingConfig
    from corpus.models import User
    from juver.api.models import Token

    token = Token.issue(User.objects.get(username="admin"), "benchmark")
    # `load` measures beside such work.
    TrainingConfig.objects.filter(pk=TrainingConfig.current().pk).update(retrain_after=0)
    with installation.serving():
        visitor = installation.visitor()
        for requests in (daily_work(visitor), other_pages(visitor, token)):
            times = defaultdict(list)
            for name, answer in requests:
                times[name if answer.status < 400 else f"{name} FAILED {answer.status}"].append(
                    answer.seconds
                )
            show(times)
    TrainingConfig.objects.update(retrain_after=TrainingConfig().retrain_after)


def time_commands(installation: Installation, folder: Path) -> None:
    one = scale_data.write(folder / "one.jsonl", scale_data.decisions(10**6, 10**6 + 1))
    commands: list[list[Any]] = [
        ["doctor"], ["parse", one], ["suggest", one], ["ingest", one, "--collection", ARCHIVE],
        ["deviations", one, "--collection", MINED], ["search", "§ 263 StGB"], ["search", "Verjährung"],
        ["passages", MINED], ["mine", MINED],
        *(["export", ARCHIVE, "--format", format, "--output", folder / format] for format in EXPORTS),
        ["backup", folder / "backup"], ["train"], ["evaluate"],
    ]  # fmt: skip
    for command in commands:
        name = " ".join(word for word in command if isinstance(word, str))
        print(f"{name:44}{scale_data.cost(installation, *command)}", flush=True)
    other = Installation(folder / "restored", DATABASE_URL="")
    print(f"{'restore, into SQLite':44}{scale_data.cost(other, 'restore', folder / 'backup')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decisions", type=int)
    parser.add_argument("--home", type=Path, help="keep the installation here, for the next run")
    parser.add_argument("--only", choices=["build", "pages", "commands"])
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        installation = Installation(options.home or Path(folder, "home"))
        installation.adopt()
        scale_data.build(installation, options.decisions)
        if options.only in (None, "pages"):
            time_pages(installation)
        if options.only in (None, "commands"):
            time_commands(installation, Path(folder))


if __name__ == "__main__":
    main()
