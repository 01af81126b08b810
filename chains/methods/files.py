"""The JSON files of a stored model. Each says which format it is in."""

import json
from pathlib import Path
from typing import Any

from corpus.text.messages import Message, Refusal


class OtherFormat(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("This model was saved by another version of Juver. Train it again."))


def write_json(path: Path, format: int, content: dict[str, Any]) -> None:
    path.write_text(json.dumps({"format": format, **content}), encoding="utf-8")


def read_json(path: Path, *formats: int) -> dict[str, Any]:
    content = json.loads(path.read_text(encoding="utf-8"))
    if content.pop("format") not in formats:
        raise OtherFormat
    return content
