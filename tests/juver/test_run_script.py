"""Which Python `./run` takes, among stand-ins that only know their version."""

import shutil
import subprocess
import sys

import pytest

from tools.data import ROOT


def choice(folder, versions):
    for name, minor in versions.items():
        (folder / name).write_text(
            f'#!/bin/sh\nexec {sys.executable} -c "import sys; sys.version_info = (3, {minor}); $2"\n'
        )
        (folder / name).chmod(0o755)
    functions = (ROOT / "run").read_text().partition("\nif [")[0].replace('$(dirname "$0")', ".")
    command = [shutil.which("bash"), "-c", f"{functions}\nsystem_python"]
    return subprocess.run(command, env={"PATH": str(folder)}, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("versions", "chosen"),
    [
        ({"python3": 12, "python3.14": 14}, "python3"),
        ({"python3": 15, "python3.13": 13}, "python3.13"),
        ({"python3": 10, "python3.11": 11}, "python3.11"),
        ({"python3": 15}, "python3"),
    ],
)
def test_a_python_with_wheels_is_preferred(tmp_path, versions, chosen):
    assert choice(tmp_path, versions).stdout.strip() == chosen


def test_too_old_a_python_gets_advice_that_works_on_ubuntu_22_04(tmp_path):
    result = choice(tmp_path, {"python3": 10})
    assert result.returncode == 1
    assert "apt-get install python3.12" in result.stderr
