import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import roc_auc_score

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Entries, FeatureTable
from chains.methods.ranker.decoding import chain_length, choose_parts
from chains.methods.ranker.network import Hyperparameters, LabelledRows, MlpEnsemble
from chains.methods.ranker.terms import docket_hashes, shingles_of, terms_of, terms_of_each
from corpus.norms.notation import parse_chain


@pytest.mark.parametrize(
    ("probabilities", "length"),
    [
        ([], 0),
        ([0.03, 0.02], 0),
        ([0.1, 0.09], 1),
        ([0.95, 0.3, 0.05], 1),
        ([0.9, 0.85, 0.8, 0.1], 3),
        ([0.9, 0.58, 0.2, 0.2], 2),
        ([0.9, 0.9, 0.9, 0.9, 0.42], 4),
        ([0.45, 0.45, 0.02], 2),
        ([0.35, 0.3, 0.3, 0.05], 1),
    ],
)
def test_the_chain_ends_where_a_further_norm_costs_more_than_it_brings(probabilities, length):
    assert chain_length(np.array(probabilities)) == length


@pytest.mark.parametrize(
    ("probabilities", "chosen"),
    [([0.7, 0.6, 0.1], [""]), ([0.6, 0.7, 0.1], ["Abs. 1"]), ([0.55, 0.6, 0.9], ["Abs. 2", "Abs. 1"])],
)
def test_a_norm_is_named_whole_or_by_parts_but_never_both(probabilities, chosen):
    options = [f"BGB\t§ 1\t{step}" for step in ("", "Abs. 1", "Abs. 2")]
    assert list(map(nodes.last_step, choose_parts(options, np.array(probabilities)))) == chosen


def test_outside_the_bgh_a_doubtful_norm_is_taken_sooner():
    probabilities = np.array([0.9, 0.9, 0.9, 0.46])
    assert (chain_length(probabilities), chain_length(probabilities, other_court=True)) == (3, 4)


def test_three_sentences_of_a_subsection_become_the_subsection():
    options = [f"BGB\t§ 1\tAbs. 1\t{step}" for step in ("", "Satz 1", "Satz 2", "Satz 3")]
    assert choose_parts(options, np.array([0.1, 0.6, 0.6, 0.6])) == options[:1]


@pytest.mark.parametrize(
    "written", ["§ 100g StPO", "§ 812 Abs. 1 Satz 1 Alt. 1 BGB", "Art. 229 § 5 EGBGB", "Nr. 2300 VV RVG"]
)
def test_a_norm_survives_being_a_node(written):
    [norm] = parse_chain(written)
    assert nodes.norm_of(nodes.path_of(norm)[-1]) == norm


@pytest.mark.parametrize(
    ("text", "docket"),
    [
        ("(BGH, Urteil vom 12. Juli 2007 - IX ZR 235/03, WM 2007, 2071)", "IX ZR 235/03"),
        ("Beschluss vom 22.02.2017 – 2\xa0StR 291/16 mwN", "2 StR 291/16"),
        ("Urteil vom 2. Juli 2012 - AnwZ (Brfg) 35/11", "AnwZ (Brfg) 35/11"),
        ("BSG vom 1.7.2014 - B 1 KR 11/13 R - juris", "B 1 KR 11/13 R"),
    ],
)
def test_a_cited_decision_is_known_by_its_docket_number(text, docket):
    [(_, cited)], [(_, own)] = docket_hashes(text), docket_hashes(docket)
    assert cited == own


def test_a_network_learns_and_stays_within_what_it_has_seen():
    values = np.random.default_rng(0).uniform(-1, 1, (4000, 2)).astype(np.float32)
    table, labels = FeatureTable(("a", "b"), values), values[:, 0] * values[:, 1] > 0
    network = MlpEnsemble.fit(
        LabelledRows(table, labels, np.ones(4000)), Hyperparameters(members=2, epochs=15, l2=0.01)
    )
    assert roc_auc_score(labels, network(table)) > 0.95
    edge, beyond = network(FeatureTable(table.names, np.array([values.max(axis=0), [1e6, 1e6]])))
    assert beyond == pytest.approx(edge)
    with pytest.raises(ValueError, match="other features"):
        network(FeatureTable(("b", "a"), values))


def test_a_refitted_network_learns_the_new_and_keeps_what_was_not_contradicted():
    values = np.random.default_rng(0).uniform(-1, 1, (4000, 2)).astype(np.float32)
    table, settings = FeatureTable(("a", "b"), values), Hyperparameters(epochs=15, l2=0.3)
    network = MlpEnsemble.fit(LabelledRows(table, values[:, 0] > 0, np.ones(4000)), settings)
    only_b = FeatureTable(table.names, values * np.float32([0, 1]))
    refitted = network.refit(LabelledRows(only_b, values[:, 1] > 0, np.ones(4000)), settings)
    assert roc_auc_score(values[:, 1] > 0, refitted(only_b)) > 0.95
    assert (
        roc_auc_score(values[:, 0] > 0, refitted(table._replace(values=values * np.float32([1, 0])))) > 0.95
    )


@pytest.mark.parametrize("rows", [[], [3], [5, 0, 5, 2]])
def test_the_entries_of_rows_are_those_of_the_matrix(rows):
    matrix = sparse.random_array((6, 9), density=0.3, format="csr", dtype=np.float32, rng=0)
    entries, expected = Entries.of(matrix, np.array(rows, int)), matrix.toarray()[rows]
    weights = np.arange(len(rows))
    assert np.array_equal(entries.dense(np.array([7, 1, 4])), expected[:, [7, 1, 4]])
    assert np.allclose(entries.row_sums(entries.values), expected.sum(axis=1))
    assert np.allclose(entries.weighted_sum(weights), weights @ expected)


def test_punctuation_and_numbers_are_no_terms():
    terms, counts = terms_of_each(["(Kosten-/Nutzen), § 12", "", "Kosten\xa0Nutzen"])
    assert counts.tolist() == [2, 0, 2]
    assert terms[:2].tolist() == terms[2:].tolist()


def test_a_proposition_has_the_same_shingles_wherever_it_stands():
    proposition = (
        "Ein Vermögensschaden tritt ein, wenn die Verfügung des Getäuschten bei wirtschaftlicher Betrachtung "
        "unmittelbar zu einer nicht durch Zuwachs ausgeglichenen Minderung des Gesamtwerts "
        "seines Vermögens führt."
    )
    alone, within = (
        set(shingles_of(terms_of(t))[1]) for t in (proposition, f"Es gilt: {proposition} So hier.")
    )
    assert alone
    assert alone <= within
