"""An editor who works on the sample collection's texts, and a check that all their work is there."""

import hashlib
import itertools
import json
import random
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from uuid import uuid4

from corpus.sample.documents import SCAN, rows
from tests.installation import Installation, until

DECISIONS = [row for row in rows() if row.get("kind") != "contract" and row.get("text")]


class Editor(threading.Thread):
    """Uploads and approves all the while, and notes what the server acknowledged."""

    def __init__(self, installation: Installation) -> None:
        super().__init__(daemon=True)
        self.visitor = installation.visitor()
        self.uploads = self.visitor.post("/collections/", {"name": "Kills"}).headers["Location"]
        self.collection = self.uploads.removesuffix("uploads/")
        self.acknowledged: dict[str, int] = {}  # files, and the documents in each
        self.approvals: list[str] = []
        self.errors: list[int] = []
        self.is_busy = threading.Event()
        self.turn = threading.Lock()

    def run(self) -> None:
        for step in itertools.cycle([self.approve, lambda: self.send(decisions(1)), self.approve]):
            self.is_busy.wait()
            with self.turn, suppress(OSError, HTTPException):  # killed before it answered
                step()
            time.sleep(0.3)

    def send(self, file: tuple[str, bytes, int]) -> None:
        name, data, documents = file
        if self._is_fine(self.visitor.upload(self.uploads, {name: data}).status):
            self.acknowledged[name] = documents

    def approve(self) -> None:
        path = self.visitor.post("/queue/next/").headers.get("Location", "")
        if path.endswith("/chain/") and self._is_fine((page := self.visitor.get(path)).status):
            form = {"action": "add", "typed": "§ 242 BGB", "work": page.work}
            if self._is_fine((page := self.visitor.post(f"{path}edit/", form, htmx=True)).status):
                note = uuid4().hex
                if self._is_fine(self.visitor.approve(path, page, note).status):
                    self.approvals.append(note)

    def begin(self, phase: str) -> None:
        with self.turn:
            self.visitor.connection.close()
            if file := {"archive": archive, "upload": lambda: decisions(40), "OCR": scan}.get(phase):
                self.send(file())
            else:
                path = (
                    "/training/train/ranker/" if phase == "training" else f"{self.collection}passages/mine/"
                )
                self._is_fine(self.visitor.post(path).status)

    def _is_fine(self, status: int) -> bool:
        if status >= 400:
            self.errors.append(status)
        return status < 400


def decisions(count: int, **same: object) -> tuple[str, bytes, int]:
    name = uuid4().hex
    lines = (
        json.dumps(
            random.choice(DECISIONS) | {"id": f"{name}-{n}", "docket": f"{name[:8]} ZR {n}/20"} | same,
            default=str,
        )
        for n in range(count)
    )
    return f"{name}.jsonl", "\n".join(lines).encode(), count


def archive() -> tuple[str, bytes, int]:
    """Of two parts. Without chains, so that training stays short."""
    from corpus.ingest.parts import PART_SOURCES

    return decisions(PART_SOURCES + 100, chain="")


def scan() -> tuple[str, bytes, int]:
    name = uuid4().hex
    return f"{name}.png", SCAN.read_bytes() + name.encode(), 1


def settle() -> None:
    from corpus.models import Job

    until(lambda: not Job.objects.unfinished().exists(), 600)


def faults(editor: Editor) -> Iterator[str]:
    from django.db import connection

    from chains.models import Review
    from chains.search.models import Entry
    from chains.training.live import live_model
    from corpus.ingest import originals, parts
    from corpus.models import Document, Job, Upload, UploadFailure
    from corpus.storage.files import stored_names

    uploads = Counter(Upload.objects.filter(is_read=True).values_list("name", flat=True))
    documents = Counter(Document.objects.values_list("source", flat=True))
    notes = Counter(Review.objects.values_list("note", flat=True))
    for name, count in editor.acknowledged.items():
        if (uploads[name], documents[name]) != (1, count):
            yield f"{name} is there {uploads[name]} times, with {documents[name]} of {count} documents"
    yield from (
        f"approval {note} is there {notes[note]} times" for note in editor.approvals if notes[note] != 1
    )
    yield from (f"the server answered {status}" for status in editor.errors)
    yield from (f"{job.task}: {job.outcome}" for job in Job.objects.exclude(state=Job.State.DONE))
    yield from map(str, UploadFailure.objects.all())
    for fingerprint in Document.objects.values_list("original", flat=True):
        with originals.opened(fingerprint) as file:
            if hashlib.sha256(file.read()).hexdigest() != fingerprint:
                yield f"original {fingerprint} is damaged"
    if Entry.objects.count() != documents.total():
        yield "the search index is incomplete"
    if names := list(stored_names(parts.FOLDER)):
        yield f"parts are left over: {names}"
    if trouble := live_model().trouble:
        yield str(trouble)
    if connection.vendor == "sqlite":
        yield from (line for (line,) in connection.cursor().execute("PRAGMA integrity_check") if line != "ok")
