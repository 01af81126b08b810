"""Real servers, workers and commands, each on a SQLite database of its own."""

import json
import signal
import subprocess
from pathlib import Path

import pytest

from tests.installation import Installation, Visitor, is_alive, until


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path / "home", DATABASE_URL="")


def refusal(installation, *arguments):
    process = installation.start(*arguments, stderr=subprocess.PIPE)
    _, error = process.communicate()
    assert process.returncode == 1
    assert "Traceback" not in error
    return error


def test_commands_that_start_at_once_on_an_empty_folder_agree_and_keep_it_private(installation, tmp_path):
    installation.home.mkdir(mode=0o755)
    (file := tmp_path / "urteil.txt").write_text("Tenor\nDie Klage wird abgewiesen.")
    imports = [installation.start("ingest", file, "--collection", "Neu") for _ in range(3)]
    assert [(process.communicate(), process.returncode)[1] for process in imports] == [0, 0, 0]
    installation.run("backup", tmp_path / "all.tar.gz")
    paths = [installation.home, *installation.home.rglob("*"), *tmp_path.glob("*.tar.gz")]
    assert [path for path in paths if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_server_reads_an_upload_and_leaves_no_process_behind(installation, ending):
    with installation.serving() as server:
        admin = installation.visitor()
        uploads = admin.post("/collections/", {"name": "New"}).headers["Location"]
        admin.upload(
            uploads, {"a.jsonl": json.dumps({"docket": "I ZR 1/20", "text": "Gründe\nEin Satz."}).encode()}
        )
        until(lambda: "I ZR 1/20" in admin.get(uploads.removesuffix("uploads/")).text)
        if ending == signal.SIGINT:
            assert "Choose another with --port" in refusal(installation, "serve", "--port", installation.port)
            assert "End its servers" in refusal(installation, "restore", "backup.tar.gz", "--overwrite")
        family = server.children(recursive=True)
        server.send_signal(ending)
        assert until(lambda: not any(map(is_alive, family)), seconds=20)


@pytest.mark.skipif(not Path("/proc/self/autogroup").exists(), reason="this system does not group sessions")
def test_workers_and_their_sessions_stand_back_for_the_web_servers(installation):
    def standing(child):
        return child.nice() > server.nice(), Path(f"/proc/{child.pid}/autogroup").read_text().split()[-1]

    with installation.serving() as server:
        assert until(
            lambda: sorted(map(standing, server.children())) == [(False, "0")] * 2 + [(True, "10")] * 3
        )


def test_behind_a_proxy_all_is_https_and_the_deployment_check_is_clean(tmp_path):
    installation = Installation(tmp_path, DATABASE_URL="", JUVER_URL="https://juver.test")
    check = installation.start("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in check.communicate()[0]
    with installation.serving():
        admin = installation.visitor()
        answer = admin.get("/")
        assert answer.status == 200
        assert "max-age" in answer.headers["Strict-Transport-Security"]
        assert [cookie["secure"] for cookie in admin.cookies.values()] == [True, True]
        assert (
            Visitor(installation.port).get("/", {"Host": "juver.test"}).headers["Location"]
            == "https://juver.test/"
        )


@pytest.mark.parametrize(
    ("setting", "value"), [("JUVER_URL", "http://juver.test"), ("DATABASE_URL", "mysql://localhost/juver")]
)
def test_a_wrong_setting_is_named_at_the_start(tmp_path, setting, value):
    assert refusal(Installation(tmp_path, **{setting: value}), "serve").startswith(
        f"{setting} must look like"
    )


def test_the_doctor_says_how_to_get_tesseract_and_finds_no_fault_in_its_absence(tmp_path):
    findings = Installation(tmp_path, DATABASE_URL="", PATH="").start("doctor", "--json").communicate()[0]
    found = {finding["subject"]: finding for finding in map(json.loads, findings.splitlines())}
    assert [found[subject]["level"] for subject in ("scans", "database", "storage")] == ["note", "ok", "ok"]
    assert "tesseract-ocr-deu" in found["scans"]["text"]


def test_a_large_upload_after_the_login_has_ended_is_told_so(installation):
    with installation.serving():
        admin = installation.visitor()
        uploads = admin.post("/collections/", {"name": "New"}).headers["Location"]
        large = {"urteil.txt": b"Die Klage wird abgewiesen.\n" * 40_000}
        assert admin.upload(uploads, large).status == 204
        admin.post("/accounts/logout/")
        answer = admin.upload(uploads, large)
        assert (answer.status, answer.text) == (401, "You are logged out. Reload the page to log in again.")
