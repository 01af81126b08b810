import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import FeatureTable
from chains.methods.ranker.decoding import chain_length, choose_parts
from chains.methods.ranker.network import Hyperparameters, MlpEnsemble
from chains.methods.ranker.terms import docket_hashes
from corpus.norms.notation import parse_chain


@pytest.mark.parametrize(
    ("probabilities", "length"),
    [
        ([], 0),
        ([0.03, 0.02], 0),
        ([0.1, 0.09], 1),
        ([0.95, 0.3, 0.05], 1),
        ([0.9, 0.85, 0.8, 0.1], 3),
        ([0.35, 0.33, 0.3, 0.05], 3),
    ],
)
def test_the_chain_ends_where_a_further_norm_costs_more_than_it_brings(probabilities, length):
    assert chain_length([f"BGB\t§ {n}" for n in range(len(probabilities))], np.array(probabilities)) == length


@pytest.mark.parametrize(
    ("probabilities", "chosen"),
    [([0.7, 0.6, 0.1], [""]), ([0.6, 0.7, 0.1], ["Abs. 1"]), ([0.55, 0.6, 0.9], ["Abs. 2", "Abs. 1"])],
)
def test_a_norm_is_named_whole_or_by_parts_but_never_both(probabilities, chosen):
    options = [f"BGB\t§ 1\t{step}" for step in ("", "Abs. 1", "Abs. 2")]
    assert list(map(nodes.last_step, choose_parts(options, np.array(probabilities)))) == chosen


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
    network = MlpEnsemble.fit(table, labels, Hyperparameters(members=2, epochs=15, l2=0.01))
    assert roc_auc_score(labels, network(table)) > 0.95
    edge, beyond = network(FeatureTable(table.names, np.array([values.max(axis=0), [1e6, 1e6]])))
    assert beyond == pytest.approx(edge)
    with pytest.raises(ValueError, match="other features"):
        network(FeatureTable(("b", "a"), values))
