from dataclasses import replace

import numpy as np
import pytest

from chains.methods.contract import Case, Example, Training
from chains.methods.ranker import finetuning
from chains.methods.ranker.model import FILE, STARTER, Ranker
from chains.methods.ranker.nodes import nodes_of
from chains.methods.ranker.pretraining import pretrain
from chains.methods.ranker.statutes import RawProvision
from corpus.norms.notation import parse_chain
from corpus.reading.document import Body
from corpus.text.messages import Refusal
from tests.chains.methods.ranker.decisions import (
    BEES,
    FRAUD,
    TENANCY,
    candidate,
    case,
    chain_of,
    example,
    suggest,
)

HOUSE = "§ 4 TierZG, § 113 Abs. 1 Satz 1 VwGO"


def train(examples):
    return Ranker.train(examples, Training())


@pytest.fixture(scope="module")
def reviews():
    return [example(BEES, number, HOUSE, rejected="§ 4 Abs. 2 TierZG") for number in range(1, 21)]


@pytest.fixture(scope="module")
def finetuned(reviews):
    return train(reviews)


def test_reviews_teach_an_uncited_norm_and_the_houses_granularity(finetuned):
    suggestion = suggest(finetuned, case(BEES, 99))
    assert sorted(chain_of(suggestion)) == sorted(HOUSE.split(", "))
    similar = candidate(suggestion, "§ 113 VwGO").evidence.similar
    assert len(similar) == 3
    assert set(similar) <= set(range(1, 21))


def test_reviews_in_one_field_leave_another_as_it_was(finetuned):
    assert chain_of(suggest(finetuned, case(TENANCY, 99))) == chain_of(
        suggest(Ranker.starter(), case(TENANCY, 99))
    )


def test_no_similar_decision_is_of_another_field():
    ranker = train([example(BEES, number, HOUSE, court="VG Augsburg") for number in (1, 2)])

    def similar(court):
        return candidate(suggest(ranker, case(BEES, 99, court=court)), "§ 4 TierZG").evidence.similar

    assert set(similar("VG Köln")) == {1, 2}
    assert similar("FG Köln") == ()


@pytest.fixture(scope="module")
def refitted(reviews):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(finetuning, "MIN_REFIT", len(reviews))
        patch.setattr(finetuning, "MIN_OF_FIELD", len(reviews))
        return train([replace(review, title="Schutzkreis einer Belegstelle") for review in reviews])


def test_an_archive_refits_every_stage_and_leaves_the_starter_as_it_is(refitted):
    starter, encoder, scorer = Ranker.starter(), refitted.encoder.refitted, refitted.scorer
    assert all(stage.refitted for stage in (scorer.prerank, scorer.rerank, scorer.parts))
    assert not np.array_equal(encoder.topic.weights, starter.encoder.topic.weights)
    assert len(encoder.vocabulary.common) > len(starter.encoder.vocabulary.common)
    assert sorted(chain_of(suggest(refitted, case(BEES, 99)))) == sorted(HOUSE.split(", "))
    assert np.array_equal(
        starter.scorer.rerank.network.weights, Ranker.load(STARTER).scorer.rerank.network.weights
    )


def test_an_archive_of_one_field_leaves_the_scores_in_another(refitted):
    decision = case(FRAUD, docket="2 StR 1/99", chamber="2. Strafsenat")
    before, after = (
        [c.score for c in suggest(r, decision).candidates[:3]] for r in (Ranker.starter(), refitted)
    )
    assert after == pytest.approx(before, abs=0.02)


def test_a_rejected_norm_falls_further_than_one_that_is_merely_absent():
    def score(rejected):
        ranker = train([example(FRAUD, number, "§ 263 StGB", rejected) for number in (1, 2)])
        return candidate(suggest(ranker, case(FRAUD, 99)), "§ 52 StGB").score

    before = candidate(suggest(Ranker.starter(), case(FRAUD, 99)), "§ 52 StGB").score
    assert score("§ 52 StGB") < score("") < before


