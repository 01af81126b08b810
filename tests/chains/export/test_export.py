import csv
import datetime
import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from chains.models import Chain, Suggestion
from chains.review.reviewing import WorkingCopy, approve
from chains.search.index import index_chains
from corpus.models import AuditEntry, Collection
from corpus.norms.notation import STYLES, parse_chain
from corpus.reading.document import SUGGESTED

APPROVED = "§ 548 Abs. 1 Satz 2 BGB, § 73 StGB aF, §§ 129 ff. InsO, Art. 3 Abs. 1 GG"
PRINTED = "§ 286 ZPO, § 31 Abs 1 SGB 5 vom 21.06.2012"
ENDINGS = {"xml": "zip", "legaldocml": "zip"}


def row(id, number, **fields):
    text = f"Tenor\nDie Klage {id} wird abgewiesen.\nGründe\nEs gilt § 548 BGB & nichts <anderes>."
    head = {"court": "BGH", "date": f"2020-01-0{number}", "docket": f"I ZR {number}/20"}
    return {"id": id, "kind": "decision", "text": text, **head, **fields}


@pytest.fixture
def documents(store, editor):
    rows = [row("approved", 1, chain="§ 1 HGB"), row("printed", 2, chain=PRINTED), row("suggested", 3)]
    approved, _, suggested = documents = store(*rows)
    approve(approved.chain, editor, WorkingCopy(0, parse_chain(APPROVED)))
    Suggestion.objects.create(
        chain_id=suggested.pk, remembered=False, norms=parse_chain("§ 9 AO"), candidates=()
    )
    index_chains([Chain.objects.get(pk=suggested.pk)])
    return documents


@pytest.fixture
def exported(tmp_path):
    def exported(format, *options):
        path = tmp_path / f"export.{ENDINGS.get(format, format)}"
        call_command("export", "Mietrecht", "--format", format, "--output", path, *options)
        return path

    return exported


def golds(collection):
    chains = Chain.objects.filter(collection__name=collection)
    return {chain.document.identifier: chain.gold for chain in chains}


def download(user, url, **parameters):
    return user.client.get(url, parameters).getvalue()


@pytest.mark.parametrize("format", ["jsonl", "xml", "legaldocml"])
def test_an_export_imports_again_and_no_suggestion_becomes_gold(documents, store, exported, format):
    documents += store(
        row("reference", 4, text="", title="Zur Kaution", chain="§ 551 BGB"),
        {"id": "contract", "kind": "contract", "text": "§ 1 Miete\nDie Miete beträgt 500 Euro."},
    )
    call_command("ingest", exported(format), "--collection", "Again")
    assert golds("Again") == golds("Mietrecht")
    assert golds("Again")["suggested"] == ()
    again = Collection.objects.get(name="Again").documents
    for document in documents:
        copy = again.get(identifier=document.identifier)
        assert (copy.kind, copy.metadata) == (document.kind, document.metadata)
        assert copy.content.text == document.content.text


@pytest.mark.parametrize(("format", "style"), [("xlsx", "beck"), *(("csv", style) for style in STYLES)])
def test_a_table_gives_its_chains_to_the_same_decisions_elsewhere(documents, store, exported, format, style):
    store(
        row("approved", 1),
        row("printed", 2),
        row("suggested", 3),
        into=Collection.objects.create(name="Bare"),
    )
    call_command("ingest", exported(format, "--style", style), "--collection", "Bare")
    assert golds("Bare") == {
        "approved": parse_chain(APPROVED),
        "printed": parse_chain(PRINTED),
        "suggested": (),
    }


@pytest.mark.parametrize("format", ["jsonl", "csv", "xml", "legaldocml"])
def test_a_suggestion_is_marked_and_nothing_else_is(documents, reader, format):
    texts = [
        download(reader, f"/documents/{document.pk}/export/", format=format).decode()
        for document in documents
    ]
    assert [SUGGESTED in text for text in texts] == [False, False, True]
    assert "AO" in texts[2]


