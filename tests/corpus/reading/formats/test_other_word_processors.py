import select
import socket
import sys

import pytest

from corpus.reading import limits
from corpus.reading.formats import doc
from tests.corpus.reading.compound_files import compound_file
from tests.corpus.reading.files import margins, read, refusal, zipped

OLD_WORD_FILE = compound_file({"WordDocument": bytes(32)})
STYLES = """<style name="H"><text-properties display="none"/></style>
<style name="S"><text-properties text-line-through-style="solid"/></style>
<style name="R"><text-properties text-position="super 58%"/></style><style name="K" parent-style-name="H"/>
<list-style name="L"><list-level-style-number level="1" num-format="1" num-prefix="§ "/>
<list-level-style-number level="2" num-format="a" num-suffix=")"/></list-style>"""


def odt(body, manifest=""):
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
            "content.xml": f"<content>{STYLES}<body><text>{body}</text></body></content>",
        }
    )


def rtf(body):
    fonts = (
        r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset2{\*\panose 05}Wingdings;}{\f2\fcharset238 Arial CE;}}"
    )
    return rf"{{\rtf1\ansi\ansicpg1252{fonts}{{\stylesheet{{\s5 Randnummer;}}}}{{\header Kopf}}{body}}}"


def item(text, inner=""):
    return f"<list-item><p>{text}</p>{inner}</list-item>"


LIST = '<list style-name="L">' + item("Miete", f"<list>{item('Strom')}</list>") + item("Ende") + "</list>"


@pytest.mark.parametrize(
    ("content", "printed", "notice"),
    [
        (odt('<p>Er haftet <span style-name="K">nicht </span>voll.</p>'), "Er haftet voll.", "Hidden"),
        (
            odt('<p>In <span style-name="S">vier</span> Tagen</p>'),
            "In (durchgestrichen: vier) Tagen",
            "Struck",
        ),
        (odt('<p>§<s/>43<span style-name="R">7</span> AktG</p>'), "§ 43 [7] AktG", ""),
        (
            odt("<p>So<note><note-citation>i</note-citation><p>Netto.</p></note>.</p>"),
            "So [1].\n[1] Netto.",
            "",
        ),
        (odt("<p>So<annotation><p>Wirklich?</p></annotation>.</p>"), "So.", ""),
        (
            odt("<tracked-changes><changed-region><p>alt</p></changed-region></tracked-changes><p>neu</p>"),
            "neu",
            "tracked",
        ),
        (
            odt(
                "<table-row><table-cell><p>A</p></table-cell><table-cell><p>5 €</p></table-cell></table-row>"
            ),
            "A | 5 €",
            "",
        ),
        (
            odt(LIST),
            "§ 1 Miete\na) Strom\n§ 2 Ende",
            "",
        ),
        (rtf(r"Kläger, Kl\'e4ger"), "Kläger, Kläger", ""),
        (rtf(r"Er haftet {\v nicht }voll."), "Er haftet voll.", "Hidden"),
        (rtf(r"In \strike vier\strike0  Tagen"), "In (durchgestrichen: vier) Tagen", "Struck"),
        (rtf(r"In {\deleted vier}{\revised zwei} Tagen"), "In zwei Tagen", "tracked"),
        (rtf(r"\'a7\~43{\super 7} AktG"), "§ 43 [7] AktG", ""),
        (rtf(r"So{\super\chftn{\footnote\pard\chftn Netto.}}."), "So [1].\n[1] Netto.", ""),
        (rtf(r"{\f1\'fe} 5\u8364\'80 {\f2\'b3}{\*\unknown x}{\pict\bin2 }}}"), "☒ 5€ ł", ""),
        (rtf(r"{\listtext\pard a)\tab}Strom\par\intbl Mai\cell 5\cell\row"), "a) Strom\nMai | 5", ""),
        (rtf(r"{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres1}}}{\fldrslt}} ja"), "☒ ja", ""),
        (
            rtf(r"{\field{\*\fldinst{\*\formfield{\fftype2\ffres1{\*\ffl drei}{\*\ffl sechs}}}}} Tage"),
            "sechs Tage",
            "",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_odt_and_rtf_read_as_they_would_print(content, printed, notice):
    document = read(content)
    said = " ".join(map(str, document.notices))
    assert (document.body.text, notice in said, bool(said)) == (printed, True, bool(notice))


def test_a_margin_number_in_rtf_is_structure():
    assert margins(read(rtf(r"\pard\s5 4\par\pard Es gilt.\par")).body) == {4: "Es gilt."}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (rtf("Es gilt.")[:-3], "cut off"),
        (odt("", manifest="<encryption-data/>"), "password"),
        (compound_file({"EncryptedPackage": b"x"}), "password"),
        (compound_file({"WordDocument": bytes(11) + b"\1"}), "password"),
        (compound_file({"Workbook": b"x"}), "Save the file as DOCX, XLSX or PDF"),
        (OLD_WORD_FILE[:100], "damaged"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_opened_is_refused_by_cause(content, cause):
    assert cause in refusal(content)


def test_without_libreoffice_an_old_word_file_is_refused_with_the_remedy(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(doc, "_PROGRAMS", ("soffice",))
    assert "need LibreOffice" in refusal(OLD_WORD_FILE)


@pytest.fixture
def libreoffice(tmp_path, monkeypatch):
    def standing_in(script):
        (program := tmp_path / "soffice").write_text(f"#!{sys.executable}\n{script}")
        program.chmod(0o700)
        monkeypatch.setattr(doc, "_PROGRAMS", (str(program),))

    return standing_in


def test_an_old_word_file_is_read_from_what_libreoffice_makes_of_it(libreoffice):
    converted = zipped({"word/document.xml": "<document><p><r><t>Es gilt.</t></r></p></document>"})
    libreoffice(f"open('document.docx', 'wb').write({converted!r})")
    assert read(OLD_WORD_FILE).body.text == "Es gilt."


@pytest.mark.parametrize(
    ("script", "seconds", "cause"), [("", 30, "could not open"), ("while 1: 0", 0.1, "too long")]
)
def test_a_conversion_that_fails_or_hangs_is_refused(libreoffice, monkeypatch, script, seconds, cause):
    libreoffice(script)
    monkeypatch.setattr(limits, "CONVERSION_SECONDS", seconds)
    assert cause in refusal(OLD_WORD_FILE)


LINKED_PICTURE = """<?xml version="1.0"?><office:document xmlns:office="{odf}:office:1.0"
xmlns:text="{odf}:text:1.0" xmlns:draw="{odf}:drawing:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"
office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text><text:p>Es gilt.
<draw:frame><draw:image xlink:href="{address}"/></draw:frame></text:p></office:text></office:body>
</office:document>"""


@pytest.mark.skipif(not doc.find_libreoffice(), reason="LibreOffice is not installed")
def test_libreoffice_reads_an_old_word_file_without_asking_for_its_linked_picture(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        odf = "urn:oasis:names:tc:opendocument:xmlns"
        (tmp_path / "a.fodt").write_text(LINKED_PICTURE.format(odf=odf, address=address))
        profile = f"-env:UserInstallation={doc._profile(tmp_path).as_uri()}"
        doc._run([doc.find_libreoffice(), profile, "--headless", "--convert-to", "doc", "a.fodt"], tmp_path)
        written = (tmp_path / "a.doc").read_bytes()
        assert address.encode() in written.replace(b"\0", b"")
        assert read(written).body.text == "Es gilt."
        assert select.select([server], [], [], 0)[0] == []