def test_a_learned_decision_is_remembered_and_its_chain_does_not_come_back():
    ranker = train([example(BEES, 1, "§ 77 ApoG")])
    for known in (case(BEES, 1), case(BEES, 1, docket="", date=""), case(BEES.replace("amt", "rat"), 1)):
        suggestion = suggest(ranker, known)
        assert suggestion.remembered
        assert candidate(suggestion, "§ 77 ApoG") is None
    assert candidate(suggest(ranker, case(BEES, 2)), "§ 77 ApoG").evidence.similar == (1,)


def test_a_decision_that_comes_again_counts_once_with_its_latest_chain():
    again = replace(example(BEES, 1, "§ 78 ApoG", docket="", date=""), key=2)
    ranker = train([example(BEES, 1, "§ 77 ApoG"), again])
    assert len(ranker.precedents) == len(Ranker.starter().precedents) + 1
    assert ranker.precedents.chain(-1) == set(nodes_of(again.chain))


def test_reference_entries_alone_teach_norms():
    title = "Schutzkreis einer Belegstelle: Aufstellung von Wanderbienenstöcken"
    ranker = train([Example(key, Case(Body()), parse_chain("§ 77 ApoG"), title) for key in (1, 2, 3)])
    assert set(candidate(suggest(ranker, case(BEES)), "§ 77 ApoG").evidence.similar) == {1, 2, 3}


@pytest.mark.parametrize("examples", [[], [Example(1, Case(Body("12")), ())]])
def test_examples_that_say_nothing_change_no_chain(examples):
    assert chain_of(suggest(train(examples), case(TENANCY))) == ["§ 573 Abs. 2 Nr. 2 BGB"]


def test_progress_only_goes_forward_and_ends_complete(reviews):
    reports = []
    Ranker.train(reviews[:2], Training(progress=lambda done, total: reports.append(done / total)))
    assert reports == sorted(reports)
    assert reports[-1] == 1


@pytest.mark.parametrize("model", ["finetuned", "refitted"])
def test_a_saved_model_answers_the_same(model, request, tmp_path):
    finetuned = request.getfixturevalue(model)
    finetuned.save(tmp_path)
    cases = [case(BEES, 1), case(BEES, 99), case(FRAUD)]
    assert Ranker.load(tmp_path).suggest(cases) == finetuned.suggest(cases)


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 cut off", b"no archive"])
def test_a_damaged_file_is_refused(tmp_path, content):
    if content is not None:
        (tmp_path / FILE).write_bytes(content)
    with pytest.raises(Refusal, match="missing or damaged"):
        Ranker.load(tmp_path)


def test_a_file_of_another_format_is_refused(tmp_path):
    np.savez(tmp_path / FILE, format=0)
    with pytest.raises(Refusal, match="another version"):
        Ranker.load(tmp_path)


@pytest.fixture(scope="module")
def pretraining():
    chains = {TENANCY: "§ 573 Abs. 2 BGB", BEES: "§ 4 TierZG"}
    examples = [
        replace(
            example(text, number, chains[text]), title="Eigenbedarf" if text == TENANCY else "Belegstelle"
        )
        for number, text in enumerate([TENANCY, TENANCY, TENANCY, BEES, BEES] * 8, 1)
    ]
    provisions = [
        RawProvision("BGB\t§ 573", "Ordentliche Kündigung", "Der Vermieter kann nur kündigen, wenn")
    ]
    return examples, pretrain(examples, provisions)


def test_a_starter_can_be_built_from_nothing(pretraining):
    _, starter = pretraining
    best = [suggest(starter, case(text, 99)).candidates[0] for text in (TENANCY, BEES)]
    assert [found.norm.section for found in best] == ["573", "4"]
    assert all(found.evidence.similar == () for found in best)


def test_training_on_what_the_starter_knows_changes_no_score(pretraining):
    examples, starter = pretraining
    again = starter.finetuned(examples)
    assert len(again.precedents) == len(starter.precedents)
    assert not again.scorer.rerank.node_biases
    assert suggest(again, case(BEES, 99)).candidates[0].evidence.similar
