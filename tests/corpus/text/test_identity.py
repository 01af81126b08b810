from datetime import date

import pytest

from corpus.models import Document
from corpus.passages.mining.sources import MiningDocument, without_duplicates
from corpus.text.identity import DecisionId

DAY = date(2021, 3, 4)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (("VG Köln", "1 K 12/20"), ("FG Münster", "1 K 12/20"), False),
        (("VG Köln", "1 K 12/20"), ("VG Aachen", "1 K 12/20"), False),
        (("VG Köln", "1 K 12/20"), ("Verwaltungsgericht Köln", "1K12/20"), True),
        (("BGH", "IX ZR 12/20"), ("", "IX ZR 12/20"), True),
    ],
)
def test_a_decision_is_known_by_court_docket_number_and_date(one, other, is_same):
    one, other = DecisionId.of(*one, DAY), DecisionId.of(*other, DAY)
    assert (one.key == other.key) == is_same
    assert one.contradicts(other) != is_same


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
