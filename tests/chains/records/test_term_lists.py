import io

import openpyxl
import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from chains.records.loading import record_of
from chains.records.term_lists import read_terms
from chains.records.vocabularies import vocabulary_of
from corpus.reading.record import Field
from corpus.text.messages import Refusal

EXPECTED = [("Miete, Pacht", ("Wohnraum", "Gewerberaum"), "01"), ("Kündigung", (), "")]
GERMAN = 'Nr.;Sachgebiet;Synonyme\r\n01;Miete, Pacht;"Wohnraum; Gewerberaum"\r\n;Kündigung ;\r\n;;\r\n'


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        GERMAN.encode("cp1252"),
        GERMAN.encode("utf-8-sig"),
        f"sep=;\n{GERMAN}".encode(),
        'Term,Synonyms,Code\n"Miete, Pacht","Wohnraum, Gewerberaum",01\nKündigung'.encode(),
        "Begriff\tSynonym 1\tSynonym 2\tNotation\nMiete, Pacht\tWohnraum\tGewerberaum\t01\nKündigung".encode(
            "utf-16"
        ),
        "Deskriptor;Benutze;Nr\nMiete, Pacht;;01\n"
        "Wohnraum;Miete, Pacht\nGewerberaum;Miete, Pacht\nKündigung".encode(),
        workbook(
            [["Bitte nicht ändern"]],
            [
                ["Sachgebiete"],
                [],
                [None, "Bezeichnung", "BF", "Kürzel"],
                [None, "Miete, Pacht", "Wohnraum", "01"],
                [None, None, "Gewerberaum"],
                [None, "Kündigung"],
            ],
        ),
    ],
    ids=["Excel", "UTF-8", "sep", "commas", "Unicode text", "references", "workbook"],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    assert [(each.name, each.synonyms, each.notation) for each in read_terms(data)] == EXPECTED


def test_a_single_column_needs_no_header():
    names = ["Miete, Pacht", "Kündigung", "Name", "Zins"]
    assert [each.name for each in read_terms("\n".join(names).encode())] == names


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no terms"),
        (b"Sachgebiet\n", "no terms"),
        (b"01;Miete\n02;Pacht", "several columns"),
        (b'Begriff\n"Miete\nPacht', "quotation mark"),
        ("Kündigung\nVerjährung".encode("mac_roman"), "garbled"),
        ("Verjährung".encode("cp850"), "garbled"),
        (b"Sachgebiet;Normen\nMiete;diverse", "names no law"),
        (b"PK\x03\x04 cut short", "no table"),
        (b"%PDF-1.4\n", "no table"),
    ],
)
def test_a_faulty_list_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_terms(data)


def test_an_import_changes_the_suggestions_and_a_faulty_one_nothing(admin, store, run_jobs):
    def send(text, **more):
        file = ContentFile(text.encode(), "liste.csv")
        return admin.client.post(
            reverse("records:vocabulary", args=["fields_of_law"]), {"file": file, **more}, follow=True
        )

    (decision,) = store({"court": "AG Musterstadt", "text": "Gründe\nEs gilt § 551 Abs. 1 BGB."})
    run_jobs()
    assert (
        "2 terms were imported"
        in send("Sachgebiet;Normen\nWohnen;§§ 535 bis 580a BGB\nArbeit;KSchG, TzBfG").text
    )
    assert "Nothing was imported" in send("a;b").text
    run_jobs()
    assert record_of(decision)[Field.FIELDS_OF_LAW].values == ("Wohnen",)
    send("", remove="")
    assert vocabulary_of(Field.FIELDS_OF_LAW).get("Mietrecht")
