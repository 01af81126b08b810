import datetime

import pytest
from django.urls import reverse

from chains.models import Chain
from corpus.models import Document, Upload, UploadFailure
from corpus.norms.notation import format_chain, parse_chain

DECISION = (
    "Amtsgericht Ulm\nUrteil vom 2. Mai 2024\nAz. 3 C 17/24\nTenor\nAbgewiesen.\nGründe\nEs ist verjährt."
)


def decision(court="OLG München", docket="34 Wx 105/18", date="2018-05-02", **more):
    text = f"Gründe\nSo entschied {court} zu {docket} am {date} in {more.get('id')}."
    return {"court": court, "docket": docket, "date": date, "text": text, "chain": "§ 19 GBO"} | more


def gold():
    return [format_chain(chain.gold, "plain") for chain in Chain.objects.order_by("pk")]


def causes():
    return " ".join(str(failure.cause) for failure in UploadFailure.objects.order_by("pk"))


@pytest.fixture
def send(upload):
    def send(*rows, header="Gericht;Aktenzeichen;Datum;Normenkette"):
        return upload({"liste.csv": "\n".join([header, *rows]).encode()})

    return send


@pytest.mark.parametrize(
    ("court", "docket", "row"),
    [
        ("OVG Berlin-Brandenburg", "OVG 12 S 62.11", ";12 S 62.11"),
        ("BVerwG", "3 B 126.05", ";BVerwG 3 B 126.05"),
        ("BGH", "5 StR 550/22, 5 StR 39/23", "Bundesgerichtshof;5 StR 39/23"),
        ("BAG", "8 AZR 209/21 (B)", ";8 AZR 209/21"),
        ("VG Köln", "6 K 41/09", "Verwaltungsgericht Köln;6 K 41/09"),
        ("VGH Bayern", "5 BV 14.2683", "VGH München;5 BV 14.2683"),
    ],
)
def test_a_row_finds_its_decision_in_any_spelling(store, send, court, docket, row):
    store(decision(court, docket))
    assert "1 row of a list applied" in send(f"{row};;§ 1 GBO")
    assert gold() == ["§ 1 GBO"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("OLG Köln;34 Wx 105/18;;§ 1 GBO;", "the stored OLG München, 02.05.2018"),
        (";34 Wx 105/18;03.05.2018;§ 1 GBO;", "the stored OLG München"),
        (";34 Wx 105/18;;§ 1 GBO;ECLI:DE:OLGK:2018:1", "the stored OLG München"),
        (";34 Wx 105/18;;noch offen;", "no provision in “noch offen”"),
        (";34 Wx 105/18;;TODO;", "no provision in “TODO”"),
    ],
)
def test_a_row_that_disagrees_or_has_no_chain_changes_nothing(store, send, row, cause):
    store(decision(ecli="ECLI:DE:OLGMUEN:2018:1"))
    send(row, header="Gericht;Aktenzeichen;Datum;Normenkette;ECLI")
    assert gold() == ["§ 19 GBO"]
    assert cause in causes()


def test_a_row_that_fits_two_decisions_goes_to_neither(store, send):
    store(decision("BSG", "B 2 U 28/23 R"), decision("BSG", "B 2 U 28/23 B"))
    send(";B 2 U 28/23;;§ 1 GBO", ";B 2 U 28/23 B;;§ 2 GBO")
    assert gold() == ["§ 19 GBO", "§ 2 GBO"]
    assert "Row 2: several decisions" in causes()


@pytest.mark.parametrize(("text", "page"), [("Gründe\nSo ist es.", "chains:review"), ("", "corpus:document")])
def test_a_replaced_printed_chain_stays_in_sight(editor, store, send, text, page):
    (document,) = store(decision(text=text, title="Grundbuch"))
    send(";34 Wx 105/18;;§ 1 GBO")
    assert "§ 19 GBO" in editor.client.get(reverse(page, args=[document.pk])).text


def test_rows_of_one_decision_add_up_however_each_names_it(store, send):
    store(decision())
    assert "1 row of a list applied" in send(
        ";34 Wx 105/18;02.05.2018;§ 1 GBO", "OLG München;34Wx105/18;;§ 2 GBO"
    )
    assert gold() == ["§ 1 GBO, § 2 GBO"]


def exported(editor, collection):
    answer = editor.client.get(reverse("export:search"), {"collection": collection.pk, "format": "csv"})
    return answer.getvalue()


@pytest.mark.parametrize("ids", [("a", "b"), ("same", "same")])
def test_an_export_with_two_files_of_one_decision_comes_back_as_it_was(
    editor, collection, store, upload, ids
):
    store(decision(id=ids[0]), decision(id=ids[1], chain="§ 22 GBO"))
    assert "2 already here" in upload({"export.csv": exported(editor, collection)})
    assert (gold(), causes()) == (["§ 19 GBO", "§ 22 GBO"], "")


@pytest.mark.parametrize(("second", "chain"), [("b", "§ 29 GBO"), ("a", "§ 22 GBO")])
def test_an_edited_export_changes_that_file_or_says_why_not(editor, collection, store, upload, second, chain):
    store(decision(id="a"), decision(id=second, chain="§ 22 GBO"))
    upload({"export.csv": exported(editor, collection).replace(b"22 GBO", b"29 GBO")})
    assert gold() == ["§ 19 GBO", chain]
    assert ("a different chain" in causes()) == (second == "a")


def test_a_row_for_an_approved_decision_says_that_the_approval_stands(store, send):
    store(decision())
    Chain.objects.update(origin="approved", gold=parse_chain("§ 22 GBO"))
    assert "1 already here" in send(";34 Wx 105/18;;§ 22 GBO")
    assert "attached" not in send(";34 Wx 105/18;;§ 1 GBO")
    assert "keeps the chain that an editor approved" in causes()
    assert gold() == ["§ 22 GBO"]
    assert Chain.objects.get().reviews.last().norms == parse_chain("§ 1 GBO")


@pytest.mark.parametrize("is_one_job", [True, False])
def test_a_list_waits_for_the_decisions_that_were_dropped_with_it(upload, is_one_job):
    files = {"liste.csv": "Az;Normenkette\n3 C 17/24;§ 548 BGB".encode(), "urteil.txt": DECISION.encode()}
    for batch in [files] if is_one_job else [dict([file]) for file in files.items()]:
        upload(batch)
    assert (gold(), causes()) == (["§ 548 BGB"], "")
    assert Upload.objects.get(name="liste.csv").attached == 1


def test_a_list_is_read_again_only_once_for_a_decision_that_it_does_not_mean(upload, send):
    send("AG Bonn;3 C 17/24;;§ 548 BGB")
    upload({"urteil.txt": DECISION.encode()})
    assert "the stored AG Ulm" in causes()
    assert Document.objects.get().date == datetime.date(2024, 5, 2)
