import io

import docx
import pytest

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
<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
<w:style w:styleId="Notiz"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>"""


def word_file(*paragraphs, footnotes="", endnotes=""):
    body = "".join(paragraphs)
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>",
            "word/numbering.xml": NUMBERING,
            "word/endnotes.xml": f"<w:endnotes {NAMESPACE}>{endnotes}</w:endnotes>",
            "word/styles.xml": STYLES,
            "word/footnotes.xml": f"<w:footnotes {NAMESPACE}>{footnotes}</w:footnotes>",
        }
    )


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, settings=""):
    inside = "".join(piece if piece.startswith("<") else run(piece) for piece in runs)
    return f"<w:p><w:pPr>{settings}</w:pPr>{inside}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def field(data="", instruction="", result=""):
    mark = '<w:r><w:fldChar w:fldCharType="{}">{}</w:fldChar></w:r>'.format
    shown = mark("separate", "") + run(result) if result else ""
    return mark("begin", f"<w:ffData>{data}</w:ffData>") + instruction + shown + mark("end", "")


def control(settings, content):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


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


RAISED = '<w:vertAlign w:val="superscript"/>'
CHOICES = '<w:listEntry w:val="drei"/><w:listEntry w:val="sechs"/>'


@pytest.mark.parametrize(
    ("runs", "printed"),
    [
        ([run("Er haftet", '<w:vanish w:val="0"/>')], "Er haftet"),
        (["§ 43", run("7", RAISED), " GmbHG"], "§ 43 [7] GmbHG"),
        (["Frist.", run("1", RAISED), run("2", RAISED), " Sie"], "Frist. [12] Sie"),
        (["(1) ", run("1", RAISED), "Er zahlt. ", run("2", RAISED), "Er räumt."], "(1) Er zahlt. Er räumt."),
        (["80 m", run("2", RAISED), " um 8", run("30", RAISED), " Uhr"], "80 m² um 8.30 Uhr"),
        (['<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', " ja"], "☒ ja"),
        ([run("o", '<w:rFonts w:ascii="Wingdings"/>'), " nein ☑ ja"], "☐ nein ☒ ja"),
        (['<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', " 5"], "≥ 5"),
        ([field('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), " ja"], "☒ ja"),
        ([field('<w:checkBox><w:default w:val="0"/></w:checkBox>'), " ja"], "☐ ja"),
        ([field(f'<w:ddList><w:result w:val="1"/>{CHOICES}</w:ddList>'), " Tage"], "sechs Tage"),
        ([field(f"<w:ddList>{CHOICES}</w:ddList>"), " Tage"], "drei Tage"),
        ([field(instruction=field(result="weiblich"), result="Die"), " Partei"], "Die Partei"),
        (["an ", field("<w:textInput/>", result="\u2002" * 5)], "an […]"),
        (["an ", control("<w:showingPlcHdr/>", run("Na") + run("me"))], "an [Name]"),
        (["an ", control('<w:alias w:val="Mieter"/>', "")], "an [Mieter]"),
        (["an ", control('<w:alias w:val="Mieter"/>', run("Eva"))], "an Eva"),
        (["Kin\xadder \xad\xa0beide\xa0\xad an"], "Kinder - beide - an"),
    ],
)
def test_a_paragraph_reads_as_it_would_print(runs, printed):
    document = read(word_file(paragraph(*runs)))
    assert (document.body.text, document.notices) == (printed, ())


@pytest.mark.parametrize(
    ("look", "printed", "notice"),
    [
        ("<w:vanish/>", "Er haftet für Zufall.", "Hidden"),
        ('<w:rStyle w:val="Notiz"/>', "Er haftet für Zufall.", "Hidden"),
        ('<w:strike/><w:dstrike w:val="0"/>', "Er haftet (durchgestrichen: nicht) für Zufall.", "Struck"),
        ("<w:dstrike/>", "Er haftet (durchgestrichen: nicht) für Zufall.", "Struck"),
    ],
)
def test_hidden_and_struck_words_are_not_read_as_valid_and_are_named(look, printed, notice):
    document = read(word_file(paragraph("Er haftet ", run("nicht ", look), "für Zufall.")))
    [said] = map(str, document.notices)
    assert (document.body.text, said.startswith(notice), said.endswith("„nicht“")) == (printed, True, True)


@pytest.mark.parametrize("mark", ["<w:del/>", "<w:moveFrom/>", "<w:vanish/>"])
def test_a_paragraph_whose_mark_is_gone_joins_the_next(mark):
    joined = paragraph("Es gelten ", settings=f"<w:rPr>{mark}</w:rPr>")
    assert read(word_file(joined, paragraph("Sechs Tage."))).body.text == "Es gelten Sechs Tage."


def test_endnotes_follow_the_text_and_a_deleted_row_goes():
    reference, note = '<w:r><w:endnoteReference w:id="2"/></w:r>', paragraph("Netto.")
    deleted = table(("Tisch", "9 €")).replace("<w:tr>", "<w:tr><w:trPr><w:del/></w:trPr>")
    file = word_file(
        paragraph("Preise", reference), deleted, endnotes=f'<w:endnote w:id="2">{note}</w:endnote>'
    )
    assert read(file).body.text == "Preise [1]\n[1] Netto."


@pytest.mark.parametrize(
    "numbered",
    [
        lambda number, text: paragraph(number, settings="<w:framePr/>") + paragraph(text),
        lambda number, text: paragraph(number, settings='<w:pStyle w:val="RandNummer"/>') + paragraph(text),
        lambda number, text: paragraph(f"<w:txbxContent>{paragraph(number)}</w:txbxContent>", text),
        lambda number, text: paragraph(f"Randnummer {number}") + paragraph(text),
        lambda number, text: table((number, text)),
        lambda number, text: table((text, number)),
    ],
    ids=["frame", "style", "text box", "label", "first column", "last column"],
)
def test_margin_numbers_are_structure(numbered):
    body = read(word_file(paragraph("Gründe"), numbered("1", "Es gilt."), numbered("2", "So ist es."))).body
    assert (body.text, margins(body)) == ("Gründe\nEs gilt.\nSo ist es.", {1: "Es gilt.", 2: "So ist es."})


def test_the_numbers_of_a_table_of_amounts_stay():
    body = read(word_file(paragraph("Gründe"), table(("1", "500 €"), ("2", "90 €")))).body
    assert body.text == "Gründe\n1 | 500 €\n2 | 90 €"


def test_a_check_box_with_a_sign_of_its_own_reads_by_its_state():
    box = '<w:checkbox><w:checked w:val="{}"/></w:checkbox>'.format
    ticked, empty = control(box(1), run("✔")), control(box(0), "")
    assert read(word_file(paragraph(ticked, " Ja ", empty, " Nein"))).body.text == "☒ Ja ☐ Nein"


def test_a_fraction_keeps_its_parts_apart():
    formula = f"<w:oMath><w:f><w:num>{run('1')}</w:num><w:den>{run('12')}</w:den></w:f></w:oMath>"
    assert read(word_file(paragraph("Es gilt ", formula))).body.text == "Es gilt (1)/(12)"


@pytest.mark.parametrize("mark", ["7a", "3–5", "[3]", "(3)"])
def test_no_kind_of_raised_mark_joins_a_section(mark):
    raised = run(mark, '<w:vertAlign w:val="superscript"/>')
    body = read(word_file(paragraph("Gründe"), paragraph("Es gilt § 43", raised, " GmbHG."))).body
    assert [norm.text for norm in body.norms] == ["§ 43 GmbHG"]


def test_an_excerpts_margin_numbers_may_skip():
    rows = table(["5", "Er klagt."], ["6", "Er irrt."], ["9", "Er zahlt."], ["2021", "Ein Jahr."])
    body = read(word_file(paragraph("Gründe"), rows)).body
    assert [number for number, _ in body.margin_numbers] == [5, 6, 9]
