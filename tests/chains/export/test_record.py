import csv
import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chains.export.exporting import FORMATS
from chains.export.loading import exported as loaded
from chains.records.loading import records_of
from chains.records.models import RecordSettings
from corpus.models import Collection, Document
from corpus.reading.document import SUGGESTED
from corpus.reading.record import Field

FIELDS = {
    "headnote_kind": ["redaktionell"],
    "fields_of_law": ["Miet-, Pacht- und Leasingrecht"],
    "keywords": ["=1+1", "Treu, Glauben; Sitte"],
    "prior_instances": ["LG Gera, Urteil vom 03.05.2019 – 1 S 4/19", "AG Jena – 2 C 1/19"],
    "cases": [],
    "reporters": ["NJW 2022, 1"],
    "finality": ["rechtskräftig"],
}
HEAD = {"title": "Zur Miete", "headnote": "1. Eins.\n2. " + " ".join(["Zwei"] * 8000)}
TEXT = (
    "Tenor\nDie Revision gegen das Urteil des Landgerichts Ulm vom 3. März 2019 wird verworfen.\n"
    "Gründe\nDie Kaution ist fällig (BGH, Urteil vom 11. Oktober 2016 - XI ZR 482/15)."
)


def row(number, **fields):
    return {
        "id": str(number),
        "court": "BGH",
        "date": "2020-01-01",
        "docket": f"I ZR {number}/19",
        "text": TEXT,
        **fields,
    }


def confirmed(collection):
    documents = list(Document.objects.filter(collection__name=collection))
    records = records_of(documents)
    return {
        document.identifier: {"title": document.title, "headnote": document.headnote}
        | {
            field: list(value.values)
            for field, value in records[document.pk].items()
            if not value.is_suggestion
        }
        for document in documents
    }


@pytest.fixture
def exported(tmp_path):
    def exported(format):
        path = tmp_path / f"export.{'zip' if 'ml' in format else format}"
        call_command("export", "Mietrecht", "--format", format, "--output", path)
        return path

    return exported


@pytest.fixture
def documents(store, run_jobs):
    documents = store(row(1, **HEAD, **FIELDS, cases_status="keine"), row(2))
    run_jobs()
    assert records_of(documents)[documents[1].pk][Field.CASES].is_suggestion
    return documents


@pytest.mark.parametrize("format", FORMATS)
def test_every_field_comes_back_and_no_suggestion_does(documents, store, exported, format):
    if format in ("csv", "xlsx"):
        store(row(1), row(2), into=Collection.objects.create(name="Again"))
    call_command("ingest", exported(format), "--collection", "Again")
    assert confirmed("Again") == {"1": HEAD | FIELDS, "2": {"title": "", "headnote": ""}}


def test_a_table_marks_a_suggestion_in_its_cell_and_keeps_text_as_text(documents, exported):
    rows = csv.DictReader(io.StringIO(exported("csv").read_text("utf-8-sig")), delimiter=";")
    first, second = sorted(rows, key=lambda cells: cells["Kennung"])
    assert (first["Schlagworte"], first["Zitierte Entscheidungen"]) == (
        "'=1+1;\nTreu, Glauben; Sitte",
        "keine",
    )
    assert second["Vorinstanzen"] == f"{SUGGESTED}: LG Ulm, Urteil vom 03.03.2019"


def test_a_list_does_not_undo_a_corrected_title(documents, exported, capsys):
    path = exported("csv")
    Document.objects.filter(pk=documents[0].pk).update(title="Zur Pacht")
    with pytest.raises(CommandError):
        call_command("ingest", path, "--collection", "Mietrecht")
    assert "Not taken over: Titel." in capsys.readouterr().err
    assert confirmed("Mietrecht")["1"]["title"] == "Zur Pacht"


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_a_field_that_the_house_switched_off_is_not_exported(documents, exported, format):
    RecordSettings.objects.update_or_create(pk=1, defaults={"switched_off": [Field.REPORTERS]})
    assert b"NJW" not in exported(format).read_bytes()


def test_more_documents_take_no_more_queries(store):
    keys = [document.pk for document in store(*(row(number, **FIELDS) for number in range(1, 9)))]
    counts = []
    for some in (keys[:2], keys):
        with CaptureQueriesContext(connection) as queries:
            assert all(item.record for item in loaded(some, with_text=True))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_list_of_keywords_leaves_the_chain_alone(store, tmp_path):
    [document] = store(row(1, chain="§ 535 BGB"))
    (tmp_path / "list.csv").write_text("Az;Schlagworte\nI ZR 1/19;Miete, Frist\n")
    call_command("ingest", tmp_path / "list.csv", "--collection", "Mietrecht")
    assert confirmed("Mietrecht")["1"]["keywords"] == ["Miete", "Frist"]
    assert [norm.text for norm in Document.objects.get(pk=document.pk).chain.gold] == ["§ 535 BGB"]
