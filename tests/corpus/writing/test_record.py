import json
from dataclasses import replace

import pytest
from lxml import etree

from corpus.reading.document import SUGGESTED
from corpus.reading.record import EDITORIAL, FINAL, NOT_FINAL, OFFICIAL, Field, FieldValue, Origin
from corpus.writing.json_row import write_json_row
from corpus.writing.legaldocml import write_legaldocml
from tests.corpus.reading.files import DECISION, read, read_row
from tests.corpus.writing.test_writing import assert_same, every_writer
from tests.real_data import needs_real_data
from tools.data import DATA

VALUES = {
    Field.HEADNOTE_KIND: (EDITORIAL,),
    Field.FIELDS_OF_LAW: ("Miet-, Pacht- und Leasingrecht",),
    Field.KEYWORDS: ("Treu, Glauben; Sitte", "=1+1", "<b> & Co."),
    Field.PRIOR_INSTANCES: ("LG Gera, Urteil vom 03.05.2021 – 1 S 4/20", "AG Jena – 2 C 1/19"),
    Field.CASES: ("BGH, Urteil vom 11.10.2016 – XI ZR 482/15, BGHZ 212, 207", "BVerfG – BVerfGE 7, 198"),
    Field.REPORTERS: ("NJW 2022, 1", "BStBl II 2022, 5", "Hausblatt"),
    Field.FINALITY: (NOT_FINAL,),
}
BARE = read_row(
    court="OLG Jena",
    docket="1 U 2/21",
    date="2022-02-01",
    headnote="1. Eins.\n2. Zwei.",
    chain="§ 1 GG",
    text=DECISION,
)


def with_record(values, origin=Origin.APPROVED, document=BARE):
    return replace(document, record={field: FieldValue(each, origin) for field, each in values.items()})


RECORDS = {
    "approved": with_record(VALUES),
    "suggested": with_record(VALUES, Origin.SUGGESTED),
    "one value each": with_record({field: values[:1] for field, values in VALUES.items()}),
    "none found": with_record(dict.fromkeys(VALUES, ())),
    "official and final": with_record({Field.HEADNOTE_KIND: (OFFICIAL,), Field.FINALITY: (FINAL,)}),
    "nothing known": BARE,
    "reference entry": with_record(VALUES, document=read_row(headnote="Eins.", chain="§ 1 GG")),
}


@every_writer
@pytest.mark.parametrize("name", RECORDS)
def test_every_field_comes_back_and_a_suggestion_stays_one(write, name):
    document = RECORDS[name]
    back = read(written := write(document))
    assert_same(back, document)
    origin = Origin.SUGGESTED if name == "suggested" else Origin.PRINTED
    assert back.record == {
        field: FieldValue(value.values, origin) for field, value in document.record.items()
    }
    assert (SUGGESTED.encode() in written) == (name == "suggested")


@every_writer
@pytest.mark.parametrize("field", VALUES)
def test_one_suggestion_marks_no_other_field_nor_the_chain(write, field):
    record = {**RECORDS["approved"].record, field: FieldValue(VALUES[field], Origin.SUGGESTED)}
    back = read(write(replace(BARE, record=record)))
    assert [name for name, value in back.record.items() if value.is_suggestion] == [field]
    assert not back.chain_is_suggestion


def test_json_has_lists_and_words():
    row = json.loads(write_json_row(RECORDS["suggested"]))
    assert (row["finality"], row["finality_status"]) == (NOT_FINAL, SUGGESTED)
    assert row["keywords"] == list(VALUES[Field.KEYWORDS])


def test_legaldocml_says_in_the_portals_elements_only_what_is_confirmed():
    def texts(name, *tags):
        root = etree.fromstring(write_legaldocml(RECORDS[name]))
        return [" ".join("".join(e.itertext()).split()) for tag in tags for e in root.iter(f"{{*}}{tag}")]

    assert texts("approved", "rechtskraft", "region", "orientierungssatz") == [
        "Nein",
        "TH",
        "1. Eins. 2. Zwei.",
    ]
    assert texts("approved", "vorgehendeEntscheidung", "fundstelle", "introduction") == [
        "Urteil 2021-05-03 1 S 4/20 LG Gera",
        "NJW 2022, 1",
        "BStBl II 2022, 5",
    ]
    assert texts("suggested", "rechtskraft", "orientierungssatz") == []


@needs_real_data
@pytest.mark.parametrize("name", RECORDS)
def test_legaldocml_with_a_record_is_valid_by_the_federal_portals_schema(name):
    schema = etree.XMLSchema(file=str(DATA / "files" / "formats" / "ldml-xsd" / "caselaw-decision.xsd"))
    assert schema.validate(etree.fromstring(write_legaldocml(RECORDS[name]))), schema.error_log
