"""Fills an installation with the release, then opens it and restores its backup with today's code.

It runs on SQLite, or on the PostgreSQL server that DATABASE_URL names, in databases of its own.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.installation import Installation
from tests.upgrade import expectations, scenario
from tests.upgrade.database import empty_database
from tools.data import ROOT

RELEASE = "07ab4b8"
HERE = Path(__file__).resolve().parent
COMMAND_SECONDS = 300
STARTED = time.monotonic()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--code", type=Path, default=ROOT, help="the checkout to upgrade to; default: this")
    code = parser.parse_args().code.resolve()
    with (
        TemporaryDirectory(prefix="juver-upgrade-") as name,
        empty_database() as first,
        empty_database() as second,
    ):
        scratch = Path(name)
        noted, backup = scratch / "facts.json", scratch / "backup.tar.gz"
        released = installation_of(unpack_release(scratch / "release"), scratch / "opened", first)
        say(f"Filling an installation of {RELEASE} on {'PostgreSQL' if first else 'SQLite'}")
        run(released, "shell", "-c", f"from tests.upgrade.fill import fill; fill({str(noted)!r})")
        run(released, "backup", backup)
        facts = json.loads(noted.read_text())

        say("Opening its data")
        failures = verify(installation_of(code, released.home, first), facts)

        say("Restoring its backup")
        restored = installation_of(code, scratch / "restored", second)
        run(restored, "restore", backup)
        failures += verify(restored, facts)
    say(f"Failed: {failures}" if failures else "The upgrade keeps everything.")
    sys.exit(bool(failures))


def installation_of(code, home, database_url):
    """The version of Juver in the folder `code`, with none of the caller's settings."""
    unset = {name: "" for name in os.environ if name.startswith("JUVER_") and name != "JUVER_HOME"}
    command = [sys.executable, "manage.py"]
    return Installation(home, command, code, DATABASE_URL=database_url, PYTHONPATH=str(code), **unset)


def run(installation, *arguments):
    """Without `--json`, which Django's own commands lack."""
    subprocess.run(
        [*installation.command, *arguments],
        cwd=installation.cwd,
        env=installation.environment,
        stdout=subprocess.DEVNULL,
        check=True,
        timeout=COMMAND_SECONDS,
    )


def unpack_release(folder):
    """With this package inside it, so that `fill` can import nothing of today's code."""
    folder.mkdir()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    shutil.copytree(HERE, folder / "tests" / "upgrade")
    return folder


def verify(installation, facts):
    """Gives the number of expectations that failed."""
    with installation.serving():
        site = expectations.Site(installation.url, facts)
        failures = sum(fails(expectation, site) for expectation in expectations.AFTER_THE_UPGRADE)
        say("Mining anew")
        run(installation, "mine", scenario.CONTRACTS)
        return failures + sum(fails(expectation, site) for expectation in expectations.ABOUT_STANDARD_TEXT)


def fails(expectation, site):
    sentence = expectation.__name__.replace("_", " ")
    try:
        expectation(site)
    except Exception:
        say(f"  FAILED  {sentence}\n{traceback.format_exc()}")
        return True
    say(f"  ok      {sentence}")
    return False


def say(line):
    print(f"{time.monotonic() - STARTED:4.0f} s  {line}", flush=True)


if __name__ == "__main__":
    main()
