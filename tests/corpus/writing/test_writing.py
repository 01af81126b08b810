from dataclasses import replace

import pytest
from lxml import etree

from corpus.norms.notation import parse_chain
from corpus.reading.document import EDITORIAL, SUGGESTED
from corpus.reading.parse import parse, parse_text
from corpus.reading.sources import expand_paths
from corpus.writing.json_row import write_json_row
from corpus.writing.legaldocml import write_legaldocml
from corpus.writing.publisher_xml import write_publisher_xml
from tests.corpus.reading.files import margins, read, read_row, section_names
from tests.corpus.reading.test_structure import COVER_PAGE, WRAPPED
from tests.real_data import needs_real_data
from tools.data import DATA

every_writer = pytest.mark.parametrize("write", [write_json_row, write_publisher_xml, write_legaldocml])

CHAIN = parse_chain(
    "§ 286 ZPO, § 823 Abs. 1 BGB, § 73 StGB aF, § 15 EStG 2009 vom 18.12.2013, §§ 129 ff. InsO, § 1 ZPO, "
    "Nr. 2300 VV RVG, Art 3 Abs 1 EGV 1346/2000, EStG VZ 2010, Haustarif Nord"
)
DOCUMENTS = {
    "cover page": parse_text(COVER_PAGE),
    "margin numbers": replace(parse_text(WRAPPED), chain=CHAIN),
    "markup in text": read_row(
        id="<a&b>", title='"<b>&amp;', chain="§ 1 GG", text="Tenor\n<i>]]>\x0b &sect;\nGründe\n1"
    ),
    "reference entry": read_row(title="Miete", headnote="1. Eins.\n2. Zwei.", chain="§ 535 BGB"),
    "contract": read_row(
        kind="contract", title="Kauf", text="Vorab gilt.\n§ 1 Preis\nEr zahlt.\n§ 2 Ort\nHier."
    ),
}


def what_the_court_wrote(document):
    """The lines of each kind of section, less the headings that XML stands for."""
    body, lines = document.body, {}
    for name, start, end in body.sections:
        if name not in EDITORIAL:
            lines.setdefault(name, []).extend(
                line for line in body.text[start:end].split("\n") if line != name
            )
    return lines


def values_of(document):
    return {field: value.values for field, value in document.record.items()}


def assert_same(back, document):
    assert (back.id, back.kind, back.metadata) == (document.id, document.kind, document.metadata)
    assert (back.chain, back.chain_is_suggestion) == (document.chain, document.chain_is_suggestion)
    assert what_the_court_wrote(back) == what_the_court_wrote(document)
    assert margins(back.body) == margins(document.body)
    assert values_of(back) == values_of(document)


@every_writer
@pytest.mark.parametrize("name", DOCUMENTS)
def test_what_is_exported_imports_again_the_same(write, name):
    assert_same(read(write(DOCUMENTS[name])), DOCUMENTS[name])


@every_writer
def test_a_suggestion_is_marked_and_comes_back_as_one(write):
    document = replace(DOCUMENTS["cover page"], chain=CHAIN, chain_is_suggestion=True)
    assert SUGGESTED.encode() in write(document)
    assert_same(read(write(document)), document)


@every_writer
def test_the_headnote_never_comes_back_as_the_courts_text(write):
    back = read(write(DOCUMENTS["cover page"]))
    assert "Leitsatz" in section_names(back)
    assert "fremdes Geld" not in str(what_the_court_wrote(back))


@needs_real_data
@every_writer
def test_real_decisions_import_again_the_same(write):
    for source in list(expand_paths([DATA / "files" / "xml", DATA / "files" / "html"]))[::3]:
        [document] = parse(source)
        assert_same(read(write(document)), document)


@needs_real_data
def test_exported_decisions_are_valid_by_the_federal_portals_schema():
    formats = DATA / "files" / "formats"
    schema = etree.XMLSchema(file=str(formats / "ldml-xsd" / "caselaw-decision.xsd"))
    paths = [
        DATA / "files" / "xml",
        *formats.glob("ldml/[!o]*"),
        *sorted((DATA / "files" / "html").iterdir())[::6],
    ]
    real = [parse(source)[0] for source in expand_paths(paths)]
    made = [document for document in DOCUMENTS.values() if document.kind == "decision"]
    for document in (*real, *made, replace(made[0], chain=CHAIN, chain_is_suggestion=True)):
        assert schema.validate(etree.fromstring(write_legaldocml(document))), schema.error_log
