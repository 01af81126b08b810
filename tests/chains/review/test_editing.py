import pytest
from hypothesis import given
from hypothesis import strategies as st

from chains.review import editing
from chains.suggestions.comparison import compare, disagreement, left_out
from corpus.norms.notation import parse_chain as chain


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("§ 280 BGB, § 823 BGB, § 286 ZPO", "§ 307 BGB", "§ 280 BGB, § 307 BGB, § 823 BGB, § 286 ZPO"),
        ("§ 286 ZPO, § 823 BGB", "§ 90 BGB", "§ 286 ZPO, § 90 BGB, § 823 BGB"),
        ("§ 823 BGB", "§ 286 ZPO", "§ 823 BGB, § 286 ZPO"),
        ("§ 823 BGB, § 31 BGB", "823 I bgb", "§ 823 Abs. 1 BGB, § 31 BGB"),
        ("§ 823 Abs. 1 BGB", "§ 823 BGB", "§ 823 Abs. 1 BGB"),
        ("§ 823 Abs. 1 BGB", "§ 823 Abs. 1 BGB", "§ 823 Abs. 1 BGB"),
        ("", "BGB § 307 Abs. 1, § 823\nZPO § 286", "§ 307 Abs. 1 BGB, § 823 BGB, § 286 ZPO"),
    ],
)
def test_an_added_norm_finds_its_place_and_the_finer_one_wins(before, typed, after):
    assert editing.added(chain(before), chain(typed)) == chain(after)


def test_a_coarser_norm_takes_in_its_siblings():
    norms = chain("§ 307 Abs. 1 BGB, § 286 ZPO, § 307 Abs. 2 Nr. 1 BGB")
    assert editing.coarsened(norms, norms[0]) == chain("§ 307 BGB, § 286 ZPO")


@pytest.mark.parametrize(
    ("index", "steps", "order"), [(0, -1, "123"), (0, 1, "213"), (2, 1, "123"), (2, -1, "132")]
)
def test_a_norm_moves_no_further_than_the_ends(index, steps, order):
    norms = chain("§§ 1, 2, 3 BGB")
    assert "".join(norm.section for norm in editing.moved(norms, norms[index], steps)) == order


NORMS = chain("§ 1 BGB, § 1 Abs. 1 BGB, § 1 Abs. 1 Satz 2 BGB, § 1 Abs. 2 BGB, § 2 BGB, § 1 ZPO, Art. 3 GG")
some_norms = st.lists(st.sampled_from(NORMS), unique=True)


@given(some_norms, some_norms)
def test_no_edit_leaves_a_norm_beside_its_parent(first, second):
    norms = editing.added(editing.added((), first), second)
    for result in (norms, *(editing.coarsened(norms, norm) for norm in norms)):
        assert not [(a, b) for a in result for b in result if a != b and a.covers(b)]


def test_the_comparison_tells_matches_other_parts_misses_and_extras_apart():
    pairs = compare(
        chain("§ 53 StGB, § 263 Abs. 3 StGB, § 263 Abs. 1 StGB, § 46 StGB"),
        chain("§ 263 Abs. 1 StGB, § 46 Abs. 2 StGB, § 261 StPO"),
    )
    assert [(pair.agreement, str(pair.suggested or pair.gold)) for pair in pairs] == [
        ("match", "§ 263 Abs. 1 StGB"),
        ("near", "§ 46 StGB"),
        ("miss", "§ 261 StPO"),
        ("extra", "§ 53 StGB"),
        ("extra", "§ 263 Abs. 3 StGB"),
    ]


@given(some_norms, some_norms)
def test_the_comparison_shows_each_norm_of_both_chains_once(suggested, gold):
    pairs = compare(suggested, gold)
    assert sorted(str(pair.suggested) for pair in pairs if pair.suggested) == sorted(map(str, suggested))
    assert [pair.gold for pair in pairs if pair.gold] == gold


def test_disagreement_counts_sections():
    assert disagreement(chain("§ 1 Abs. 1 BGB, § 2 BGB"), chain("§ 1 BGB, § 3 BGB")) == 0.5
    assert disagreement(chain("§ 1 BGB"), ()) == 0


def test_a_norm_that_was_made_finer_is_not_rejected():
    assert left_out(chain("§ 1 BGB, § 2 BGB"), chain("§ 1 Abs. 2 BGB")) == chain("§ 2 BGB")


@pytest.mark.parametrize(
    ("suggested", "gold", "agreements"),
    [
        ("§ 11 RennwLottG", "§ 11 RennwLottG aF", ["version"]),
        ("§ 73 StGB aF", "§ 73 StGB, § 73 StGB aF", ["miss", "match"]),
        ("§ 129 InsO", "§§ 129 ff. InsO", ["near"]),
    ],
)
def test_only_the_very_same_norm_is_a_match(suggested, gold, agreements):
    assert [pair.agreement for pair in compare(chain(suggested), chain(gold))] == agreements
