"""Small fictional files for the readers' tests."""

import io
import json
import zipfile

import pytest

from corpus.reading.parse import parse
from corpus.reading.sources import Source
from corpus.text.messages import Refusal

DECISION = (
    "Tenor\nDie Revision der Klägerin wird zurückgewiesen.\n"
    "Gründe\nDie Klägerin verlangt Ersatz nach § 823 Abs. 1 BGB. Sie hat keinen Erfolg."
)


def read(content, name="file"):
    [found] = read_many(content, name)
    return found


def read_many(content, name="file"):
    return parse(Source(name, content.encode() if isinstance(content, str) else content))


def row(**fields):
    return json.dumps(fields).encode() + b"\n"


def read_row(**fields):
    return parse(Source("rows.jsonl", row(**fields), row=1))[0]


def refusal(content, name="file"):
    with pytest.raises(Refusal) as caught:
        read_many(content, name)
    return str(caught.value.message)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def pieces(body, spans):
    return [body.text[span.start : span.end] for span in spans]


def sections(body):
    return [(section.name, body.text[section.start : section.end]) for section in body.sections]


def section_names(document):
    return [section.name for section in document.body.sections]


def margins(body):
    return {number: body.text[start:].partition("\n")[0] for number, start in body.margin_numbers}


def chain(document):
    return [norm.text for norm in document.chain]
