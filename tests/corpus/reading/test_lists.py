import gzip
import hashlib
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.reading import limits, sources
from corpus.reading.batch import read_all
from corpus.reading.document import Failure
from corpus.reading.sources import count_sources, expand
from tests.corpus.reading.files import row


def decision(number, date="22.05.2021", text="Der Kläger zahlt."):
    return f"<E><AZ>1 U {number}/21</AZ><DATUM>{date}</DATUM><GRUENDE>{text}</GRUENDE></E>"


def parts(content, name="all"):
    return list(expand(name, io.BytesIO(content.encode() if isinstance(content, str) else content)))


def outcomes(content, **options):
    """For each part its docket number, or the place and cause of its failure."""
    return [
        f"{found.source}: {found.cause}"
        if isinstance(found, Failure)
        else found[0].metadata.docket
        if found
        else None
        for _, found in read_all(parts(content), **options)
    ]


ONE, TWO, THREE = map(decision, (1, 2, 3))
ROWS = [{"docket": f"1 U {number}/21", "text": "Der Kläger zahlt."} for number in (1, 2, 3)]
DOCKETS = [fields["docket"] for fields in ROWS]
LISTS = {
    "xml": f"<ALLE>{ONE}{TWO}{THREE}</ALLE>".encode(),
    "head": f"<X xmlns='urn:x'><KOPF><DATUM>1.1.22</DATUM></KOPF><L>{ONE}{TWO}{THREE}</L></X>".encode(),
    "by years": f"<X><JAHR>{ONE}</JAHR><JAHR>{TWO}{THREE}</JAHR></X>".encode(),
    "uneven": f"<X><L>{ONE}{TWO}</L>{THREE}</X>".encode(),
    "windows": f"\n<?xml version='1.0' encoding='utf-8'?><X>{ONE}{TWO}{THREE}</X>".encode("cp1252"),
    "utf-16": f"<X>{ONE}{TWO}{THREE}</X>".encode("utf-16"),
    "entities": f"<!DOCTYPE X SYSTEM 'x.dtd'><X>{ONE}{TWO}{THREE}</X>".replace("ä", "&auml;").encode(),
    "json": json.dumps(ROWS).encode(),
    "indented": json.dumps(ROWS, indent=2, ensure_ascii=False).encode("utf-8-sig"),
    "objects": "".join(json.dumps(fields, indent=2) for fields in ROWS).encode(),
    "api page": json.dumps({"count": 3, "next": None, "results": ROWS}).encode(),
    "packed": gzip.compress(json.dumps(ROWS).encode()),
}


@pytest.mark.parametrize("name", LISTS)
def test_each_listed_decision_becomes_a_file_of_its_own(name):
    assert outcomes(LISTS[name]) == DOCKETS
    assert count_sources("all", io.BytesIO(LISTS[name])) == 3
    for docket, part in zip(DOCKETS, parts(LISTS[name]), strict=True):
        assert outcomes(part.data) == [docket]
        assert parts(part.data)[0].fingerprint == part.fingerprint
        assert (part.data.count(b"1 U"), "Kläger".encode() in part.data) == (1, True)


@pytest.mark.parametrize("content", [f"<X>{ONE}</X>", ONE, json.dumps(ROWS[:1])])
def test_a_single_decision_stays_whole(content):
    assert ([part.data for part in parts(content)], outcomes(content)) == ([content.encode()], DOCKETS[:1])


def test_a_faulty_decision_fails_alone_and_is_named():
    content = f"<X><E/>{decision(2, date='31.02.2021')}{decision(3, text='')}{ONE}</X>"
    assert outcomes(content) == [
        "all:1: This XML file holds no decision in a known format.",
        "all:2 (1 U 2/21): “31.02.2021” is not a date. Write it as 31.12.2024.",
        "all:3 (1 U 3/21): There is no text in this document.",
        "1 U 1/21",
    ]
    failed, good = outcomes(json.dumps([{"docket": "1 U 9/21"}, ROWS[0]]))
    assert (failed.startswith("all:1 (1 U 9/21): A row needs"), good) == (True, "1 U 1/21")


@pytest.mark.parametrize("name", ["xml", "json"])
@pytest.mark.parametrize("cut", [1, 30])
def test_a_list_that_breaks_off_gives_what_came_before_and_says_so(name, cut):
    *read, failure = outcomes(LISTS[name][:-cut])
    assert read == DOCKETS[: 3 if cut == 1 else 2]
    assert "cut off" in failure


def test_no_half_decision_comes_from_a_list_with_a_stray_tag():
    *read, failure = outcomes(f"<X>{ONE}{TWO}{decision(3, text='Er zahlt</E> nicht.')}</X>")
    assert (read, "damaged" in failure) == (DOCKETS[:2], True)


@pytest.mark.parametrize("name", ["xml", "json"])
def test_a_decision_stored_under_its_lists_fingerprint_is_not_read_again(name):
    second = hashlib.sha256(f"{hashlib.sha256(LISTS[name]).hexdigest()} 2".encode()).hexdigest()
    assert outcomes(LISTS[name], known=lambda keys: {second} & set(keys)) == [DOCKETS[0], None, DOCKETS[2]]


def test_a_decision_keeps_its_fingerprint_when_its_neighbour_is_mended():
    before, after = parts(f"<X>{decision(1, date='?')}{TWO}</X>"), parts(f"<X>{ONE}{TWO}</X>")
    assert before[1].fingerprint == after[1].fingerprint


def test_an_over_long_row_fails_alone(monkeypatch):
    monkeypatch.setattr(limits, "MARKUP_BYTES", 1000)
    first, failure, last = outcomes(row(**ROWS[0]) + row(text="x" * 3500) + row(**ROWS[2]))
    assert (first, last, failure.startswith("all:2: This file is larger")) == (DOCKETS[0], DOCKETS[2], True)


@settings(max_examples=30, derandomize=True)
@given(st.lists(st.text('ä"]},\\a ', max_size=60), min_size=2, max_size=5), st.integers(8, 50))
def test_no_entry_depends_on_where_the_file_is_cut_into_chunks(texts, size):
    rows = [{"text": text} for text in texts]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "_CHUNK_BYTES", size)
        assert [json.loads(part.data) for part in parts(json.dumps(rows, ensure_ascii=False))] == rows


LINES = [json.dumps(fields) for fields in ROWS]


@pytest.mark.parametrize(
    "content",
    [
        "\r".join(LINES) + "\r",
        "\r\r\n".join(LINES),
        "\n".join(["```jsonl", *LINES, "```", ""]),
        "\r\n".join(["\ufeff// Export", "# Mai", *LINES]),
        f"```json\n{json.dumps(ROWS, indent=2)}\n```",
    ],
)
def test_json_is_read_however_its_lines_end_and_whatever_fences_it(content):
    assert outcomes(content) == DOCKETS
    assert count_sources("all", io.BytesIO(content.encode())) == len(DOCKETS)


@pytest.mark.parametrize(
    "content",
    [
        f"<X>{ONE}{TWO}<BESCHLUSS><AZ>1 U 3/21</AZ></BESCHLUSS></X>",
        f"<X><J>{ONE}</J><J>{TWO}</J><J><E><AZ>1 U 3/21</AZ></E>{decision(4)}{decision(5)}</J></X>",
    ],
)
def test_an_entry_without_text_fails_wherever_it_stands(content):
    assert "all:3 (1 U 3/21): There is no text in this document." in outcomes(content)
