import datetime
import io
import json

import openpyxl
import pytest

from corpus.reading.document import SUGGESTED
from corpus.text.dates import parse_date
from corpus.text.messages import Refusal
from tests.corpus.reading.files import (
    DECISION,
    chain,
    read,
    read_many,
    read_row,
    refusal,
    section_names,
    zipped,
)

MAY = datetime.date(2021, 5, 22)


def test_a_row_keeps_its_id_fields_and_text():
    document = read_row(id=7, court=" BGH ", date="22.05.2021", chain="BGB § 823", text=DECISION, other=[{}])
    assert (document.id, document.metadata.court, document.metadata.date) == ("7", "BGH", MAY)
    assert (document.body.text, chain(document)) == (DECISION, ["§ 823 BGB"])
    assert section_names(document) == ["Tenor", "Gründe"]


def test_a_row_with_chain_and_title_but_no_text_is_a_reference_entry():
    document = read_row(chain=["§ 246 StGB", "§ 22 StGB"], title="Unterschlagung", text=None)
    assert (document.id, document.body.text, chain(document)) == ("rows-1", "", ["§ 246 StGB", "§ 22 StGB"])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": "Nur ein Titel"}, "needs a “text”"),
        ({"text": "Satz.", "kind": "letter"}, "“kind” must be"),
        ({"text": {"a": 1}}, "“text” must be text"),
        ({"text": "Satz.", "date": "31.02.2021"}, "is not a date"),
        ({"text": "Satz.", "date": "01/02/2021"}, "two ways"),
    ],
)
def test_a_faulty_row_is_refused_by_cause(fields, cause):
    with pytest.raises(Refusal, match=cause):
        read_row(**fields)


@pytest.mark.parametrize(
    "written",
    ["2021-05-22", "20210522", "22.5.21", "22. Mai 2021", "22/05/2021", "5/22/2021", "2021-05-22T00:00:00Z"],
)
def test_a_date_is_read_in_any_clear_spelling(written):
    assert parse_date(written) == MAY


def test_a_case_of_open_legal_data_gives_its_fields_and_its_text_without_markup():
    content = '<h2>Gründe</h2><p><rd nr="1"/>Der Kl&#228;ger zahlt.</p>'
    case = {
        "id": 5,
        "court": {"name": "BGH"},
        "file_number": "I ZR 1/20",
        "date": "2021-05-22",
        "content": content,
    }
    document = read(json.dumps(case, indent=2))
    assert (document.id, document.body.text) == ("5", "Gründe\nDer Kläger zahlt.")
    assert (document.metadata.court, document.metadata.docket, document.metadata.date) == (
        "BGH",
        "I ZR 1/20",
        MAY,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [DECISION, "„§ 9"], ids=["decision", "short"])
def test_text_reads_the_same_however_windows_saved_it(text, encoding):
    assert read(text.replace("\n", "\r\n").encode(encoding)).body.text == text


@pytest.mark.parametrize(
    "content",
    [
        'docket,date,chain\nVI ZR 1/20,2021-05-22,"§ 823 BGB, § 286 ZPO"\n',
        "Mai;;\r\n\r\nNormenkette;Az.;Datum\r\n;;\r\n§ 823 BGB, § 286 ZPO; VI ZR 1/20 ;22.05.2021\r\n",
        'AKTENZEICHEN\tDatum\tNormen\nVI ZR 1/20\t22.5.2021\t"BGB § 823\nZPO § 286"\nVI ZR 2/20\t\t\n',
        f"Az;Datum;Normen;Stand\nVI ZR 1/20;22.05.2021;§ 823 BGB, § 286 ZPO;\nX 1/20;;§ 1 GG;{SUGGESTED}",
    ],
)
def test_a_chain_list_is_read_however_it_was_saved(content):
    listed = read(content.encode("cp1252"), "liste.txt")
    assert (listed.metadata.docket, listed.metadata.date) == ("VI ZR 1/20", MAY)
    assert chain(listed) == ["§ 823 BGB", "§ 286 ZPO"]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("cells", ["BGH;§ 823 BGB", "LG Gießen;§§ 1, 9 AÜG", "OLG Düsseldorf;Art. 3 GG"])
