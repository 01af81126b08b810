import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.reading.document import Span
from corpus.reading.paged.repair import repair, repair_if_misread
from corpus.reading.raw import Block


@pytest.mark.parametrize(
    ("read", "printed"),
    [
        ("nach $$ 63, 64 StGB", "nach §§ 63, 64 StGB"),
        ("nach 88 63, 64 StGB", "nach §§ 63, 64 StGB"),
        ("SGB Ill", "SGB III"),
        ("$ 24 SGB Vl", "§ 24 SGB VI"),
        ("(8 349 Abs. 2 StPO)", "(§ 349 Abs. 2 StPO)"),
        ("(8349 Abs. 2 StPO)", "(§ 349 Abs. 2 StPO)"),
        ("gemäß 8823 BGB", "gemäß § 823 BGB"),
        ("aus $823 BGB", "aus § 823 BGB"),
        ("nach & 100g StPO", "nach § 100g StPO"),
        ("nach 8& 263 StGB", "nach § 263 StGB"),
        ("nach 88 129 ff. InsO", "nach §§ 129 ff. InsO"),
        ("nach $$ 52,53 StGB", "nach §§ 52,53 StGB"),
        ("des S 11 Abs. 2 IFG", "des § 11 Abs. 2 IFG"),
        ("gemäß 3 161 Abs. 2 vwGO", "gemäß § 161 Abs. 2 VwGO"),
        ("8 4 des Umsatzsteuergesetzes", "§ 4 des Umsatzsteuergesetzes"),
        ("nach 8 5 dieses Vertrags", "nach § 5 dieses Vertrags"),
        ("$ 7 Haftung", "§ 7 Haftung"),
        ("$ 823 Il BGB", "§ 823 II BGB"),
        ("$ l13 Abs, l Satz 1 VwGO", "§ 113 Abs. 1 Satz 1 VwGO"),
        ("$ 263 Abs. 1 SIGB und $ 286 ZP0", "§ 263 Abs. 1 StGB und § 286 ZPO"),
        ("$ 129 lnsO", "§ 129 InsO"),
        ("$ 154 Abs. 1, 8 155 VwGO", "§ 154 Abs. 1, § 155 VwGO"),
        ("aus 88 280 ff BGB", "aus §§ 280 ff BGB"),
        ("BGHR StGB 8 73 Erlangtes 1", "BGHR StGB § 73 Erlangtes 1"),
        ("in 8 59 SchwbG", "in § 59 SchwbG"),
        ("wird geändert. 8265 StPO gilt", "wird geändert. § 265 StPO gilt"),
        ("und 8265 StPO", "und § 265 StPO"),
        ("im Fall Il. 2", "im Fall II. 2"),
    ],
)
def test_misreadings_in_citations_are_repaired(read, printed):
    assert repair(Block(read)).text == printed


@pytest.mark.parametrize(
    "text",
    [
        "8 Monate",
        "Nr. 8210 GKG",
        "$ 500",
        "Er zahlte $ 500 an die Bank.",
        "in Höhe von $ 1.200,50 und $ 5 Mio.",
        "Er zahlte 8 500 EUR.",
        "§§ 812, 823 BGB",
        "§ 8 Abs. 1 und Art. 88 GG",
        "§ 116 Abs 1 S 1 SGB 10",
        "§ 5 Abs. 8 Satz 2 EStG",
        "nach 85 Tagen",
        "am 8 5 2021",
        "Müller & 2 Partner",
        "Art. II § 1 und § 3 SächsUIG",
        "§ 11 SGB 11",
    ],
)
def test_what_may_be_right_is_left_alone(text):
    assert repair(Block(text)) == Block(text)


def test_each_repair_is_recorded_and_other_offsets_follow():
    block = repair(Block("(8349 StPO) gilt Xyz", page_breaks=(12,), doubtful=(Span(17, 20),)))
    assert [(block.text[r.start : r.end], r.read_as) for r in block.repairs] == [("§", "8")]
    assert block.text[block.page_breaks[0] :] == "gilt Xyz"
    assert [block.text[start:end] for start, end in block.doubtful] == ["Xyz"]


@pytest.mark.parametrize(
    ("pasted", "read"),
    [
        ("nach $$ 63, 64 StGB", "nach §§ 63, 64 StGB"),
        ("nach 88 63, 64 StGB, 8 Monate und $ 500", "nach §§ 63, 64 StGB, 8 Monate und $ 500"),
        ("§ 24 SGB Ill", "§ 24 SGB III"),
        ("nach 823 BGB", "nach 823 BGB"),
        ("§ 1, Zeile 8 12 StGB", "§ 1, Zeile 8 12 StGB"),
        ("$ 7 Haftung", "$ 7 Haftung"),
    ],
)
def test_pasted_text_is_repaired_only_where_nobody_would_have_typed_it(pasted, read):
    assert repair_if_misread([Block(pasted)])[0].text == read


TOKENS = [
    "$",
    "$$",
    "8",
    "88",
    "8349",
    "&",
    "S",
    "63,",
    "l",
    "Il",
    "Abs.",
    "Abs,",
    "StGB",
    "SIGB",
    "SGB",
    "nach",
    "(",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(TOKENS), max_size=10).map(" ".join))
def test_undoing_the_recorded_repairs_gives_back_what_was_read(read):
    block = repair(Block(read))
    text = block.text
    for start, end, read_as in reversed(block.repairs):
        text = text[:start] + read_as + text[end:]
    assert text.replace(" ", "") == read.replace(" ", "")
