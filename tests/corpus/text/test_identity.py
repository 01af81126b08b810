from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from corpus.models import Document
from corpus.passages.mining.sources import MiningDocument, without_duplicates
from corpus.text.identity import DecisionId
from juver import schema

DAY = date(2021, 3, 4)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (("VG Köln", "1 K 12/20"), ("FG Münster", "1 K 12/20"), False),
        (("VG Köln", "1 K 12/20"), ("VG Aachen", "1 K 12/20"), False),
        (("VG Köln", "1 K 12/20"), ("Verwaltungsgericht Köln", "1K12/20"), True),
        (("VGH Bayern", "5 C 08.1191"), ("VGH München", "Az. 5 C 08.01191"), True),
        (("VG München", "M 16 K 93.4444"), ("vg muenchen", "16 k 93.4444"), True),
        (("OLG Hamm", "I-9 U 21/21"), ("OLG Hamm", "9 U 21/2021"), True),
        (("BVerwG", "7 B 14/11"), ("", "BVerwG 7 B 14.11"), True),
        (("LSG Bayern", "L 7 U 39/16"), ("LSG Bayern", "7 U 39/16"), False),
        (("LG München I", "1 O 1/20"), ("LG München II", "1 O 1/20"), False),
        (("BGH", "IX ZR 12/20"), ("", "IX ZR 12/20"), True),
    ],
)
def test_a_decision_is_known_by_court_docket_number_and_date(one, other, is_same):
    one, other = DecisionId.of(*one, DAY), DecisionId.of(*other, DAY)
    assert (one.key == other.key) == is_same
    assert one.contradicts(other) != is_same


@pytest.mark.parametrize(
    ("joined", "one"),
    [("AK 53 - 55/24", "AK 54/24"), ("StB 2 und 3/22", "StB 3/22"), ("1 BvR 5/20, 7/21", "1 BvR 7/21")],
)
def test_one_number_names_a_joined_case(joined, one):
    assert not DecisionId.of("", joined, None).contradicts(DecisionId.of("", one, None))
    assert DecisionId.of("", joined, None).contradicts(DecisionId.of("", one.replace("/", "0/"), None))


def test_without_a_date_nothing_is_identified():
    assert not DecisionId.of("BGH", "IX ZR 12/20", None).key


def test_two_courts_decisions_of_one_number_and_day_are_neither_twins_nor_mined_as_one(store):
    rows = [
        {"court": court, "docket": "1 K 12/20", "date": "2021-03-04", "text": f"Gründe\n{text}"}
        for court, text in [("VG Köln", "Es fehlt an der Form."), ("FG Münster", "Die Frist ist um.")]
    ]
    store(*rows, rows[0] | {"text": "Gründe\nEs fehlt an der Schriftform."})
    documents = list(Document.objects.order_by("pk"))
    assert [list(document.twins()) for document in documents] == [[documents[2]], [], [documents[0]]]
    mined, _, _ = without_duplicates(MiningDocument(d.pk, d.content.body, d.metadata) for d in documents)
    assert sorted(document.metadata.court for document in mined) == ["FG Münster", "VG Köln"]


def test_the_upgrade_brings_stored_courts_and_keys_into_line(store):
    store({"court": "BGH", "docket": "OVG 12 S 62.11", "text": "Gründe\nSo."})
    Document.objects.update(court="VGH Bayern", date=date(2091, 1, 1))
    migration = import_module(
        next(f"corpus.migrations.{name}" for _, name in schema.shipped() if "docket_keys" in name)
    )
    migration.backwards(apps, None)
    assert Document.objects.get().docket_key == "ovg12s6211"
    migration.forwards(apps, None)
    assert Document.objects.values_list("court", "docket_key", "doubts").get() == (
        "VGH München",
        "12s6211",
        ["date"],
    )
