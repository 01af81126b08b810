import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.reading import limits
from corpus.reading.document import Failure
from corpus.reading.sources import count_paths, count_sources, expand, expand_paths
from tests.corpus.reading.files import row, zipped

SMALL_ZIP = zipped({"a.txt": b"Text" * 9, "b.zip": zipped({"c.txt": b"x"})})


def unpacked(data, name="a.zip"):
    found = expand(name, io.BytesIO(data))
    return [(s.source, str(s.cause)) if isinstance(s, Failure) else (s.place, s.data) for s in found]


def test_nested_archives_give_their_files_and_rows_without_litter():
    rows = gzip.compress(b"\xef\xbb\xbf" + row(text="a") + b"\r\n" + row(text="b"))
    litter = dict.fromkeys(["__MACOSX/._x.txt", "d/.DS_Store", "d/Thumbs.db", "~$x.docx", "d/"], b"")
    data = zipped({"x.txt": b"x", **litter, "in.zip": zipped({"r.jsonl.gz": rows})})
    assert unpacked(data) == [
        ("a.zip/x.txt", b"x"),
        ("a.zip/in.zip/r.jsonl.gz:1", b'{"text": "a"}'),
        ("a.zip/in.zip/r.jsonl.gz:3", b'{"text": "b"}'),
    ]
    assert count_sources("a.zip", io.BytesIO(data)) == 3


def test_an_office_file_stays_whole_byte_for_byte():
    docx = zipped({"[Content_Types].xml": b"<a/>", "word/document.xml": b"<a/>"})
    assert unpacked(zipped({"v.docx": docx})) == [("a.zip/v.docx", docx)]


def test_folders_are_read_in_order_and_a_missing_path_fails_alone(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    for name in ("sub/b.txt", "a.txt", ".hidden"):
        (tmp_path / name).write_text(name)
    missing, *found = expand_paths([tmp_path / "gone", tmp_path])
    assert str(missing.cause) == "There is no such file or folder."
    assert [source.data for source in found] == [b"a.txt", b"sub/b.txt"]
    assert count_paths([tmp_path]) == 2


def encrypted():
    data = bytearray(zipped({"x.txt": b"x"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (zipped({"x.txt": b"x"})[:-30], "damaged or was cut off"),
        (gzip.compress(bytes(range(256)))[:-20], "damaged or was cut off"),
        (encrypted(), "password"),
        (zipped({}), "empty"),
        (zipped({"z": zipped({"z": zipped({"x": b"x"})})}), "deeper than the limit"),
        (zipped({"bomb": bytes(4_000_000)}), "unpacks to more than"),
        (gzip.compress(bytes(4_000_000)), "limit"),
        (zipped(dict.fromkeys("abcdefghijkl", b"x")), "more than the limit of 10 files"),
    ],
    ids=["cut zip", "cut gzip", "encrypted", "empty", "deep", "zip bomb", "gzip bomb", "many files"],
)
def test_a_bad_archive_is_refused_by_cause_and_the_rest_goes_on(bad, cause, monkeypatch):
    monkeypatch.setattr(limits, "UNSUSPECTED_BYTES", limits.MEGABYTE)
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 10)
    (name, said), good = unpacked(zipped({"bad": bad, "good.txt": b"good"}))
    assert name.startswith("a.zip/bad")
    assert cause in said
    assert good == ("a.zip/good.txt", b"good")


@given(st.integers(0, len(SMALL_ZIP) - 1), st.integers(0, 255))
def test_no_damaged_byte_in_an_archive_raises_an_error(at, byte):
    assert unpacked(SMALL_ZIP[:at] + bytes([byte]) + SMALL_ZIP[at + 1 :])


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MARKUP_BYTES", limits.MEGABYTE)
    assert "larger than the limit of 1 MB" in unpacked(b"x" * (limits.MEGABYTE + 1))[0][1]
