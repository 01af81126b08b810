"""Where the public data set and its independent scorers lie. Neither is part of the repository."""

import gzip
import json
import os
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("JUVER_SHARED", ROOT.parent / "shared"))
DATA = SHARED / "data"
SCORERS = SHARED / "yardstick"


def rows(name: str) -> list[dict[str, Any]]:
    """The rows of a data file, named as in `verdicts/dev`."""
    with gzip.open(DATA / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
