import pytest

from corpus.norms import laws, outline
from corpus.norms.norm import Norm, without_parents
from corpus.norms.notation import format_chain, parse_chain


def norm(text):
    (only,) = parse_chain(text)
    return only


def test_a_norm_is_cut_to_a_depth_without_its_version():
    fine = norm("§ 263 Abs. 3 Satz 2 Nr. 1 StGB aF")
    assert [fine.at(depth).text for depth in range(1, 6)] == [
        "StGB",
        "§ 263 StGB",
        "§ 263 Abs. 3 StGB",
        "§ 263 Abs. 3 Satz 2 StGB",
        "§ 263 Abs. 3 Satz 2 Nr. 1 StGB",
    ]


@pytest.mark.parametrize(
    ("fine", "coarse"),
    [("§ 338 Nr. 1 StPO aF", "§ 338 StPO aF"), ("§ 1 Abs. 2 BGB", "§ 1 BGB"), ("§ 1 BGB", "§ 1 BGB")],
)
def test_coarser_stops_at_the_section(fine, coarse):
    assert norm(fine).coarser().text == coarse


@pytest.mark.parametrize(
    ("parent", "other", "covers"),
    [
        ("§ 307 BGB", "§ 307 Abs. 2 Nr. 1 BGB", True),
        ("BGB", "§ 307 BGB", True),
        ("§ 23 EStG", "§ 23 EStG 2009", True),
        ("§ 23 EStG 2009", "§ 23 EStG", False),
        ("§ 23 EStG", "§ 23a EStG", False),
        ("§ 1 GOÄ", "Anl. 1 GOÄ", False),
        ("§§ 129 ff. InsO", "§ 129 Abs. 1 InsO", False),
    ],
)
def test_a_norm_covers_itself_and_its_parts(parent, other, covers):
    assert norm(parent).covers(norm(other)) is covers


def test_the_finer_norm_wins_and_the_order_stays():
    chain = parse_chain("§ 9 ZPO, § 1 BGB, BGB, Unsinn, § 1 Abs. 2 BGB, § 9 ZPO aF")
    assert format_chain(without_parents(chain * 2)) == "§ 9 ZPO; Unsinn; § 1 Abs. 2 BGB, § 9 ZPO aF"


def test_norms_sort_by_number():
    chain = parse_chain("§ 9 BGB, § 10 BGB, § 10 Abs. 2 BGB, § 10 Abs. 10 BGB, § 10a BGB, § 1 ZPO, Unsinn")
    assert tuple(sorted(set(chain), key=Norm.sort_key)) == chain


def test_the_json_of_a_plain_norm_has_four_fields():
    text = "§ 823 Abs. 1 BGB"
    assert norm(text).as_json() == {"law": "BGB", "section": "823", "subsection": "1", "text": text}


@pytest.mark.parametrize(
    ("text", "exists"),
    [
        ("§ 823 Abs. 2 BGB", True),
        ("§ 823 Abs. 3 BGB", False),
        ("§ 10 BGB", False),
        ("Art. 3 StGB", False),
        ("Art. 229 § 6 EGBGB", True),
        ("Art. 6 EMRK", None),
    ],
)
def test_the_outline_knows_which_provisions_exist(text, exists):
    assert outline.exists(norm(text)) is exists


@pytest.mark.parametrize(("prefix", "first"), [("stg", "StGB"), ("gg", "GG"), ("Insolvenzo", "InsO")])
def test_law_names_are_completed(prefix, first):
    assert laws.complete_laws(prefix)[0] == first
