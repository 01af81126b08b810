import io

import docx

from corpus.reading import limits
from corpus.reading.parse import parse_text
from tests.corpus.reading.files import margins, pieces, read, refusal, section_names, zipped
from tests.real_data import needs_real_data
from tools.data import rows

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
LEVEL = '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'
NUMBERING = f"""<w:numbering {NAMESPACE}><w:abstractNum w:abstractNumId="0">
{LEVEL.format(0, "decimal", "§ %1")}{LEVEL.format(1, "decimal", "%1.%2")}
{LEVEL.format(2, "lowerLetter", "%3)")}
</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/>
<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num></w:numbering>"""
STYLES = f"""<w:styles {NAMESPACE}><w:style w:styleId="Klausel"><w:name w:val="heading 1"/>
<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style></w:styles>"""


def word_file(*paragraphs, footnotes=""):
    body = "".join(paragraphs)
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>",
            "word/numbering.xml": NUMBERING,
            "word/styles.xml": STYLES,
            "word/footnotes.xml": f"<w:footnotes {NAMESPACE}>{footnotes}</w:footnotes>",
        }
    )


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def clause(text):
    return f'<w:p><w:pPr><w:pStyle w:val="Klausel"/></w:pPr>{run(text)}</w:p>'


def item(depth, text, number=1):
    settings = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
    return f"<w:p><w:pPr>{settings}</w:pPr>{run(text)}</w:p>"


def test_automatic_numbers_are_counted_as_word_prints_them():
    document = read(
        word_file(
            *(clause("Miete"), item(1, "Der Mieter zahlt:"), item(2, "Strom,"), item(2, "Wasser.")),
            *(item(1, "Er zahlt bar."), clause("Haftung"), item(1, "Er haftet."), item(0, "Ende", number=2)),
        )
    )
    assert document.body.text.split("\n") == [
        *("§ 1 Miete", "1.1 Der Mieter zahlt:", "a) Strom,", "b) Wasser."),
        *("1.2 Er zahlt bar.", "§ 2 Haftung", "2.1 Er haftet.", "§ 7 Ende"),
    ]
    assert (document.kind, section_names(document)) == ("contract", ["§ 1 Miete", "§ 2 Haftung"])


def test_tracked_changes_count_as_accepted_and_footnotes_follow_the_text():
    changed = f"<w:del><w:r><w:delText>nicht </w:delText></w:r></w:del><w:ins>{run('voll')}</w:ins>"
    reference = '<w:r><w:footnoteReference w:id="5"/></w:r>'
    note = f'<w:footnote w:id="5"><w:p>{run("Siehe § 276 BGB.")}</w:p></w:footnote>'
    document = read(
        word_file(f"<w:p>{run('Er haftet ')}{changed}{run('.')}{reference}</w:p>", footnotes=note)
    )
    assert document.body.text == "Er haftet voll. [1]\n[1] Siehe § 276 BGB."
    assert "tracked changes" in str(document.notices[0])


def test_a_document_from_words_own_template_gives_headings_lists_and_table_rows():
    written, saved = docx.Document(), io.BytesIO()
    written.sections[0].header.paragraphs[0].text = "Kopfzeile"
    written.add_heading("Kaufvertrag", 0)
    written.add_paragraph("Der Verkäufer liefert.", "List Number")
    written.add_paragraph("Der Kunde zahlt.", "List Number")
    written.add_paragraph().add_run("Preise").bold = True
    for cell, text in zip(written.add_table(1, 2).rows[0].cells, ("Stuhl", "50 €"), strict=True):
        cell.text = text
    written.save(saved)
    body = read(saved.getvalue(), "vertrag.bin").body
    assert body.text == "Kaufvertrag\n1. Der Verkäufer liefert.\n2. Der Kunde zahlt.\nPreise\nStuhl | 50 €"
    assert pieces(body, body.headings) == ["Kaufvertrag", "Preise"]


def test_margin_numbers_typed_before_a_tab_leave_the_text():
    numbered = (f"<w:p>{run(n)}<w:r><w:tab/></w:r>{run('Es gilt.')}</w:p>" for n in (1, 2))
    assert margins(read(word_file(f"<w:p>{run('Gründe')}</w:p>", *numbered)).body) == {
        1: "Es gilt.",
        2: "Es gilt.",
    }


@needs_real_data
def test_real_terms_have_the_same_structure_in_word_as_in_text():
    for terms in rows("passages/terms")[::10]:
        plain, written, saved = parse_text(terms["text"]), docx.Document(), io.BytesIO()
        for line in plain.body.text.split("\n"):
            written.add_paragraph(line)
        written.save(saved)
        assert read(saved.getvalue()).body == plain.body


def test_a_document_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MARKUP_BYTES", limits.MEGABYTE)
    assert "larger than the limit" in refusal(word_file("<w:p/>" * 200_000))
