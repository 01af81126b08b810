"""Twenty editors review and search while an import runs, and the model retrains as it does by default.

All on loopback. Runs on PostgreSQL under `.ci/with-postgres`.
"""

import argparse
import itertools
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from uuid import uuid4

from benchmarks import scale_data
from benchmarks.scale import Timed, show
from tests.installation import Installation, Visitor

EDITORS = 20
PAUSE = (2, 8)  # seconds of reading, before each change, approval or search
IMPORT_PART = 2000  # decisions in one upload


def work(visitor: Visitor, draw: random.Random, queries: list[str], approved: list[str]) -> Iterator[Timed]:
    def read() -> None:
        time.sleep(draw.uniform(*PAUSE))

    while True:
        read()
        yield "queue", visitor.get("/queue/")
        yield "next", (answer := visitor.post("/queue/next/"))
        path = answer.headers["Location"]
        for _ in range(3):
            yield "review", (page := visitor.get(path))
            yield "similar decisions", visitor.get(path.replace("chain/", "similar/"))
            if draw.random() < 0.5 or "The chain is empty." in page.text:
                read()
                form = {"action": "add", "typed": "823 I bgb", "work": page.work}
                yield "edit", (page := visitor.post(f"{path}edit/", form, htmx=True))
            read()
            answer = visitor.approve(path, page, note := uuid4().hex)
            approved.append(note)
            yield "approve", answer
            path = answer.headers["HX-Redirect"]
        for query in draw.sample(queries, 2):
            read()
            yield "search", visitor.get(f"/search/?{urlencode({'q': query})}")


def keep_importing(visitor: Visitor, deadline: float) -> int:
    """Sends the next part when one is read, and gives the number of decisions stored."""
    from corpus.models import Collection

    collection = Collection.objects.create(name=f"Import {uuid4().hex[:8]}")
    for start in itertools.count(10**6, IMPORT_PART):
        data = b"".join(scale_data.json_lines(scale_data.decisions(start, start + IMPORT_PART)))
        assert visitor.upload(f"/collections/{collection.pk}/uploads/", {"part.jsonl": data}).status == 204
        while collection.uploads.filter(is_read=False).exists() and time.monotonic() < deadline:
            time.sleep(0.5)
        if time.monotonic() > deadline:
            break
    return collection.documents.count()


def measure(installation: Installation, seconds: int) -> bool:
    from django.db import connection

    from chains.models import Review
    from corpus.models import Job, User

    password, first_job = User.objects.get(username="admin").password, Job.objects.latest("pk").pk
    people = [User.objects.get_or_create(username=f"editor{n}", password=password)[0] for n in range(EDITORS)]
    queries = list(itertools.islice(scale_data.queries(), 1000))
    approved: list[str] = []
    times, errors = defaultdict(list), Counter()

    def edit(seed: int, visitor: Visitor) -> None:
        for name, answer in work(visitor, random.Random(seed), queries, approved):
            for row in (name, "all"):
                times[row].append(answer.seconds)
            errors.update([f"{name}: {answer.status}"] * (answer.status >= 400))
            if answer.status >= 400 or time.monotonic() > deadline:
                return

    with installation.serving(), ThreadPoolExecutor(EDITORS) as pool:
        admin, *visitors = (installation.visitor(name) for name in ["admin", *(p.username for p in people)])
        deadline = time.monotonic() + seconds
        editors = pool.map(edit, itertools.count(), visitors)
        imported = keep_importing(admin, deadline)
        list(editors)
    saved = Counter(Review.objects.filter(note__in=approved).values_list("note", flat=True))
    lost, jobs = sum(saved[note] != 1 for note in approved), Job.objects.filter(pk__gt=first_job)
    errors.update(jobs.filter(state=Job.State.FAILED).values_list("task", flat=True))
    show(dict(sorted(times.items())))
    print(f"{connection.display_name}: {len(approved)} approvals, {lost} lost or doubled; errors: {errors}")
    ran = Counter(job.task for job in jobs.exclude(state=Job.State.WAITING))
    print(f"Meanwhile: {imported} decisions imported; jobs: {dict(ran)}")
    return not lost and not errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=50_000)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--home", type=Path, help="an installation that `benchmarks.scale` has kept")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        installation = Installation(options.home or Path(folder, "home"))
        installation.adopt()
        scale_data.build(installation, options.decisions)
        sys.exit(not measure(installation, options.seconds))


if __name__ == "__main__":
    main()
