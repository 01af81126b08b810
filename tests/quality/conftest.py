"""Floors under the quality on real data: the commands' JSON, judged by the data set's own scorers.

Samples are fixed, so each figure is the same in every run. A floor lies just under it, and rises with it.
"""

import importlib
import io
import json
from itertools import count

import pytest
from django.core.management import call_command

from tools.data import DATA, SCORERS


@pytest.fixture(autouse=True)
def _needs_data_and_scorers():
    if not (DATA.is_dir() and SCORERS.is_dir()):
        pytest.skip("the public data set is not here")


@pytest.fixture
def scorer(monkeypatch):
    """Imports a scorer by its name, such as `score_chains`."""
    monkeypatch.syspath_prepend(SCORERS)
    return importlib.import_module


@pytest.fixture
def juver(db, tmp_path):
    """Runs a command and gives its answer. An argument that is a list of rows is passed as a file."""
    numbers = count()

    def as_file(rows):
        path = tmp_path / f"{next(numbers)}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return str(path)

    def juver(*arguments):
        output = io.StringIO()
        arguments = [as_file(argument) if isinstance(argument, list) else argument for argument in arguments]
        call_command(*arguments, "--json", stdout=output)
        return [json.loads(line) for line in output.getvalue().split("\n") if line]

    return juver