def test_a_workbook_has_real_dates_the_chosen_style_and_marked_suggestions(documents, store, exported):
    store(row("old", 4, date="1890-05-06"))
    _, old, _, printed, suggested = load_workbook(exported("xlsx", "--style", "bgh")).active.values
    assert old[1] == "06.05.1890"
    assert printed[:3] == ("BGH", datetime.datetime(2020, 1, 2), "I ZR 2/20")
    assert suggested[3:5] == ("AO § 9", SUGGESTED)


@pytest.mark.parametrize("text", ["=1+1", "+49 30", "-2+3", "@SUM(A1)", "12/20", "007", "1E5"])
def test_no_cell_becomes_a_formula_or_a_date(store, exported, text):
    store(row("one", 1, title=text))
    data = exported("csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfGericht;Datum;")
    (cells,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=";")
    assert (cells["Titel"], cells["Datum"]) == (f"'{text}", "01.01.2020")
    cell = load_workbook(exported("xlsx")).active["F2"]
    assert (cell.value, cell.data_type) == (text, "s")


def test_a_search_exports_what_it_finds_and_is_logged(documents, collection, reader):
    data = download(reader, "/search/export/", format="jsonl", q="§ 548 BGB", scope="chain")
    assert [json.loads(line)["id"] for line in data.splitlines()] == ["approved"]
    entry = AuditEntry.objects.get(action="exported")
    assert (entry.user, entry.collection, entry.subject) == (reader, collection, "Mietrecht: 1 × jsonl")


def test_an_outsider_exports_nothing(documents, collection, outsider):
    assert download(outsider, "/search/export/", format="jsonl", collection=collection.pk) == b""
    assert outsider.client.get(f"/documents/{documents[0].pk}/export/?format=csv").status_code == 404


def test_names_in_an_archive_are_distinct_and_stay_inside_it(store, exported):
    store(row("../../x", 1), row("../../x", 2))
    names = zipfile.ZipFile(exported("xml")).namelist()
    assert len(set(names)) == 2
    assert not any("/" in name for name in names)


def test_a_bad_choice_or_place_is_refused(documents, editor, tmp_path):
    assert editor.client.get("/search/export/?format=doc").status_code == 422
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("export", "Mietrecht", "--format", "csv", "--output", tmp_path / "no" / "list.csv")


@pytest.mark.parametrize("format", ["jsonl", "xml", "legaldocml"])
def test_odd_chains_survive_an_export(store, exported, format):
    chains = [
        "§ 11 SchVG 1899, SchVG 1899",
        "§ 1 TVG Tarifverträge: Bau, EStG VZ 2012, R 4.2 EStR 2012",
        "BGB § 1; „§ 5“; Manteltarifvertrag für den Einzelhandel § 10",
        "EStG i.d.F. des JStG 2010 § 20; RVG VV Nr. 3100, Vorbem. 3 Abs. 4; 4. BImSchV § 1",
        "Art. 229 § 6 EGBGB, § 5 BV, Art. 5 BV, Art 7 DBA USA 1989, § 31 SGB 5 vom 1.2.2012",
    ]
    store(*(row(str(number), number, chain=chain) for number, chain in enumerate(chains, 1)))
    call_command("ingest", exported(format), "--collection", "Again")
    assert golds("Again") == golds("Mietrecht")


def test_a_row_without_a_docket_number_goes_by_its_ecli_or_fails_alone(store, tmp_path, capsys):
    store(row("named", 1, docket="", ecli="ECLI:DE:BGH:2020:1"), row("nameless", 2, docket=""))
    (tmp_path / "list.csv").write_text(
        "Az;ECLI;Gericht;Normenkette\n;;BGH;§ 1 BGB\n;ecli:de:bgh:2020:1;;§ 2 BGB"
    )
    with pytest.raises(CommandError):
        call_command("ingest", tmp_path / "list.csv", "--collection", "Mietrecht")
    assert "Row 2 has no docket number" in capsys.readouterr().err
    assert golds("Mietrecht") == {"named": parse_chain("§ 2 BGB"), "nameless": ()}