def test_a_list_saved_for_macintosh_or_dos_is_refused_with_the_remedy(cells, encoding):
    content = f"Az;Gericht;Normenkette\r1 U 2/21;{cells}\r"
    assert "CSV UTF-8" in refusal(content.encode(encoding), "liste.csv")
    assert read(content, "liste.csv").chain


def test_a_chain_list_is_found_on_any_sheet_of_a_workbook():
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    sheet = workbook.create_sheet()
    for cells in (
        ["Ketten"],
        [],
        [None, "Aktenzeichen", "Datum", "Normenkette"],
        [None, "1 U 2/21", MAY, "§ 242 BGB"],
    ):
        sheet.append(cells)
    workbook.save(saved)
    listed = read(saved.getvalue())
    assert (listed.row, listed.metadata.date, chain(listed)) == (4, MAY, ["§ 242 BGB"])


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("1 U 2/21;§ 1 BGB", "a.csv", "needs the columns"),
        ('[{"text": "Ei', "a.json", "not valid JSON"),
        ("", "a.txt", "no text"),
        (bytes(range(256)) * 4, "a.txt", "not a kind of file"),
        (zipped({"mimetype": b"", "content.xml": b"<a/>"}), "a.odt", "Save the file as DOCX"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_file_that_cannot_be_read_is_refused_by_cause(content, name, cause):
    assert cause in refusal(content, name)


@pytest.mark.parametrize(
    "content",
    [
        "sep=;\nAz;Norm 1;Norm 2;Norm 3\n1 U 2/21;§ 823 BGB;§ 286 ZPO;",
        "Az;Norm\n1 U 2/21;§ 823 BGB\n1 U 2/21;§ 286 ZPO",
        "Az;Norm\n1 U 2/21;§ 823 BGB\n;§ 286 ZPO",
        "Az;Gesetz;Norm\n1 U 2/21;BGB;§ 823\n;ZPO;286",
        '"Az.\n(Gericht)";Normenkette (neu);Norm\n1 U 2/21;§ 823 BGB, § 286 ZPO;§ 1 GG',
        "Az;Normenkette\n1 U 1/21;#NV\n1 U 2/21;§ 823 BGB, § 286 ZPO\n1 U 3/21;-\n1 U 4/21;keine",
    ],
)
def test_a_decisions_norms_may_stand_in_several_columns_or_rows(content):
    listed = read(content)
    assert (listed.metadata.docket, chain(listed)) == ("1 U 2/21", ["§ 823 BGB", "§ 286 ZPO"])


def test_excels_day_counts_line_breaks_and_side_notes_are_understood():
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Az", "Datum", "Normenkette"])
    workbook.active.append(["1 U 2/21", 44338, "BGB § 1_x000D_\nZPO § 2", "prüfen"])
    workbook.save(saved)
    listed = read(saved.getvalue())
    assert (listed.metadata.date, chain(listed)) == (MAY, ["§ 1 BGB", "§ 2 ZPO"])


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        ("1 U 1/21;;BGB § 1; ZPO § 2", "Row 2 has more cells"),
        ("1 U 1/21;bald;§ 1 BGB", "“bald” in row 2"),
        ('1 U 1/21;;"§ 1 BGB', "Row 2 has a stray"),
        ("-;22.05.2021;§ 1 BGB", "Row 2 has no docket"),
    ],
)
def test_a_faulty_row_of_a_list_fails_alone(faulty, cause):
    failure, listed = read_many(f'Az;Datum;Normenkette\n{faulty}\n1 U 2/21;;"§ 2 BGB"')
    assert cause in str(failure.cause)
    assert (listed.row, chain(listed)) == (3, ["§ 2 BGB"])
