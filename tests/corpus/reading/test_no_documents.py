import io

import pytest

from corpus.reading.sources import expand
from tests.corpus.reading.files import DECISION, read, refusal, zipped
from tests.corpus.reading.paged.paper import typed_pdf

PAGE = "<html><head></head><body><h2>Gründe</h2><p>Die Klage hat Erfolg.</p><p>Er zahlt.</p></body></html>"


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (PAGE[:-22], "a.html", "cut off"),
        (PAGE[:-14], "a.html", "cut off"),
        (PAGE.replace("<head></head>", "")[:-22], "a.html", "cut off"),
        ("Access denied", "a.pdf", "“Access denied”"),
        ("Bitte später erneut versuchen.", "a.docx", "in place of the document"),
        ("403 Forbidden", "a.txt", "in place of the document"),
        (
            "<html><body><h1>Willkommen</h1><p>Bitte melden Sie sich an.</p></body></html>",
            "a.html",
            "web page",
        ),
        ("<html><h1>Seite nicht gefunden</h1><p>Siehe unsere AGB.</p></html>", "a.html", "nicht gefunden"),
        (typed_pdf("Das Dokument ist leider nicht verfügbar."), "a.pdf", "in place of the document"),
        ("<html><p>Wegen Wartungsarbeiten geschlossen.</p><p>Unsere AGB</p></html>", "a.html", "Wartung"),
        ("<html><h1>Bitte melden Sie sich an</h1><p>Impressum nach § 5 TMG</p></html>", "a.html", "melden"),
        ("<html><h1>Fehler 404</h1><p>Nichts zu 7 W 45/21</p></html>", "a.html", "Fehler 404"),
        ("<!DOCTYPE html><h2>Gründe</h2><p>Die Klage hat", "a.html", "cut off"),
        ("Bitte später erneut versuchen.", "a.rtf", "in place of the document"),
    ],
    ids=range(14),
)
def test_what_came_in_a_documents_place_is_refused_by_cause(content, name, cause):
    assert cause in refusal(content, name)


@pytest.mark.parametrize(
    ("content", "name", "notice"),
    [
        (DECISION, "a.pdf", "plain text"),
        ("<html><h2>Gründe</h2><p>Er zahlt.", "a.html", "may have been cut off"),
    ],
)
def test_a_doubtful_file_is_read_with_a_notice(content, name, notice):
    assert notice in str(read(content, name).notices[0])


def test_a_decision_about_an_error_page_is_read():
    assert not read("Gründe\nEs hieß: Zugriff verweigert.").notices


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("d/desktop.ini", b"x", "folder’s settings"),
        ("desktop (1).ini", "\r\n[.ShellClassInfo]".encode("utf-16"), "folder’s settings"),
        ("~$rteil.docx", b"\x03Eva", "lock file"),
        (".~lock.Urteil.odt#", b"Eva", "lock file"),
        ("~WRL0001.tmp", b"\x03Eva", "lock file"),
        ("Urteil.url", b"[InternetShortcut]\r\nURL=https://example.org/", "a link"),
        ("Urteil.pdf.p7s", b"0", "signature"),
        ("Urteil.pdf:Zone.Identifier", b"x", "where one came from"),
        ("Urteil.txt", b"[ZoneTransfer]\r\nZoneId=3", "where one came from"),
        (
            "beA.zip",
            zipped({"1\\xjustiz_nachricht.xml": "x", "1\\Nachrichtentext.pdf": "x"}),
            "only signatures",
        ),
        ("n.xml", b'<?xml version="1.0"?><t:nachricht xmlns:t="http://www.xjustiz.de"/>', "beA"),
    ],
)
def test_a_side_file_that_is_sent_by_itself_is_refused_by_cause(name, data, cause):
    [failure] = expand(name, io.BytesIO(data))
    assert cause in str(failure.cause)
