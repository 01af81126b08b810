"""What else befalls a running installation, with real processes. After each mishap, all work must be there.

Runs on PostgreSQL under `.ci/with-postgres`. It needs no data set.
"""

import argparse
import io
import json
import os
import shutil
import signal
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

import psutil

from benchmarks.editor import Editor, decisions, faults, scan, settle
from tests.installation import Installation, is_alive, until

# Stands first on the PATH. While a file named "crash" is beside it, it takes its reader down.
TESSERACT = '#!/bin/sh\n[ -e "$(dirname "$0")/crash" ] && kill -SEGV $PPID\nexec {real} "$@"\n'
SMALL_DISK = 2**30  # bytes; a larger one is surely not meant to be filled


def crashing_reader(editor: Editor, folder: Path) -> None:
    from corpus.models import Document, Upload, UploadFailure

    files = [decisions(3), scan(), decisions(3)]
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data, _ in files:
            archive.writestr(name, data)
    (folder / "crash").touch()
    assert editor.visitor.upload(editor.uploads, {"mixed.zip": packed.getvalue()}).status == 204
    settle()
    (folder / "crash").unlink()
    upload, failure = Upload.objects.get(name="mixed.zip"), UploadFailure.objects.get()
    assert (failure.source, upload.stored) == (f"mixed.zip/{files[1][0]}", 6)
    assert "crashed its reader" in editor.visitor.get(editor.uploads).text
    editor.visitor.post(f"/uploads/{upload.pk}/retry/")
    settle()
    assert Document.objects.filter(upload=upload).count() == 7


def endless_training(editor: Editor) -> None:
    from corpus.jobs.locks import exclusive
    from corpus.models import Job, Upload

    training = Job.objects.filter(task="train", state=Job.State.RUNNING)
    with exclusive("training ranker"):  # the run waits for this, and so keeps its worker
        editor.begin("training")
        until(training.exists)
        editor.send(file := decisions(3))
        until(Upload.objects.filter(name=file[0], is_read=True).exists)
        approvals = len(editor.approvals)
        editor.approve()
        assert len(editor.approvals) > approvals
        assert training.exists()


def backup_during_work(editor: Editor, installation: Installation, folder: Path) -> None:
    editor.is_busy.set()
    time.sleep(2)
    files, approvals = set(editor.acknowledged), set(editor.approvals)
    installation.run("backup", folder / "backup")
    editor.is_busy.clear()
    with editor.turn:
        assert set(editor.approvals) > approvals
    restored = Installation(folder / "restored", DATABASE_URL="")
    restored.run("restore", folder / "backup")
    with closing(sqlite3.connect(restored.home / "juver.sqlite3")) as database:

        def column(sql: str) -> set[object]:
            return {row[0] for row in database.execute(sql)}

        assert column("SELECT name FROM corpus_upload") >= files
        assert column("SELECT note FROM chains_review") >= approvals
        approved = column("SELECT document_id FROM chains_chain WHERE state = 'approved'")
        assert approved == column("SELECT chain_id FROM chains_review WHERE action = 'approved'")
        needed = column("SELECT original FROM corpus_document UNION SELECT fingerprint FROM corpus_upload")
        assert needed <= {path.name for path in restored.home.glob("files/originals/*/*")}


def purge(editor: Editor, installation: Installation) -> None:
    from corpus.models import Document

    word = "".join(filter(str.isalpha, uuid4().hex * 2)) + "x"
    row = json.dumps({"docket": "I ZR 1/21", "text": f"Gründe\nDer Zeuge {word} sagte aus."})
    editor.visitor.upload(editor.uploads, {"witness.jsonl": row.encode()})
    settle()
    key = Document.objects.get(source="witness.jsonl").pk
    assert installation.run("search", word)
    for step in ("delete", "purge"):
        assert editor.visitor.post(f"/trash/documents/{key}/{step}/").status == 302
    settle()
    assert not Document.objects.filter(pk=key).exists()
    assert not installation.run("search", word)
    # Another process reads them: closing SQLite's files here would drop this one's locks.
    assert psutil.Popen(["grep", "-rl", word, installation.home]).wait() == 1


def full_disk(editor: Editor, folder: Path) -> None:
    """Whatever is sent is saved, or refused with the cause. When there is room again, work goes on."""
    from corpus.models import Job, Upload
    from corpus.storage.disk_full import DISK_FULL

    visitor, refused = editor.visitor, 0
    assert shutil.disk_usage(folder).total <= SMALL_DISK, "TMPDIR must be on a small disk of its own"
    with (filler := folder / "filler").open("wb", buffering=0) as file:
        with suppress(OSError):
            while file.write(bytes(2**16)):
                pass
        assert shutil.disk_usage(folder).free == 0
        for room in (0, 2**17, 2**18, 2**19):
            file.truncate(filler.stat().st_size - room)
            for name, data, count in (decisions(200), decisions(20), decisions(1)):
                if (answer := visitor.upload(editor.uploads, {name: data})).status == 204:
                    editor.acknowledged[name] = count
                else:
                    assert (answer.status, answer.text) == (507, str(DISK_FULL))
                    refused += 1
            editor.approve()
            time.sleep(3)
    filler.unlink()
    assert refused
    assert set(editor.errors) <= {507}
    editor.errors.clear()
    settle()
    failed = Job.objects.filter(state=Job.State.FAILED)
    assert all(job.outcome == DISK_FULL for job in failed)
    for upload in Upload.objects.filter(is_read=False):
        visitor.post(f"/uploads/{upload.pk}/retry/")
    failed.delete()
    editor.approve()


def ctrl_c(editor: Editor, server: psutil.Popen) -> None:
    def reads_a_scan() -> bool:
        with suppress(psutil.NoSuchProcess):
            return any(child.name() == "tesseract" for child in server.children(recursive=True))
        return False

    editor.send(scan())
    until(reads_a_scan)
    family = [server, *server.children(recursive=True)]
    server.send_signal(signal.SIGINT)
    until(lambda: not any(map(is_alive, family)), 10)


def main(fill_disk: bool, folder: Path) -> None:
    (folder / "tesseract").write_text(TESSERACT.format(real=shutil.which("tesseract")))
    (folder / "tesseract").chmod(0o700)
    installation = Installation(folder / "home", PATH=f"{folder}{os.pathsep}{os.environ['PATH']}")
    installation.adopt()
    from django.db import connection

    def check(mishap: str) -> None:
        settle()
        assert not (found := list(faults(editor))), found
        print(f"{connection.display_name}, {mishap}: nothing is lost", flush=True)

    with installation.serving() as server:
        editor = Editor(installation)
        editor.send(decisions(40))
        editor.start()
        crashing_reader(editor, folder)
        check("a file that crashes its reader")
        endless_training(editor)
        check("a training run without end")
        backup_during_work(editor, installation, folder)
        check("a backup during work")
        purge(editor, installation)
        check("a purge")
        if fill_disk:
            full_disk(editor, folder)
            check("a full disk")
        ctrl_c(editor, server)
    with installation.serving():
        check("Ctrl-C during OCR")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fill-disk", action="store_true", help="fill the disk of TMPDIR, a small one")
    with tempfile.TemporaryDirectory(prefix="juver-") as scratch:
        main(parser.parse_args().fill_disk, Path(scratch))
